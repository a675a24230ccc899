//! Exact signs, on which the hull and the sweeps rely to stay consistent.

use core::cmp::Ordering;

use glam::Vec2;

use crate::precise::Precise;

/// Positive if `c` is left of the line from `a` to `b`, negative if right, and zero only if exactly
/// on it.
///
/// This is the cross product (b - a) × (c - a), which is twice the signed area of the triangle.
#[inline]
pub(crate) fn orient(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    let (ab, ac) = (Precise::between(a, b), Precise::between(a, c));
    let (left, right) = (ab.x * ac.y, ab.y * ac.x);
    let estimate = left - right;
    // Each term has been through four roundings of at most ε/2: two differences, a product and the
    // subtraction.
    let greatest_error = 2.0 * f64::EPSILON * (left.abs() + right.abs());
    if estimate.abs() >= greatest_error {
        estimate
    } else {
        orient_exact(a, b, c)
    }
}

/// Multiplied out, the cross product is a × b + b × c + c × a. A product of two `f32`s is exact in
/// `f64`, so only the sum of the six products needs care. It is kept as parts whose bits do not
/// overlap, in rising size, and the largest has the sign of the whole.
#[cold]
fn orient_exact(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    let product = |p: f32, q: f32| f64::from(p) * f64::from(q);
    let mut parts = [
        product(a.x, b.y),
        product(-a.y, b.x),
        product(b.x, c.y),
        product(-b.y, c.x),
        product(c.x, a.y),
        product(-c.y, a.x),
    ];
    for next in 1..parts.len() {
        for lower in 0..next {
            let (sum, lost) = two_sum(parts[next], parts[lower]);
            parts[lower] = lost;
            parts[next] = sum;
        }
    }
    parts
        .into_iter()
        .rev()
        .find(|&part| part != 0.0)
        .unwrap_or(0.0)
}

/// Knuth's two-sum: the rounded `x + y`, and exactly what the rounding lost.
#[inline]
fn two_sum(x: f64, y: f64) -> (f64, f64) {
    let sum = x + y;
    let y_in_sum = sum - x;
    let x_in_sum = sum - y_in_sum;
    (sum, (x - x_in_sum) + (y - y_in_sum))
}

/// Whether all the points are on one line. The first two must differ.
pub(crate) fn are_collinear(points: &[Vec2]) -> bool {
    let is_in_line = |&point: &Vec2| orient(points[0], points[1], point) == 0.0;
    points[2..].iter().all(is_in_line)
}

/// How `x` compares with zero. NaN counts as zero.
#[inline]
pub(crate) fn sign(x: f64) -> Ordering {
    x.partial_cmp(&0.0).unwrap_or(Ordering::Equal)
}

/// A point packed into an integer that sorts by x and then y, which is the order that a sweep line
/// meets points in.
///
/// A float is a sign and a magnitude. Flipping every bit of a negative one, and only the sign bit
/// of any other, gives unsigned integers in the same order as the numbers.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SweepKey(pub u64);

const SIGN_BIT: u32 = 1 << 31;

impl SweepKey {
    #[inline]
    pub fn of(point: Vec2) -> Self {
        let encode = |coordinate: f32| {
            // Adding zero turns -0.0 into 0.0, so that equal points have equal keys.
            let bits = (coordinate + 0.0).to_bits();
            u64::from(bits ^ (spread_top_bit(bits) | SIGN_BIT))
        };
        Self(encode(point.x) << 32 | encode(point.y))
    }

    /// The keys of x and of y.
    #[inline]
    pub fn halves(self) -> [u32; 2] {
        [(self.0 >> 32) as u32, self.0 as u32]
    }

    #[inline]
    pub fn point(self) -> Vec2 {
        let decode = |bits: u32| f32::from_bits(bits ^ (spread_top_bit(!bits) | SIGN_BIT));
        Vec2::new(decode((self.0 >> 32) as u32), decode(self.0 as u32))
    }
}

/// All ones if the top bit is set, and all zeros otherwise.
#[inline]
fn spread_top_bit(bits: u32) -> u32 {
    (bits.cast_signed() >> 31).cast_unsigned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn orientation_sees_an_offset_that_double_precision_loses() {
        let (a, c) = (Vec2::new(1e-30, 0.0), Vec2::new(2e8, 2e8));
        assert!(orient(a, Vec2::new(1e8, 1e8), c) < 0.0);
        assert!(orient(-a, Vec2::new(1e8, 1e8), c) > 0.0);
        assert_eq!(orient(Vec2::ZERO, Vec2::new(1e8, 1e8), c), 0.0);
    }
}
