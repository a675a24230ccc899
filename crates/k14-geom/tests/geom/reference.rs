//! Random shapes, and slow, plain double-precision answers to hold the library against.

use fastrand::Rng;
use k14_geom::*;

pub type Point = [f64; 2];

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

pub fn point(rng: &mut Rng, reach: f32) -> Vec2 {
    vec2(between(rng, -reach, reach), between(rng, -reach, reach))
}

/// Half the time on a coarse grid, where edges are parallel and corners meet exactly.
pub fn pose(rng: &mut Rng, reach: f32) -> Pose {
    if rng.bool() {
        Pose::new(
            point(rng, reach),
            Angle::degrees(between(rng, -180.0, 180.0)),
        )
    } else {
        Pose::new(
            (point(rng, reach) * 2.0).round() / 2.0,
            Angle::degrees(90.0 * rng.i8(0..2) as f32),
        )
    }
}

pub fn shape(rng: &mut Rng) -> Shape {
    let radius = between(rng, 0.1, 0.8);
    let shape = match rng.u8(0..8) {
        0 => Shape::circle(radius),
        1 => Shape::capsule(point(rng, 1.0), point(rng, 1.0), radius),
        2 => Shape::segment(point(rng, 1.0), point(rng, 1.0)),
        3 => Shape::segment(vec2(-1.0, 0.0), vec2(0.5, 0.0)),
        4 => Shape::rect(vec2(rng.u8(1..4) as f32, rng.u8(1..4) as f32) / 2.0),
        5 => {
            let on_ellipse =
                |_| Angle::degrees(between(rng, 0.0, 360.0)).direction() * vec2(1.3, radius);
            Shape::hull(&(0..70).map(on_ellipse).collect::<Vec<_>>())
        }
        _ => Shape::hull(
            &(0..rng.usize(3..16))
                .map(|_| point(rng, 1.2))
                .collect::<Vec<_>>(),
        ),
    };
    shape
        .unwrap()
        .rounded(if rng.u8(0..4) == 0 { 0.25 } else { 0.0 })
        .unwrap()
}

pub fn widen(p: Vec2) -> Point {
    [p.x.into(), p.y.into()]
}

pub fn turn(a: Point, b: Point, c: Point) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

fn core(shape: &Shape, pose: Pose) -> Vec<Point> {
    let ([cos, sin], [x, y]) = (widen(pose.rotation.x_axis()), widen(pose.position));
    shape
        .points()
        .iter()
        .map(|&p| widen(p))
        .map(|p| [cos * p[0] - sin * p[1] + x, sin * p[0] + cos * p[1] + y])
        .collect()
}

fn edges(points: &[Point]) -> impl Iterator<Item = (Point, Point)> + '_ {
    (0..points.len()).map(|i| (points[i], points[(i + 1) % points.len()]))
}

fn to_edge(p: Point, (a, b): (Point, Point)) -> f64 {
    let (dx, dy) = (b[0] - a[0], b[1] - a[1]);
    let along =
        (((p[0] - a[0]) * dx + (p[1] - a[1]) * dy) / (dx * dx + dy * dy + 1e-300)).clamp(0.0, 1.0);
    let (x, y) = (a[0] + along * dx - p[0], a[1] + along * dy - p[1]);
    (x * x + y * y).sqrt()
}

/// Every corner against every edge: the best separating edge if negative, the least distance otherwise.
fn between_cores(a: &[Point], b: &[Point]) -> f64 {
    let (mut apart, mut best_axis) = (f64::INFINITY, f64::NEG_INFINITY);
    for (own, other) in [(a, b), (b, a)] {
        for (from, to) in edges(own) {
            apart = other
                .iter()
                .fold(apart, |least, &p| least.min(to_edge(p, (from, to))));
            let length = to_edge(from, (to, to));
            if length > 0.0 {
                let outside = other
                    .iter()
                    .map(|&p| -turn(from, to, p) / length)
                    .fold(f64::INFINITY, f64::min);
                best_axis = best_axis.max(outside);
            }
        }
    }
    if best_axis.is_finite() && best_axis < -1e-12 {
        best_axis
    } else {
        apart
    }
}

pub fn signed_distance(a: &Shape, pose_a: Pose, b: &Shape, pose_b: Pose) -> f32 {
    between_cores(&core(a, pose_a), &core(b, pose_b)) as f32 - a.radius() - b.radius()
}

pub fn to_point(shape: &Shape, pose: Pose, p: Vec2) -> f32 {
    between_cores(&core(shape, pose), &[widen(p)]) as f32 - shape.radius()
}
