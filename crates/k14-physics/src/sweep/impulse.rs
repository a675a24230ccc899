//! The exchange of momentum at one impact.

use k14_geom::{Manifold, Vec2, greater};

use crate::settings::{LEAST_BOUNCE_SPEED, TOUCH_DISTANCE};

/// Enough for the two points of a flat landing to agree.
const ITERATIONS: usize = 8;

/// One side of an impact.
#[derive(Clone, Copy)]
pub(super) struct Striker {
    pub center: Vec2,
    pub velocity: Vec2,
    pub spin: f32,
    pub inverse_mass: f32,
    pub inverse_inertia: f32,
}

fn touching_points(manifold: &Manifold) -> impl Iterator<Item = Vec2> + '_ {
    let limit = manifold.separation() + TOUCH_DISTANCE;
    manifold
        .points()
        .iter()
        .filter(move |at| at.separation <= limit)
        .map(|at| at.point)
}

fn opening([a, b]: &[Striker; 2], point: Vec2, direction: Vec2) -> f32 {
    let velocity = |side: &Striker| side.velocity + (point - side.center).perp() * side.spin;
    (velocity(b) - velocity(a)).dot(direction)
}

/// The fastest that the sides are closing, and where.
pub(super) fn approach(sides: &[Striker; 2], manifold: &Manifold) -> (f32, Vec2) {
    let closing =
        touching_points(manifold).map(|point| (-opening(sides, point, manifold.normal()), point));
    closing.fold(
        (f32::NEG_INFINITY, manifold.points()[0].point),
        |best, next| if next.0 > best.0 { next } else { best },
    )
}

pub(super) fn collide(
    sides: &mut [Striker; 2],
    manifold: &Manifold,
    friction: f32,
    restitution: f32,
) {
    let normal = manifold.normal();
    let mut rebounds = [0.0; 2];
    for (rebound, point) in rebounds.iter_mut().zip(touching_points(manifold)) {
        let closing = -opening(sides, point, normal);
        *rebound = if closing > LEAST_BOUNCE_SPEED {
            restitution * closing
        } else {
            0.0
        };
    }
    let mut totals = [(0.0, 0.0); 2];
    for _ in 0..if touching_points(manifold).count() == 1 && friction == 0.0 {
        1
    } else {
        ITERATIONS
    } {
        for ((point, rebound), (pressed, dragged)) in
            touching_points(manifold).zip(rebounds).zip(&mut totals)
        {
            push_towards(sides, point, normal, rebound, pressed, |total| {
                greater(0.0, total)
            });
            let grip = friction * *pressed;
            push_towards(sides, point, normal.perp(), 0.0, dragged, |total| {
                k14_geom::lesser(grip, greater(-grip, total))
            });
        }
    }
}

fn push_towards(
    sides: &mut [Striker; 2],
    point: Vec2,
    direction: Vec2,
    speed: f32,
    total: &mut f32,
    limit: impl Fn(f32) -> f32,
) {
    let arm = |side: &Striker| (point - side.center).perp_dot(direction);
    let inverse_mass: f32 = sides
        .iter()
        .map(|side| side.inverse_mass + side.inverse_inertia * arm(side) * arm(side))
        .sum();
    let new_total = limit(*total + (speed - opening(sides, point, direction)) / inverse_mass);
    let impulse = new_total - std::mem::replace(total, new_total);
    for (side, impulse) in sides.iter_mut().zip([-impulse, impulse]) {
        side.spin += side.inverse_inertia * arm(side) * impulse;
        side.velocity += direction * (side.inverse_mass * impulse);
    }
}
