//! A joint's spring, as the solver steps it.
//!
//! With the phase `φ = ω h`, the stretch `x` and a mass `M`, a spring's impulse is
//! `λ = -(K x + D v)`, where `K = M φ² / h`, `D = 2 M ζ φ` and `v` is the speed of stretching
//! afterwards. If `λs` is the impulse that would stop the stretching, then `v = (λ - λs) / m`, and
//! so
//!
//! ```text
//! λ = (D λs - m K x) / (m + D)
//! ```
//!
//! `K` goes by a fixed `M` and not by the effective mass `m`, which changes as the bodies turn. A
//! spring whose stiffness changed so would pump energy.
//!
//! Taking `x` from the substep's start keeps the spring's energy, where a soft constraint would
//! lose it. But that holds only for a slow swing, in substeps of one length. Any other spring takes
//! `x + h v` instead, which adds `K h` to `D` and makes it the soft constraint. Refinement changes
//! neither `K / h` nor `D / h`, since a spring that stiffened would gain energy.
//!
//! Only the soft constraint is critically damped at `ζ = 1`; the other would overshoot a little. So
//! a slow spring takes `x + ζ h v`, and has the best of each where it matters.

use k14_geom::lesser;

use super::drive::JointSpring;
use super::frame::JointFrame;
use crate::constraint::{JOINT_DAMPING_RATIO, JOINT_PHASE, Substep};

/// A spring that swings through more radians than this in a substep is stepped implicitly.
const MAX_EXPLICIT_PHASE: f32 = 0.5;
/// The same, for one whose bodies have other joints or swing on an arm.
const MAX_CROWDED_PHASE: f32 = 0.3;
/// By this many it is rigid, and any more could overflow.
const MAX_PHASE: f32 = 1e4;
const MAX_DAMPING: f32 = MAX_PHASE * MAX_PHASE;

/// What a spring has to move.
#[derive(Clone, Copy, Debug)]
pub(super) struct SprungMass {
    /// `M`: the mass or the inertia that its frequency is for.
    pub mass: f32,
    /// `M / m`, where that can be far above 1. It lowers the greatest frequency.
    pub leverage: f32,
    /// How much faster, squared, a body could swing on all its joints than `M` does on this alone.
    pub crowding: f32,
    /// How fast it turns bodies about a point that is not their centre, in rad/s.
    pub whirl: f32,
}

impl SprungMass {
    /// From the inverses of `M` and of `m`.
    #[inline(always)]
    pub fn new(inverse_mass: f32, mobility: f32, frame: &JointFrame<'_>) -> Self {
        let mass = if inverse_mass > 0.0 {
            1.0 / inverse_mass
        } else {
            0.0
        };
        let leverage = k14_geom::greater(1.0, mass * mobility);
        Self {
            mass,
            leverage,
            crowding: leverage * frame.crowd() as f32,
            whirl: 0.0,
        }
    }
}

/// `K` and `D`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SpringRates {
    pub stiffness: f32,
    pub damping: f32,
}

impl<T> JointSpring<T> {
    /// How far it swings in a substep that is not refined, in radians. Among other joints it can be
    /// no stiffer than a rod.
    #[inline(always)]
    pub(super) fn phase(&self, leverage: f32, frame: &JointFrame<'_>, substep: &Substep) -> f32 {
        let most = if frame.is_lone() {
            MAX_PHASE
        } else {
            JOINT_PHASE / leverage.sqrt()
        };
        lesser(self.free_phase(substep), most)
    }

    #[inline(always)]
    fn free_phase(&self, substep: &Substep) -> f32 {
        std::f32::consts::TAU * self.hertz * substep.coarse_h
    }

    #[inline(always)]
    pub(super) fn rates(
        &self,
        sprung: SprungMass,
        frame: &JointFrame<'_>,
        substep: &Substep,
    ) -> SpringRates {
        let is_lone = frame.is_lone();
        let phase = self.phase(sprung.leverage, frame, substep);

        let most_explicit = if is_lone && sprung.whirl == 0.0 {
            MAX_EXPLICIT_PHASE
        } else {
            MAX_CROWDED_PHASE
        };
        let is_implicit = !substep.is_steady
            || frame.was_deflected()
            || phase * phase * sprung.crowding > most_explicit * most_explicit;
        let look_ahead = if is_implicit {
            1.0
        } else {
            lesser(self.damping_ratio, 1.0)
        };
        let mut damping = 2.0 * self.damping_ratio * phase + look_ahead * (phase * phase);
        // A pin allows for its bodies' turning as it was before the spring's impulse. That feeds a
        // swing by about `φ (ω h)² / 3` a substep, which is taken back with some to spare.
        let turn = sprung.whirl * substep.coarse_h;
        damping += 0.6 * phase * turn * turn;
        if phase < self.free_phase(substep) && !is_lone {
            damping += 2.0 * JOINT_DAMPING_RATIO * phase;
        }
        let part = substep.h / substep.coarse_h;
        SpringRates {
            stiffness: sprung.mass * phase * phase * part / substep.coarse_h,
            damping: sprung.mass * lesser(damping, MAX_DAMPING) * part,
        }
    }
}
