//! Rays and swept boxes, by the slab test.
//!
//! On each axis, a box moving from `min..max` by `travel` overlaps a target between two fractions
//! of the way: when its front reaches the target's near side, and when its back leaves the far
//! side. It meets the target if the later entry is no later than the earlier exit. A ray is a box
//! of no size.

use k14_geom::{Aabb, Vec2, greater, lesser};

use super::node::Node;
use super::tree::Tree;
use super::wear::MAX_HEIGHT;
use crate::filter::Categories;
use crate::simd::*;
use crate::work;

/// A cast stops after going this many times round a world that wraps.
const MAX_LAPS: u16 = 1024;
/// Makes each exit later by its rounding error, so that a box which the ray grazes is never missed.
const GRAZE: f32 = 1.0 + 4.0 * f32::EPSILON;
/// Less travel than this, in metres, counts as none; its reciprocal could overflow.
const LEAST_TRAVEL: f32 = 1e-30;
/// The bits that a lane's number takes.
const LANE_BITS: u32 = LANES as u32 - 1;

/// A box that a ray or a swept box met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BoxHit {
    /// The box's tag.
    pub tag: u32,
    /// Add this to the stored box to bring it to the ray: zero, or whole periods in a world that
    /// wraps.
    pub shift: Vec2,
    /// How far along, from 0 to 1; 0 when starting inside.
    pub fraction: f32,
}

/// The best hit so far.
struct Best {
    hit: Option<BoxHit>,
    /// Its fraction, or 1.
    limit: f32,
}

impl Best {
    /// Asks about a box that the cast enters at this fraction.
    #[inline(always)]
    fn ask(
        &mut self,
        tag: u32,
        shift: Vec2,
        entry: f32,
        test: &mut impl FnMut(BoxHit) -> Option<f32>,
    ) {
        let reached = BoxHit {
            tag,
            shift,
            fraction: lesser(entry, 1.0),
        };
        if let Some(fraction) = test(reached) {
            self.offer(BoxHit {
                fraction,
                ..reached
            });
        }
    }

    #[inline(always)]
    fn offer(&mut self, hit: BoxHit) {
        if hit.fraction < self.limit
            || (hit.fraction == self.limit && self.hit.is_none_or(|best| hit.tag < best.tag))
        {
            self.hit = Some(hit);
            self.limit = hit.fraction;
        }
    }
}

/// One axis of a cast.
#[derive(Clone, Copy)]
struct Slab {
    /// Where the leading and the trailing side start.
    front: f32,
    back: f32,
    inverse_travel: f32,
    /// Kept apart, so that a node can be fetched while the division is under way.
    is_backwards: bool,
}

impl Slab {
    #[inline(always)]
    fn new(min: f32, max: f32, travel: f32) -> Self {
        if travel.abs() < LEAST_TRAVEL {
            return Self::still(min, max);
        }
        // Swapped by the sign bit, since a branch here would be mispredicted for every other ray.
        let ones_if_backwards = (travel.to_bits() as i32 >> 31) as u32;
        let swap = (min.to_bits() ^ max.to_bits()) & ones_if_backwards;
        Self {
            front: f32::from_bits(max.to_bits() ^ swap),
            back: f32::from_bits(min.to_bits() ^ swap),
            inverse_travel: 1.0 / travel,
            is_backwards: travel < 0.0,
        }
    }

    /// With no travel the inverse is huge but finite, and the back is moved out by a hair, so that
    /// a box's boundary counts as inside and nothing is ever NaN.
    #[cold]
    fn still(min: f32, max: f32) -> Self {
        Self {
            front: max,
            back: lesser(min.next_down(), min - LEAST_TRAVEL),
            inverse_travel: f32::MAX,
            is_backwards: false,
        }
    }

    /// The fractions at which it enters and leaves each lane.
    #[inline(always)]
    fn crossing<S: Simd>(self, simd: S, min: &Lanes, max: &Lanes) -> (f32x8<S>, f32x8<S>) {
        let (near, far) =
            std::hint::select_unpredictable(self.is_backwards, (max, min), (min, max));
        (
            (load(simd, near) - self.front) * self.inverse_travel,
            (load(simd, far) - self.back) * (self.inverse_travel * GRAZE),
        )
    }
}

/// A cast, ready to test nodes with.
#[derive(Clone, Copy)]
struct Cast {
    x: Slab,
    y: Slab,
    mask: Categories,
}

impl Cast {
    /// The fraction at which it enters each lane, and which lanes it meets by `limit`.
    #[inline(always)]
    fn test<S: Simd>(self, simd: S, node: &Node, limit: f32) -> (f32x8<S>, mask32x8<S>) {
        work::count_nodes(1);
        let (entry_x, exit_x) = self.x.crossing(simd, &node.min_x, &node.max_x);
        let (entry_y, exit_y) = self.y.crossing(simd, &node.min_y, &node.max_y);
        // Held to zero as whole numbers, where all that is negative is below zero, and that
        // includes -0.0.
        let entry: f32x8<S> = entry_x.max(entry_y).bitcast::<i32x8<S>>().max(0).bitcast();
        let exit = exit_x.min(exit_y).min(limit * GRAZE);
        let is_met = entry.simd_le(exit) & node.matching(simd, self.mask.bits());
        (entry, is_met)
    }
}

/// The images of the tree that a cast has yet to pass through, nearest first.
struct Laps {
    /// The shift to the first, in metres, and from each to the next.
    shift: f32,
    step: f32,
    count: u16,
}

impl Laps {
    /// In a world that does not wrap.
    const ONE: Self = Self {
        shift: 0.0,
        step: 0.0,
        count: 1,
    };
}

/// The children under some lanes of a branch.
#[derive(Clone)]
struct Children<'a> {
    nodes: &'a [Node],
    branch: &'a Node,
    lanes: u64,
}

impl<'a> Iterator for Children<'a> {
    type Item = &'a Node;

    #[inline(always)]
    fn next(&mut self) -> Option<&'a Node> {
        let lane = set_bits(self.lanes).next()?;
        self.lanes &= self.lanes - 1;
        Some(&self.nodes[self.branch.child(lane).index()])
    }
}

impl Tree {
    #[inline(always)]
    pub fn cast(
        &self,
        start: Aabb,
        translation: Vec2,
        mask: Categories,
        mut test: impl FnMut(BoxHit) -> Option<f32>,
    ) -> Option<BoxHit> {
        if !start.is_valid() || !translation.is_finite() {
            return None;
        }
        let mut best = Best {
            hit: None,
            limit: 1.0,
        };
        let mut laps = match self.state.wrap.period() {
            Some(period) => self.laps(start, translation, period),
            None => Laps::ONE,
        };
        while laps.count > 0 {
            let shift = laps.shift;
            let cast = Cast {
                x: Slab::new(start.min.x - shift, start.max.x - shift, translation.x),
                y: Slab::new(start.min.y, start.max.y, translation.y),
                mask,
            };
            vectorized!(self.state.level, simd => {
                self.traverse(simd, cast, Vec2::new(shift, 0.0), &mut best, &mut test)
            });
            laps.shift += laps.step;
            laps.count -= 1;
        }
        best.hit
    }

    fn laps(&self, start: Aabb, translation: Vec2, period: f32) -> Laps {
        let whole = self.root_bounds();
        let path = start.union(start.translated(translation));
        let leftmost = ((path.min.x - whole.max.x) / period).ceil();
        let rightmost = ((path.max.x - whole.min.x) / period).floor();
        let (nearest, step) = if translation.x < 0.0 {
            (rightmost, -period)
        } else {
            (leftmost, period)
        };
        Laps {
            shift: nearest * period,
            step,
            count: lesser(greater(0.0, rightmost - leftmost + 1.0), MAX_LAPS.into()) as u16,
        }
    }

    /// Goes depth first, by the nearest lane each time, so that an early hit rules out most of the
    /// tree.
    ///
    /// Nothing is pushed or sorted. Each lane of a branch gets a key: the bits of its entry
    /// fraction, which sort as the fraction does, with the lane's number in the lowest. The least
    /// key is thus the nearest lane and says which that is. The other keys wait as one vector. Only
    /// one branch is open at each height, so a row of `waiting` for each height is all the stack
    /// that is needed.
    #[inline(always)]
    fn traverse<S: Simd>(
        &self,
        simd: S,
        cast: Cast,
        shift: Vec2,
        best: &mut Best,
        test: &mut impl FnMut(BoxHit) -> Option<f32>,
    ) {
        let missed = u32x8::splat(simd, u32::MAX);
        let lane_numbers = u32x8::load_array_ref(simd, &[0, 1, 2, 3, 4, 5, 6, 7]);
        let mut at = self.state.root;
        if at.is_leaf() {
            let leaf = std::iter::once(&self.nodes[at.index()]);
            return test_leaves(simd, cast, shift, leaf, best, test);
        }
        let mut waiting = [missed; MAX_HEIGHT as usize + 1];
        let mut open = [&self.nodes[at.index()]; MAX_HEIGHT as usize + 1];
        // A bit for each height at which lanes are waiting.
        let mut heights_waiting = 0u32;
        loop {
            let mut node = &self.nodes[at.index()];
            let mut height = at.height() as usize;
            let (entry, is_met) = cast.test(simd, node, best.limit);
            let mut keys = is_met.select(entry.to_bits() & !LANE_BITS | lane_numbers, missed);
            // A bit for each lane that is still to be gone down.
            let mut lanes = is_met.to_bitmask();
            if lanes != 0 && height == 1 {
                let leaves = Children {
                    nodes: &self.nodes,
                    branch: node,
                    lanes,
                };
                test_leaves(simd, cast, shift, leaves, best, test);
                lanes = 0;
            }
            // Back up to the lowest branch that has a lane no farther than the best hit.
            while lanes == 0 {
                if heights_waiting == 0 {
                    return;
                }
                height = heights_waiting.trailing_zeros() as usize;
                heights_waiting &= heights_waiting - 1;
                (keys, node) = (waiting[height], open[height]);
                let farthest_key = (best.limit * GRAZE).abs().to_bits() | LANE_BITS;
                lanes = keys.simd_le(farthest_key).to_bitmask();
            }
            let nearest = keys.reduce_min();
            let has_others = lanes & (lanes - 1) != 0;
            heights_waiting |= u32::from(has_others) << height;
            waiting[height] = keys.simd_eq(nearest).select(missed, keys);
            open[height] = node;
            at = node.child((nearest & LANE_BITS) as usize);
        }
    }
}

/// Tests the boxes in up to eight leaves. Looking at a few leaves too many is quicker than
/// choosing among them. The nearest box is asked about first, and its answer usually rules out
/// all the others.
#[inline(always)]
fn test_leaves<'a, S: Simd>(
    simd: S,
    cast: Cast,
    shift: Vec2,
    leaves: impl Iterator<Item = &'a Node> + Clone,
    best: &mut Best,
    test: &mut impl FnMut(BoxHit) -> Option<f32>,
) {
    let no_tag = u32x8::splat(simd, u32::MAX);
    let never = f32x8::splat(simd, f32::INFINITY);
    // In each lane, the nearest box so far, and the fraction of the next nearest.
    let mut fractions = never;
    let mut tags = no_tag;
    let mut runners_up = never;
    for leaf in leaves.clone() {
        let (entry, is_met) = cast.test(simd, leaf, best.limit);
        let entry = is_met.select(entry, never);
        let leaf_tags = u32x8::load_array_ref(simd, &leaf.payload);
        let wins_tie = entry.simd_eq(fractions) & leaf_tags.simd_lt(tags);
        tags = (entry.simd_lt(fractions) | wins_tie).select(leaf_tags, tags);
        runners_up = runners_up.min(entry.max(fractions));
        fractions = fractions.min(entry);
    }
    let fraction = fractions.reduce_min();
    if fraction == f32::INFINITY {
        return;
    }
    let tied_tags = fractions.simd_eq(fraction).select(tags, no_tag);
    let tag = tied_tags.reduce_min();
    best.ask(tag, shift, fraction, test);

    // No other box may be near enough to matter. Nor does any if this is a hit at the very start,
    // since the others there have higher tags.
    let reach = best.limit * GRAZE;
    let contenders = fractions.simd_le(reach).to_bitmask();
    let is_alone =
        (contenders & contenders.wrapping_sub(1) == 0) & runners_up.simd_le(reach).all_false();
    let is_unbeatable = (best.limit == 0.0) & best.hit.is_some_and(|hit| hit.tag <= tag);
    if is_alone | is_unbeatable {
        return;
    }
    // Tags need not be unique, so the box that has been asked about is skipped only once.
    let mut is_skipped = false;
    for leaf in leaves {
        let (entry, is_met) = cast.test(simd, leaf, best.limit);
        let entries = entry.to_array();
        for lane in set_bits(is_met.to_bitmask()) {
            let (other, entry) = (leaf.tag(lane), entries[lane % LANES]);
            if !is_skipped && other == tag && entry == fraction {
                is_skipped = true;
            } else if entry <= best.limit * GRAZE {
                best.ask(other, shift, entry, test);
            }
        }
    }
}
