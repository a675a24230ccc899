//! Islands with lakes, for the geometry benchmarks.

use fastrand::Rng;
use k14_geom::{Angle, Vec2, vec2};

use crate::between;

/// The coast is about this far from the origin, in metres.
pub const RADIUS: f32 = 1000.0;

/// In radians.
const MAX_LEAN: f32 = 0.65;

/// What a shore is like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shore {
    /// Bays within bays, at every scale.
    Fractal,
    /// Lobes, with each point moved in or out by a few times the points' spacing.
    Jagged,
}

/// A coast and then its lakes, with `count` points in all, of which the lakes have a quarter.
pub fn island(shore: Shore, count: usize, seed: u64) -> Vec<Vec<Vec2>> {
    let rng = &mut Rng::with_seed(seed);
    // The lakes stand in a square grid, well inland.
    let across = (count / 100).isqrt().max(1);
    let (spacing, each) = (0.7 * RADIUS / across as f32, count / 4 / (across * across));
    let mut rings = vec![ring(
        rng,
        shore,
        Vec2::ZERO,
        RADIUS,
        count - each * across * across,
    )];
    for lake in 0..across * across {
        let cell = vec2((lake % across) as f32, (lake / across) as f32) + 0.5;
        let stray = vec2(between(rng, -0.1, 0.1), between(rng, -0.1, 0.1));
        let center = (cell + stray) * spacing - 0.35 * RADIUS;
        rings.push(ring(rng, shore, center, 0.25 * spacing, each));
    }
    rings
}

/// A ring that does not cross itself.
pub fn ring(rng: &mut Rng, shore: Shore, center: Vec2, radius: f32, count: usize) -> Vec<Vec2> {
    let way = |part: f32| (Angle::FULL_TURN * part).direction();
    let mut points = Vec::with_capacity(count);
    match shore {
        Shore::Fractal => {
            let corner = |side: usize| center + way(side as f32 / 6.0) * radius;
            for side in 0..6 {
                let share = count * (side + 1) / 6 - count * side / 6;
                wander(
                    rng,
                    [corner(side), corner(side + 1)],
                    [0.0; 2],
                    share,
                    &mut points,
                );
            }
        }
        Shore::Jagged => {
            let (phase, jag) = (rng.f32(), (15.0 / count as f32).min(0.15));
            points.extend((0..count).map(|index| {
                let part = index as f32 / count as f32;
                let lobes = 0.12 * way(5.0 * part + phase).x + 0.05 * way(23.0 * part).y;
                center + way(part) * radius * (1.0 + lobes + between(rng, -jag, jag))
            }));
        }
    }
    points
}

/// Midpoint displacement: adds `count` points from the first end up to the second.
///
/// `leans` are how far the shore has already turned at each end, in radians. Bounding them keeps the
/// two sides of a point apart.
fn wander(
    rng: &mut Rng,
    [from, to]: [Vec2; 2],
    leans: [f32; 2],
    count: usize,
    points: &mut Vec<Vec2>,
) {
    if count <= 1 {
        return points.push(from);
    }
    let (least, most) = (leans[0].min(leans[1]), leans[0].max(leans[1]));
    let lean = between(rng, -MAX_LEAN - least.min(0.0), MAX_LEAN - most.max(0.0));
    let (sin, cos) = Angle::radians(lean).sin_cos();
    let middle = (from + to) * 0.5 + (to - from).perp() * (0.5 * sin / cos);
    wander(
        rng,
        [from, middle],
        [leans[0] + lean, 0.0],
        count / 2,
        points,
    );
    wander(
        rng,
        [middle, to],
        [0.0, leans[1] + lean],
        count - count / 2,
        points,
    );
}
