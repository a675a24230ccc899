//! Moving every box in one pass over the leaves.

use k14_geom::{Aabb, Wrap};
use rayon::prelude::*;

use super::node::{Kin, Node, NodeRef};
use super::scratch::{NODES_PER_TASK, pack_bounds, resize_snugly};
use super::{Bvh, admit};
use crate::Error;
use crate::simd::*;

/// How many leaves' boxes are asked for at a time. With nothing else in that loop, its cache misses overlap.
const BATCH: usize = 16;

/// Some nodes with their kin, their marks of movement, and room for their bounds.
type Share<'a> = (
    ((&'a mut [Node], &'a [Kin]), &'a mut [u8]),
    &'a mut [[u64; 2]],
);

impl Bvh {
    /// Asks for every box's new bounds by its tag, and marks those that changed as moved. This is quicker than
    /// [`move_to`](Self::move_to) when more than about a quarter have. Large trees ask from several threads.
    ///
    /// A box whose bounds are refused stays where it was, and the first such error is returned.
    pub fn move_all(&mut self, bounds_of: impl Fn(u32) -> Aabb + Sync) -> Result<(), Error> {
        let (wrap, level, parallel) = (self.state.wrap, self.state.level, self.is_parallel());
        // Each leaf's bounds are noted while it is in the cache, so that refitting need not read it again.
        let mut notes = std::mem::take(&mut self.scratch.wide);
        resize_snugly(&mut notes, self.state.len.max(2 * self.nodes.capacity()));
        let leaf_bounds = notes.as_chunks_mut().0;
        let update = |(((nodes, kin), moved), leaf_bounds): Share<'_>| {
            let (mut outcome, mut answers) = (Ok(()), [[Aabb::EMPTY; LANES]; BATCH]);
            vectorized!(level, simd => for first in (0..nodes.len()).step_by(BATCH) {
                let leaves = (first..nodes.len().min(first + BATCH)).filter(|&index| kin[index].is_leaf);
                for index in leaves.clone() {
                    let (node, answers) = (&nodes[index], &mut answers[index % BATCH]);
                    match node.used_wide(simd) {
                        ALL_LANES => (0..LANES).for_each(|lane| answers[lane] = bounds_of(node.payload[lane])),
                        used => set_bits(used).for_each(|lane| answers[lane] = bounds_of(node.payload[lane])),
                    }
                }
                for index in leaves {
                    moved[index] |= take_in(simd, &mut nodes[index], &answers[index % BATCH], wrap, &mut outcome);
                    leaf_bounds[index] = pack_bounds(nodes[index].summary(NodeRef(0)).bounds);
                }
            });
            outcome
        };
        let outcome = if parallel {
            let tasks = self
                .nodes
                .par_chunks_mut(NODES_PER_TASK)
                .zip(self.kin.par_chunks(NODES_PER_TASK));
            let tasks = tasks.zip(self.moved.par_chunks_mut(NODES_PER_TASK));
            tasks
                .zip(leaf_bounds.par_chunks_mut(NODES_PER_TASK))
                .map(update)
                .reduce(|| Ok(()), Result::and)
        } else {
            update((((&mut self.nodes, &self.kin), &mut self.moved), leaf_bounds))
        };
        let total_girth = self.refit(self.state.root, Some(leaf_bounds));
        self.scratch.wide = notes;
        self.rebuild_if_worn(total_girth, self.state.len);
        outcome
    }
}

/// Gives the lanes in use their new bounds, and returns a bit for each that changed.
#[inline(always)]
fn take_in<S: Simd>(
    simd: S,
    leaf: &mut Node,
    answers: &[Aabb; LANES],
    wrap: Wrap,
    outcome: &mut Result<(), Error>,
) -> u8 {
    let mut new = Node::EMPTY;
    (0..LANES).for_each(|lane| new.set_bounds(lane, answers[lane]));
    let (min_x, min_y) = (load(simd, &new.min_x), load(simd, &new.min_y));
    let (max_x, max_y) = (load(simd, &new.max_x), load(simd, &new.max_y));
    // A valid box that lies well within the period needs no admitting.
    let (left, right, girth) = wrap
        .period()
        .map_or((f32::MIN, f32::MAX, f32::MAX), |period| {
            (
                wrap.start() + 0.01 * period,
                wrap.start() + 0.99 * period,
                0.25 * period,
            )
        });
    let (width, height) = (max_x - min_x, max_y - min_y);
    let is_plain = width.simd_ge(0.0)
        & height.simd_ge(0.0)
        & (width + height).simd_lt(girth)
        & min_x.simd_gt(left)
        & max_x.simd_lt(right)
        & load(simd, &leaf.min_x).simd_lt(f32::INFINITY);
    let mut changed = 0;
    for (old, new) in [
        (&mut leaf.min_x, min_x),
        (&mut leaf.min_y, min_y),
        (&mut leaf.max_x, max_x),
        (&mut leaf.max_y, max_y),
    ] {
        changed |= (is_plain & !load(simd, old).simd_eq(new)).to_bitmask() as u8;
        *old = is_plain.select(new, load(simd, old)).to_array();
    }
    for lane in set_bits(leaf.used_wide(simd) & !is_plain.to_bitmask()) {
        match admit(wrap, answers[lane]) {
            Ok(bounds) => {
                changed |= u8::from(bounds != leaf.bounds(lane)) << lane;
                leaf.set_bounds(lane, bounds);
            }
            Err(error) => *outcome = outcome.and(Err(error)),
        }
    }
    changed
}
