use glam::Vec2;

use crate::error::{check_points, check_positive};
use crate::scalar::Precise;
use crate::{Angle, Cone, Error, Rotation, Segment};

/// A direction from the apex, counted from 0 to 4 round a diamond. It sorts like an angle without needing
/// trigonometry, and two walls that share an end get the very same one, so no light leaks between them.
type Bearing = f64;
const FULL_TURN: Bearing = 4.0;
/// The finest step along the arc, in radians.
const FINEST_STEP: f32 = 1e-3;

/// A wall between two bearings. `a` to `b` runs anticlockwise about the apex.
#[derive(Clone, Copy)]
struct Span {
    from: Bearing,
    to: Bearing,
    a: Precise,
    b: Precise,
}

/// The region that can be seen from the cone's apex, within the cone, past `walls`. Walls may cross.
///
/// The points run anticlockwise, starting with the apex unless the cone is a whole turn. Where no wall is in range the
/// arc is drawn with chords that stray at most `tolerance` from it. A wall through the apex hides nothing.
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
    let axis = Precise::from(frame.x_axis());
    let range = f64::from(cone.range());
    let is_whole = cone.fov() == Angle::FULL_TURN;
    let last = if is_whole {
        FULL_TURN
    } else {
        bearing_of(cone.fov().direction().into())
    };

    let mut spans = Vec::new();
    for (index, wall) in walls.iter().enumerate() {
        for point in [wall.a, wall.b] {
            check_points(&[point]).map_err(|_| Error::BadPoint { index, point })?;
        }
        let [a, b] = [wall.a, wall.b].map(|end| {
            let offset = Precise::between(cone.apex(), end);
            Precise {
                x: axis.dot(offset),
                y: axis.cross(offset),
            }
        });
        if crate::predicates::orient(cone.apex(), wall.a, wall.b) != 0.0 {
            add_wall(&mut spans, a, b, range, last);
        }
    }

    let mut polygon = if is_whole {
        Vec::new()
    } else {
        vec![cone.apex()]
    };
    let mut add = |local: Vec2| polygon.push(cone.apex() + frame.apply(local));
    // A chord over a small angle strays by range * angle² / 8.
    let step = (8.0 * tolerance / cone.range())
        .sqrt()
        .clamp(FINEST_STEP, 1.0);
    let mut reached = 0.0;
    for span in nearest_spans(&spans) {
        arc(reached, span.from, step).for_each(|direction| add(direction * cone.range()));
        [span.from, span.to]
            .into_iter()
            .for_each(|bearing| add((direction_of(bearing) * span.depth(bearing)).round()));
        reached = span.to;
    }
    arc(reached, last, step).for_each(|direction| add(direction * cone.range()));
    // Walls that meet give their shared corner twice, perhaps with different rounding.
    let same = 4.0 * f32::EPSILON * (cone.range() + cone.apex().length());
    polygon.dedup_by(|next, kept| (*next - *kept).length() <= same);
    if polygon.len() > 1 && (polygon[0] - polygon[polygon.len() - 1]).length() <= same {
        polygon.pop();
    }
    Ok(polygon)
}

/// Cuts a wall to the disc, and adds the bearings that it covers between 0 and `last`.
fn add_wall(spans: &mut Vec<Span>, a: Precise, b: Precise, range: f64, last: Bearing) {
    let (a, b) = if a.cross(b) > 0.0 { (a, b) } else { (b, a) };
    let edge = b - a;
    let (length2, aside) = (edge.dot(edge), a.cross(edge));
    let (middle, half) = (
        -a.dot(edge) / length2,
        (range * range * length2 - aside * aside).sqrt() / length2,
    );
    if !(aside > 0.0 && middle - half < 1.0 && middle + half > 0.0) {
        return;
    }
    let from = bearing_of(if middle - half > 0.0 {
        a + edge * (middle - half)
    } else {
        a
    });
    let to = bearing_of(if middle + half < 1.0 {
        a + edge * (middle + half)
    } else {
        b
    });
    let ranges = if from - to > 1.0 {
        [(from, FULL_TURN), (0.0, to)]
    } else {
        [(from, to), (0.0, 0.0)]
    };
    let in_view = ranges.map(|(from, to)| Span {
        from,
        to: to.min(last),
        a,
        b,
    });
    spans.extend(in_view.into_iter().filter(|span| span.from < span.to));
}

/// The nearest wall at every bearing, by merging halves: about n log n, however the walls cross.
fn nearest_spans(spans: &[Span]) -> Vec<Span> {
    if spans.len() <= 1 {
        return spans.to_vec();
    }
    let (first, second) = spans.split_at(spans.len() / 2);
    let (first, second) = (nearest_spans(first), nearest_spans(second));
    let mut merged: Vec<Span> = Vec::with_capacity(first.len() + second.len());
    let mut keep = |span: &Span, from: Bearing, to: Bearing| match merged.last_mut() {
        _ if from >= to => {}
        Some(last) if last.to == from && (last.a, last.b) == (span.a, span.b) => last.to = to,
        _ => merged.push(Span { from, to, ..*span }),
    };
    let (mut i, mut j, mut reached) = (0, 0, 0.0f64);
    while let (Some(p), Some(q)) = (first.get(i), second.get(j)) {
        let (p, q) = if p.from <= q.from { (p, q) } else { (q, p) };
        let (from, to) = (q.from.max(reached), p.to.min(q.to));
        keep(p, p.from.max(reached), from.min(p.to));
        if from < to {
            // 1 / depth is linear in the direction, so the two walls change places at most once.
            let (start, end) = (direction_of(from), direction_of(to));
            let [lead_at_start, lead_at_end] =
                [from, to].map(|bearing| 1.0 / p.depth(bearing) - 1.0 / q.depth(bearing));
            if lead_at_start * lead_at_end < 0.0 {
                let swap = bearing_of(start * lead_at_end.abs() + end * lead_at_start.abs())
                    .clamp(from, to);
                let (near, far) = if lead_at_start > 0.0 { (p, q) } else { (q, p) };
                keep(near, from, swap);
                keep(far, swap, to);
            } else {
                keep(
                    if lead_at_start + lead_at_end >= 0.0 {
                        p
                    } else {
                        q
                    },
                    from,
                    to,
                );
            }
        }
        reached = to;
        i += usize::from(first[i].to == to);
        j += usize::from(second[j].to == to);
    }
    first[i..]
        .iter()
        .chain(&second[j..])
        .for_each(|span| keep(span, span.from.max(reached), span.to));
    merged
}

impl Span {
    /// How many times `direction_of(bearing)` reaches the wall.
    fn depth(&self, bearing: Bearing) -> f64 {
        self.a.cross(self.b) / direction_of(bearing).cross(self.b - self.a)
    }
}

fn bearing_of(p: Precise) -> Bearing {
    let x = p.x / (p.x.abs() + p.y.abs());
    if p.y >= 0.0 { 1.0 - x } else { 3.0 + x }
}

fn direction_of(bearing: Bearing) -> Precise {
    let (x, side) = if bearing <= 2.0 {
        (1.0 - bearing, 1.0)
    } else {
        (bearing - 3.0, -1.0)
    };
    Precise {
        x,
        y: side * (1.0 - x.abs()),
    }
}

/// Unit vectors from one bearing to another, both included, at most `step` radians apart.
fn arc(from: Bearing, to: Bearing, step: f32) -> impl Iterator<Item = Vec2> {
    let [start, end] = [from, to].map(|bearing| {
        Angle::of(direction_of(bearing).round())
            + if bearing > 2.0 {
                Angle::FULL_TURN
            } else {
                Angle::ZERO
            }
    });
    let chords = (((end - start).to_radians() / step).ceil() as usize).max(1);
    let points = if from < to { chords + 1 } else { 0 };
    (0..points)
        .map(move |point| (start + (end - start) * (point as f32 / chords as f32)).direction())
}
