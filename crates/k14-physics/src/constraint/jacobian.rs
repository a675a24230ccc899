//! One scalar constraint between two bodies: its Jacobian, its effective mass, and its impulse.
//!
//! Take a point on each body, at `rA` and `rB` from the centres of mass, and a direction `u`. A
//! point moves at `v + ω × r`, so the two part along `u` at
//!
//! ```text
//! C' = u · (vB - vA) + (rB × u) ωB - (rA × u) ωA
//! ```
//!
//! That is `J v`, with `J = [-u, -(rA × u), u, rB × u]`. An impulse `λ` along `u`, positive to push
//! the points apart, changes the velocities by `M⁻¹ Jᵀ λ`, and so changes `C'` by
//! `J M⁻¹ Jᵀ λ = λ / m`, where
//!
//! ```text
//! 1 / m = 1 / mA + 1 / mB + (rA × u)² / IA + (rB × u)² / IB
//! ```
//!
//! The impulse that brings `C'` to some speed `s` is therefore `m (s - C')`.

use super::wide::{Ends, Motion, WideVec2};
use crate::simd::*;

/// The inverse masses and inertias of eight constraints' bodies; zero for a body that is not
/// dynamic.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub(crate) struct InverseMasses {
    pub linear: Ends<Lanes>,
    pub angular: Ends<Lanes>,
}

#[derive(Clone, Copy)]
pub(crate) struct Jacobian<S: Simd> {
    /// `u`.
    pub direction: WideVec2<S>,
    /// The lever arms `rA × u` and `rB × u`.
    pub arms: Ends<f32x8<S>>,
}

impl<S: Simd> Jacobian<S> {
    /// `J v`. Of velocities, it is how fast the points part; of small movements, how far they have
    /// parted.
    #[inline(always)]
    pub fn times(&self, Ends { a, b }: &Ends<Motion<S>>) -> f32x8<S> {
        (b.linear - a.linear).dot(self.direction)
            + (b.angular * self.arms.b - a.angular * self.arms.a)
    }

    /// `m`; zero where nothing can move, so that no impulse is ever applied there.
    #[inline(always)]
    pub fn effective_mass(&self, simd: S, masses: &InverseMasses) -> f32x8<S> {
        let linear = masses.linear.load(simd);
        let angular = masses.angular.load(simd);
        let arms = self.arms;
        let inverse =
            linear.a + linear.b + angular.a * arms.a * arms.a + angular.b * arms.b * arms.b;
        inverse
            .simd_gt(0.0)
            .select(f32x8::splat(simd, 1.0) / inverse, f32x8::splat(simd, 0.0))
    }

    /// `J M⁻¹ Kᵀ`: how much a unit of impulse on the other changes this one's speed.
    #[inline(always)]
    pub fn coupling(&self, simd: S, other: &Self, masses: &InverseMasses) -> f32x8<S> {
        let linear = masses.linear.load(simd);
        let angular = masses.angular.load(simd);
        (linear.a + linear.b) * self.direction.dot(other.direction)
            + angular.a * self.arms.a * other.arms.a
            + angular.b * self.arms.b * other.arms.b
    }

    /// Adds `M⁻¹ Jᵀ impulse` to the velocities.
    #[inline(always)]
    pub fn apply_impulse(
        &self,
        simd: S,
        masses: &InverseMasses,
        impulse: f32x8<S>,
        Ends { a, b }: &mut Ends<Motion<S>>,
    ) {
        let linear = masses.linear.load(simd);
        let angular = masses.angular.load(simd);
        let push = self.direction * impulse;
        a.linear = a.linear - push * linear.a;
        a.angular -= angular.a * self.arms.a * impulse;
        b.linear = b.linear + push * linear.b;
        b.angular += angular.b * self.arms.b * impulse;
    }
}
