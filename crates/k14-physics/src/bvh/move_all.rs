//! Moving every box in one pass over the leaves.

use k14_geom::{Aabb, Wrap};
use rayon::prelude::*;

use super::node::{Node, NodeLinks};
use super::scratch::NODES_PER_TASK;
use super::tree::{Tree, stored_form};
use crate::error::Error;
use crate::simd::*;
use crate::work;

/// How many leaves' boxes are asked for at a time. With nothing else in that loop, its cache misses
/// overlap.
const LEAVES_AT_ONCE: usize = 16;

/// A run of nodes for one thread to update. The slices are parallel.
struct Task<'a> {
    nodes: &'a mut [Node],
    links: &'a [NodeLinks],
    moved: &'a mut [u8],
}

impl Tree {
    /// Leaves the branches stale, until [`catch_up`](Self::catch_up).
    pub fn move_all(&mut self, bounds_of: impl Fn(u32) -> Aabb + Sync) -> Result<(), Error> {
        let wrap = self.state.wrap;
        let level = self.state.level;
        let run = |task: Task<'_>| vectorized!(level, simd => task.run(simd, wrap, &bounds_of));
        work::count_nodes(self.nodes.len());
        let is_parallel = self.is_parallel();
        let moved = self.moved.all_mut(self.nodes.len());
        if is_parallel {
            let tasks = (
                self.nodes.par_chunks_mut(NODES_PER_TASK),
                self.links.par_chunks(NODES_PER_TASK),
                moved.par_chunks_mut(NODES_PER_TASK),
            );
            tasks
                .into_par_iter()
                .map(|(nodes, links, moved)| {
                    run(Task {
                        nodes,
                        links,
                        moved,
                    })
                })
                .reduce(|| Ok(()), Result::and)
        } else {
            run(Task {
                nodes: &mut self.nodes,
                links: &self.links,
                moved,
            })
        }
    }
}

impl Task<'_> {
    #[inline(always)]
    fn run<S: Simd>(
        self,
        simd: S,
        wrap: Wrap,
        bounds_of: &impl Fn(u32) -> Aabb,
    ) -> Result<(), Error> {
        let mut outcome = Ok(());
        let mut answers = [[Aabb::EMPTY; LANES]; LEAVES_AT_ONCE];
        for first in (0..self.nodes.len()).step_by(LEAVES_AT_ONCE) {
            let end = self.nodes.len().min(first + LEAVES_AT_ONCE);
            let leaves = (first..end).filter(|&index| self.links[index].is_leaf());
            for index in leaves.clone() {
                let leaf = &self.nodes[index];
                let answers = &mut answers[index % LEAVES_AT_ONCE];
                let used = leaf.used_wide(simd);
                if used == ALL_LANES {
                    // The usual case, as a loop of fixed length that the compiler unrolls.
                    for (lane, answer) in answers.iter_mut().enumerate() {
                        *answer = bounds_of(leaf.tag(lane));
                    }
                } else {
                    for lane in set_bits(used) {
                        answers[lane] = bounds_of(leaf.tag(lane));
                    }
                }
            }
            for index in leaves {
                let leaf = &mut self.nodes[index];
                let answers = &answers[index % LEAVES_AT_ONCE];
                self.moved[index] |= update_leaf(simd, leaf, answers, wrap, &mut outcome);
            }
        }
        outcome
    }
}

/// Where a valid box is certain to be its own [`stored_form`], so that eight can be checked at
/// once. The margins are far wider than any rounding.
struct Interior {
    left: f32,
    right: f32,
    max_half_perimeter: f32,
}

impl Interior {
    #[inline(always)]
    fn of(wrap: Wrap) -> Self {
        match wrap.period() {
            Some(period) => Self {
                left: wrap.start() + 0.01 * period,
                right: wrap.start() + 0.99 * period,
                max_half_perimeter: 0.25 * period,
            },
            None => Self {
                left: f32::MIN,
                right: f32::MAX,
                max_half_perimeter: f32::MAX,
            },
        }
    }
}

/// Gives the lanes in use their new bounds, and returns a bit for each that changed. `outcome`
/// keeps its first error.
#[inline(always)]
fn update_leaf<S: Simd>(
    simd: S,
    leaf: &mut Node,
    answers: &[Aabb; LANES],
    wrap: Wrap,
    outcome: &mut Result<(), Error>,
) -> u8 {
    let mut new = Node::EMPTY;
    for (lane, &bounds) in answers.iter().enumerate() {
        new.set_bounds(lane, bounds);
    }
    let min_x = load(simd, &new.min_x);
    let min_y = load(simd, &new.min_y);
    let max_x = load(simd, &new.max_x);
    let max_y = load(simd, &new.max_y);
    let width = max_x - min_x;
    let height = max_y - min_y;
    let interior = Interior::of(wrap);
    let is_used = load(simd, &leaf.min_x).simd_lt(f32::INFINITY);
    let is_plain = width.simd_ge(0.0)
        & height.simd_ge(0.0)
        & (width + height).simd_lt(interior.max_half_perimeter)
        & min_x.simd_gt(interior.left)
        & max_x.simd_lt(interior.right);
    if (is_used & !is_plain).any_true() {
        return update_lane_by_lane(leaf, answers, wrap, outcome);
    }

    let mut changed = 0;
    for (old, new, unused) in [
        (&mut leaf.min_x, min_x, f32::INFINITY),
        (&mut leaf.min_y, min_y, f32::INFINITY),
        (&mut leaf.max_x, max_x, f32::NEG_INFINITY),
        (&mut leaf.max_y, max_y, f32::NEG_INFINITY),
    ] {
        // Choosing between the new and the old would become a masked store, which is slow.
        let new = is_used.select(new, f32x8::splat(simd, unused));
        changed |= (!load(simd, old).simd_eq(new)).to_bitmask() as u8;
        *old = new.to_array();
    }
    changed
}

/// The same, for a leaf that has a box near the seam, or one to be refused.
fn update_lane_by_lane(
    leaf: &mut Node,
    answers: &[Aabb; LANES],
    wrap: Wrap,
    outcome: &mut Result<(), Error>,
) -> u8 {
    let mut changed = 0;
    for lane in set_bits(leaf.used()) {
        match stored_form(wrap, answers[lane]) {
            Ok(bounds) => {
                changed |= u8::from(bounds != leaf.bounds(lane)) << lane;
                leaf.set_bounds(lane, bounds);
            }
            Err(error) => *outcome = outcome.and(Err(error)),
        }
    }
    changed
}
