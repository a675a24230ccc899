//! The wheel joint. One row holds B's anchor on the axis. The suspension is a drive along the axis,
//! and the motor is another on the angle. Those two meet only through the chassis, and are solved
//! in turn.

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

/// Lets a wheel, which is the second body, turn freely and ride up and down a line on a chassis.
///
/// Its translation is how far the wheel's anchor is from the chassis's, along the axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WheelJoint {
    pub(crate) axis: Axis,
    pub(crate) suspension: JointDrive,
    pub(crate) axle: JointDrive,
}

impl WheelJoint {
    /// One that rides freely along `axis`, which is in the chassis's frame and may have any length
    /// but zero. It needs a [`spring`](Self::spring) or [`limits`](Self::limits) to bear weight.
    pub fn new(axis: Vec2) -> Self {
        Self {
            axis: Axis::new(axis),
            suspension: JointDrive::default(),
            axle: JointDrive::default(),
        }
    }

    /// Draws the translation towards zero. As in Box2D, `hertz` is how often the wheel alone would
    /// swing, off the ground. A chassis that rests on it is heavier, and swings more slowly by the
    /// square root of the ratio. A damping ratio of 0 swings for ever.
    pub fn spring(self, hertz: f32, damping_ratio: f32) -> Self {
        let suspension = self.suspension.with_spring(0.0, hertz, damping_ratio);
        Self { suspension, ..self }
    }

    /// Keeps the translation from `least` to `greatest`, in metres.
    pub fn limits(self, least: f32, greatest: f32) -> Self {
        let suspension = self.suspension.with_limits(least, greatest);
        Self { suspension, ..self }
    }

    /// Turns the wheel at `speed` in rad/s, with at most `max_torque` in newton metres, which may
    /// be infinite. Anticlockwise is positive, so a negative speed drives to the right. A speed of
    /// zero is a brake.
    pub fn motor(self, speed: f32, max_torque: f32) -> Self {
        let axle = self.axle.with_motor(speed, max_torque);
        Self { axle, ..self }
    }

    /// Takes its limits away.
    pub fn without_limits(mut self) -> Self {
        self.suspension.limits = None;
        self
    }

    /// Takes its motor away, so that it coasts.
    pub fn without_motor(mut self) -> Self {
        self.axle.motor = None;
        self
    }

    /// Takes its spring away.
    pub fn without_spring(mut self) -> Self {
        self.suspension.spring = None;
        self
    }

    /// Its axis in the chassis's frame, as a unit vector.
    pub fn axis(&self) -> Vec2 {
        self.axis.0
    }

    /// Its limits and its spring.
    pub fn suspension(&self) -> JointDrive {
        self.suspension
    }

    /// Its motor.
    pub fn axle(&self) -> JointDrive {
        self.axle
    }
}

impl Kind for WheelJoint {
    type Forces = BlockForces;
    type Batch = BlockBatch<Wheels>;

    fn check(&self, settings: &Settings) -> Result<(), Error> {
        self.axis.check()?;
        self.suspension.check(&Names::SLIDING)?;
        self.axle.check(&Names::TURNING)?;
        settings.check_span("the joint", self.suspension.reach())
    }

    fn freedoms(&self) -> Freedoms {
        Freedoms {
            axis: Some(self.axis()),
            sliding: self.suspension,
            turning: self.axle,
            is_pinned: true,
            ..Freedoms::default()
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Wheels {
    across: RowLanes,
    suspension: DriveLanes,
    axle: DriveLanes,
    /// In the world, at the start of the step.
    axis: Vec2Lanes,
}

impl Block for Wheels {
    type Kind = WheelJoint;

    #[inline(always)]
    fn load(&mut self, lane: usize, joint: &WheelJoint, frame: &JointFrame<'_>, substep: &Substep) {
        let Ends { a, b } = frame.bodies;
        let axis = a.rotation.apply(joint.axis());
        self.axis.set(lane, axis);
        let sprung = || {
            // The arm on the chassis never changes. One on the wheel would, as it turns.
            let arm = frame.anchors.a.perp_dot(axis);
            let steady = a.inverse_mass + b.inverse_mass + a.inverse_inertia * arm * arm;
            let wobble = b.inverse_inertia * frame.anchors.b.length_squared();
            SprungMass::new(steady, steady + wobble, frame)
        };
        self.suspension
            .load(lane, &joint.suspension, sprung, frame, substep);
        self.axle.load_motor(lane, joint.axle.motor, substep);
    }

    #[inline(always)]
    fn aim<S: Simd>(&mut self, layout: &Layout<'_, S>, masses: &InverseMasses) {
        let simd = layout.simd;
        let axis = layout.turn_of_a.apply(self.axis.load(simd));
        self.across = layout
            .locked(layout.slide(axis.perp()))
            .to_lanes(simd, masses);
        let along = layout.slide(axis);
        let left = along.given(simd, &self.across, masses);
        self.suspension.row = left.at(along.error).to_lanes(simd, masses);
        let turn = layout.turn().given(simd, &self.across, masses);
        self.axle.row = turn.to_lanes(simd, masses);
    }

    #[inline(always)]
    fn push<S: Simd>(&mut self, solving: &Solving<'_, S>) -> Push<S> {
        let Solving { simd, masses, .. } = *solving;
        // No other row pushes along the axis, so this is what the suspension had.
        let old = self.across.jacobian(simd).direction;
        let old = self
            .suspension
            .row
            .push(simd, solving.old.linear.perp_dot(old));
        let torque = self
            .axle
            .motor_alone(simd, &old.added_to(simd, masses, &solving.free));
        let axle = self.axle.row.push(simd, torque);
        let driven = axle.added_to(simd, masses, &solving.free);
        let impulse = self.suspension.impulse(solving, &driven);
        solving.lock(&self.across) + axle + self.suspension.row.push(simd, impulse)
    }

    #[inline(always)]
    fn motor_impulse(&self, lane: usize) -> f32 {
        self.axle.motor_impulse[lane]
    }
}
