//! How much a tree may decay before it is rebuilt.
//!
//! Edits wear a tree in three ways, and each has a limit. Splits and removals leave nodes part
//! empty ([`nodes_allowed`]). Splits make it taller ([`MAX_HEIGHT`]). And as boxes drift from their
//! neighbours the branches swell, which shows in the tree's cost: the sum of the half perimeters of
//! all the branches' lanes ([`Wear`]).

use k14_geom::lesser;

/// Rebuild once the cost has grown by this factor, since query time follows it.
const COST_GROWTH_ALLOWED: f32 = 1.2;
/// Rebuild anyway after this many edits a box, in case the boxes have gathered and a far better
/// tree exists.
const EDITS_ALLOWED: usize = 64;
/// Measuring the cost reads the whole tree, so it waits for one edit in this many boxes, and a few
/// more. Each edit's share of it is then constant.
const BOXES_PER_EDIT_BEFORE_REFIT: usize = 4;
const LEAST_EDITS_BEFORE_REFIT: usize = 16;
/// Bounds the traversal stacks. A packed tree of the most boxes allowed has height 9.
pub(super) const MAX_HEIGHT: u32 = 11;

/// A fifth more nodes than a packed tree has, which keeps the whole structure under 64 bytes a box.
pub(super) fn nodes_allowed(boxes: usize) -> usize {
    /// So that a tiny tree is not rebuilt at every split.
    const SPARE: usize = 16;
    // Packed, it has n/8 + n/64 + ... = n/7 nodes.
    boxes / 7 + boxes / (7 * 5) + SPARE
}

/// How many nodes a rebuild may cut short at a gap. Each cut costs a node, and these come to about
/// half of that fifth.
pub(super) fn cuts_allowed(boxes: usize) -> usize {
    boxes / 80
}

/// What has happened to a tree since it was built.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wear {
    edits_since_refit: usize,
    /// Up to the last refit.
    edits_since_build: usize,
    cost_when_built: f32,
    len_when_built: usize,
}

impl Wear {
    pub fn just_built(cost: f32, len: usize) -> Self {
        Self {
            cost_when_built: cost,
            len_when_built: len,
            ..Self::default()
        }
    }

    #[inline]
    pub fn count_edits(&mut self, edits: usize) {
        self.edits_since_refit += edits;
    }

    #[inline]
    pub fn is_refit_due(&self, len: usize) -> bool {
        self.edits_since_refit > len / BOXES_PER_EDIT_BEFORE_REFIT + LEAST_EDITS_BEFORE_REFIT
    }

    pub fn note_refit(&mut self) {
        self.edits_since_build += std::mem::take(&mut self.edits_since_refit);
    }

    /// Whether a tree of `len` boxes, which a refit has found to have this cost, should be rebuilt.
    pub fn is_rebuild_due(&self, cost: f32, len: usize) -> bool {
        // A tree that has lost boxes should have become cheaper in proportion.
        let shrinkage = lesser(1.0, (len + 1) as f32 / (self.len_when_built + 1) as f32);
        cost > COST_GROWTH_ALLOWED * self.cost_when_built * shrinkage
            || self.edits_since_build > EDITS_ALLOWED * len
    }
}
