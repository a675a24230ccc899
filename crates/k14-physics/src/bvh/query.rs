//! Box and point queries.

use k14_geom::{Aabb, Vec2};

use super::Bvh;
use super::node::{Node, NodeRef};
use super::upkeep::MAX_HEIGHT;
use crate::Categories;
use crate::simd::*;

/// Each level leaves at most seven siblings waiting.
const STACK: usize = 7 * MAX_HEIGHT as usize + 1;

/// A box that a query met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BoxOverlap {
    /// The box's tag.
    pub tag: u32,
    /// Add this to the stored box to bring it to the query: zero, or whole periods in a world that wraps.
    pub shift: Vec2,
}

impl Bvh {
    /// Visits, once each and in no set order, the boxes that match `mask` and overlap `region`.
    #[inline]
    pub fn query(&self, region: Aabb, mask: Categories, mut visit: impl FnMut(BoxOverlap)) {
        let Some(period) = self.state.wrap.period() else {
            return vectorized!(self.state.level, simd => self.walk(simd, region, Some(mask), #[inline(always)] |_, leaf, lanes| {
                set_bits(lanes).for_each(|lane| visit(BoxOverlap { tag: leaf.payload[lane], shift: Vec2::ZERO }));
            }));
        };
        let middle = Vec2::new(self.state.wrap.start() + 0.5 * period, 0.0);
        let is_endless = region.size().x == f32::INFINITY;
        let home = if is_endless {
            Vec2::ZERO
        } else {
            self.state.wrap.shift(middle, region.center())
        };
        let shifts = [home, home + Vec2::X * period, home - Vec2::X * period];
        let images = shifts.map(|shift| region.translated(shift));
        let whole = self.bounds();
        for (rank, &image) in images
            .iter()
            .enumerate()
            .filter(|(_, image)| image.overlaps(whole))
        {
            vectorized!(self.state.level, simd => self.walk(simd, image, Some(mask), #[inline(always)] |_, leaf, mut lanes| {
                for &earlier in &images[..rank] {
                    lanes &= !leaf.overlapping(simd, earlier).to_bitmask();
                }
                set_bits(lanes).for_each(|lane| visit(BoxOverlap { tag: leaf.payload[lane], shift: -shifts[rank] }));
            }));
        }
    }

    /// Visits the boxes that match `mask` and contain `point`.
    #[inline]
    pub fn query_point(&self, point: Vec2, mask: Categories, visit: impl FnMut(BoxOverlap)) {
        self.query(Aabb::new(point, point), mask, visit);
    }

    /// Calls `visit` with the index of each leaf near `region`, the leaf, and a bit for each lane that overlaps it.
    #[inline(always)]
    pub(super) fn walk<S: Simd>(
        &self,
        simd: S,
        region: Aabb,
        mask: Option<Categories>,
        mut visit: impl FnMut(usize, &Node, u64),
    ) {
        let (mut stack, mut waiting, mut at) = ([NodeRef(0); STACK], 0, self.state.root);
        loop {
            let node = &self.nodes[at.index()];
            let lanes = node.select(simd, region, mask);
            match at.height() {
                0 => visit(at.index(), node, lanes),
                1 => {
                    for lane in set_bits(lanes) {
                        let index = NodeRef(node.payload[lane % LANES]).index();
                        visit(
                            index,
                            &self.nodes[index],
                            self.nodes[index].select(simd, region, mask),
                        );
                    }
                }
                _ => {
                    for lane in set_bits(lanes) {
                        stack[waiting] = NodeRef(node.payload[lane % LANES]);
                        waiting += 1;
                    }
                }
            }
            if waiting == 0 {
                return;
            }
            waiting -= 1;
            at = stack[waiting];
        }
    }
}

impl Node {
    #[inline(always)]
    fn select<S: Simd>(&self, simd: S, region: Aabb, mask: Option<Categories>) -> u64 {
        match mask {
            Some(mask) => {
                (self.overlapping(simd, region) & self.matching(simd, mask.bits())).to_bitmask()
            }
            None => self.overlapping(simd, region).to_bitmask(),
        }
    }
}
