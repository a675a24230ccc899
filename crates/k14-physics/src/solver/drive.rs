//! What each body does between the constraint passes.

use super::rows::Row;
use crate::Body;
use crate::simd::*;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Drive {
    /// What gravity and forces add to the velocity in a substep.
    gain: Row,
    /// The part of the velocity that damping leaves.
    kept: Row,
    /// The velocity change that all its constraints' running impulses make.
    support: Row,
    /// The velocity before the last round of constraint passes.
    before: Row,
}

impl Drive {
    #[inline]
    pub fn new(body: &Body, gravity: k14_geom::Vec2, h: f32) -> Self {
        let (mut gain, mut kept) = (Row::default(), Row([1.0; 4]));
        if body.is_dynamic() {
            let linear = (gravity * body.traits.gravity_scale + body.force * body.inverse_mass) * h;
            let [along, about] = [body.traits.linear_damping, body.traits.angular_damping]
                .map(|rate| 1.0 / (1.0 + h * rate));
            (gain, kept) = (
                Row([
                    linear.x,
                    linear.y,
                    body.torque * body.inverse_inertia * h,
                    0.0,
                ]),
                Row([along, along, about, 1.0]),
            );
        }
        Self {
            gain,
            kept,
            support: Row::default(),
            before: Row([body.velocity.x, body.velocity.y, body.spin, 0.0]),
        }
    }

    /// Applies forces, and warm-starts. The passes changed the velocity by exactly what they changed the running
    /// impulses by, so after the first substep warm starting needs no pass over the constraints at all.
    #[inline(always)]
    pub fn accelerate<S: Simd>(&mut self, simd: S, velocity: &mut Row) {
        let wide = |row: &Row| f32x4::load_array_ref(simd, &row.0);
        let support = wide(&self.support) + (wide(velocity) - wide(&self.before));
        let new = wide(velocity) * wide(&self.kept) + wide(&self.gain) + support;
        (self.support.0, self.before.0, velocity.0) =
            (support.to_array(), new.to_array(), new.to_array());
    }
}

/// Holds a velocity within the limits; NaN goes to a limit too, so it can never reach a position.
#[inline(always)]
pub(super) fn limited<S: Simd>(simd: S, velocity: &Row, limits: &Row) -> f32x4<S> {
    let (velocity, limits) = (
        f32x4::load_array_ref(simd, &velocity.0),
        f32x4::load_array_ref(simd, &limits.0),
    );
    let capped = velocity.simd_lt(limits).select(velocity, limits);
    capped.simd_gt(-limits).select(capped, -limits)
}
