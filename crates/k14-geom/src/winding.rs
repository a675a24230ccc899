use std::cmp::Ordering;

use glam::Vec2;

use crate::moments::Moments;
use crate::predicates::sign;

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
