//! One row of a block, and the impulse of them all.
//!
//! Two rows interfere when an impulse on one changes the other's speed, which it does by
//! `J₁ M⁻¹ J₂ᵀ`. Taking `c J₁` from `J₂`, with `c = m₁ J₁ M⁻¹ J₂ᵀ`, makes that zero and leaves
//! the same two constraints. That is Gram and Schmidt's process. Each row can then be solved as if
//! it were alone, and an effective mass is a sum of squares, where inverting the block's matrix
//! would cancel away all the digits of a small body on a long arm.

use crate::constraint::{Ends, InverseMasses, Jacobian, Motion, Vec2Lanes, WideVec2};
use crate::simd::*;

/// A row as it is at the start of a substep.
#[derive(Clone, Copy)]
pub(crate) struct AimedRow<S: Simd> {
    pub jacobian: Jacobian<S>,
    /// `C`.
    pub error: f32x8<S>,
    /// How fast `C` would grow in this substep through the bodies' turning, even with `C'` zero.
    /// Solving `C' + drift = 0` keeps a swing's energy; `kinds/distance/batch.rs` says why.
    pub drift: f32x8<S>,
}

impl<S: Simd> AimedRow<S> {
    /// What is left of it once an earlier row holds.
    #[inline(always)]
    pub fn given(self, simd: S, earlier: &RowLanes, masses: &InverseMasses) -> Self {
        let other = earlier.jacobian(simd);
        let part = self.jacobian.coupling(simd, &other, masses) * load(simd, &earlier.mass);
        let Jacobian { direction, arms } = self.jacobian;
        Self {
            jacobian: Jacobian {
                direction: direction - other.direction * part,
                arms: Ends {
                    a: arms.a - other.arms.a * part,
                    b: arms.b - other.arms.b * part,
                },
            },
            error: self.error - load(simd, &earlier.error) * part,
            drift: self.drift - load(simd, &earlier.drift) * part,
        }
    }

    /// For a row with a drive, which must know its true position.
    #[inline(always)]
    pub fn at(self, position: f32x8<S>) -> Self {
        Self {
            error: position,
            ..self
        }
    }

    /// This where the mask is set, and otherwise the other.
    #[inline(always)]
    pub fn or(self, mask: mask32x8<S>, other: Self) -> Self {
        let (own, theirs) = (self.jacobian, other.jacobian);
        Self {
            jacobian: Jacobian {
                direction: WideVec2 {
                    x: mask.select(own.direction.x, theirs.direction.x),
                    y: mask.select(own.direction.y, theirs.direction.y),
                },
                arms: Ends {
                    a: mask.select(own.arms.a, theirs.arms.a),
                    b: mask.select(own.arms.b, theirs.arms.b),
                },
            },
            error: mask.select(self.error, other.error),
            drift: mask.select(self.drift, other.drift),
        }
    }

    #[inline(always)]
    pub fn to_lanes(self, simd: S, masses: &InverseMasses) -> RowLanes {
        let mobility = self.jacobian.coupling(simd, &self.jacobian, masses);
        let mass = mobility
            .simd_gt(0.0)
            .select(1.0 / mobility, f32x8::splat(simd, 0.0));
        RowLanes {
            direction: self.jacobian.direction.to_lanes(),
            arms: self.jacobian.arms.to_lanes(),
            mass: mass.to_array(),
            drift: self.drift.to_array(),
            error: self.error.to_array(),
        }
    }
}

/// A row as a batch keeps it through a substep.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct RowLanes {
    direction: Vec2Lanes,
    arms: Ends<Lanes>,
    /// Zero where nothing can move.
    pub mass: Lanes,
    drift: Lanes,
    pub error: Lanes,
}

impl RowLanes {
    #[inline(always)]
    pub fn jacobian<S: Simd>(&self, simd: S) -> Jacobian<S> {
        Jacobian {
            direction: self.direction.load(simd),
            arms: self.arms.load(simd),
        }
    }

    /// How fast its position would change, at these velocities.
    #[inline(always)]
    pub fn speed<S: Simd>(&self, simd: S, velocities: &Ends<Motion<S>>) -> f32x8<S> {
        self.jacobian(simd).times(velocities) + load(simd, &self.drift)
    }

    /// The impulse that would leave its position as it is.
    #[inline(always)]
    pub fn stopping<S: Simd>(&self, simd: S, free: &Ends<Motion<S>>) -> f32x8<S> {
        -(load(simd, &self.mass) * self.speed(simd, free))
    }

    /// The soft constraint's impulse, derived in `constraint/softness.rs`.
    #[inline(always)]
    pub fn holding<S: Simd>(
        &self,
        simd: S,
        free: &Ends<Motion<S>>,
        bias_rate: f32x8<S>,
        mass_scale: f32x8<S>,
    ) -> f32x8<S> {
        let speed = self.speed(simd, free) + bias_rate * load(simd, &self.error);
        -(load(simd, &self.mass) * mass_scale * speed)
    }

    #[inline(always)]
    pub fn push<S: Simd>(&self, simd: S, impulse: f32x8<S>) -> Push<S> {
        Push::along(&self.jacobian(simd), impulse)
    }
}

/// `Jᵀ λ`, summed over a block's rows. B gets it, and A gets the opposite.
#[derive(Clone, Copy)]
pub(crate) struct Push<S: Simd> {
    pub linear: WideVec2<S>,
    /// About each centre of mass.
    pub moments: Ends<f32x8<S>>,
}

impl<S: Simd> Push<S> {
    #[inline(always)]
    pub fn along(jacobian: &Jacobian<S>, impulse: f32x8<S>) -> Self {
        let unit = Self {
            linear: jacobian.direction,
            moments: jacobian.arms,
        };
        unit.scaled(impulse)
    }

    #[inline(always)]
    pub fn scaled(self, scale: f32x8<S>) -> Self {
        Self {
            linear: self.linear * scale,
            moments: Ends {
                a: self.moments.a * scale,
                b: self.moments.b * scale,
            },
        }
    }

    /// The velocities with it applied.
    #[inline(always)]
    pub fn added_to(
        self,
        simd: S,
        masses: &InverseMasses,
        Ends { a, b }: &Ends<Motion<S>>,
    ) -> Ends<Motion<S>> {
        let linear = masses.linear.load(simd);
        let angular = masses.angular.load(simd);
        Ends {
            a: Motion {
                linear: a.linear - self.linear * linear.a,
                angular: a.angular - self.moments.a * angular.a,
            },
            b: Motion {
                linear: b.linear + self.linear * linear.b,
                angular: b.angular + self.moments.b * angular.b,
            },
        }
    }
}

impl<S: Simd> std::ops::Add for Push<S> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self {
            linear: self.linear + other.linear,
            moments: Ends {
                a: self.moments.a + other.moments.a,
                b: self.moments.b + other.moments.b,
            },
        }
    }
}

impl<S: Simd> std::ops::Neg for Push<S> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self {
            linear: WideVec2 {
                x: -self.linear.x,
                y: -self.linear.y,
            },
            moments: Ends {
                a: -self.moments.a,
                b: -self.moments.b,
            },
        }
    }
}
