//! Deciding when the tree is worth rebuilding.

use super::Bvh;
use super::node::{NodeRef, girth};
use super::scratch::{make_room, unpack_bounds};
use crate::simd::*;

/// Rebuild once the branches' total girth has grown by this factor, since query time follows it.
const GIRTH_ALLOWED: f32 = 1.2;
/// Rebuild anyway after this many edits a box, in case the boxes have gathered and a far better tree exists.
const EDITS_ALLOWED: usize = 64;
/// Bounds the traversal stacks. A packed tree of the most boxes allowed has height 9.
pub(super) const MAX_HEIGHT: u32 = 11;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wear {
    edits_since_review: usize,
    edits_since_build: usize,
    girth_when_built: f32,
    len_when_built: usize,
}

/// A fifth more nodes than a packed tree has, which keeps the whole structure under 64 bytes a box.
fn nodes_allowed(boxes: usize) -> usize {
    boxes / 7 + boxes / 35 + 16
}

/// A rebuild may spend half of that slack on nodes that it leaves part empty.
pub(super) fn cuts_allowed(boxes: usize) -> usize {
    boxes / 80
}

impl Bvh {
    #[inline]
    pub(super) fn after_edit(&mut self) {
        self.state.wear.edits_since_review += 1;
        if self.nodes.len() > nodes_allowed(self.state.len)
            || self.state.root.height() >= MAX_HEIGHT
        {
            self.rebuild();
        } else if self.state.wear.edits_since_review > self.state.len / 4 + 16 {
            let total_girth = self.refit(self.state.root, None);
            self.rebuild_if_worn(total_girth, 0);
        }
    }

    /// `total_girth` is what a refit has just returned.
    pub(super) fn rebuild_if_worn(&mut self, total_girth: f32, uncounted_edits: usize) {
        let wear = &mut self.state.wear;
        wear.edits_since_build += std::mem::take(&mut wear.edits_since_review) + uncounted_edits;
        let shrinkage = k14_geom::lesser(
            1.0,
            (self.state.len + 1) as f32 / (wear.len_when_built + 1) as f32,
        );
        let is_loose = total_girth > GIRTH_ALLOWED * wear.girth_when_built * shrinkage;
        if is_loose || wear.edits_since_build > EDITS_ALLOWED * self.state.len {
            self.rebuild();
        }
    }

    pub(super) fn note_rebuild(&mut self, total_girth: f32) {
        self.state.wear = Wear {
            girth_when_built: total_girth,
            len_when_built: self.state.len,
            ..Wear::default()
        };
    }

    /// Makes the branches exact again, and returns their total girth. Given each leaf's bounds, it reads no leaf.
    pub(super) fn refit(&mut self, at: NodeRef, leaf_bounds: Option<&[[u64; 2]]>) -> f32 {
        let mut total_girth = 0.0;
        for lane in set_bits(if at.height() == 0 {
            0
        } else {
            self.nodes[at.index()].used()
        }) {
            let (mut summary, child) = (
                self.nodes[at.index()].lane(lane),
                NodeRef(self.nodes[at.index()].payload[lane]),
            );
            if child.height() > 0 {
                total_girth += self.refit(child, leaf_bounds);
            }
            match leaf_bounds.filter(|_| child.height() == 0) {
                Some(known) => summary.bounds = unpack_bounds(known[child.index()]),
                None => summary = self.nodes[child.index()].summary(child),
            }
            total_girth += girth(summary.bounds);
            self.nodes[at.index()].set_lane(lane, summary);
        }
        total_girth
    }

    /// Makes room for all the nodes that this many boxes may come to use, so that steady frames never allocate.
    pub(super) fn reserve_for(&mut self, boxes: usize) {
        self.reserve_nodes(nodes_allowed(boxes) + MAX_HEIGHT as usize);
    }

    pub(super) fn reserve_nodes(&mut self, total: usize) {
        make_room(&mut self.nodes, total);
        make_room(&mut self.kin, total);
        make_room(&mut self.moved, total);
    }
}
