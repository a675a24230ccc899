//! Rays and swept boxes.

use k14_geom::{Aabb, Ray, Vec2, greater, lesser};

use super::Bvh;
use super::node::{Node, NodeRef};
use super::upkeep::MAX_HEIGHT;
use crate::Categories;
use crate::simd::*;

/// A cast stops after going this many times round a world that wraps.
const MAX_LAPS: u16 = 1024;
/// Widens each slab by its rounding error, so that a box which the ray grazes is never missed.
const GRAZE: f32 = 1.0 + 4.0 * f32::EPSILON;
const LANE_BITS: u32 = LANES as u32 - 1;

/// A box that a ray or a swept box met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BoxHit {
    /// The box's tag.
    pub tag: u32,
    /// Add this to the stored box to bring it to the ray: zero, or whole periods in a world that wraps.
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
    #[inline(always)]
    fn offer(&mut self, hit: BoxHit) {
        if hit.fraction < self.limit
            || (hit.fraction == self.limit && self.hit.is_none_or(|best| hit.tag < best.tag))
        {
            *self = Self {
                hit: Some(hit),
                limit: hit.fraction,
            };
        }
    }
}

/// One axis of a cast.
#[derive(Clone, Copy)]
struct Slab {
    front: f32,
    back: f32,
    /// The fraction that each metre takes.
    pace: f32,
}

impl Slab {
    #[inline(always)]
    fn new(min: f32, max: f32, travel: f32) -> Self {
        if travel.abs() < 1e-30 {
            return Self::still(min, max);
        }
        // Swapped by the sign bit, since a branch here would be mispredicted for every other ray.
        let swap = (min.to_bits() ^ max.to_bits()) & (travel.to_bits() as i32 >> 31) as u32;
        Self {
            front: f32::from_bits(max.to_bits() ^ swap),
            back: f32::from_bits(min.to_bits() ^ swap),
            pace: 1.0 / travel,
        }
    }

    /// With no travel the pace is huge but finite, and the sides are moved out by a hair, so that a box's boundary
    /// counts as inside and nothing is ever NaN.
    #[cold]
    fn still(min: f32, max: f32) -> Self {
        Self {
            front: max,
            back: lesser(min.next_down(), min - 1e-30),
            pace: f32::MAX,
        }
    }

    /// The fractions at which it enters and leaves each lane.
    #[inline(always)]
    fn crossing<S: Simd>(self, simd: S, min: &Lanes, max: &Lanes) -> (f32x8<S>, f32x8<S>) {
        let (near, far) = std::hint::select_unpredictable(self.pace < 0.0, (max, min), (min, max));
        (
            (load(simd, near) - self.front) * self.pace,
            (load(simd, far) - self.back) * (self.pace * GRAZE),
        )
    }
}

/// A cast, ready to test nodes with.
#[derive(Clone, Copy)]
struct Probe {
    x: Slab,
    y: Slab,
    mask: Categories,
}

impl Probe {
    /// The fraction at which it enters each lane, and which lanes it meets by `limit`.
    #[inline(always)]
    fn meet<S: Simd>(self, simd: S, node: &Node, limit: f32) -> (f32x8<S>, mask32x8<S>) {
        let (entry_x, exit_x) = self.x.crossing(simd, &node.min_x, &node.max_x);
        let (entry_y, exit_y) = self.y.crossing(simd, &node.min_y, &node.max_y);
        // As whole numbers, all that is negative is below zero, and that includes -0.0.
        let entry: f32x8<S> = entry_x.max(entry_y).bitcast::<i32x8<S>>().max(0).bitcast();
        (
            entry,
            entry.simd_le(exit_x.min(exit_y).min(limit * GRAZE))
                & node.matching(simd, self.mask.bits()),
        )
    }
}

impl Bvh {
    /// The first box matching `mask` that the ray meets. Ties go to the lower tag.
    #[inline]
    pub fn raycast(&self, ray: Ray, mask: Categories) -> Option<BoxHit> {
        self.cast_laps::<true>(
            Aabb::new(ray.from, ray.from),
            ray.to - ray.from,
            mask,
            |hit| Some(hit.fraction),
        )
    }

    /// Slides `start` by `translation` and finds the first thing that it hits. For a ray, use a box of no size.
    ///
    /// `test` is asked about each box on the way, roughly nearest first, and answers with the fraction at which the
    /// thing inside is hit, if it is. Boxes beyond the best answer so far are skipped: answer `None` to be asked about
    /// them all, or `Some(0.0)` to stop early. Ties go to the lower tag.
    #[inline]
    pub fn sweep(
        &self,
        start: Aabb,
        translation: Vec2,
        mask: Categories,
        test: impl FnMut(BoxHit) -> Option<f32>,
    ) -> Option<BoxHit> {
        self.cast_laps::<false>(start, translation, mask, test)
    }

    /// If the boxes are `SOLID`, `test` must answer with the fraction that it is given, and so need not be asked.
    #[inline(always)]
    fn cast_laps<const SOLID: bool>(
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
        let (mut shift, lap, mut laps) = self.state.wrap.period().map_or((0.0, 0.0, 1), |period| {
            self.laps(start, translation, period)
        });
        while laps > 0 {
            let x = Slab::new(start.min.x - shift, start.max.x - shift, translation.x);
            let probe = Probe {
                x,
                y: Slab::new(start.min.y, start.max.y, translation.y),
                mask,
            };
            vectorized!(self.state.level, simd => self.cast::<_, SOLID>(simd, probe, Vec2::new(shift, 0.0), &mut best, &mut test));
            (shift, laps) = (shift + lap, laps - 1);
        }
        best.hit
    }

    /// The shift to the first image of the tree that a cast meets, the step to the next, and how many there are.
    fn laps(&self, start: Aabb, translation: Vec2, period: f32) -> (f32, f32, u16) {
        let (whole, path) = (self.bounds(), start.union(start.translated(translation)));
        let first = ((path.min.x - whole.max.x) / period).ceil();
        let last = ((path.max.x - whole.min.x) / period).floor();
        let (nearest, step) = if translation.x < 0.0 {
            (last, -period)
        } else {
            (first, period)
        };
        (
            nearest * period,
            step,
            lesser(greater(0.0, last - first + 1.0), MAX_LAPS.into()) as u16,
        )
    }

    /// Goes down the nearest lane each time. A branch's other lanes wait as one vector, so nothing is pushed or sorted.
    #[inline(always)]
    fn cast<S: Simd, const SOLID: bool>(
        &self,
        simd: S,
        probe: Probe,
        shift: Vec2,
        best: &mut Best,
        test: &mut impl FnMut(BoxHit) -> Option<f32>,
    ) {
        let (missed, numbers) = (
            u32x8::splat(simd, u32::MAX),
            u32x8::load_array_ref(simd, &[0, 1, 2, 3, 4, 5, 6, 7]),
        );
        // A bit for each height at which lanes are waiting.
        let (mut at, mut heights) = (self.state.root, 0u32);
        let mut waiting = [(missed, &self.nodes[at.index()]); MAX_HEIGHT as usize + 1];
        loop {
            let (mut node, mut height) = (&self.nodes[at.index()], at.height() as usize);
            let (entry, met) = probe.meet(simd, node, best.limit);
            // A key is a lane's entry with its number in the lowest bits.
            let (mut keys, mut lanes) = (
                met.select(entry.to_bits() & !LANE_BITS | numbers, missed),
                met.to_bitmask(),
            );
            if lanes != 0 && height == 0 {
                let entries = entry.to_array();
                for lane in set_bits(std::mem::take(&mut lanes)).map(|lane| lane % LANES) {
                    let reached = BoxHit {
                        tag: node.payload[lane],
                        shift,
                        fraction: lesser(entries[lane], 1.0),
                    };
                    test(reached).into_iter().for_each(|fraction| {
                        best.offer(BoxHit {
                            fraction,
                            ..reached
                        })
                    });
                }
            } else if lanes != 0 && SOLID && height == 1 {
                let (fraction, tag) =
                    self.first_in_leaves(simd, probe, node, std::mem::take(&mut lanes));
                best.offer(BoxHit {
                    tag,
                    shift,
                    fraction,
                });
            }
            while lanes == 0 {
                if heights == 0 {
                    return;
                }
                height = heights.trailing_zeros() as usize;
                heights &= heights - 1;
                (keys, node) = waiting[height];
                lanes = keys
                    .simd_le((best.limit * GRAZE).abs().to_bits() | LANE_BITS)
                    .to_bitmask();
            }
            let nearest = keys.reduce_min();
            heights |= u32::from(lanes & (lanes - 1) != 0) << height;
            waiting[height] = (keys.simd_eq(nearest).select(missed, keys), node);
            at = NodeRef(node.payload[(nearest & LANE_BITS) as usize]);
        }
    }

    /// The least fraction, or infinity, and its tag. Testing a few leaves too many is quicker than choosing among them.
    #[inline(always)]
    fn first_in_leaves<S: Simd>(
        &self,
        simd: S,
        probe: Probe,
        branch: &Node,
        lanes: u64,
    ) -> (f32, u32) {
        let (mut fractions, mut tags) = (
            f32x8::splat(simd, f32::INFINITY),
            u32x8::splat(simd, u32::MAX),
        );
        for lane in set_bits(lanes) {
            let leaf = &self.nodes[NodeRef(branch.payload[lane % LANES]).index()];
            let ((entry, met), own_tags) = (
                probe.meet(simd, leaf, 1.0),
                u32x8::load_array_ref(simd, &leaf.payload),
            );
            let entry = entry.min(1.0);
            let is_better = met
                & (entry.simd_lt(fractions) | entry.simd_eq(fractions) & own_tags.simd_lt(tags));
            (fractions, tags) = (
                is_better.select(entry, fractions),
                is_better.select(own_tags, tags),
            );
        }
        let least = fractions.reduce_min();
        (
            least,
            fractions
                .simd_eq(least)
                .select(tags, u32x8::splat(simd, u32::MAX))
                .reduce_min(),
        )
    }
}
