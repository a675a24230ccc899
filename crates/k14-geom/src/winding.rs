use core::cmp::Ordering;

use glam::Vec2;

use crate::moments::Moments;
use crate::predicates::{SweepKey, orient, sign};

/// Which way a polygon's points go round, with y up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Winding {
    /// The inside is on the left.
    Anticlockwise,
    /// The inside is on the right.
    Clockwise,
}

/// Which way the points go round, by the sign of their area; `None` if they enclose none.
///
/// ```
/// # use k14_geom::*;
/// assert_eq!(winding(&[vec2(0.0, 0.0), vec2(0.0, 3.0), vec2(4.0, 0.0)]), Some(Winding::Clockwise));
/// ```
pub fn winding(points: &[Vec2]) -> Option<Winding> {
    if points.is_empty() {
        return None;
    }
    match sign(Moments::of_polygon(points).area) {
        Ordering::Greater => Some(Winding::Anticlockwise),
        Ordering::Less => Some(Winding::Clockwise),
        Ordering::Equal => None,
    }
}

/// The same for a ring that does not meet itself. The turn at its leftmost corner, which is always
/// convex, gives the winding exactly, however thin the ring.
pub(crate) fn winding_of_simple(ring: &[Vec2]) -> Winding {
    let (count, corner) = (ring.len(), leftmost(ring));
    let (before, after) = (
        ring[(corner + count - 1) % count],
        ring[(corner + 1) % count],
    );
    if orient(before, ring[corner], after) < 0.0 {
        Winding::Clockwise
    } else {
        Winding::Anticlockwise
    }
}

/// The index of the point of least x, and among those of least y.
pub(crate) fn leftmost(points: &[Vec2]) -> usize {
    let key = |&index: &usize| SweepKey::of(points[index]);
    (0..points.len()).min_by_key(key).unwrap_or(0)
}
