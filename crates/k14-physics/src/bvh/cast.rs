//! Rays and swept boxes.

use k14_geom::{Aabb, Ray, Vec2, greater, lesser};

use super::Bvh;
use super::node::NodeRef;
use super::query::STACK;
use crate::Categories;
use crate::simd::*;

/// A cast stops after going this many times round a world that wraps.
const MAX_LAPS: u16 = 1024;
/// Widens each slab by its rounding error, so that a box which the ray grazes is never missed.
const GRAZE: f32 = 1.0 + 4.0 * f32::EPSILON;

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
        if hit.fraction < self.limit || (hit.fraction == self.limit && self.hit.is_none_or(|best| hit.tag < best.tag)) {
            *self = Self { hit: Some(hit), limit: hit.fraction };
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
    /// With no travel the pace is huge but finite, and the sides are moved out by a hair, so that a box's boundary
    /// counts as inside and nothing is ever NaN.
    #[inline(always)]
    fn new(min: f32, max: f32, travel: f32) -> Self {
        if travel.abs() < 1e-30 {
            return Self { front: max, back: lesser(min.next_down(), min - 1e-30), pace: f32::MAX };
        }
        let (front, back) = if travel < 0.0 { (min, max) } else { (max, min) };
        Self { front, back, pace: 1.0 / travel }
    }

    /// The fractions at which it enters and leaves each lane.
    #[inline(always)]
    fn crossing<S: Simd>(self, simd: S, min: &Lanes, max: &Lanes) -> (f32x8<S>, f32x8<S>) {
        let (near, far) = std::hint::select_unpredictable(self.pace < 0.0, (max, min), (min, max));
        ((load(simd, near) - self.front) * self.pace, (load(simd, far) - self.back) * (self.pace * GRAZE))
    }
}

impl Bvh {
    /// The first box matching `mask` that the ray meets. Ties go to the lower tag.
    #[inline]
    pub fn raycast(&self, ray: Ray, mask: Categories) -> Option<BoxHit> {
        self.cast_laps::<true>(Aabb::new(ray.from, ray.from), ray.to - ray.from, mask, |hit| Some(hit.fraction))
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

    /// If the boxes are `SOLID`, only the nearest in each leaf need be tested.
    #[inline]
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
        let (mut shift, mut lap, mut laps) = (Vec2::ZERO, Vec2::ZERO, 1);
        if let Some(period) = self.state.wrap.period() {
            let (whole, path) = (self.bounds(), start.union(start.translated(translation)));
            let first = ((path.min.x - whole.max.x) / period).ceil();
            let last = ((path.max.x - whole.min.x) / period).floor();
            let (nearest, step) = if translation.x < 0.0 { (last, -period) } else { (first, period) };
            (shift.x, lap.x) = (nearest * period, step);
            laps = lesser(greater(0.0, last - first + 1.0), MAX_LAPS.into()) as u16;
        }
        let mut best = Best { hit: None, limit: 1.0 };
        for _ in 0..laps {
            let slabs = [
                Slab::new(start.min.x - shift.x, start.max.x - shift.x, translation.x),
                Slab::new(start.min.y, start.max.y, translation.y),
            ];
            vectorized!(self.state.level, simd => self.cast::<_, SOLID>(simd, slabs, shift, mask, &mut best, &mut test));
            shift += lap;
        }
        best.hit
    }

    #[inline(always)]
    fn cast<S: Simd, const SOLID: bool>(
        &self,
        simd: S,
        [x, y]: [Slab; 2],
        shift: Vec2,
        mask: Categories,
        best: &mut Best,
        test: &mut impl FnMut(BoxHit) -> Option<f32>,
    ) {
        let (mut stack, mut waiting, mut at) = ([(NodeRef(0), 0.0f32); STACK], 0, self.state.root);
        loop {
            let node = &self.nodes[at.index()];
            let ((entry_x, exit_x), (entry_y, exit_y)) =
                (x.crossing(simd, &node.min_x, &node.max_x), y.crossing(simd, &node.min_y, &node.max_y));
            let entry = entry_x.max(entry_y).max(0.0);
            let met = entry.simd_le(exit_x.min(exit_y).min(best.limit * GRAZE)) & node.matching(simd, mask.bits());
            let (mut lanes, entries) = (met.to_bitmask(), entry.abs().to_array());
            let distances = met.select(entry, f32x8::splat(simd, f32::INFINITY));

            if lanes != 0 && at.height() > 0 {
                if lanes & (lanes - 1) != 0 {
                    let first = distances.simd_eq(distances.reduce_min()).to_bitmask().trailing_zeros();
                    for lane in set_bits(lanes & !(1 << first)) {
                        stack[waiting] = (NodeRef(node.payload[lane % LANES]), entries[lane % LANES]);
                        waiting += 1;
                    }
                    lanes = 1 << first;
                }
                at = NodeRef(node.payload[lanes.trailing_zeros() as usize % LANES]);
                continue;
            }
            if SOLID && lanes != 0 {
                lanes = distances.simd_eq(distances.reduce_min()).to_bitmask();
            }
            for lane in set_bits(lanes) {
                let reached =
                    BoxHit { tag: node.payload[lane % LANES], shift, fraction: lesser(entries[lane % LANES], 1.0) };
                test(reached).into_iter().for_each(|fraction| best.offer(BoxHit { fraction, ..reached }));
            }
            loop {
                if waiting == 0 {
                    return;
                }
                waiting -= 1;
                if stack[waiting].1 <= best.limit * GRAZE {
                    break at = stack[waiting].0;
                }
            }
        }
    }
}
