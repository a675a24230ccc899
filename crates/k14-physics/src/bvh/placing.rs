//! Which lane an entry should go under, and which entry should leave a node.
//!
//! These only steer the tree's shape, so any answer is correct. They must still be the same on
//! every processor.

use k14_geom::{Aabb, Vec2};

use super::node::{Node, half_perimeter};
use crate::simd::*;

/// What a metre between the centres of a lane and a new entry costs, against a metre of growth. By
/// growth alone, a lane that has swollen would take in all around it, and never shrink.
const OFF_CENTER_COST: f32 = 0.3;
/// The bits that a lane's number takes in a key.
const LANE_BITS: u32 = LANES as u32 - 1;

/// A lane and its cost, as one of [`keys`].
#[derive(Clone, Copy)]
pub(super) struct Choice(u32);

impl Choice {
    #[inline(always)]
    pub fn lane(self) -> usize {
        (self.0 & LANE_BITS) as usize
    }

    #[inline(always)]
    pub fn cost(self) -> f32 {
        f32::from_bits(self.0 & !LANE_BITS)
    }

    /// A number that sorts as the cost does.
    #[inline(always)]
    pub fn to_bits(self) -> u32 {
        self.0
    }
}

/// The lanes of a branch whose children, which have these `fills`, could take another entry.
#[inline(always)]
pub(super) fn with_room<S: Simd>(simd: S, branch: &Node, fills: &[u32; LANES]) -> mask32x8<S> {
    branch.is_used(simd) & u32x8::load_array_ref(simd, fills).simd_lt(LANES as u32)
}

/// The best of the `allowed` lanes to put `bounds` under.
#[inline(always)]
pub(super) fn best_fit<S: Simd>(
    simd: S,
    node: &Node,
    bounds: Aabb,
    allowed: mask32x8<S>,
) -> Choice {
    let (old, grown) = sizes_with(simd, node, bounds);
    let (x, y) = centers(simd, node);
    let distance = (x - bounds.center().x).abs() + (y - bounds.center().y).abs();
    Choice(keys((grown - old) + distance * OFF_CENTER_COST, allowed).reduce_min())
}

/// Of the `allowed` lanes of the node `above`, the one that would grow least by taking the `extra`
/// box or a lane of the `full` node, with that growth as its cost. Also which lane it would take,
/// or `None` for the extra box.
#[inline(always)]
pub(super) fn best_spill<S: Simd>(
    simd: S,
    full: &Node,
    extra: Aabb,
    above: &Node,
    allowed: mask32x8<S>,
) -> Option<(Choice, Option<usize>)> {
    if allowed.all_false() {
        return None;
    }
    let (old, grown) = sizes_with(simd, above, extra);
    let for_extra = keys(grown - old, allowed).reduce_min();
    // For each of the full node's lanes, the key of its best sibling.
    let mut least = u32x8::splat(simd, u32::MAX);
    for sibling in set_bits(allowed.to_bitmask()) {
        let bounds = above.bounds(sibling);
        let (_, grown) = sizes_with(simd, full, bounds);
        least = least.min(cost_bits(grown - half_perimeter(bounds)) | sibling as u32);
    }
    let for_lane = least.reduce_min();
    Some(if for_extra <= for_lane {
        (Choice(for_extra), None)
    } else {
        let leaver = set_bits(least.simd_eq(for_lane).to_bitmask()).next();
        (Choice(for_lane), leaver)
    })
}

/// The lane that reaches farthest from the mean of the centres, unless it is the only one.
#[inline(always)]
pub(super) fn straggler<S: Simd>(simd: S, node: &Node) -> Option<usize> {
    let is_used = node.is_used(simd);
    let count = is_used.to_bitmask().count_ones();
    let zero = f32x8::splat(simd, 0.0);
    let (x, y) = centers(simd, node);
    let mut squared_reach = zero;
    for (centers, min, max) in [(x, &node.min_x, &node.max_x), (y, &node.min_y, &node.max_y)] {
        let [a, b, c, d, e, f, g, h] = is_used.select(centers, zero).to_array();
        let mean = (((a + e) + (c + g)) + ((b + f) + (d + h))) / count as f32;
        let reach = (load(simd, max) - mean).max(-(load(simd, min) - mean));
        squared_reach += reach * reach;
    }
    let keys = keys(squared_reach, is_used);
    let farthest = is_used.select(keys, u32x8::splat(simd, 0)).reduce_max();
    (count > 1).then_some(Choice(farthest).lane())
}

/// The four lanes of a full node whose centres are farthest along the axis on which they are more
/// spread out, and whether the `extra` box belongs with them.
#[inline(always)]
pub(super) fn far_half<S: Simd>(simd: S, node: &Node, extra: Aabb) -> (u64, bool) {
    let (x, y) = centers(simd, node);
    let center = extra.center();
    let low = Vec2::new(x.min(center.x).reduce_min(), y.min(center.y).reduce_min());
    let high = Vec2::new(x.max(center.x).reduce_max(), y.max(center.y).reduce_max());
    let spread = high - low;
    let (offsets, extra_offset) = if spread.x > spread.y {
        (x - low.x, center.x - low.x)
    } else {
        (y - low.y, center.y - low.y)
    };
    // No two keys are equal, and a lane's rank is the number of keys below its own.
    let keys = keys(offsets, mask32x8::splat(simd, true));
    let zero = u32x8::splat(simd, 0);
    let mut ranks = zero;
    for other in keys.to_array() {
        ranks += keys.simd_gt(other).select(zero + 1, zero);
    }
    let before_extra = offsets.simd_lt(extra_offset).to_bitmask().count_ones();
    let half = LANES as u32 / 2;
    (ranks.simd_ge(half).to_bitmask(), before_extra > half)
}

/// Each lane's half perimeter, and what that would be if it held `bounds` too.
#[inline(always)]
fn sizes_with<S: Simd>(simd: S, node: &Node, bounds: Aabb) -> (f32x8<S>, f32x8<S>) {
    let min_x = load(simd, &node.min_x);
    let min_y = load(simd, &node.min_y);
    let max_x = load(simd, &node.max_x);
    let max_y = load(simd, &node.max_y);
    // No operand is NaN and the sign of a zero is dropped later, so the quick `min` and `max` give
    // the same keys everywhere.
    let width = max_x.max(bounds.max.x) - min_x.min(bounds.min.x);
    let height = max_y.max(bounds.max.y) - min_y.min(bounds.min.y);
    ((max_x - min_x) + (max_y - min_y), width + height)
}

#[inline(always)]
fn centers<S: Simd>(simd: S, node: &Node) -> (f32x8<S>, f32x8<S>) {
    (
        load(simd, &node.min_x) * 0.5 + load(simd, &node.max_x) * 0.5,
        load(simd, &node.min_y) * 0.5 + load(simd, &node.max_y) * 0.5,
    )
}

/// Whole numbers that sort as the costs do, with the lane's number in the lowest bits. Lanes that
/// are not `allowed` come after all the others.
#[inline(always)]
fn keys<S: Simd>(cost: f32x8<S>, allowed: mask32x8<S>) -> u32x8<S> {
    let simd = cost.token();
    let lane_numbers = u32x8::load_array_ref(simd, &[0, 1, 2, 3, 4, 5, 6, 7]);
    allowed.select(cost_bits(cost) | lane_numbers, u32x8::splat(simd, u32::MAX))
}

/// The bits of costs, with room for a lane's number. A cost that has overflowed into NaN, whose
/// bits differ between processors, counts as infinite.
#[inline(always)]
fn cost_bits<S: Simd>(cost: f32x8<S>) -> u32x8<S> {
    cost.abs().to_bits().min(f32::INFINITY.to_bits()) & !LANE_BITS
}
