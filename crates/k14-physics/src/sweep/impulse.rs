//! The exchange of momentum at one impact.
//!
//! This is the solver's contact for one pair of bodies at one instant, in plain scalars. No time
//! passes, so it is rigid and has no bias. Along the normal, each point gets the impulse `λ ≥ 0`
//! that makes it part at `e` times the speed of its approach. Along the tangent it gets the impulse
//! that stops it sliding, held within `±μ λ`. The Jacobian and the effective mass are those derived
//! in `constraint/jacobian.rs`.

use k14_geom::{Manifold, Vec2, greater, lesser};

use crate::collider::Material;
use crate::settings::{LEAST_BOUNCE_SPEED, TOUCH_DISTANCE};

/// Enough for the two points of a flat landing to agree.
const ITERATIONS: usize = 8;

/// A body at the time of an impact.
#[derive(Clone, Copy)]
pub(super) struct ImpactBody {
    pub center: Vec2,
    pub velocity: Vec2,
    pub angular_velocity: f32,
    pub inverse_mass: f32,
    pub inverse_inertia: f32,
}

/// How fast two bodies are closing, in m/s, at the point where that is fastest.
pub(super) struct Approach {
    pub speed: f32,
    pub point: Vec2,
}

/// What is kept for a point from one iteration to the next.
#[derive(Clone, Copy, Default)]
struct PointState {
    rebound_speed: f32,
    normal_impulse: f32,
    tangent_impulse: f32,
}

/// The points that have arrived. A manifold also has those that are still a speculative distance
/// away.
fn touching_points(manifold: &Manifold) -> impl Iterator<Item = Vec2> + '_ {
    let limit = manifold.separation() + TOUCH_DISTANCE;
    manifold
        .points()
        .iter()
        .filter(move |at| at.separation <= limit)
        .map(|at| at.point)
}

/// `J v`: how fast the bodies part at a point, along a direction.
fn parting_speed([a, b]: &[ImpactBody; 2], point: Vec2, direction: Vec2) -> f32 {
    let velocity =
        |body: &ImpactBody| body.velocity + (point - body.center).perp() * body.angular_velocity;
    (velocity(b) - velocity(a)).dot(direction)
}

pub(super) fn approach(bodies: &[ImpactBody; 2], manifold: &Manifold) -> Approach {
    let mut fastest = Approach {
        speed: f32::NEG_INFINITY,
        point: manifold.points()[0].point,
    };
    for point in touching_points(manifold) {
        let speed = -parting_speed(bodies, point, manifold.normal());
        if speed > fastest.speed {
            fastest = Approach { speed, point };
        }
    }
    fastest
}

/// Changes the bodies' velocities to those after the impact.
pub(super) fn collide(bodies: &mut [ImpactBody; 2], manifold: &Manifold, material: Material) {
    let normal = manifold.normal();
    let mut states = [PointState::default(); 2];
    for (state, point) in states.iter_mut().zip(touching_points(manifold)) {
        let closing = -parting_speed(bodies, point, normal);
        if closing > LEAST_BOUNCE_SPEED {
            state.rebound_speed = material.restitution * closing;
        }
    }
    // A single constraint is solved exactly at once.
    let is_single = touching_points(manifold).count() == 1 && material.friction == 0.0;
    let iterations = if is_single { 1 } else { ITERATIONS };
    for _ in 0..iterations {
        for (point, state) in touching_points(manifold).zip(&mut states) {
            let push_only = |impulse| greater(0.0, impulse);
            solve(
                bodies,
                point,
                normal,
                state.rebound_speed,
                &mut state.normal_impulse,
                push_only,
            );
            let limit = material.friction * state.normal_impulse;
            let within_limit = |impulse| lesser(limit, greater(-limit, impulse));
            solve(
                bodies,
                point,
                normal.perp(),
                0.0,
                &mut state.tangent_impulse,
                within_limit,
            );
        }
    }
}

/// Brings the speed of parting along `direction` to `speed`, so far as `clamp` lets the accumulated
/// impulse go.
fn solve(
    bodies: &mut [ImpactBody; 2],
    point: Vec2,
    direction: Vec2,
    speed: f32,
    accumulated: &mut f32,
    clamp: impl Fn(f32) -> f32,
) {
    let arm = |body: &ImpactBody| (point - body.center).perp_dot(direction);
    let inverse_mass: f32 = bodies
        .iter()
        .map(|body| body.inverse_mass + body.inverse_inertia * arm(body) * arm(body))
        .sum();
    let new =
        clamp(*accumulated + (speed - parting_speed(bodies, point, direction)) / inverse_mass);
    let change = new - *accumulated;
    *accumulated = new;
    for (body, impulse) in bodies.iter_mut().zip([-change, change]) {
        body.angular_velocity += body.inverse_inertia * arm(body) * impulse;
        body.velocity += direction * (body.inverse_mass * impulse);
    }
}
