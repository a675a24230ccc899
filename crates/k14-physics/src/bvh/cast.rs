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

impl Bvh {
    /// The first box matching `mask` that the ray meets. Ties go to the lower tag.
    #[inline]
    pub fn raycast(&self, ray: Ray, mask: Categories) -> Option<BoxHit> {
        self.sweep(Aabb::new(ray.from, ray.from), ray.to - ray.from, mask, |hit| Some(hit.fraction))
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
        let mut best = None;
        for _ in 0..laps {
            let cast = Cast { start: start.translated(-shift), translation, shift, mask };
            vectorized!(self.state.level, simd => self.cast(simd, cast, &mut best, &mut test));
            shift += lap;
        }
        best
    }

    #[inline(always)]
    fn cast<S: Simd>(
        &self,
        simd: S,
        cast: Cast,
        best: &mut Option<BoxHit>,
        test: &mut impl FnMut(BoxHit) -> Option<f32>,
    ) {
        let Cast { start, translation, shift, mask } = cast;
        // Adding zero makes -0.0 positive. An axis with no travel gives infinities, or NaN on a boundary: both right.
        let pace = Vec2::ONE / (translation + Vec2::ZERO);
        let (leftward, downward) = (pace.x < 0.0, pace.y < 0.0);
        let (front_x, back_x) = if leftward { (start.min.x, start.max.x) } else { (start.max.x, start.min.x) };
        let (front_y, back_y) = if downward { (start.min.y, start.max.y) } else { (start.max.y, start.min.y) };

        let mut limit = best.map_or(1.0, |hit| hit.fraction);
        let (mut stack, mut waiting, mut at) = ([(NodeRef(0), 0.0f32); STACK], 0, self.state.root);
        loop {
            let node = &self.nodes[at.index()];
            let (near_x, far_x) = if leftward { (&node.max_x, &node.min_x) } else { (&node.min_x, &node.max_x) };
            let (near_y, far_y) = if downward { (&node.max_y, &node.min_y) } else { (&node.min_y, &node.max_y) };
            let entry = wide_max(f32x8::splat(simd, 0.0), (load(simd, near_x) - front_x) * pace.x);
            let entry = wide_max(entry, (load(simd, near_y) - front_y) * pace.y);
            let exit = wide_min(f32x8::splat(simd, limit), (load(simd, far_x) - back_x) * pace.x);
            let exit = wide_min(exit, (load(simd, far_y) - back_y) * pace.y);
            let met = entry.simd_le(exit * GRAZE) & node.matching(simd, mask.bits());
            let (lanes, entries) = (met.to_bitmask(), entry.to_array());

            if at.height() == 0 {
                for lane in set_bits(lanes) {
                    let reached =
                        BoxHit { tag: node.payload[lane % LANES], shift, fraction: lesser(entries[lane % LANES], 1.0) };
                    let Some(fraction) = test(reached) else { continue };
                    if fraction < limit || (fraction == limit && best.is_none_or(|hit| reached.tag < hit.tag)) {
                        (limit, *best) = (fraction, Some(BoxHit { fraction, ..reached }));
                    }
                }
            } else if lanes != 0 {
                // Fractions sort as their bits do, so with the lane in the low bits one minimum finds the nearest.
                let ranked = (entry.to_bits() & !7) | u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
                let nearest = met.select(ranked, u32x8::splat(simd, u32::MAX)).reduce_min() as usize % LANES;
                for lane in set_bits(lanes & !(1 << nearest)) {
                    stack[waiting] = (NodeRef(node.payload[lane % LANES]), entries[lane % LANES]);
                    waiting += 1;
                }
                at = NodeRef(node.payload[nearest]);
                continue;
            }
            loop {
                if waiting == 0 {
                    return;
                }
                waiting -= 1;
                if stack[waiting].1 <= limit * GRAZE {
                    break at = stack[waiting].0;
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Cast {
    start: Aabb,
    translation: Vec2,
    shift: Vec2,
    mask: Categories,
}
