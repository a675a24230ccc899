//! Sort keys that put boxes of like size and place next to each other.

use k14_geom::{Aabb, Vec2, greater, lesser};

use super::node::Node;
use crate::simd::*;

const BITS_PER_AXIS: u32 = 15;
const LAST_CELL: u32 = (1 << BITS_PER_AXIS) - 1;
const LAST_SIZE_CLASS: u32 = 3;
const MANTISSA_BITS: u32 = f32::MANTISSA_DIGITS - 1;
/// Each size class starts at sixteen times the perimeter of the one before: four steps of a float's
/// exponent.
const SIZE_CLASS_SHIFT: u32 = MANTISSA_BITS + 2;
/// Adding 2²³ to a small positive float leaves it, rounded to a whole number, in the low bits.
const ROUND_INTO_LOW_BITS: f32 = (1 << MANTISSA_BITS) as f32;

/// A square grid laid over the boxes' centres.
///
/// A key is two bits of size class, then how far along a Hilbert curve the cell of the box's centre
/// is. Classes keep the few large boxes from swelling the branches of the many small ones.
/// The largest come first, so that a ray tries them first, and is soon cut short.
#[derive(Clone, Copy)]
pub(super) struct Curve {
    origin: Vec2,
    cells_per_metre: f32,
    /// The bits of the typical half perimeter, which as an integer rise with its logarithm.
    typical_size: u32,
}

impl Curve {
    pub fn new(centers: Aabb, typical_half_perimeter: f32) -> Self {
        let side = greater(centers.size().x, centers.size().y);
        Self {
            origin: centers.min,
            cells_per_metre: lesser(LAST_CELL as f32 / side, f32::MAX),
            typical_size: typical_half_perimeter.to_bits(),
        }
    }

    #[inline(always)]
    pub fn keys<S: Simd>(self, simd: S, node: &Node) -> [u32; LANES] {
        let min_x = load(simd, &node.min_x);
        let min_y = load(simd, &node.min_y);
        let max_x = load(simd, &node.max_x);
        let max_y = load(simd, &node.max_y);
        let x = self.cell(min_x * 0.5 + max_x * 0.5 - self.origin.x);
        let y = self.cell(min_y * 0.5 + max_y * 0.5 - self.origin.y);

        let size = ((max_x - min_x) + (max_y - min_y)).abs().to_bits();
        let above_typical = size.max(self.typical_size) - self.typical_size;
        let class = (above_typical >> SIZE_CLASS_SHIFT).min(LAST_SIZE_CLASS);
        ((class ^ LAST_SIZE_CLASS) << (2 * BITS_PER_AXIS) | along_hilbert_curve(x, y)).to_array()
    }

    /// The cell at this offset from the origin, in the low bits.
    #[inline(always)]
    fn cell<S: Simd>(self, offset: f32x8<S>) -> u32x8<S> {
        let last = f32x8::splat(offset.token(), LAST_CELL as f32);
        (wide_min(last, offset * self.cells_per_metre) + ROUND_INTO_LOW_BITS).to_bits()
    }
}

/// How far along the curve the cell is whose coordinates are the low bits of `x` and `y`.
///
/// From the top bit down, the curve's state is two bits: whether the quadrant is transposed, and
/// whether it is turned half round. Each pair of coordinate bits changes the state by an affine map
/// over GF(2), so the states at all bits come from a prefix scan: composing the maps over 2, 4, 8
/// and then 16 bits. The test below follows the curve one bit at a time, and is the easier one to
/// read.
#[inline(always)]
fn along_hilbert_curve<S: Simd>(x: u32x8<S>, y: u32x8<S>) -> u32x8<S> {
    let unlike = x ^ y;
    let alike = !unlike;
    let lower = !y & LAST_CELL;
    // One bit's map has the matrix [[alike, 1], [unlike, alike]], and adds this.
    let adds_transposed = lower;
    let adds_turned = lower & unlike;
    let mut transposed = adds_transposed ^ (alike & (adds_transposed >> 1)) ^ (adds_turned >> 1);
    let mut turned = adds_turned ^ (unlike & (adds_transposed >> 1)) ^ (alike & (adds_turned >> 1));
    let mut matrix = Matrix {
        p: alike | (unlike >> 1),
        q: unlike ^ (unlike >> 1),
    };
    for span in [2, 4, 8] {
        let [more_transposed, more_turned] = matrix.times(transposed >> span, turned >> span);
        transposed ^= more_transposed;
        turned ^= more_turned;
        let [p, q] = matrix.times(matrix.p >> span, matrix.q >> span);
        matrix = Matrix { p, q };
    }
    let right = x ^ (unlike & (transposed >> 1)) ^ (turned >> 1);

    // Each quadrant's number is its bit of `right` and then of `unlike`. The two halves are
    // interleaved by swapping the middle bytes, then the middle nibbles of each half, and so on
    // down.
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

/// At each bit, the matrix `[[p, q], [q, p ^ q]]` over GF(2). The map over any even number of bits
/// has this form.
#[derive(Clone, Copy)]
struct Matrix<S: Simd> {
    p: u32x8<S>,
    q: u32x8<S>,
}

impl<S: Simd> Matrix<S> {
    /// The product with a column.
    #[inline(always)]
    fn times(self, first: u32x8<S>, second: u32x8<S>) -> [u32x8<S>; 2] {
        let Self { p, q } = self;
        [(p & first) ^ (q & second), (q & first) ^ ((p ^ q) & second)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bit_by_bit(mut x: u32, mut y: u32) -> u32 {
        let mut distance = 0;
        for bit in (0..BITS_PER_AXIS).rev() {
            let right = x >> bit & 1;
            let upper = y >> bit & 1;
            distance = distance << 2 | right << 1 | (right ^ upper);
            // The lower quadrants hold the curve transposed, and the lower right one also turned
            // half round.
            if upper == 0 {
                std::mem::swap(&mut x, &mut y);
                if right == 1 {
                    x = !x;
                    y = !y;
                }
            }
        }
        distance
    }

    #[test]
    fn the_scan_agrees_with_following_the_curve_bit_by_bit() {
        let mut rng = fastrand::Rng::with_seed(14);
        for _ in 0..2000 {
            let x = rng.u32(..=LAST_CELL);
            let y = rng.u32(..=LAST_CELL);
            let found = vectorized!(Level::new(), simd => {
                along_hilbert_curve(u32x8::splat(simd, x), u32x8::splat(simd, y)).to_array()
            });
            assert_eq!(found, [bit_by_bit(x, y); LANES]);
        }
    }
}
