//! Refitting the branches, and rebuilding the tree when `wear` says that it is time.
//!
//! A refit makes every lane fit what is beneath it, and measures the tree's cost on the way. What
//! it cannot mend is which boxes share a node; that takes a rebuild.

use super::node::{NodeRef, half_perimeter};
use super::scratch::{PackedBounds, unpack_bounds};
use super::tree::Bvh;
use super::wear::nodes_allowed;
use crate::simd::set_bits;
use crate::work;

impl Bvh {
    /// `cost` is what a refit of the whole tree has just returned.
    pub(super) fn rebuild_if_worn(&mut self, cost: f32) {
        self.state.wear.note_refit();
        let is_sparse = self.nodes.len() > nodes_allowed(self.state.len);
        if is_sparse || self.state.wear.is_rebuild_due(cost, self.state.len) {
            self.rebuild();
        }
    }

    /// Makes the lanes of a branch, and of those beneath it, exact again, and returns their cost.
    /// Given each leaf's bounds by its index, it reads no leaf.
    pub(super) fn refit(&mut self, at: NodeRef, leaf_bounds: Option<&[PackedBounds]>) -> f32 {
        if at.is_leaf() {
            return 0.0;
        }
        work::count(1);
        let mut cost = 0.0;
        for lane in set_bits(self.nodes[at.index()].used()) {
            let child = self.nodes[at.index()].child(lane);
            if !child.is_leaf() {
                cost += self.refit(child, leaf_bounds);
            }
            if let Some(known) = leaf_bounds
                && child.is_leaf()
            {
                let bounds = unpack_bounds(known[child.index()]);
                self.nodes[at.index()].set_bounds(lane, bounds);
                cost += half_perimeter(bounds);
            } else {
                let summary = self.nodes[child.index()].summary(child);
                self.nodes[at.index()].set_lane(lane, summary);
                cost += half_perimeter(summary.bounds);
            }
        }
        cost
    }
}
