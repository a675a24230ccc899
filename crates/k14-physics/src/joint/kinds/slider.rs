//! The slider, which Box2D calls a prismatic joint. One row holds the angle, one holds B's anchor
//! on the axis, and a third, along the axis, has the drive.

use k14_geom::Vec2;

use crate::constraint::{Ends, InverseMasses, Substep, Vec2Lanes};
use crate::error::Error;
use crate::joint::axis::Axis;
use crate::joint::block::{
    Block, BlockBatch, BlockForces, DriveLanes, Layout, Push, RowLanes, Solving,
};
use crate::joint::drive::{JointDrive, Names};
use crate::joint::frame::JointFrame;
use crate::joint::spring::SprungMass;
use crate::joint::traits::{Freedoms, Kind};
use crate::settings::Settings;
use crate::simd::*;

/// Lets the second body slide along a line on the first, and not turn: a piston, a lift, a drawer.
///
/// Its translation is how far the second anchor is from the first, along the axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SliderJoint {
    pub(crate) axis: Axis,
    pub(crate) drive: JointDrive,
}

impl SliderJoint {
    /// One that slides freely along `axis`, which is in the first body's frame and may have any
    /// length but zero.
    pub fn new(axis: Vec2) -> Self {
        Self {
            axis: Axis::new(axis),
            drive: JointDrive::default(),
        }
    }

    /// Keeps its translation from `least` to `greatest`, in metres.
    pub fn limits(self, least: f32, greatest: f32) -> Self {
        let drive = self.drive.with_limits(least, greatest);
        Self { drive, ..self }
    }

    /// Moves it at `speed` in m/s, with at most `max_force` in newtons, which may be infinite. A
    /// speed of zero makes it stiff, as friction does.
    pub fn motor(self, speed: f32, max_force: f32) -> Self {
        let drive = self.drive.with_motor(speed, max_force);
        Self { drive, ..self }
    }

    /// Draws it towards the translation `rest`, swinging `hertz` times a second whatever the
    /// masses. A damping ratio of 0 swings for ever, and 1 settles without overshoot.
    pub fn spring(self, rest: f32, hertz: f32, damping_ratio: f32) -> Self {
        let drive = self.drive.with_spring(rest, hertz, damping_ratio);
        Self { drive, ..self }
    }

    /// Takes its limits away.
    pub fn without_limits(mut self) -> Self {
        self.drive.limits = None;
        self
    }

    /// Takes its motor away.
    pub fn without_motor(mut self) -> Self {
        self.drive.motor = None;
        self
    }

    /// Takes its spring away.
    pub fn without_spring(mut self) -> Self {
        self.drive.spring = None;
        self
    }

    /// Its axis in the first body's frame, as a unit vector.
    pub fn axis(&self) -> Vec2 {
        self.axis.0
    }

    /// Its limits, spring and motor.
    pub fn drive(&self) -> JointDrive {
        self.drive
    }
}

impl Kind for SliderJoint {
    type Forces = BlockForces;
    type Batch = BlockBatch<Sliders>;

    fn check(&self, settings: &Settings) -> Result<(), Error> {
        self.axis.check()?;
        self.drive.check(&Names::SLIDING)?;
        settings.check_span("the joint", self.drive.reach())
    }

    fn freedoms(&self) -> Freedoms {
        Freedoms {
            axis: Some(self.axis()),
            sliding: self.drive,
            is_pinned: true,
            is_square: true,
            ..Freedoms::default()
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Sliders {
    turn: RowLanes,
    across: RowLanes,
    drive: DriveLanes,
    /// In the world, at the start of the step.
    axis: Vec2Lanes,
}

impl Block for Sliders {
    type Kind = SliderJoint;

    #[inline(always)]
    fn load(
        &mut self,
        lane: usize,
        joint: &SliderJoint,
        frame: &JointFrame<'_>,
        substep: &Substep,
    ) {
        let Ends { a, b } = frame.bodies;
        let axis = a.rotation.apply(joint.axis());
        self.axis.set(lane, axis);
        let sprung = || {
            // The two turn as one, by the offset of their centres from the line.
            let linear = a.inverse_mass + b.inverse_mass;
            let angular = 1.0 / (1.0 / a.inverse_inertia + 1.0 / b.inverse_inertia);
            let arm = frame.center_offset.perp_dot(axis);
            SprungMass::new(linear, linear + angular * arm * arm, frame)
        };
        self.drive.load(lane, &joint.drive, sprung, frame, substep);
    }

    #[inline(always)]
    fn aim<S: Simd>(&mut self, layout: &Layout<'_, S>, masses: &InverseMasses) {
        let simd = layout.simd;
        let axis = layout.turn_of_a.apply(self.axis.load(simd));
        self.turn = layout.locked(layout.turn()).to_lanes(simd, masses);
        let across = layout.locked(layout.slide(axis.perp()));
        self.across = across
            .given(simd, &self.turn, masses)
            .to_lanes(simd, masses);
        let along = layout.slide(axis);
        let left = along
            .given(simd, &self.turn, masses)
            .given(simd, &self.across, masses);
        self.drive.row = left.at(along.error).to_lanes(simd, masses);
    }

    #[inline(always)]
    fn push<S: Simd>(&mut self, solving: &Solving<'_, S>) -> Push<S> {
        let impulse = self.drive.impulse(solving, &solving.free);
        solving.lock(&self.turn)
            + solving.lock(&self.across)
            + self.drive.row.push(solving.simd, impulse)
    }

    #[inline(always)]
    fn motor_impulse(&self, lane: usize) -> f32 {
        self.drive.motor_impulse[lane]
    }
}
