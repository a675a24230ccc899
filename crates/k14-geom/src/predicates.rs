//! Exact signs, on which the hull and the sweeps rely to stay consistent.

use std::cmp::Ordering;

use glam::Vec2;

use crate::scalar::Precise;

/// Positive if `c` is left of the line from `a` to `b`, negative if right, and zero only if exactly on it.
#[inline]
pub(crate) fn orient(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    let (ab, ac) = (Precise::between(a, b), Precise::between(a, c));
    let (left, right) = (ab.x * ac.y, ab.y * ac.x);
    let estimate = left - right;
    if estimate.abs() >= 2.0 * f64::EPSILON * (left.abs() + right.abs()) {
        estimate
    } else {
        orient_exact(a, b, c)
    }
}

/// A product of two `f32`s is exact in `f64`, so only the sum of the six products needs care. It is kept as parts
/// that do not overlap, in rising size, and the largest has the sign of the whole.
#[cold]
fn orient_exact(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    let mut parts = [
        (a.x, b.y),
        (-a.y, b.x),
        (b.x, c.y),
        (-b.y, c.x),
        (c.x, a.y),
        (-c.y, a.x),
    ]
    .map(|(p, q)| f64::from(p) * f64::from(q));
    for next in 1..parts.len() {
        for lower in 0..next {
            let (x, y) = (parts[next], parts[lower]);
            let sum = x + y;
            let y_in_sum = sum - x;
            parts[lower] = (x - (sum - y_in_sum)) + (y - y_in_sum);
            parts[next] = sum;
        }
    }
    parts
        .into_iter()
        .rev()
        .find(|&part| part != 0.0)
        .unwrap_or(0.0)
}

/// An integer that sorts points by x and then y. `-0.0` and `0.0` get the same key.
#[inline]
pub(crate) fn sweep_key(point: Vec2) -> u64 {
    let ordered = |x: f32| {
        let bits = (x + 0.0).to_bits();
        u64::from(bits ^ ((bits as i32 >> 31) as u32 | 1 << 31))
    };
    ordered(point.x) << 32 | ordered(point.y)
}

/// Undoes [`sweep_key`].
#[inline]
pub(crate) fn point_of_key(key: u64) -> Vec2 {
    let number = |bits: u32| f32::from_bits(bits ^ ((!bits as i32 >> 31) as u32 | 1 << 31));
    Vec2::new(number((key >> 32) as u32), number(key as u32))
}

#[inline]
pub(crate) fn sign(x: f64) -> Ordering {
    x.partial_cmp(&0.0).unwrap_or(Ordering::Equal)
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
