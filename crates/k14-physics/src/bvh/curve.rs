//! Sort keys that put boxes of like size and place next to each other.

use k14_geom::{Aabb, Vec2, greater, lesser};

use super::node::Node;
use crate::simd::*;

const BITS_PER_AXIS: u32 = 15;
const CELLS: f32 = ((1 << BITS_PER_AXIS) - 1) as f32;

/// A key is two bits of size class, then the place of the box's centre along a Hilbert curve. Classes keep the few
/// large boxes from swelling the branches of the many small ones.
#[derive(Clone, Copy)]
pub(super) struct Curve {
    origin: Vec2,
    cells_per_metre: f32,
    /// The bits of the usual girth, which as an integer rise with its logarithm.
    usual_girth: u32,
}

impl Curve {
    pub fn new(centers: Aabb, usual_girth: f32) -> Self {
        let side = greater(centers.size().x, centers.size().y);
        Self {
            origin: centers.min,
            cells_per_metre: lesser(CELLS / side, f32::MAX),
            usual_girth: usual_girth.to_bits(),
        }
    }

    #[inline(always)]
    pub fn keys<S: Simd>(self, simd: S, node: &Node) -> [u32; LANES] {
        let (min_x, max_x) = (load(simd, &node.min_x), load(simd, &node.max_x));
        let (min_y, max_y) = (load(simd, &node.min_y), load(simd, &node.max_y));
        let mut x = self.cell(min_x * 0.5 + max_x * 0.5 - self.origin.x);
        let mut y = self.cell(min_y * 0.5 + max_y * 0.5 - self.origin.y);

        // Each class starts at four times the girth of the one before: two steps of the exponent.
        let girth = ((max_x - min_x) + (max_y - min_y)).abs().to_bits();
        let mut key = ((girth.max(self.usual_girth) - self.usual_girth) >> 24).min(3);

        let zero = u32x8::splat(simd, 0);
        for bit in (0..BITS_PER_AXIS).rev() {
            let (right, upper) = ((x >> bit) & 1, (y >> bit) & 1);
            key = (key << 2) | (right << 1) | (right ^ upper);
            // The curve runs through a lower quadrant transposed, and through the lower right one mirrored too.
            let is_lower = upper - 1;
            let change = ((x ^ y) ^ (zero - right)) & is_lower;
            (x, y) = (x ^ change, y ^ change);
        }
        key.to_array()
    }

    /// Adding 2^23 leaves the rounded whole number in the low bits.
    #[inline(always)]
    fn cell<S: Simd>(self, offset: f32x8<S>) -> u32x8<S> {
        let clamped = wide_min(f32x8::splat(offset.token(), CELLS), offset * self.cells_per_metre);
        (clamped + 8_388_608.0).to_bits()
    }
}
