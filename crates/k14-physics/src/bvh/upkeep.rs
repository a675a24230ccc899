//! Refitting the branches, and rebuilding the tree when `wear` says that it is time.
//!
//! A refit makes every lane fit what is beneath it, and measures the tree's cost on the way. What
//! it cannot mend is which boxes share a node; that takes a rebuild.

use super::node::{NodeRef, half_perimeter};
use super::tree::Tree;
use super::wear::nodes_allowed;
use crate::simd::set_bits;
use crate::work;

impl Tree {
    /// Brings the branches up to date with leaves that have all been changed.
    pub fn catch_up(&mut self, may_use_threads: bool) {
        let cost = self.refit(self.state.root);
        self.state.wear.note_refit();
        let is_sparse = self.nodes.len() > nodes_allowed(self.state.len);
        if is_sparse || self.state.wear.is_rebuild_due(cost, self.state.len) {
            self.rebuild(may_use_threads);
        }
    }

    /// Makes the lanes of a branch, and of those beneath it, fit exactly, and returns their cost.
    /// Their categories are right already.
    fn refit(&mut self, at: NodeRef) -> f32 {
        if at.is_leaf() {
            return 0.0;
        }
        work::count_nodes(1);
        let mut cost = 0.0;
        for lane in set_bits(self.nodes[at.index()].used()) {
            let child = self.nodes[at.index()].child(lane);
            if !child.is_leaf() {
                cost += self.refit(child);
            }
            let bounds = self.nodes[child.index()].total_bounds();
            self.nodes[at.index()].set_bounds(lane, bounds);
            cost += half_perimeter(bounds);
        }
        cost
    }
}
