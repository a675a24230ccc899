//! Sort keys that put boxes of like size and place next to each other.

use k14_geom::{Aabb, Vec2, greater, lesser};

use super::node::Node;
use crate::simd::*;

const BITS_PER_AXIS: u32 = 15;
const LAST_CELL: u32 = (1 << BITS_PER_AXIS) - 1;
const CELLS: f32 = LAST_CELL as f32;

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
        let x = self.cell(min_x * 0.5 + max_x * 0.5 - self.origin.x);
        let y = self.cell(min_y * 0.5 + max_y * 0.5 - self.origin.y);

        // Each class starts at four times the girth of the one before: two steps of the exponent.
        let girth = ((max_x - min_x) + (max_y - min_y)).abs().to_bits();
        let class = ((girth.max(self.usual_girth) - self.usual_girth) >> 24).min(3);
        (class << (2 * BITS_PER_AXIS) | along_hilbert_curve(x, y)).to_array()
    }

    /// Adding 2^23 leaves the rounded whole number in the low bits.
    #[inline(always)]
    fn cell<S: Simd>(self, offset: f32x8<S>) -> u32x8<S> {
        let clamped = wide_min(
            f32x8::splat(offset.token(), CELLS),
            offset * self.cells_per_metre,
        );
        (clamped + 8_388_608.0).to_bits()
    }
}

/// How far along the curve the cell is whose coordinates are the low bits of `x` and `y`.
///
/// From the top bit down, the curve's state is two bits: whether the quadrant is transposed, and whether it is turned
/// half round. Each pair of coordinate bits changes the state by an affine map over GF(2), so the states at all bits
/// come from a prefix scan: composing the maps over 2, 4, 8 and then 16 bits.
#[inline(always)]
fn along_hilbert_curve<S: Simd>(x: u32x8<S>, y: u32x8<S>) -> u32x8<S> {
    let (unlike, alike, lower) = (x ^ y, !(x ^ y), !y & LAST_CELL);
    // One bit's map has the matrix [[alike, 1], [unlike, alike]], and adds this.
    let (transposed, turned) = (lower, lower & unlike);
    let (mut transposed, mut turned) = (
        transposed ^ (alike & (transposed >> 1)) ^ (turned >> 1),
        turned ^ (unlike & (transposed >> 1)) ^ (alike & (turned >> 1)),
    );
    // The matrix for any even number of bits is [[p, q], [q, p ^ q]].
    let (mut p, mut q) = (alike | (unlike >> 1), unlike ^ (unlike >> 1));
    for span in [2, 4, 8] {
        let carried = times((p, q), (transposed >> span, turned >> span));
        (transposed, turned) = (transposed ^ carried.0, turned ^ carried.1);
        (p, q) = times((p, q), (p >> span, q >> span));
    }
    let right = x ^ (unlike & (transposed >> 1)) ^ (turned >> 1);

    // Each quadrant's number is its bit of `right` and then of `unlike`, so those two are shuffled together.
    let mut key = (right & LAST_CELL) << 16 | (unlike & LAST_CELL);
    for (span, places) in [
        (8, 0x0000_ff00),
        (4, 0x00f0_00f0),
        (2, 0x0c0c_0c0c),
        (1, 0x2222_2222),
    ] {
        let change = (key ^ (key >> span)) & places;
        key = key ^ change ^ (change << span);
    }
    key
}

#[inline(always)]
fn times<S: Simd>(
    (p, q): (u32x8<S>, u32x8<S>),
    (first, second): (u32x8<S>, u32x8<S>),
) -> (u32x8<S>, u32x8<S>) {
    ((p & first) ^ (q & second), (q & first) ^ ((p ^ q) & second))
}

#[cfg(test)]
#[test]
fn the_scan_agrees_with_following_the_curve_bit_by_bit() {
    let mut rng = fastrand::Rng::with_seed(14);
    for _ in 0..2000 {
        let (mut x, mut y, mut expected) = (rng.u32(..=LAST_CELL), rng.u32(..=LAST_CELL), 0);
        let found = vectorized!(Level::new(), simd => along_hilbert_curve(u32x8::splat(simd, x), u32x8::splat(simd, y))[0]);
        for bit in (0..BITS_PER_AXIS).rev() {
            let (right, upper) = (x >> bit & 1, y >> bit & 1);
            expected = expected << 2 | right << 1 | (right ^ upper);
            (x, y) = [(y, x), (!y, !x), (x, y), (x, y)][(2 * upper + right) as usize];
        }
        assert_eq!(found, expected);
    }
}
