//! Seeded inputs. Many lie on coarse grids, where edges are parallel, points are collinear and
//! corners meet exactly.

use fastrand::Rng;
use k14_geom::*;

/// Runs a case for each of `count` seeds, and names the seed of one that fails. `K14_FUZZ_ROUNDS`
/// multiplies the count, and `K14_FUZZ_SEED` chooses other seeds.
pub fn for_seeds(count: u64, mut case: impl FnMut(&mut Rng)) {
    struct Running(u64);
    impl Drop for Running {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("K14_FUZZ_SEED={} fails first", self.0);
            }
        }
    }
    let setting = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().expect(name));
    let first = setting("K14_FUZZ_SEED", 0);
    for seed in first..first + count * setting("K14_FUZZ_ROUNDS", 1) {
        let _running = Running(seed);
        case(&mut Rng::with_seed(seed));
    }
}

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

/// Triangles and quadrilaterals within 0..=8, each kept if the rings still make a region. They nest,
/// and touch at corners and along edges.
pub fn touching_rings(rng: &mut Rng) -> Vec<Vec<Vec2>> {
    let mut rings = vec![match rng.u8(0..3) {
        0 => tangled_outline(rng).points().to_vec(),
        1 => vec![
            vec2(0.0, 0.0),
            vec2(8.0, 0.0),
            vec2(8.0, 8.0),
            vec2(0.0, 8.0),
        ],
        _ => vec![
            vec2(4.0, 0.0),
            vec2(8.0, 4.0),
            vec2(4.0, 8.0),
            vec2(0.0, 4.0),
        ],
    }];
    for _ in 0..rng.usize(..120) {
        let (count, size) = (rng.usize(3..5), rng.u8(2..8));
        let offset = grid_points(rng, 1, 10 - size)[0];
        rings.push(
            grid_points(rng, count, size)
                .iter()
                .map(|&it| it + offset)
                .collect(),
        );
        if Region::from_rings(&rings).is_err() {
            rings.pop();
        }
    }
    rng.shuffle(&mut rings);
    rings
}

/// A ring of `count` points at uneven distances from `center`, from half of `radius` to all of it.
pub fn star(rng: &mut Rng, center: Vec2, radius: f32, count: usize) -> Vec<Vec2> {
    let mut reach = 0.75;
    let roughness = between(rng, 0.02, 0.5);
    (0..count)
        .map(|index| {
            reach = (reach + between(rng, -roughness, roughness)).clamp(0.5, 1.0);
            let turn = (index as f32 + 0.5 * rng.f32()) / count as f32;
            center + (Angle::FULL_TURN * turn).direction() * (radius * reach)
        })
        .collect()
}

/// A region within 0..=8: half the time on the grid, and otherwise an island with lakes.
pub fn region(rng: &mut Rng) -> Region {
    if rng.bool() {
        return Region::from_rings(touching_rings(rng)).unwrap();
    }
    let count = rng.usize(5..150);
    let mut rings = vec![star(rng, Vec2::splat(4.0), 4.0, count)];
    for _ in 0..rng.usize(..20) {
        let (center, radius) = (point(rng, 3.0) + 4.0, between(rng, 0.1, 1.0));
        let count = rng.usize(3..20);
        rings.push(star(rng, center, radius, count));
        if Region::from_rings(&rings).is_err() {
            rings.pop();
        }
    }
    Region::from_rings(rings).unwrap()
}

/// A point in or near 0..=8, half the time on a grid of halves.
pub fn spot(rng: &mut Rng) -> Vec2 {
    pose(rng, 5.0).position + 4.0
}
