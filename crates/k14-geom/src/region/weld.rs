//! Closing the cracks that rounding leaves between things that were meant to meet.
//!
//! Tiles of 0.1 at 0.3 and 0.4 have their shared side at two `f32`s a step or two apart. So near
//! coordinates are made equal, on each axis alone, which keeps level and upright sides so and closes
//! the crack even where one tile's corner meets the middle of another's side.

use alloc::vec::Vec;

use super::grid::{Contour, GridPoint};

/// The farthest that a coordinate moves, in cells. Each of two sides has a product and a sum or two
/// in it, which round by half a cell at most.
const WELD: i64 = 4;

pub(super) fn weld(contours: &mut [Contour]) {
    weld_axis(contours, |point| &mut point.x);
    weld_axis(contours, |point| &mut point.y);
}

fn weld_axis(contours: &mut [Contour], axis: fn(&mut GridPoint) -> &mut i64) {
    let mut places: Vec<&mut i64> = contours.iter_mut().flatten().map(axis).collect();
    places.sort_unstable();
    let mut rest = &mut places[..];
    while let Some(&&mut least) = rest.first() {
        let count = rest.iter().take_while(|it| ***it <= least + WELD).count();
        let (group, later) = rest.split_at_mut(count);
        // The roundest is the likeliest to be what was meant.
        let values = group.iter().map(|it| **it);
        let roundest = values.max_by_key(|it| it.trailing_zeros()).unwrap_or(least);
        group.iter_mut().for_each(|it| **it = roundest);
        rest = later;
    }
}
