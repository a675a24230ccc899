//! Walls as spans of bearings, and the nearest wall on each bearing: their lower envelope.

use alloc::vec::Vec;

use super::bearing::{Bearing, FULL_TURN, QUARTER_TURN, bearing_of, direction_of};
use crate::precise::Precise;
use crate::real::Real;

/// The part of a wall between two bearings.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub from: Bearing,
    pub to: Bearing,
    /// Whether it is what is being looked for, and not just in the way.
    pub is_target: bool,
    /// The whole wall's ends. From `a` to `b` runs anticlockwise about the apex.
    a: Precise,
    b: Precise,
}

impl Span {
    /// Where a bearing meets the wall.
    pub fn point_on(&self, bearing: Bearing) -> Precise {
        direction_of(bearing) * self.depth(bearing)
    }

    /// Its point that is nearest to the apex.
    #[inline]
    pub fn nearest(&self) -> Precise {
        let (start, end) = (self.point_on(self.from), self.point_on(self.to));
        let edge = end - start;
        match -start.dot(edge) {
            along if along <= 0.0 => start,
            along if along >= edge.dot(edge) => end,
            along => start + edge * (along / edge.dot(edge)),
        }
    }

    /// The multiple of a bearing's direction `d` that is on the wall: (depth × d - a) × (b - a) =
    /// 0.
    fn depth(&self, bearing: Bearing) -> f64 {
        self.a.cross(self.b) / direction_of(bearing).cross(self.b - self.a)
    }

    /// How much nearer it is than `other`, as a difference of 1 / depth. That is linear in the
    /// direction, so two walls change places at most once.
    fn lead_over(&self, other: &Self, bearing: Bearing) -> f64 {
        1.0 / self.depth(bearing) - 1.0 / other.depth(bearing)
    }
}

/// Cuts a wall to the disc of radius `range`, and adds the bearings that it covers between 0 and
/// `last`.
pub(super) fn add_wall(spans: &mut Vec<Span>, ends: [Precise; 2], range: f64, last: Bearing) {
    let [a, b] = ends;
    let (a, b) = if a.cross(b) > 0.0 { (a, b) } else { (b, a) };

    // The line a + t × edge is nearest the apex at t = `middle`, where it passes `aside / |edge|`
    // away. By Pythagoras it is in the disc for √(range² - that²) each way, which is `half_chord`
    // in units of t, or NaN if it misses.
    let edge = b - a;
    let length_squared = edge.dot(edge);
    let aside = a.cross(edge);
    let middle = -a.dot(edge) / length_squared;
    let half_chord = Real::sqrt(range * range * length_squared - aside * aside) / length_squared;
    let (enters, leaves) = (middle - half_chord, middle + half_chord);
    if !(aside > 0.0 && enters < 1.0 && leaves > 0.0) {
        return;
    }
    // An end inside the disc is used as it is, so that the next wall's bearing there has the same
    // bits.
    let from = bearing_of(if enters > 0.0 { a + edge * enters } else { a });
    let to = bearing_of(if leaves < 1.0 { a + edge * leaves } else { b });

    let mut add = |from: Bearing, to: Bearing| {
        let to = to.min(last);
        if from < to {
            spans.push(Span {
                from,
                to,
                is_target: false,
                a,
                b,
            });
        }
    };
    // A wall covers under a half turn, so one that crosses bearing 0 ends far behind its start. One
    // that ends only just behind is edge on, and rounding has reversed it.
    if from - to > QUARTER_TURN {
        add(from, FULL_TURN);
        add(0.0, to);
    } else {
        add(from, to);
    }
}

/// The nearest wall at every bearing, in order, by merging halves: about n log n, however the walls
/// cross.
pub(super) fn nearest_spans(spans: &[Span]) -> Vec<Span> {
    if spans.len() <= 1 {
        return spans.to_vec();
    }
    let (first, second) = spans.split_at(spans.len() / 2);
    merge(&nearest_spans(first), &nearest_spans(second))
}

/// The nearer of two envelopes at every bearing.
fn merge(mut first: &[Span], mut second: &[Span]) -> Vec<Span> {
    let mut merged = Envelope(Vec::with_capacity(first.len() + second.len()));
    // Everything before this bearing is settled.
    let mut reached: Bearing = 0.0;
    while let ([one, ..], [other, ..]) = (first, second) {
        let (earlier, later) = if one.from <= other.from {
            (one, other)
        } else {
            (other, one)
        };
        // The earlier span is alone until `from`, and the two compete from there until either ends.
        let from = later.from.max(reached);
        let to = earlier.to.min(later.to);
        merged.push(earlier, earlier.from.max(reached), from.min(earlier.to));
        if from < to {
            merged.push_nearer(earlier, later, from, to);
        }
        reached = to;
        if one.to == to {
            first = &first[1..];
        }
        if other.to == to {
            second = &second[1..];
        }
    }
    for span in first.iter().chain(second) {
        merged.push(span, span.from.max(reached), span.to);
    }
    merged.0
}

/// Spans in order of bearing that do not overlap.
struct Envelope(Vec<Span>);

impl Envelope {
    /// Adds part of a wall, unless it is empty. If it carries on the wall before, the two become
    /// one span.
    #[inline]
    fn push(&mut self, wall: &Span, from: Bearing, to: Bearing) {
        if from >= to {
            return;
        }
        match self.0.last_mut() {
            Some(last)
                if last.to == from
                    && last.a == wall.a
                    && last.b == wall.b
                    && last.is_target == wall.is_target =>
            {
                last.to = to
            }
            _ => self.0.push(Span { from, to, ..*wall }),
        }
    }

    /// Adds whichever of two walls is the nearer, over bearings that both cover.
    #[inline]
    fn push_nearer(&mut self, one: &Span, other: &Span, from: Bearing, to: Bearing) {
        let lead_at_start = one.lead_over(other, from);
        let lead_at_end = one.lead_over(other, to);
        if lead_at_start * lead_at_end < 0.0 {
            // They cross. Weighting each end's direction by the other end's lead gives a direction
            // with no lead.
            let level =
                direction_of(from) * lead_at_end.abs() + direction_of(to) * lead_at_start.abs();
            let crossing = bearing_of(level).clamp(from, to);
            let (before, after) = if lead_at_start > 0.0 {
                (one, other)
            } else {
                (other, one)
            };
            self.push(before, from, crossing);
            self.push(after, crossing, to);
        } else if lead_at_start + lead_at_end >= 0.0 {
            self.push(one, from, to);
        } else {
            self.push(other, from, to);
        }
    }
}
