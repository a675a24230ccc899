use glam::Vec2;
use smallvec::SmallVec;

use crate::Error;
use crate::error::check_points;
use crate::predicates::{orient, point_of_key, sweep_key};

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
    keys.sort_unstable();

    // Andrew's monotone chain: the lower side from left to right, then the upper side back.
    let mut hull = Vec::with_capacity(count + 1);
    if let [first, middle @ .., last] = keys {
        let (left, right) = (point_of_key(*first), point_of_key(*last));
        let below = |point: &Vec2| orient(left, right, *point) < 0.0;
        let middle = middle.iter().map(|&key| point_of_key(key));
        hull.push(left);
        extend_turning_left(&mut hull, middle.clone().filter(below).chain([right]));
        extend_turning_left(
            &mut hull,
            middle.rev().filter(|point| !below(point)).chain([left]),
        );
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

#[inline]
fn extend_turning_left(hull: &mut Vec<Vec2>, points: impl Iterator<Item = Vec2>) {
    let settled = hull.len();
    points.for_each(|point| {
        while hull.len() > settled
            && orient(hull[hull.len() - 2], hull[hull.len() - 1], point) <= 0.0
        {
            hull.pop();
        }
        hull.push(point);
    });
}

fn keys_of_all(points: &[Vec2], keys: &mut [u64]) -> usize {
    keys.iter_mut()
        .zip(points)
        .for_each(|(key, &point)| *key = sweep_key(point));
    points.len()
}

/// Leaves out the points that have another point strictly beyond them in each of the four diagonal directions.
fn keys_of_outer(points: &[Vec2], keys: &mut [u64]) -> usize {
    let mut corners = [points[0]; 4];
    let mut reach = [f32::NEG_INFINITY; 4];
    for &p in points {
        for (corner, along) in [-p.x - p.y, p.x - p.y, p.x + p.y, p.y - p.x]
            .into_iter()
            .enumerate()
        {
            let further = along > reach[corner];
            reach[corner] = if further { along } else { reach[corner] };
            corners[corner] = if further { p } else { corners[corner] };
        }
    }
    let [south_west, south_east, north_east, north_west] = corners;
    let min = south_west.max(Vec2::new(north_west.x, south_east.y));
    let max = north_east.min(Vec2::new(south_east.x, north_west.y));
    let mut count = 0;
    for &p in points {
        keys[count] = sweep_key(p);
        count += usize::from((p.x <= min.x) | (p.y <= min.y) | (p.x >= max.x) | (p.y >= max.y));
    }
    count
}
