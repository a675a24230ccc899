//! A line sweeping left to right, and the search for self-intersections that uses it (Shamos and Hoey).

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::Bound::{Excluded, Unbounded};

use glam::Vec2;

use crate::Segment;
use crate::predicates::{orient, sign, sweep_key};

/// A place where a chain or an outline meets itself.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crossing {
    /// Where.
    pub point: Vec2,
    /// The two edges, each by the index of the point that it starts from; the lower comes first.
    pub edges: [usize; 2],
}

/// An edge that the sweep line cuts. Such edges are ordered from bottom to top, so long as none has crossed another.
#[derive(Clone, Copy)]
pub(super) struct CutEdge {
    left: Vec2,
    right: Vec2,
    index: usize,
}

impl CutEdge {
    pub fn new(points: &[Vec2], index: usize) -> Self {
        let (a, b) = (points[index], points[(index + 1) % points.len()]);
        let (left, right) = if sweep_key(a) < sweep_key(b) {
            (a, b)
        } else {
            (b, a)
        };
        Self { left, right, index }
    }

    /// Stands in for a point when searching among the edges.
    pub fn probe(point: Vec2) -> Self {
        Self {
            left: point,
            right: point,
            index: usize::MAX,
        }
    }

    fn side_of(&self, earlier: &Self) -> Ordering {
        let side = |point| sign(orient(earlier.left, earlier.right, point));
        side(self.left).then_with(|| side(self.right))
    }
}

impl Ord for CutEdge {
    fn cmp(&self, other: &Self) -> Ordering {
        let starts_later = sweep_key(self.left) >= sweep_key(other.left);
        let height = if starts_later {
            self.side_of(other)
        } else {
            other.side_of(self).reverse()
        };
        height.then(self.index.cmp(&other.index))
    }
}

impl PartialOrd for CutEdge {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for CutEdge {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl Eq for CutEdge {}

/// The indices of the points in the order that the sweep reaches them.
pub(super) fn sweep_order(points: &[Vec2]) -> Vec<usize> {
    let mut order: Vec<(u64, usize)> = points
        .iter()
        .enumerate()
        .map(|(i, &point)| (sweep_key(point), i))
        .collect();
    order.sort_unstable();
    order.into_iter().map(|(_, index)| index).collect()
}

pub(super) fn find_crossing(points: &[Vec2], closed: bool) -> Option<Crossing> {
    let count = points.len();
    let edge_count = if closed { count } else { count - 1 };
    let order = sweep_order(points);
    if let Some(twins) = order
        .windows(2)
        .find(|pair| points[pair[0]] == points[pair[1]])
    {
        return Some(Crossing {
            point: points[twins[0]],
            edges: [twins[0], twins[1].min(edge_count - 1)],
        });
    }
    let meet = |p: Option<&CutEdge>, q: Option<&CutEdge>| crossing_of(p?, q?);
    let mut cut: BTreeSet<CutEdge> = BTreeSet::new();
    for vertex in order {
        let edges = [(vertex + count - 1) % count, vertex]
            .into_iter()
            .filter(|&edge| edge < edge_count);
        let edges = edges.map(|edge| CutEdge::new(points, edge));
        let ending = edges.clone().filter(|edge| edge.right == points[vertex]);
        for edge in ending.chain(edges.filter(|edge| edge.left == points[vertex])) {
            let (below, above) = (
                cut.range(..edge).next_back(),
                cut.range((Excluded(edge), Unbounded)).next(),
            );
            let starts = edge.left == points[vertex];
            let found = if starts {
                meet(below, Some(&edge)).or(meet(Some(&edge), above))
            } else {
                meet(below, above)
            };
            if found.is_some() {
                return found;
            }
            let _ = if starts {
                cut.insert(edge)
            } else {
                cut.remove(&edge)
            };
        }
    }
    None
}

/// No two points are equal by now, so edges that share an end are neighbours, and meet only if they fold back.
fn crossing_of(p: &CutEdge, q: &CutEdge) -> Option<Crossing> {
    let (first, second) = (Segment::new(p.left, p.right), Segment::new(q.left, q.right));
    let point = if p.left == q.left || p.right == q.right || p.left == q.right || p.right == q.left
    {
        let lies_within = |&(end, edge): &(Vec2, Segment)| {
            end != edge.a && end != edge.b && orient(edge.a, edge.b, end) == 0.0 && edge.spans(end)
        };
        [
            (p.left, second),
            (p.right, second),
            (q.left, first),
            (q.right, first),
        ]
        .into_iter()
        .find(lies_within)?
        .0
    } else {
        first.intersection(second)?
    };
    Some(Crossing {
        point,
        edges: [p.index.min(q.index), p.index.max(q.index)],
    })
}
