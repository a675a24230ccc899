//! The search for a place where a chain meets itself, by Shamos and Hoey's sweep.
//!
//! Just before the leftmost crossing, its two edges are next to each other along the sweep line. So
//! it is enough to test each pair of edges as they become neighbours, which happens only when an
//! edge starts or ends.

use std::collections::BTreeSet;
use std::ops::Bound::{Excluded, Unbounded};

use glam::Vec2;

use super::sweep::{CutEdge, sweep_order};
use crate::predicates::orient;
use crate::{Crossing, Segment};

pub(super) fn find_crossing(points: &[Vec2], closed: bool) -> Option<Crossing> {
    let count = points.len();
    let edge_count = if closed { count } else { count - 1 };
    let order = sweep_order(points);

    // A point that is visited twice is the simplest meeting, and sorting has brought the visits
    // together.
    for &[first, second] in order.array_windows() {
        if points[first] == points[second] {
            return Some(Crossing {
                point: points[first],
                // An open chain's last point starts no edge, so it takes the one that it ends.
                edges: [first, second.min(edge_count - 1)],
            });
        }
    }

    let mut cut: BTreeSet<CutEdge> = BTreeSet::new();
    for vertex in order {
        let edges = [(vertex + count - 1) % count, vertex]
            .into_iter()
            .filter(|&edge| edge < edge_count)
            .map(|edge| CutEdge::new(points, edge));
        for ending in edges.clone().filter(|edge| edge.right == points[vertex]) {
            let (below, above) = neighbours(&cut, ending);
            if let Some(crossing) = crossing_of(below, above) {
                return Some(crossing);
            }
            cut.remove(&ending);
        }
        for starting in edges.filter(|edge| edge.left == points[vertex]) {
            let (below, above) = neighbours(&cut, starting);
            let crossing =
                crossing_of(below, Some(&starting)).or_else(|| crossing_of(Some(&starting), above));
            if crossing.is_some() {
                return crossing;
            }
            cut.insert(starting);
        }
    }
    None
}

/// The edges just below and just above this one.
fn neighbours(cut: &BTreeSet<CutEdge>, edge: CutEdge) -> (Option<&CutEdge>, Option<&CutEdge>) {
    let below = cut.range(..edge).next_back();
    let above = cut.range((Excluded(edge), Unbounded)).next();
    (below, above)
}

/// Where two edges meet, if both exist. No two points are equal by now, so edges that share an end
/// follow each other in the chain, and count as meeting only if one folds back over the other.
fn crossing_of(lower: Option<&CutEdge>, upper: Option<&CutEdge>) -> Option<Crossing> {
    let (lower, upper) = (lower?, upper?);
    let first = Segment::new(lower.left, lower.right);
    let second = Segment::new(upper.left, upper.right);
    let point = if is_end_of(first.a, second) || is_end_of(first.b, second) {
        end_within(first, second).or_else(|| end_within(second, first))?
    } else {
        first.intersection(second)?
    };
    Some(Crossing {
        point,
        edges: [lower.index.min(upper.index), lower.index.max(upper.index)],
    })
}

fn is_end_of(point: Vec2, edge: Segment) -> bool {
    point == edge.a || point == edge.b
}

/// An end of `edge` that lies on `other`, strictly between its ends.
fn end_within(edge: Segment, other: Segment) -> Option<Vec2> {
    [edge.a, edge.b].into_iter().find(|&end| {
        !is_end_of(end, other) && orient(other.a, other.b, end) == 0.0 && other.spans(end)
    })
}
