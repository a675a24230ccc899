//! A line that sweeps from left to right, and the edges that it cuts.
//!
//! Points of equal x are met from bottom to top, as if the line leant a little, so no edge is ever
//! parallel to it.

use std::cmp::Ordering;

use glam::Vec2;

use crate::predicates::{SweepKey, orient, sign};

/// An edge that the sweep line cuts. Such edges are ordered from bottom to top, so long as none has
/// crossed another.
#[derive(Clone, Copy)]
pub(super) struct CutEdge {
    /// The end that the sweep meets first.
    pub left: Vec2,
    pub right: Vec2,
    /// The index of the point that it starts from, going round the outline.
    pub index: usize,
}

impl CutEdge {
    pub fn new(points: &[Vec2], index: usize) -> Self {
        let (a, b) = (points[index], points[(index + 1) % points.len()]);
        let (left, right) = if SweepKey::of(a) < SweepKey::of(b) {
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

    /// Whether it starts above or below an edge that the line already cuts. If it starts on that
    /// edge, its other end decides.
    fn side_of(&self, earlier: &Self) -> Ordering {
        let side = |point| sign(orient(earlier.left, earlier.right, point));
        side(self.left).then_with(|| side(self.right))
    }
}

impl Ord for CutEdge {
    fn cmp(&self, other: &Self) -> Ordering {
        let starts_later = SweepKey::of(self.left) >= SweepKey::of(other.left);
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
    let mut order: Vec<(SweepKey, usize)> = points
        .iter()
        .enumerate()
        .map(|(index, &point)| (SweepKey::of(point), index))
        .collect();
    order.sort_unstable();
    order.into_iter().map(|(_, index)| index).collect()
}
