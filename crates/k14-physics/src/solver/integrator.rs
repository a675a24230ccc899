//! What each body does between the constraint passes: semi-implicit Euler, with the velocity
//! stepped first.

use k14_geom::Vec2;

use super::row::BodyRow;
use crate::body::Body;
use crate::simd::*;

/// Steps one body's velocity. The default holds it at zero.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Integrator {
    /// What gravity and forces add to the velocity in a substep.
    gain: BodyRow,
    /// The part of the velocity that damping leaves.
    damping: BodyRow,
    /// The change of velocity that all its constraints' accumulated impulses make.
    warm_start: BodyRow,
    /// The velocity before the last round of constraint passes.
    before_constraints: BodyRow,
}

impl Integrator {
    #[inline]
    pub fn new(body: &Body, gravity: Vec2, h: f32) -> Self {
        let mut gain = BodyRow::default();
        let mut damping = BodyRow::new(Vec2::ONE, 1.0);
        if body.is_dynamic() {
            let properties = &body.properties;
            let acceleration = gravity * properties.gravity_scale + body.force * body.inverse_mass;
            gain = BodyRow::new(acceleration * h, body.torque * body.inverse_inertia * h);
            // v' = -c v, stepped implicitly, which never overshoots zero however large c is.
            let left_by = |rate: f32| 1.0 / (1.0 + h * rate);
            if properties.linear_damping + properties.angular_damping > 0.0 {
                damping = BodyRow::new(
                    Vec2::splat(left_by(properties.linear_damping)),
                    left_by(properties.angular_damping),
                );
            }
        }
        Self {
            gain,
            damping,
            warm_start: BodyRow::default(),
            before_constraints: BodyRow::new(body.velocity, body.angular_velocity),
        }
    }

    /// Applies damping and forces, and warm-starts.
    ///
    /// Box2D warm-starts each substep with a pass over all the constraints. But whatever the last
    /// substep's passes added to the accumulated impulses, they also added to the velocity. So the
    /// sum of the velocity changes since the step began is the warm start, and only the first
    /// substep needs a pass.
    #[inline(always)]
    pub fn integrate_velocity<S: Simd>(&mut self, simd: S, velocity: &mut BodyRow) {
        let old = velocity.load(simd);
        let warm_start = self.warm_start.load(simd) + (old - self.before_constraints.load(simd));
        let new = old * self.damping.load(simd) + self.gain.load(simd) + warm_start;
        self.warm_start = BodyRow::from_vector(warm_start);
        self.before_constraints = BodyRow::from_vector(new);
        *velocity = BodyRow::from_vector(new);
    }
}

/// Adds a substep's movement to how far a body has moved. Working with that, and not with its
/// position, keeps the solver as accurate far from the origin as near it.
#[inline(always)]
pub(super) fn integrate_position<S: Simd>(
    simd: S,
    moved: &mut BodyRow,
    velocity: &BodyRow,
    limits: &BodyRow,
    h: f32,
) {
    *moved = BodyRow::from_vector(moved.load(simd) + limited(simd, velocity, limits) * h);
}

/// Holds a velocity within the limits. NaN goes to a limit too, so it can never reach a position.
#[inline(always)]
pub(super) fn limited<S: Simd>(simd: S, velocity: &BodyRow, limits: &BodyRow) -> f32x4<S> {
    let velocity = velocity.load(simd);
    let limits = limits.load(simd);
    let capped = velocity.simd_lt(limits).select(velocity, limits);
    capped.simd_gt(-limits).select(capped, -limits)
}
