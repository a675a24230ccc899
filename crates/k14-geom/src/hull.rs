use alloc::vec::Vec;

use glam::Vec2;
use smallvec::SmallVec;

use crate::Error;
use crate::check::check_points;
use crate::predicates::{SweepKey, orient};
use crate::sort::sort;

/// Below this many points, sorting them all is quicker than first discarding the inner ones.
const CULL_FROM: usize = 24;

/// The corners of the smallest convex polygon round the points, anticlockwise from the leftmost.
///
/// ```
/// # use k14_geom::*;
/// let points = [vec2(0.0, 0.0), vec2(4.0, 0.0), vec2(1.0, 1.0), vec2(0.0, 3.0), vec2(2.0, 0.0)];
/// assert_eq!(convex_hull(&points)?, [vec2(0.0, 0.0), vec2(4.0, 0.0), vec2(0.0, 3.0)]);
/// # Ok::<(), Error>(())
/// ```
pub fn convex_hull(points: &[Vec2]) -> Result<Vec<Vec2>, Error> {
    check_points(points)?;
    let mut keys: SmallVec<[u64; 64]> = SmallVec::from_elem(0, points.len());
    let count = if points.len() < CULL_FROM {
        keys_of_all(points, &mut keys)
    } else {
        keys_of_outer(points, &mut keys)
    };
    let keys = &mut keys[..count];
    sort(keys);

    // Andrew's monotone chain: the lower side from left to right, then the upper side back.
    let mut hull = Vec::with_capacity(count + 1);
    if let [first, middle @ .., last] = keys {
        let (left, right) = (SweepKey(*first).point(), SweepKey(*last).point());
        let is_below = |point: &Vec2| orient(left, right, *point) < 0.0;
        let middle = middle.iter().map(|&key| SweepKey(key).point());
        hull.push(left);
        extend_side(&mut hull, middle.clone().filter(is_below), right);
        extend_side(&mut hull, middle.rev().filter(|p| !is_below(p)), left);
        // The upper side ends where the lower began.
        hull.pop();
    }
    if hull.len() >= 3 {
        return Ok(hull);
    }
    let found = keys.chunk_by(|a, b| a == b).count();
    Err(if found < 3 {
        Error::TooFewPoints { found, needed: 3 }
    } else {
        Error::Collinear
    })
}

/// Carries the hull on through `points` to `end`, taking back each new corner that turns out not to
/// turn left.
#[inline]
fn extend_side(hull: &mut Vec<Vec2>, points: impl Iterator<Item = Vec2>, end: Vec2) {
    let settled = hull.len();
    for point in points {
        push_turning_left(hull, settled, point);
    }
    push_turning_left(hull, settled, end);
}

#[inline(always)]
fn push_turning_left(hull: &mut Vec<Vec2>, settled: usize, point: Vec2) {
    while hull.len() > settled && orient(hull[hull.len() - 2], hull[hull.len() - 1], point) <= 0.0 {
        hull.pop();
    }
    hull.push(point);
}

/// Writes every point's key, and returns how many there are.
fn keys_of_all(points: &[Vec2], keys: &mut [u64]) -> usize {
    for (key, &point) in keys.iter_mut().zip(points) {
        *key = SweepKey::of(point).0;
    }
    points.len()
}

/// Writes the keys of the points that could be on the hull, and returns how many there are.
///
/// A point with another strictly beyond it in each of the four diagonal directions is inside those
/// four, so it is left out. The extreme points along the diagonals serve as the four for a whole
/// box of points.
fn keys_of_outer(points: &[Vec2], keys: &mut [u64]) -> usize {
    let mut extremes = [points[0]; 4];
    let mut farthest = [f32::NEG_INFINITY; 4];
    for &p in points {
        let along_diagonals = [-p.x - p.y, p.x - p.y, p.x + p.y, p.y - p.x];
        for (diagonal, along) in along_diagonals.into_iter().enumerate() {
            if along > farthest[diagonal] {
                farthest[diagonal] = along;
                extremes[diagonal] = p;
            }
        }
    }
    let [south_west, south_east, north_east, north_west] = extremes;
    let min = south_west.max(Vec2::new(north_west.x, south_east.y));
    let max = north_east.min(Vec2::new(south_east.x, north_west.y));

    // Every key is written, and an inner point's is then overwritten, which saves an unpredictable
    // branch.
    let mut count = 0;
    for &p in points {
        let is_outer = (p.x <= min.x) | (p.y <= min.y) | (p.x >= max.x) | (p.y >= max.y);
        keys[count] = SweepKey::of(p).0;
        count += usize::from(is_outer);
    }
    count
}
