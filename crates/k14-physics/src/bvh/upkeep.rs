//! Refitting the branches, and rebuilding the tree when `wear` says that it is time.
//!
//! A refit makes every lane fit what is beneath it, and measures the tree's cost on the way. What
//! it cannot mend is which boxes share a node; that takes a rebuild.

use k14_geom::Aabb;

use super::node::{NodeRef, half_perimeter};
use super::tree::Tree;
use super::wear::{fruitless_nodes_allowed, nodes_allowed};
use crate::simd::*;
use crate::work;

/// A tree of n boxes gets √n trial queries, divided by this. A part of it that they all miss has
/// only a few times √n boxes, which are cheap even to test each against each.
const TRIALS_DIVISOR: usize = 4;

impl Tree {
    /// Brings the branches up to date with leaves that have all been changed.
    pub fn catch_up(&mut self, may_use_threads: bool) {
        let cost = self.refit(self.state.root);
        self.state.wear.note_refit();
        let is_sparse = self.nodes.len() > nodes_allowed(self.state.len);
        if is_sparse || self.state.wear.is_rebuild_due(cost, self.state.len) || self.is_tangled() {
            self.rebuild(may_use_threads);
        }
    }

    /// Whether queries at a sample of the boxes open too many nodes. Unlike the tree's cost, this
    /// weighs each region by how many boxes it has, and not by how wide it is.
    fn is_tangled(&self) -> bool {
        let trials = self.state.len.isqrt().div_ceil(TRIALS_DIVISOR).max(1);
        let stride = self.nodes.len().div_ceil(trials);
        let allowed = trials * fruitless_nodes_allowed(self.state.root.height());
        let mut fruitless = 0;
        vectorized!(self.state.level, simd => {
            for (node, links) in self.nodes.iter().zip(&self.links).step_by(stride) {
                let used = node.used();
                if links.is_leaf() && used != 0 && fruitless <= allowed {
                    let point = node.bounds(used.trailing_zeros() as usize).center();
                    let mut met = 0;
                    let opened = self.walk(simd, Aabb::new(point, point), None, |_, _, lanes| {
                        met += lanes.count_ones() as usize;
                    });
                    fruitless += opened.saturating_sub(met);
                }
            }
        });
        fruitless > allowed
    }

    /// Makes the lanes of a branch, and of those beneath it, fit exactly, and returns their cost.
    /// Their categories are right already.
    pub(super) fn refit(&mut self, at: NodeRef) -> f32 {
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
