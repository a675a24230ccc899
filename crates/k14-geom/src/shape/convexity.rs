use glam::Vec2;

use crate::{Error, Segment, Winding, greater, winding};

/// Checks that `points` go once round their `hull`, in either direction. A dent no deeper than
/// their rounding error is let through.
pub(super) fn check_follows_hull(points: &[Vec2], hull: &[Vec2]) -> Result<(), Error> {
    let size = hull
        .iter()
        .fold(0.0, |size, p| greater(size, p.x.abs() + p.y.abs()));
    let tolerance = 4.0 * f32::EPSILON * size;

    // Walk the points anticlockwise from the hull's first corner. Each must be the next corner, or
    // on the way to it.
    let count = points.len();
    let stride = if winding(points) == Some(Winding::Clockwise) {
        count - 1
    } else {
        1
    };
    let mut index = points
        .iter()
        .position(|&point| point == hull[0])
        .unwrap_or(0);
    let mut corners_passed = 0;
    for _ in 0..count {
        index = (index + stride) % count;
        let point = points[index];
        // After one lap the edge shrinks to the first corner, so a second lap fails.
        let next = (corners_passed + 1).min(hull.len());
        let edge = Segment::new(hull[corners_passed % hull.len()], hull[next % hull.len()]);
        if point == edge.b {
            corners_passed = next;
        } else if (edge.nearest(point) - point).length() > tolerance {
            return Err(Error::NotConvex { index, point });
        }
    }
    Ok(())
}
