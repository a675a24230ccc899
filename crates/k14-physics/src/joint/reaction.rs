//! What a joint exerts through a step, and whether that breaks it.
//!
//! The reaction is the step's whole impulse over its length. A blow is all in one substep, so the
//! last substep's force would miss it, and the greatest would depend on how many there are.
//!
//! A joint that can break has a budget for the step: its breaking force times that length. Once it
//! is spent the joint lets go, so a cannonball is hardly slowed by a weak one.

use k14_geom::Vec2;

use super::frame::Fixing;
use crate::constraint::{Substep, Vec2Lanes, WideVec2};
use crate::simd::*;

/// A joint may spend this much of its budget, so that one which has let go is surely over it.
const OVERDRAFT: f32 = 1.001;

/// On B, at its anchor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Reaction {
    pub force: Vec2,
    pub torque: f32,
    /// The force or the torque of its motor, in the last substep.
    pub motor: f32,
}

/// Eight joints' impulses so far in the step.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(super) struct ReactionLanes {
    linear: Vec2Lanes,
    angular: Lanes,
}

impl ReactionLanes {
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, linear: WideVec2<S>, angular: f32x8<S>) {
        self.linear = (self.linear.load(simd) + linear).to_lanes();
        self.angular = (load(simd, &self.angular) + angular).to_array();
    }

    /// `motor` is an impulse.
    #[inline(always)]
    pub fn mean(&self, lane: usize, motor: f32, substep: &Substep) -> Reaction {
        let mean = Reaction {
            force: self.linear.get(lane) * substep.step_rate,
            torque: self.angular[lane] * substep.step_rate,
            motor: motor * substep.rate,
        };
        if (mean.force.x + mean.force.y + mean.torque + mean.motor).is_finite() {
            mean
        } else {
            Reaction::default()
        }
    }
}

/// What eight joints have left of their budgets.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Budgets {
    linear: Lanes,
    angular: Lanes,
}

impl Default for Budgets {
    fn default() -> Self {
        Self {
            linear: [f32::INFINITY; LANES],
            angular: [f32::INFINITY; LANES],
        }
    }
}

impl Fixing {
    #[inline(always)]
    pub(super) fn can_break(&self) -> bool {
        self.breaking_force < f32::INFINITY || self.breaking_torque < f32::INFINITY
    }
}

impl Budgets {
    #[inline(always)]
    pub fn load(&mut self, lane: usize, fixing: &Fixing, substep: &Substep) {
        self.linear[lane] = OVERDRAFT * fixing.breaking_force / substep.step_rate;
        self.angular[lane] = OVERDRAFT * fixing.breaking_torque / substep.step_rate;
    }

    /// The part that can be had of impulses of these sizes.
    #[inline(always)]
    pub fn affordable<S: Simd>(&self, simd: S, linear: f32x8<S>, angular: f32x8<S>) -> f32x8<S> {
        // Nothing over nothing is NaN, which is ignored.
        let part = wide_min(f32x8::splat(simd, 1.0), load(simd, &self.linear) / linear);
        wide_max(
            f32x8::splat(simd, 0.0),
            wide_min(part, load(simd, &self.angular) / angular),
        )
    }

    #[inline(always)]
    pub fn spend<S: Simd>(&mut self, simd: S, linear: f32x8<S>, angular: f32x8<S>) {
        self.linear = (load(simd, &self.linear) - linear).to_array();
        self.angular = (load(simd, &self.angular) - angular).to_array();
    }

    /// Whether a joint is into its overdraft.
    #[inline(always)]
    pub fn is_broken(&self, lane: usize, fixing: &Fixing, substep: &Substep) -> bool {
        let overdraft = (OVERDRAFT - 1.0) / substep.step_rate;
        self.linear[lane] < overdraft * fixing.breaking_force
            || self.angular[lane] < overdraft * fixing.breaking_torque
    }
}
