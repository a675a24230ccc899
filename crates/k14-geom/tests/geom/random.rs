//! Seeded inputs. Many lie on coarse grids, where edges are parallel, points are collinear and
//! corners meet exactly.

use fastrand::Rng;
use k14_geom::*;

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

/// A point up to `reach` from the origin in x and in y.
pub fn point(rng: &mut Rng, reach: f32) -> Vec2 {
    vec2(between(rng, -reach, reach), between(rng, -reach, reach))
}

/// Points with whole coordinates from 0 to below `size`.
pub fn grid_points(rng: &mut Rng, count: usize, size: u8) -> Vec<Vec2> {
    (0..count)
        .map(|_| vec2(rng.u8(0..size).into(), rng.u8(0..size).into()))
        .collect()
}

/// Half the time on a grid of halves, and upright or a quarter turned.
pub fn pose(rng: &mut Rng, reach: f32) -> Pose {
    if rng.bool() {
        let position = point(rng, reach);
        Pose::new(position, Angle::degrees(between(rng, -180.0, 180.0)))
    } else {
        let position = (point(rng, reach) * 2.0).round() / 2.0;
        Pose::new(position, Angle::degrees(90.0 * f32::from(rng.u8(0..2))))
    }
}

/// Any kind of shape, about 2 across. One in four is rounded.
pub fn shape(rng: &mut Rng) -> Shape {
    let radius = between(rng, 0.1, 0.8);
    let shape = match rng.u8(0..8) {
        0 => Shape::circle(radius),
        1 => Shape::capsule(point(rng, 1.0), point(rng, 1.0), radius),
        2 => Shape::segment(point(rng, 1.0), point(rng, 1.0)),
        3 => Shape::segment(vec2(-1.0, 0.0), vec2(0.5, 0.0)),
        4 => Shape::rect(vec2(rng.u8(1..4).into(), rng.u8(1..4).into()) / 2.0),
        5 => {
            // So many corners that two such shapes are compared by rotating calipers.
            let ellipse: Vec<Vec2> = (0..70)
                .map(|_| Angle::degrees(between(rng, 0.0, 360.0)).direction() * vec2(1.3, radius))
                .collect();
            Shape::hull(&ellipse)
        }
        _ => {
            let cloud: Vec<Vec2> = (0..rng.usize(3..16)).map(|_| point(rng, 1.2)).collect();
            Shape::hull(&cloud)
        }
    };
    let rounding = if rng.u8(0..4) == 0 { 0.25 } else { 0.0 };
    shape.unwrap().rounded(rounding).unwrap()
}

/// Half the time exactly a half or a whole turn wide.
pub fn cone(rng: &mut Rng) -> Cone {
    let fov = match rng.u8(0..4) {
        0 => 180.0,
        1 => 360.0,
        _ => between(rng, 1.0, 359.0),
    };
    let apex = point(rng, 2.0);
    let facing = Angle::degrees(between(rng, -400.0, 400.0));
    Cone::new(apex, facing, Angle::degrees(fov), between(rng, 1.0, 6.0)).unwrap()
}

/// Grows an outline within 0..=8 by splicing in grid points wherever that leaves it simple.
pub fn tangled_outline(rng: &mut Rng) -> Outline {
    let mut corners = vec![vec2(3.0, 3.0), vec2(5.0, 3.0), vec2(4.0, 5.0)];
    for candidate in grid_points(rng, 300, 9) {
        let mut grown = corners.clone();
        grown.insert(rng.usize(..corners.len()), candidate);
        if Outline::new(&grown).is_ok() {
            corners = grown;
        }
    }
    Outline::new(&corners).unwrap()
}
