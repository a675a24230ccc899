//! The search for a place where a chain meets itself, by Shamos and Hoey's sweep.
//!
//! Just before the leftmost crossing, its two edges are next to each other along the sweep line. So
//! it is enough to test each pair of edges as they become neighbours, which happens only when an
//! edge starts or ends.

use alloc::vec;

use glam::Vec2;

use super::line::{CutEdge, Slot, SweepLine, sweep_order};
use crate::predicates::{orient, sign};
use crate::sort::index_of;
use crate::{Crossing, Segment};

pub(crate) fn find_crossing(points: &[Vec2], closed: bool) -> Option<Crossing> {
    let count = points.len();
    let edge_count = if closed { count } else { count - 1 };
    let order = sweep_order(points);

    // A point that is visited twice is the simplest meeting, and sorting has brought the visits
    // together.
    for pair in order.array_windows() {
        let [first, second] = pair.map(|entry| index_of(entry) as usize);
        if points[first] == points[second] {
            return Some(Crossing {
                point: points[first],
                // An open chain's last point starts no edge, so it takes the one that it ends.
                edges: [first, second.min(edge_count - 1)],
            });
        }
    }

    let mut line = SweepLine::new();
    let mut slots = vec![Slot::BOTTOM; edge_count];
    for entry in order {
        let vertex = index_of(entry) as usize;
        let edges = [(vertex + count - 1) % count, vertex]
            .into_iter()
            .filter(|&edge| edge < edge_count)
            .map(|edge| CutEdge::new(points[edge], points[(edge + 1) % count], edge as u32));
        for ending in edges.clone().filter(|edge| edge.right == points[vertex]) {
            let slot = slots[ending.index as usize];
            if let Some(crossing) = crossing_of(&line, line.below(slot), line.above(slot)) {
                return Some(crossing);
            }
            line.remove(slot);
        }
        for starting in edges.filter(|edge| edge.left == points[vertex]) {
            let below = line.find(|edge| is_below(edge, &starting));
            let slot = line.insert_above(below, starting);
            slots[starting.index as usize] = slot;
            let crossing = crossing_of(&line, below, slot)
                .or_else(|| crossing_of(&line, slot, line.above(slot)));
            if crossing.is_some() {
                return crossing;
            }
        }
    }
    None
}

/// Whether an edge that the line cuts is below one that is starting. If that starts on it, the other
/// end decides.
fn is_below(edge: &CutEdge, starting: &CutEdge) -> bool {
    sign(edge.side_of(starting.left))
        .then_with(|| sign(edge.side_of(starting.right)))
        .then(starting.index.cmp(&edge.index))
        .is_gt()
}

/// Where two edges meet, if both exist. No two points are equal by now, so edges that share an end
/// follow each other in the chain, and count as meeting only if one folds back over the other.
fn crossing_of(line: &SweepLine, lower: Slot, upper: Slot) -> Option<Crossing> {
    if lower == Slot::BOTTOM || upper == Slot::TOP {
        return None;
    }
    let (lower, upper) = (line[lower], line[upper]);
    let first = Segment::new(lower.left, lower.right);
    let second = Segment::new(upper.left, upper.right);
    let point = if is_end_of(first.a, second) || is_end_of(first.b, second) {
        end_within(first, second).or_else(|| end_within(second, first))?
    } else {
        first.intersection(second)?
    };
    Some(Crossing {
        point,
        edges: [lower.index.min(upper.index), lower.index.max(upper.index)]
            .map(|edge| edge as usize),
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
