//! The motor joint. No row is rigid: a tether acts on the anchors and a drive on the angle, and the
//! two are solved in turn.

use k14_geom::{Angle, Vec2};

use crate::constraint::{Ends, InverseMasses, Substep};
use crate::error::{Error, check_vector};
use crate::joint::block::{
    Block, BlockBatch, BlockForces, DriveLanes, Layout, Push, Solving, Tether, TetherLanes,
};
use crate::joint::drive::{JointDrive, JointMotor, JointSpring, Names, check_effort};
use crate::joint::frame::JointFrame;
use crate::joint::spring::SprungMass;
use crate::joint::traits::{Freedoms, Kind};
use crate::settings::Settings;
use crate::simd::*;

/// Steers the second body relative to the first with limited strength, and otherwise leaves it
/// free. It makes a platform that can be blocked, a body that keeps upright, or the friction of a
/// floor seen from above.
///
/// Vectors are in the first body's frame. Any bound on a force or a torque may be infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MotorJoint {
    pub(crate) tether: Tether,
    pub(crate) turning: JointDrive,
    pub(crate) max_spring_torque: f32,
}

impl Default for MotorJoint {
    fn default() -> Self {
        Self {
            tether: Tether {
                motor: None,
                spring: None,
                max_spring_force: 0.0,
            },
            turning: JointDrive::default(),
            max_spring_torque: 0.0,
        }
    }
}

impl MotorJoint {
    /// One that does nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Moves the second anchor at `velocity`, with at most `max_force`.
    pub fn linear_motor(mut self, velocity: Vec2, max_force: f32) -> Self {
        self.tether.motor = Some(JointMotor {
            speed: velocity,
            max_effort: max_force,
        });
        self
    }

    /// Turns the second body at `speed` in rad/s, with at most `max_torque`.
    pub fn angular_motor(mut self, speed: f32, max_torque: f32) -> Self {
        self.turning = self.turning.with_motor(speed, max_torque);
        self
    }

    /// Draws the second anchor to `offset` from the first, with at most `max_force`. It swings
    /// `hertz` times a second whatever the masses, and a damping ratio of 1 does not overshoot.
    pub fn linear_spring(
        mut self,
        offset: Vec2,
        hertz: f32,
        damping_ratio: f32,
        max_force: f32,
    ) -> Self {
        self.tether.spring = Some(JointSpring::new(offset, hertz, damping_ratio));
        self.tether.max_spring_force = max_force;
        self
    }

    /// The same for the joint's angle, with at most `max_torque`. The angle counts whole turns.
    pub fn angular_spring(
        mut self,
        rest: Angle,
        hertz: f32,
        damping_ratio: f32,
        max_torque: f32,
    ) -> Self {
        self.turning = self
            .turning
            .with_spring(rest.to_radians(), hertz, damping_ratio);
        self.max_spring_torque = max_torque;
        self
    }

    /// What [`linear_motor`](Self::linear_motor) set.
    pub fn towing(&self) -> Option<JointMotor<Vec2>> {
        self.tether.motor
    }

    /// What [`linear_spring`](Self::linear_spring) set, but for the bound.
    pub fn stretching(&self) -> Option<JointSpring<Vec2>> {
        self.tether.spring
    }

    /// Its angular spring and motor, in radians.
    pub fn turning(&self) -> JointDrive {
        self.turning
    }

    /// The bound on its linear spring.
    pub fn max_spring_force(&self) -> f32 {
        self.tether.max_spring_force
    }

    /// The bound on its angular spring.
    pub fn max_spring_torque(&self) -> f32 {
        self.max_spring_torque
    }
}

impl Kind for MotorJoint {
    type Forces = BlockForces;
    type Batch = BlockBatch<Motors>;

    const COLLIDES: bool = true;

    fn check(&self, settings: &Settings) -> Result<(), Error> {
        if let Some(motor) = self.tether.motor {
            check_vector("motor velocity", motor.speed)?;
            check_effort("max force", motor.max_effort)?;
        }
        if let Some(spring) = self.tether.spring {
            check_vector("offset", spring.rest)?;
            spring.check_tuning()?;
            settings.check_span("the joint", spring.rest.length())?;
        }
        check_effort("max force", self.tether.max_spring_force)?;
        check_effort("max torque", self.max_spring_torque)?;
        self.turning.check(&Names::TURNING)
    }

    fn freedoms(&self) -> Freedoms {
        let motor = self.tether.motor;
        let is_towed = motor.is_some_and(|it| it.speed != Vec2::ZERO && it.max_effort > 0.0);
        Freedoms {
            turning: self.turning,
            is_pulled: is_towed || self.tether.spring.is_some(),
            is_towed,
            ..Freedoms::default()
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Motors {
    pub(super) tether: TetherLanes,
    pub(super) turning: DriveLanes,
}

impl Block for Motors {
    type Kind = MotorJoint;

    const IS_RIGID: bool = false;

    #[inline(always)]
    fn load(&mut self, lane: usize, joint: &MotorJoint, frame: &JointFrame<'_>, substep: &Substep) {
        let Ends { a, b } = frame.bodies;
        let mobility = a.inverse_inertia + b.inverse_inertia;
        let sprung = || SprungMass::new(mobility, mobility, frame);
        self.tether.load(lane, &joint.tether, frame, substep);
        self.turning
            .load(lane, &joint.turning, sprung, frame, substep);
        self.turning
            .bound_spring(lane, joint.max_spring_torque, substep);
    }

    #[inline(always)]
    fn aim<S: Simd>(&mut self, layout: &Layout<'_, S>, masses: &InverseMasses) {
        self.tether.aim(layout, masses);
        self.turning.row = layout.turn().to_lanes(layout.simd, masses);
    }

    #[inline(always)]
    fn push<S: Simd>(&mut self, solving: &Solving<'_, S>) -> Push<S> {
        let Solving { simd, masses, .. } = *solving;
        // Only the tether has a linear part, so this is what it had.
        let old = self.tether.push_of(simd, solving.old.linear);
        let torque = self
            .turning
            .impulse(solving, &old.added_to(simd, masses, &solving.free));
        let turning = self.turning.row.push(simd, torque);
        turning
            + self
                .tether
                .push(simd, &turning.added_to(simd, masses, &solving.free))
    }

    #[inline(always)]
    fn motor_impulse(&self, lane: usize) -> f32 {
        self.tether.motor_impulse[lane]
    }
}
