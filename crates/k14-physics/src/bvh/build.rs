//! Rebuilding in place, from the bottom up, as a packed Hilbert R-tree is built.
//!
//! 1. Sort the boxes along a Hilbert curve, on which neighbours in the order are neighbours in
//!    space.
//! 2. Pack them into leaves, eight at a time in that order.
//! 3. Pack the leaves into branches in the same way, level on level, until one node is left.
//!
//! The curve fills the plane but the boxes need not. Where it crosses empty space, a node that took
//! the boxes on both sides would span the gap, and every query in the gap would open it. Such a
//! node is cut short there, so long as the allowance of part-empty nodes lasts.

use std::ops::Range;

use k14_geom::{Aabb, vec2};

use super::node::{Lane, Node, NodeLinks, NodeRef, Place, Size, half_perimeter};
use super::scratch::{
    Scratch, high_bits, join_bits, low_bits, pack_point, resize_tightly, unpack_point,
};
use super::slots::Slots;
use super::tree::Tree;
use super::wear::{Wear, cuts_allowed};
use crate::simd::*;
use crate::work;

/// Carries a box's mark of movement along with its slot, whose index never needs this bit.
const MOVED: u32 = 1 << 31;
/// A node is cut if its two parts together have at most this much of its perimeter.
const WORTH_CUTTING: f32 = 0.7;
/// Only a leaf with this many times the typical perimeter is searched for a gap.
const LARGE_LEAF: f32 = 2.0;
/// About how many leaves are sampled to find the typical perimeter.
const LEAVES_SAMPLED: usize = 32;

impl Tree {
    pub(super) fn rebuild(&mut self, may_use_threads: bool) {
        let parallel = may_use_threads && self.is_parallel();
        let mut scratch = std::mem::take(&mut self.scratch);
        self.reserve_for(self.state.len);
        work::count_nodes(self.nodes.len() + self.state.len);
        resize_tightly(&mut scratch.entries, self.state.len);
        let mut slots = std::mem::replace(&mut self.slots, Slots::new());
        slots.lend(self.state.len, |order| {
            self.sort(&mut scratch, order, parallel);
            self.pack_leaves(&mut scratch, order, parallel);
        });
        self.slots = slots;
        self.link_leaves(&scratch.entries);
        // Vectorised only for the quicker instructions that the compiler may then choose.
        vectorized!(self.state.level, _simd => self.stack_branches(&mut scratch.entries));
        self.scratch = scratch;
    }

    /// Moves the boxes to the first nodes in sorted order, and leaves their slots and marks in
    /// `scratch.entries`.
    ///
    /// Each pair of fields is read for all the boxes before any is written, so no box is
    /// overwritten unread. A pair fills one cache line of a node.
    fn pack_leaves(&mut self, scratch: &mut Scratch, order: &[u32], parallel: bool) {
        let Self {
            nodes,
            links,
            moved,
            ..
        } = self;

        scratch.gather(parallel, order, |old, lane| {
            pack_point(vec2(nodes[old].min_x[lane], nodes[old].min_y[lane]))
        });
        scratch.scatter(parallel, nodes, |node, lane, bits| {
            let min = unpack_point(bits);
            node.min_x[lane] = min.x;
            node.min_y[lane] = min.y;
        });

        scratch.gather(parallel, order, |old, lane| {
            pack_point(vec2(nodes[old].max_x[lane], nodes[old].max_y[lane]))
        });
        scratch.scatter(parallel, nodes, |node, lane, bits| {
            let max = unpack_point(bits);
            node.max_x[lane] = max.x;
            node.max_y[lane] = max.y;
        });

        scratch.gather(parallel, order, |old, lane| {
            join_bits(nodes[old].payload[lane], nodes[old].categories[lane])
        });
        scratch.scatter(parallel, nodes, |node, lane, bits| {
            node.payload[lane] = high_bits(bits);
            node.categories[lane] = low_bits(bits);
        });

        scratch.gather(parallel, order, |old, lane| {
            let mark = u32::from(moved.of(old) >> lane & 1) * MOVED;
            (links[old].lanes[lane] | mark).into()
        });
    }

    /// Gives the packed leaves their slots and marks, and drops all the other nodes.
    fn link_leaves(&mut self, slots_and_marks: &[u64]) {
        let moved = self.moved.all_mut(self.nodes.len());
        moved.fill(0);
        self.links[0] = NodeLinks::at_height(0);
        for (leaf, group) in slots_and_marks.chunks(LANES).enumerate() {
            let links = &mut self.links[leaf];
            *links = NodeLinks::at_height(0);
            let mut marks = 0;
            for (lane, &bits) in group.iter().enumerate() {
                let slot = low_bits(bits) & !MOVED;
                links.lanes[lane] = slot;
                self.slots.set_place(slot, Place::new(leaf, lane));
                marks |= u8::from(low_bits(bits) & MOVED != 0) << lane;
            }
            moved[leaf] = marks;
        }

        // The last leaf may be part empty, or in an empty tree wholly so.
        let last = self.state.len.saturating_sub(1) / LANES;
        for lane in self.state.len - last * LANES..LANES {
            self.nodes[last].set_lane(lane, Lane::EMPTY);
        }
        self.state.peak_len = self.state.len;
        self.state.first_free = Place::NONE;
        self.state.nodes_in_use = self.nodes.len();
        self.truncate_nodes(last + 1);
    }

    /// Builds the branches over the packed leaves. `level` holds the nodes that have no parent yet,
    /// in order; each new parent overwrites an entry that has already been used.
    #[inline(always)]
    fn stack_branches(&mut self, level: &mut Vec<u64>) {
        let mut cuts_left = cuts_allowed(self.state.len);
        self.list_leaves(level, &mut cuts_left);
        let mut height = 0;
        let mut cost = 0.0;
        while level.len() > 1 {
            let mut cuts_left_here = cuts_allowed_over(level.len());
            let mut taken = 0;
            let mut made = 0;
            while taken < level.len() {
                let children = &level[taken..level.len().min(taken + LANES)];
                let parent = self.push_branch(children, height);
                let mut kept = children.len();
                if cuts_left_here.min(cuts_left) > 0
                    && let Some(cut) = find_gap(&self.nodes[parent], children.len())
                {
                    // The children after the gap start the next branch.
                    for lane in cut..children.len() {
                        self.clear_lane(Place::new(parent, lane));
                    }
                    kept = cut;
                    cuts_left_here -= 1;
                    cuts_left -= 1;
                }
                for (lane, &child) in children[..kept].iter().enumerate() {
                    let bounds = self.nodes[parent].bounds(lane);
                    let links = &mut self.links[child as usize];
                    links.parent = Place::new(parent, lane);
                    links.least_size = Size::of(bounds);
                    cost += half_perimeter(bounds);
                }
                level[made] = parent as u64;
                taken += kept;
                made += 1;
            }
            level.truncate(made);
            height += 1;
        }
        let root = level[0] as usize;
        self.links[root].parent = Place::NONE;
        self.state.root = NodeRef::new(root, height);
        self.state.wear = Wear::just_built(cost, self.state.len);
    }

    /// Adds a branch whose lanes bound these nodes, which are of this height, and returns its
    /// index.
    #[inline(always)]
    fn push_branch(&mut self, children: &[u64], height: u32) -> usize {
        let branch = self.push_node(NodeLinks::at_height(height + 1));
        for (lane, &child) in children.iter().enumerate() {
            let child = child as usize;
            let summary = self.nodes[child].summary(NodeRef::new(child, height));
            self.nodes[branch].set_lane(lane, summary);
            self.links[branch].lanes[lane] = self.nodes[child].fill();
        }
        branch
    }

    /// Lists the packed leaves in order, cutting those that span a gap. They may use half of the
    /// cuts.
    #[inline(always)]
    fn list_leaves(&mut self, level: &mut Vec<u64>, cuts_left: &mut usize) {
        let kept_for_branches = *cuts_left / 2;
        let large = LARGE_LEAF * self.typical_leaf_size();
        level.clear();
        for mut leaf in 0..self.nodes.len() {
            while *cuts_left > kept_for_branches
                && half_perimeter(self.nodes[leaf].total_bounds()) > large
            {
                let count = self.nodes[leaf].fill() as usize;
                let Some(cut) = find_gap(&self.nodes[leaf], count) else {
                    break;
                };
                level.push(leaf as u64);
                leaf = self.split_off(leaf, cut..count);
                *cuts_left -= 1;
            }
            level.push(leaf as u64);
        }
    }

    /// Moves some of a leaf's lanes to a new leaf that has no parent yet, and returns its index.
    fn split_off(&mut self, leaf: usize, lanes: Range<usize>) -> usize {
        let sibling = self.new_node(0);
        for (new_lane, lane) in lanes.enumerate() {
            let place = Place::new(leaf, lane);
            self.put(sibling, new_lane, self.entry(place));
            self.clear_lane(place);
        }
        sibling.index()
    }

    /// Roughly the geometric mean of the packed leaves' half perimeters, which a few huge leaves do
    /// not sway. A positive float's bits rise with its logarithm, so it is the mean of the bits.
    fn typical_leaf_size(&self) -> f32 {
        let sample = self
            .nodes
            .iter()
            .step_by(self.nodes.len() / LEAVES_SAMPLED + 1);
        let count = sample.len() as u64;
        let total: u64 = sample
            .map(|leaf| u64::from(half_perimeter(leaf.total_bounds()).abs().to_bits()))
            .sum();
        f32::from_bits((total / count) as u32)
    }
}

/// How many of the branches over a level of this many nodes may be cut. The next level must still
/// be much smaller, or the tree would grow tall; and nodes that fit one branch get the root.
fn cuts_allowed_over(nodes: usize) -> usize {
    if nodes > LANES {
        (nodes / 32 + 8).min(nodes / 4)
    } else {
        0
    }
}

/// How many of a node's first `count` lanes lie before a gap that is worth cutting at.
fn find_gap(node: &Node, count: usize) -> Option<usize> {
    // For each cut, the cost of the lanes before it plus that of the lanes from it on, found from
    // both ends at once.
    let mut costs = [0.0; LANES];
    let mut before = Aabb::EMPTY;
    let mut after = Aabb::EMPTY;
    for lane in 1..count {
        before = before.union(node.bounds(lane - 1));
        after = after.union(node.bounds(count - lane));
        costs[lane] += half_perimeter(before);
        costs[count - lane] += half_perimeter(after);
    }
    // Costs are not negative, so their bits sort as they do.
    let best = (1..count).min_by_key(|&cut| costs[cut].to_bits())?;
    (costs[best] < WORTH_CUTTING * half_perimeter(before.union(after))).then_some(best)
}
