//! Box and point queries.

use std::convert::Infallible;
use std::ops::ControlFlow;

use k14_geom::{Aabb, Vec2};

use super::node::{Node, NodeRef};
use super::tree::Tree;
use super::wear::MAX_HEIGHT;
use crate::filter::Categories;
use crate::simd::*;
use crate::work;

/// Each level leaves at most seven siblings waiting.
const STACK_SIZE: usize = (LANES - 1) * MAX_HEIGHT as usize + 1;

/// A box that a query met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BoxOverlap {
    /// The box's tag.
    pub tag: u32,
    /// Add this to the stored box to bring it to the query: zero, or whole periods in a world that
    /// wraps.
    pub shift: Vec2,
}

impl Tree {
    #[inline]
    pub fn query(&self, region: Aabb, mask: Categories, mut visit: impl FnMut(BoxOverlap)) {
        let ControlFlow::Continue(()) = self.try_query(
            region,
            mask,
            #[inline(always)]
            |found| {
                visit(found);
                ControlFlow::<Infallible>::Continue(())
            },
        );
    }

    #[inline]
    pub fn try_query<B>(
        &self,
        region: Aabb,
        mask: Categories,
        mut visit: impl FnMut(BoxOverlap) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let Some(period) = self.state.wrap.period() else {
            return vectorized!(self.state.level, simd => {
                self.query_image(simd, region, Vec2::ZERO, &[], mask, &mut visit)
            });
        };
        // The region is brought into range, and tried there and a period to each side, since it and
        // the boxes may both overhang the seam.
        let middle = Vec2::new(self.state.wrap.start() + 0.5 * period, 0.0);
        let is_endless = region.size().x == f32::INFINITY;
        let home = if is_endless {
            Vec2::ZERO
        } else {
            self.state.wrap.shift(middle, region.center())
        };
        let shifts = [home, home + Vec2::X * period, home - Vec2::X * period];
        let images = shifts.map(|shift| region.translated(shift));
        let whole = self.root_bounds();
        for (rank, &image) in images.iter().enumerate() {
            if image.overlaps(whole) {
                vectorized!(self.state.level, simd => {
                    self.query_image(simd, image, -shifts[rank], &images[..rank], mask, &mut visit)
                })?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Reports, with `shift`, the boxes that overlap one image of a region and none of the
    /// `earlier` ones.
    #[inline(always)]
    fn query_image<S: Simd, B>(
        &self,
        simd: S,
        image: Aabb,
        shift: Vec2,
        earlier: &[Aabb],
        mask: Categories,
        visit: &mut impl FnMut(BoxOverlap) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.try_walk(
            simd,
            image,
            Some(mask),
            #[inline(always)]
            |_, leaf, mut lanes| {
                for &other in earlier {
                    lanes &= !leaf.overlapping(simd, other).to_bitmask();
                }
                for lane in set_bits(lanes) {
                    let tag = leaf.tag(lane);
                    visit(BoxOverlap { tag, shift })?;
                }
                ControlFlow::Continue(())
            },
        )
        .map_continue(drop)
    }

    /// Calls `visit` with the index of each leaf near `region`, the leaf, and a bit for each lane
    /// that overlaps it. With no mask, even boxes of no category are found. Returns how many nodes
    /// it opened.
    #[inline(always)]
    pub(super) fn walk<S: Simd>(
        &self,
        simd: S,
        region: Aabb,
        mask: Option<Categories>,
        mut visit: impl FnMut(usize, &Node, u64),
    ) -> usize {
        let ControlFlow::Continue(opened) = self.try_walk(
            simd,
            region,
            mask,
            #[inline(always)]
            |index, leaf, lanes| {
                visit(index, leaf, lanes);
                ControlFlow::<Infallible>::Continue(())
            },
        );
        opened
    }

    /// The same, until `visit` breaks.
    #[inline(always)]
    fn try_walk<S: Simd, B>(
        &self,
        simd: S,
        region: Aabb,
        mask: Option<Categories>,
        mut visit: impl FnMut(usize, &Node, u64) -> ControlFlow<B>,
    ) -> ControlFlow<B, usize> {
        let mut stack = [NodeRef::leaf(0); STACK_SIZE];
        let mut waiting = 0;
        let mut at = self.state.root;
        let mut opened = 0;
        loop {
            opened += 1;
            let node = &self.nodes[at.index()];
            let lanes = lanes_met(simd, node, region, mask);
            match at.height() {
                0 => visit(at.index(), node, lanes)?,
                // Most of the nodes opened are leaves, and these skip the stack.
                1 => {
                    for lane in set_bits(lanes) {
                        opened += 1;
                        let index = node.child(lane).index();
                        let leaf = &self.nodes[index];
                        visit(index, leaf, lanes_met(simd, leaf, region, mask))?;
                    }
                }
                _ => {
                    for lane in set_bits(lanes) {
                        stack[waiting] = node.child(lane);
                        waiting += 1;
                    }
                }
            }
            if waiting == 0 {
                return ControlFlow::Continue(opened);
            }
            waiting -= 1;
            at = stack[waiting];
        }
    }
}

#[inline(always)]
fn lanes_met<S: Simd>(simd: S, node: &Node, region: Aabb, mask: Option<Categories>) -> u64 {
    work::count_nodes(1);
    let overlapping = node.overlapping(simd, region);
    match mask {
        Some(mask) => (overlapping & node.matching(simd, mask.bits())).to_bitmask(),
        None => overlapping.to_bitmask(),
    }
}
