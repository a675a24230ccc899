//! How much a tree may decay, and what keeps it within that.
//!
//! A tree wears in three ways, and each has a limit. Splits and removals leave nodes part empty
//! ([`nodes_allowed`]). Splits make it taller ([`MAX_HEIGHT`]). And as `move_all` lets boxes drift
//! from their neighbours the branches swell, which shows in the tree's cost: the sum of the half
//! perimeters of all the branches' lanes ([`Wear`]). A few far-off boxes can make up nearly all of
//! that sum and hide what happens to the rest, so trial queries have a limit too
//! ([`fruitless_nodes_allowed`]).

use k14_geom::lesser;

/// Rebuild once the cost has grown by this factor, since query time follows it.
const COST_GROWTH_ALLOWED: f32 = 1.2;
/// Rebuild anyway after this many refits, in case the boxes have gathered and a far better tree
/// exists.
const REFITS_ALLOWED: u32 = 64;
/// Bounds the traversal stacks. A packed tree of the most boxes allowed has height 9.
pub(super) const MAX_HEIGHT: u32 = 11;

/// So that a small tree need not be thrifty.
const SPARE_NODES: usize = 16;

/// As many nodes as keep the whole structure under 64 bytes a box. A packed tree has n/8 + n/64 +
/// ... = n/7, and this is about a third more.
pub(super) fn nodes_allowed(boxes: usize) -> usize {
    boxes * 25 / 128 + SPARE_NODES
}

/// How many nodes a query at a point may open on average, beyond one for each box that it finds. A
/// new tree opens one or two on each level.
pub(super) fn fruitless_nodes_allowed(height: u32) -> usize {
    const NODES_PER_LEVEL: usize = 3;
    NODES_PER_LEVEL * (height as usize + 1)
}

/// What pains edits take to keep nodes full. They take more as the allowance runs out.
#[derive(Clone, Copy)]
pub(super) struct Thrift {
    leaf_spill: f32,
    /// Branches are few, so there is little to save, and their overlap costs every query.
    branch_spill: f32,
    /// A node that is left with this many entries, or fewer, gives them to its siblings.
    pub fill_to_dissolve: usize,
}

impl Thrift {
    const PLENTY: Self = Self {
        leaf_spill: 0.12,
        branch_spill: 0.05,
        fill_to_dissolve: 2,
    };
    const SCARCE: Self = Self {
        leaf_spill: 0.4,
        branch_spill: 0.07,
        fill_to_dissolve: 3,
    };
    const NEARLY_OUT: Self = Self {
        leaf_spill: 1.0,
        branch_spill: 0.2,
        fill_to_dissolve: 5,
    };

    /// How much a spill may add to the sibling's half perimeter, as a part of the full node's.
    #[inline]
    pub fn spill_growth(self, height: u32) -> f32 {
        if height == 0 {
            self.leaf_spill
        } else {
            self.branch_spill
        }
    }

    #[inline]
    pub fn for_tree(nodes: usize, boxes: usize) -> Self {
        let left = nodes_allowed(boxes).saturating_sub(nodes);
        // A sixteenth and a thirty-second of the allowance, roughly, and a chain of splits.
        if left > boxes / 80 + SPARE_NODES / 4 {
            Self::PLENTY
        } else if left > boxes / 160 + SPARE_NODES / 8 {
            Self::SCARCE
        } else {
            Self::NEARLY_OUT
        }
    }
}

/// How many nodes a rebuild may cut short at a gap. Each cut costs a node.
pub(super) fn cuts_allowed(boxes: usize) -> usize {
    boxes / 80
}

/// What has happened to a tree since it was built.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wear {
    refits: u32,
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

    pub fn note_refit(&mut self) {
        self.refits += 1;
    }

    /// Whether a tree of `len` boxes, which a refit has found to have this cost, should be rebuilt.
    pub fn is_rebuild_due(&self, cost: f32, len: usize) -> bool {
        // A tree that has lost boxes should have become cheaper in proportion.
        let shrinkage = lesser(1.0, (len + 1) as f32 / (self.len_when_built + 1) as f32);
        cost > COST_GROWTH_ALLOWED * self.cost_when_built * shrinkage
            || self.refits > REFITS_ALLOWED
    }
}
