use alloc::vec::Vec;

use glam::Vec2;

use super::bearing::{Bearing, angle_of};
use super::span::nearest_spans;
use super::untangle::untangle;
use super::view::View;
use crate::arc::{chord_angle, directions};
use crate::check::check_positive;
use crate::{Angle, Cone, Error, Segment};

/// The region that can be seen from the cone's apex, within the cone, past `walls`. Walls may
/// cross.
///
/// The points run anticlockwise, starting with the apex unless the cone is a whole turn. Where no
/// wall is in range the arc is drawn with chords that stray at most `tolerance` from it. A wall
/// through the apex hides nothing. Unless the region is too thin to have an area, the points make a
/// valid [`Outline`](crate::Outline).
///
/// ```
/// # use k14_geom::*;
/// let cone = Cone::new(Vec2::ZERO, Angle::ZERO, Angle::degrees(90.0), 10.0)?;
/// let lit = visibility_polygon(&cone, &[Segment::new(vec2(2.0, -9.0), vec2(2.0, 9.0))], 0.01)?;
/// assert!((Outline::new(&lit)?.area() - 4.0).abs() < 1e-4);
/// # Ok::<(), Error>(())
/// ```
pub fn visibility_polygon(
    cone: &Cone,
    walls: &[Segment],
    tolerance: f32,
) -> Result<Vec<Vec2>, Error> {
    check_positive("tolerance", tolerance)?;
    let view @ View { frame, last, .. } = View::of(cone);
    let is_whole = cone.fov() == Angle::FULL_TURN;
    let spans = view.spans_of(walls)?;

    let step = chord_angle(cone.range(), tolerance);
    let place = |local: Vec2| cone.apex() + frame.apply(local);
    let rim = |from, to| arc(from, to, step).map(|direction| place(direction * cone.range()));

    let mut polygon = Vec::new();
    if !is_whole {
        polygon.push(cone.apex());
    }
    let mut reached = 0.0;
    for span in nearest_spans(&spans) {
        if reached < span.from {
            polygon.extend(rim(reached, span.from));
        }
        polygon.push(place(span.point_on(span.from).round()));
        polygon.push(place(span.point_on(span.to).round()));
        reached = span.to;
    }
    if reached < last {
        polygon.extend(rim(reached, last));
    }

    // Walls that meet give their shared corner twice, perhaps with different rounding.
    let rounding = 4.0 * f32::EPSILON * (cone.range() + cone.apex().length());
    let is_same = |p: Vec2, q: Vec2| (p - q).length() <= rounding;
    polygon.dedup_by(|next, kept| is_same(*next, *kept));
    if let [first, .., closing] = polygon[..]
        && is_same(first, closing)
    {
        polygon.pop();
    }
    untangle(&mut polygon, rounding);
    Ok(polygon)
}

/// Unit vectors from one bearing to a later one, both included, at most `step` radians apart.
fn arc(from: Bearing, to: Bearing, step: Angle) -> impl Iterator<Item = Vec2> {
    let start = angle_of(from);
    directions(start, angle_of(to) - start, step)
}
