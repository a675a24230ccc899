//! Rebuilding in place: sort the boxes along a curve, then pack them eight to a node, level on level.

use std::sync::atomic::Ordering::Relaxed;

use k14_geom::{Aabb, vec2};

use super::Bvh;
use super::node::{Kin, Lane, Node, NodeRef, Place, girth};
use super::scratch::{Scratch, join_bits, pack_point, resize_snugly, unpack_point};
use super::upkeep::cuts_allowed;
use crate::simd::*;

const MOVED: u32 = 1 << 31;
/// Where the curve jumps a gap, a node would span it. It is cut if its two parts have at most this much of its girth.
const WORTH_CUTTING: f32 = 0.7;
/// Only a leaf with this many times the usual girth is looked at.
const SUSPICIOUS: f32 = 2.0;

impl Bvh {
    pub(super) fn rebuild(&mut self) {
        let mut scratch = std::mem::take(&mut self.scratch);
        self.reserve_for(self.state.len);
        resize_snugly(&mut scratch.narrow, self.state.len);
        resize_snugly(&mut scratch.wide, self.state.len);
        self.sort(&mut scratch);
        self.pack_leaves(&mut scratch);
        self.stack_branches(&mut scratch.narrow);
        self.scratch = scratch;
    }

    /// Moves the boxes to the first nodes in sorted order, one cache line's fields at a time.
    fn pack_leaves(&mut self, scratch: &mut Scratch) {
        let parallel = self.is_parallel();
        let Self {
            nodes,
            kin,
            moved,
            slots,
            ..
        } = self;
        scratch.gather(parallel, |at, lane| {
            pack_point(vec2(nodes[at].min_x[lane], nodes[at].min_y[lane]))
        });
        scratch.spread(parallel, nodes, |node, _, lane, bits| {
            (node.min_x[lane], node.min_y[lane]) = unpack_point(bits).into()
        });
        scratch.gather(parallel, |at, lane| {
            pack_point(vec2(nodes[at].max_x[lane], nodes[at].max_y[lane]))
        });
        scratch.spread(parallel, nodes, |node, _, lane, bits| {
            (node.max_x[lane], node.max_y[lane]) = unpack_point(bits).into()
        });
        scratch.gather(parallel, |at, lane| {
            join_bits(nodes[at].payload[lane], nodes[at].categories[lane])
        });
        scratch.spread(parallel, nodes, |node, _, lane, bits| {
            (node.payload[lane], node.categories[lane]) = ((bits >> 32) as u32, bits as u32);
        });
        scratch.gather(parallel, |at, lane| {
            (kin[at].slots[lane] | (u32::from(moved[at] >> lane & 1) * MOVED)).into()
        });
        scratch.spread(parallel, kin, |kin, at, lane, bits| {
            let slot = bits as u32 & !MOVED;
            (kin.slots[lane], kin.is_leaf) = (slot, true);
            slots[slot as usize]
                .place
                .store(Place::new(at, lane).0, Relaxed);
        });
        for (moved, group) in moved.iter_mut().zip(scratch.wide.chunks(LANES)) {
            *moved = group.iter().rev().fold(0, |bits, &slot| {
                bits << 1 | u8::from(slot as u32 & MOVED != 0)
            });
        }

        let last = self.state.len.saturating_sub(1) / LANES;
        (self.state.len - last * LANES..LANES)
            .for_each(|lane| self.nodes[last].set_lane(lane, Lane::EMPTY));
        self.kin[last].is_leaf = true;
        self.truncate(last + 1);
    }

    fn stack_branches(&mut self, level: &mut Vec<u32>) {
        let (mut height, mut total_girth, mut cuts_left) = (0, 0.0, cuts_allowed(self.state.len));
        self.list_leaves(level, &mut cuts_left);
        while level.len() > 1 {
            // Each level must still be much smaller than the one below, or the tree would grow tall.
            let mut cuts_here = if level.len() > LANES {
                (level.len() / 32 + 8).min(level.len() / 4)
            } else {
                0
            };
            let (mut taken, mut made) = (0, 0);
            while taken < level.len() {
                let (parent, children) = (
                    self.push_node(Kin::BRANCH),
                    &level[taken..level.len().min(taken + LANES)],
                );
                for (lane, child) in children.iter().map(|&child| child as usize).enumerate() {
                    let summary = self.nodes[child].summary(NodeRef::new(child, height));
                    self.nodes[parent].set_lane(lane, summary);
                }
                let cut = (cuts_here.min(cuts_left) > 0)
                    .then(|| gap_in(&self.nodes[parent], children.len()))
                    .flatten();
                (cuts_here, cuts_left) = (
                    cuts_here - usize::from(cut.is_some()),
                    cuts_left - usize::from(cut.is_some()),
                );
                let kept = cut.unwrap_or(children.len());
                (kept..children.len())
                    .for_each(|lane| self.nodes[parent].set_lane(lane, Lane::EMPTY));
                for (lane, &child) in children[..kept].iter().enumerate() {
                    self.kin[child as usize].parent = Place::new(parent, lane);
                    total_girth += girth(self.nodes[parent].bounds(lane));
                }
                level[made] = parent as u32;
                (taken, made) = (taken + kept, made + 1);
            }
            level.truncate(made);
            height += 1;
        }
        self.kin[level[0] as usize].parent = Place::NONE;
        self.state.root = NodeRef::new(level[0] as usize, height);
        self.note_rebuild(total_girth);
    }

    /// Lists the packed leaves in order, cutting those that span a gap. They may use half of the cuts.
    fn list_leaves(&mut self, level: &mut Vec<u32>, cuts_left: &mut usize) {
        let (packed, kept_back) = (self.nodes.len(), *cuts_left / 2);
        let girth_of = |leaf: &Node| girth(leaf.summary(NodeRef(0)).bounds);
        let sample = self
            .nodes
            .iter()
            .step_by(packed / 32 + 1)
            .map(|leaf| u64::from(girth_of(leaf).abs().to_bits()));
        let usual = f32::from_bits((sample.clone().sum::<u64>() / sample.len() as u64) as u32);
        level.clear();
        for mut leaf in 0..packed {
            while *cuts_left > kept_back
                && girth_of(&self.nodes[leaf]) > SUSPICIOUS * usual
                && let count = self.nodes[leaf].used().count_ones() as usize
                && let Some(cut) = gap_in(&self.nodes[leaf], count)
            {
                level.push(leaf as u32);
                (leaf, *cuts_left) = (self.split_off(leaf, cut..count), *cuts_left - 1);
            }
            level.push(leaf as u32);
        }
    }
}

/// How many of a node's first `count` lanes lie before a gap that is worth cutting at.
fn gap_in(node: &Node, count: usize) -> Option<usize> {
    let (mut before, mut after, mut girths) = (Aabb::EMPTY, Aabb::EMPTY, [0.0; LANES]);
    for lane in 1..count {
        (before, after) = (
            before.union(node.bounds(lane - 1)),
            after.union(node.bounds(count - lane)),
        );
        girths[lane] += girth(before);
        girths[count - lane] += girth(after);
    }
    let best = (1..count).min_by_key(|&cut| girths[cut].to_bits())?;
    (girths[best] < WORTH_CUTTING * girth(before.union(after))).then_some(best)
}
