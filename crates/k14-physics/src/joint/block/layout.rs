//! Eight joints at the start of a substep, and the rows that can be made of them.
//!
//! A row's drift is `½ h C''`, where `C''` is for bodies that keep their velocities. A point at `r`
//! on a body that turns at `ω` then accelerates by `-ω² r`.

use super::row::AimedRow;
use crate::constraint::{Ends, Jacobian, Motion, WideRotation, WideVec2};
use crate::simd::*;

/// The drift is the first term of a series. For a body that turns more radians than this in a
/// substep it is left out, since it is safer to lose energy.
const MAX_DRIFT_TURN: f32 = 0.45;

pub(crate) struct Layout<'a, S: Simd> {
    pub simd: S,
    /// `rA` and `rB`.
    pub anchors: Ends<WideVec2<S>>,
    /// From A's anchor to B's.
    pub gap: WideVec2<S>,
    /// In radians, counting whole turns.
    pub angle: f32x8<S>,
    /// How A has turned since the step began.
    pub turn_of_a: WideRotation<S>,
    /// No more error than this is mended at once, in metres or radians.
    pub max_error: f32x8<S>,
    pub velocities: &'a Ends<Motion<S>>,
    pub h: f32,
}

impl<S: Simd> Layout<'_, S> {
    /// The angular velocities that the drift allows for.
    #[inline(always)]
    fn spins(&self) -> Ends<f32x8<S>> {
        let zero = f32x8::splat(self.simd, 0.0);
        let (a, b) = (self.velocities.a.angular, self.velocities.b.angular);
        let most = MAX_DRIFT_TURN / self.h;
        Ends {
            a: a.abs().simd_lt(most).select(a, zero),
            b: b.abs().simd_lt(most).select(b, zero),
        }
    }

    /// The rows that pin the anchors together: `C` is the gap, in the world's x and y.
    #[inline(always)]
    pub fn pin(&self) -> [AimedRow<S>; 2] {
        let (zero, one) = (f32x8::splat(self.simd, 0.0), f32x8::splat(self.simd, 1.0));
        let (Ends { a, b }, spins) = (self.anchors, self.spins());
        let half_h = 0.5 * self.h;
        let drift = a * (spins.a * spins.a * half_h) - b * (spins.b * spins.b * half_h);
        [
            AimedRow {
                jacobian: Jacobian {
                    direction: WideVec2 { x: one, y: zero },
                    arms: Ends { a: -a.y, b: -b.y },
                },
                error: wide_clamp(self.gap.x, self.max_error),
                drift: drift.x,
            },
            AimedRow {
                jacobian: Jacobian {
                    direction: WideVec2 { x: zero, y: one },
                    arms: Ends { a: a.x, b: b.x },
                },
                error: wide_clamp(self.gap.y, self.max_error),
                drift: drift.y,
            },
        ]
    }

    /// The row whose `C` is the gap along a direction `u` that turns with A.
    ///
    /// With `e` from A's centre of mass to B's anchor, `C` is `u · e` less a constant. Since
    /// `u' = ωA u⊥`, `C' = u · e' - (e × u) ωA`: it pushes on A where B's anchor is. And
    /// `C'' = 2 ωA u⊥ · e' - ωA² u · e - ωB² u · rB`.
    #[inline(always)]
    pub fn slide(&self, direction: WideVec2<S>) -> AimedRow<S> {
        let (Ends { a, b }, spins) = (self.velocities, self.spins());
        let reach = self.anchors.a + self.gap;
        let velocity = b.linear + self.anchors.b.perp() * b.angular - a.linear;
        let curve = spins.a * (direction.perp_dot(velocity) * 2.0 - spins.a * direction.dot(reach))
            - spins.b * spins.b * direction.dot(self.anchors.b);
        AimedRow {
            jacobian: Jacobian {
                direction,
                arms: Ends {
                    a: reach.perp_dot(direction),
                    b: self.anchors.b.perp_dot(direction),
                },
            },
            error: direction.dot(self.gap),
            drift: curve * (0.5 * self.h),
        }
    }

    /// The row whose `C` is the angle.
    #[inline(always)]
    pub fn turn(&self) -> AimedRow<S> {
        let one = f32x8::splat(self.simd, 1.0);
        AimedRow {
            jacobian: Jacobian {
                direction: WideVec2::zero(self.simd),
                arms: Ends { a: one, b: one },
            },
            error: self.angle,
            drift: f32x8::splat(self.simd, 0.0),
        }
    }

    /// For a row that is to be held at zero.
    #[inline(always)]
    pub fn locked(&self, row: AimedRow<S>) -> AimedRow<S> {
        row.at(wide_clamp(row.error, self.max_error))
    }
}
