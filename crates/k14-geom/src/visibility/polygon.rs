use glam::Vec2;

use super::bearing::{Bearing, FULL_TURN, angle_of, bearing_of};
use super::span::{Span, add_wall, nearest_spans};
use super::untangle::untangle;
use crate::check::{check_points, check_positive};
use crate::precise::Precise;
use crate::predicates::orient;
use crate::{Angle, Cone, Error, Rotation, Segment};

/// The finest step along the arc, in radians.
const FINEST_STEP: f32 = 1e-3;
/// The coarsest step along the arc, in radians.
const COARSEST_STEP: f32 = 1.0;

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
    let frame = Rotation::from(cone.facing() - cone.fov() * 0.5);
    let is_whole = cone.fov() == Angle::FULL_TURN;
    let last = if is_whole {
        FULL_TURN
    } else {
        bearing_of(cone.fov().direction().into())
    };
    let spans = spans_of(walls, cone, frame, last)?;

    // A chord over an angle θ strays by range × (1 - cos(θ / 2)), which is at most range × θ² / 8.
    let step = (8.0 * tolerance / cone.range())
        .sqrt()
        .clamp(FINEST_STEP, COARSEST_STEP);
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

/// The parts of the walls that are in the cone, in its `frame`.
fn spans_of(
    walls: &[Segment],
    cone: &Cone,
    frame: Rotation,
    last: Bearing,
) -> Result<Vec<Span>, Error> {
    let x_axis = Precise::from(frame.x_axis());
    let to_frame = |point: Vec2| {
        let offset = Precise::between(cone.apex(), point);
        Precise {
            x: x_axis.dot(offset),
            y: x_axis.cross(offset),
        }
    };
    let mut spans = Vec::new();
    for (index, wall) in walls.iter().enumerate() {
        let ends = [wall.a, wall.b];
        for point in ends {
            check_points(&[point]).map_err(|_| Error::BadPoint { index, point })?;
        }
        // Whether a wall is edge on is decided exactly, before the change of frame rounds it.
        if orient(cone.apex(), wall.a, wall.b) != 0.0 {
            add_wall(&mut spans, ends.map(to_frame), cone.range().into(), last);
        }
    }
    Ok(spans)
}

/// Unit vectors from one bearing to a later one, both included, at most `step` radians apart.
fn arc(from: Bearing, to: Bearing, step: f32) -> impl Iterator<Item = Vec2> {
    let start = angle_of(from);
    let sweep = angle_of(to) - start;
    let chords = ((sweep.to_radians() / step).ceil() as usize).max(1);
    (0..=chords).map(move |point| (start + sweep * (point as f32 / chords as f32)).direction())
}
