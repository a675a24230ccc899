//! A spring, a motor and limits on one row, solved at once.
//!
//! With `λs` the impulse that would stop the row, a total `λ` leaves it the speed
//! `v = (λ - λs) / m`. The spring gives `-(K x + D v)`. The motor gives what it takes to make `v`
//! its own speed `w`, spring and all, as far as it can:
//!
//! ```text
//! λm = clamp(λs + m w + K x + D w)
//! λ  = λs + m / (m + D) · (λm - K x - λs)
//! ```
//!
//! That total is then held between the two that would just keep the limits. So a motor never
//! presses into a limit, however strong it is.

use k14_geom::lesser;

use super::batch::Solving;
use super::row::RowLanes;
use crate::constraint::{Ends, Motion, Substep};
use crate::joint::drive::{JointDrive, JointMotor};
use crate::joint::frame::JointFrame;
use crate::joint::spring::SprungMass;
use crate::simd::*;

/// Stands for the lack of a limit or of a bound. It is finite so that no sum or product with it is
/// NaN.
pub(super) const UNBOUNDED: f32 = 1e18;

/// The default does nothing.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct DriveLanes {
    pub row: RowLanes,
    least: Lanes,
    greatest: Lanes,
    speed: Lanes,
    max_motor_impulse: Lanes,
    /// `λm`, in the last pass.
    pub motor_impulse: Lanes,
    rest: Lanes,
    stiffness: Lanes,
    pub damping: Lanes,
    max_spring_impulse: Lanes,
}

impl Default for DriveLanes {
    fn default() -> Self {
        Self {
            row: RowLanes::default(),
            least: [-UNBOUNDED; LANES],
            greatest: [UNBOUNDED; LANES],
            speed: Lanes::default(),
            max_motor_impulse: Lanes::default(),
            motor_impulse: Lanes::default(),
            rest: Lanes::default(),
            stiffness: Lanes::default(),
            damping: Lanes::default(),
            max_spring_impulse: [UNBOUNDED; LANES],
        }
    }
}

impl DriveLanes {
    /// For a lane that is as the default.
    #[inline(always)]
    pub(in crate::joint) fn load(
        &mut self,
        lane: usize,
        drive: &JointDrive,
        sprung: impl FnOnce() -> SprungMass,
        frame: &JointFrame<'_>,
        substep: &Substep,
    ) {
        if let Some(limits) = drive.limits {
            self.least[lane] = limits.least;
            self.greatest[lane] = limits.greatest;
        }
        self.load_motor(lane, drive.motor, substep);
        if let Some(spring) = drive.spring {
            let rates = spring.rates(sprung(), frame, substep);
            self.rest[lane] = spring.rest;
            self.stiffness[lane] = rates.stiffness;
            self.damping[lane] = rates.damping;
        }
    }

    #[inline(always)]
    pub fn load_motor(&mut self, lane: usize, motor: Option<JointMotor>, substep: &Substep) {
        if let Some(motor) = motor {
            self.speed[lane] = motor.speed;
            self.max_motor_impulse[lane] = lesser(motor.max_effort * substep.h, UNBOUNDED);
        }
    }

    /// `λ`, where there can be no spring and no limits.
    #[inline(always)]
    pub fn motor_alone<S: Simd>(&mut self, simd: S, free: &Ends<Motion<S>>) -> f32x8<S> {
        let wanted =
            self.row.stopping(simd, free) + load(simd, &self.row.mass) * load(simd, &self.speed);
        let motor = wide_clamp(wanted, load(simd, &self.max_motor_impulse));
        self.motor_impulse = motor.to_array();
        motor
    }

    #[inline(always)]
    pub fn bound_spring(&mut self, lane: usize, max_effort: f32, substep: &Substep) {
        self.max_spring_impulse[lane] = lesser(max_effort * substep.h, UNBOUNDED);
    }

    /// `λ`.
    #[inline(always)]
    pub fn impulse<S: Simd>(
        &mut self,
        solving: &Solving<'_, S>,
        free: &Ends<Motion<S>>,
    ) -> f32x8<S> {
        let simd = solving.simd;
        let stopping = self.row.stopping(simd, free);
        let (mass, position) = (load(simd, &self.row.mass), load(simd, &self.row.error));
        let (speed, damping) = (load(simd, &self.speed), load(simd, &self.damping));
        let max_spring = load(simd, &self.max_spring_impulse);
        let pull = load(simd, &self.stiffness) * (position - load(simd, &self.rest));

        let wanted = stopping + mass * speed + wide_clamp(pull + damping * speed, max_spring);
        let motor = wide_clamp(wanted, load(simd, &self.max_motor_impulse));
        self.motor_impulse = motor.to_array();
        // The same as above, as the spring's own part of the total.
        let spring =
            (damping * (stopping - motor) - mass * pull) / (mass + damping + f32::MIN_POSITIVE);
        let total = motor + wide_clamp(spring, max_spring);

        let over = position - load(simd, &self.greatest);
        let under = load(simd, &self.least) - position;
        let at_most = solving.most_at_limit(stopping, mass, over);
        let at_least = -solving.most_at_limit(-stopping, mass, under);
        // Where nothing can move, both are zero.
        wide_min(at_most, wide_max(at_least, total))
    }
}
