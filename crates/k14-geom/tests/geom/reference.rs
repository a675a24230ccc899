//! Slow, plain double-precision answers to hold the library against.

use k14_geom::{Pose, Shape, Vec2};

#[derive(Clone, Copy)]
pub struct Point {
    x: f64,
    y: f64,
}

pub fn widen(p: Vec2) -> Point {
    Point {
        x: p.x.into(),
        y: p.y.into(),
    }
}

/// Twice the triangle's area; positive if it is anticlockwise.
pub fn turn(a: Point, b: Point, c: Point) -> f64 {
    (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)
}

fn length(from: Point, to: Point) -> f64 {
    let (x, y) = (to.x - from.x, to.y - from.y);
    (x * x + y * y).sqrt()
}

fn placed_core(shape: &Shape, pose: Pose) -> Vec<Point> {
    let Point { x: cos, y: sin } = widen(pose.rotation.x_axis());
    let origin = widen(pose.position);
    let place = |p: Point| Point {
        x: cos * p.x - sin * p.y + origin.x,
        y: sin * p.x + cos * p.y + origin.y,
    };
    shape.points().iter().map(|&p| place(widen(p))).collect()
}

fn distance_to_edge(p: Point, from: Point, to: Point) -> f64 {
    let (x, y) = (to.x - from.x, to.y - from.y);
    if x == 0.0 && y == 0.0 {
        return length(p, from);
    }
    let along = (((p.x - from.x) * x + (p.y - from.y) * y) / (x * x + y * y)).clamp(0.0, 1.0);
    let nearest = Point {
        x: from.x + along * x,
        y: from.y + along * y,
    };
    length(p, nearest)
}

/// Every corner against every edge: the best edge's separation if that is negative, and the least
/// distance otherwise.
fn between_cores(a: &[Point], b: &[Point]) -> f64 {
    let mut least_distance = f64::INFINITY;
    let mut best_separation = f64::NEG_INFINITY;
    for (own, other) in [(a, b), (b, a)] {
        for (index, &from) in own.iter().enumerate() {
            let to = own[(index + 1) % own.len()];
            for &p in other {
                least_distance = least_distance.min(distance_to_edge(p, from, to));
            }
            if own.len() > 1 {
                let heights = other.iter().map(|&p| -turn(from, to, p) / length(from, to));
                best_separation = best_separation.max(heights.fold(f64::INFINITY, f64::min));
            }
        }
    }
    if best_separation.is_finite() && best_separation < -1e-12 {
        best_separation
    } else {
        least_distance
    }
}

/// Negative where they overlap.
pub fn signed_distance(a: &Shape, pose_a: Pose, b: &Shape, pose_b: Pose) -> f32 {
    between_cores(&placed_core(a, pose_a), &placed_core(b, pose_b)) as f32 - a.radius() - b.radius()
}

/// Negative inside.
pub fn to_point(shape: &Shape, pose: Pose, p: Vec2) -> f32 {
    between_cores(&placed_core(shape, pose), &[widen(p)]) as f32 - shape.radius()
}

/// How many times some rings go anticlockwise round a point that is on none of them.
pub fn winding_number<'a>(rings: impl IntoIterator<Item = &'a [Vec2]>, p: Vec2) -> i32 {
    let crossing = |(a, b): (Vec2, Vec2)| {
        let side = turn(widen(a), widen(b), widen(p));
        i32::from(a.y <= p.y && p.y < b.y && side > 0.0)
            - i32::from(b.y <= p.y && p.y < a.y && side < 0.0)
    };
    rings.into_iter().flat_map(edges_of).map(crossing).sum()
}

/// The distance to the nearest edge of some rings.
pub fn to_rings<'a>(rings: impl IntoIterator<Item = &'a [Vec2]>, p: Vec2) -> f32 {
    let distance = |(a, b): (Vec2, Vec2)| {
        let is_on = turn(widen(a), widen(b), widen(p)) == 0.0 && (a - p).dot(b - p) <= 0.0;
        if is_on {
            0.0
        } else {
            distance_to_edge(widen(p), widen(a), widen(b))
        }
    };
    rings
        .into_iter()
        .flat_map(edges_of)
        .map(distance)
        .fold(f64::INFINITY, f64::min) as f32
}

pub fn edges_of(ring: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> + Clone {
    (0..ring.len()).map(|index| (ring[index], ring[(index + 1) % ring.len()]))
}
