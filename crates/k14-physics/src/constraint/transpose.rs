//! Between rows, which are four numbers of one body or contact, and columns, which are one number
//! of eight.
//!
//! Eight vector loads and a few shuffles are much quicker than gathering 32 numbers one by one.

use crate::simd::*;

/// The columns of the eight rows that `row(lane)` gives.
#[inline(always)]
pub(crate) fn to_columns<S: Simd>(simd: S, row: impl Fn(usize) -> [f32; 4]) -> [f32x8<S>; 4] {
    #[inline(always)]
    fn paired<S: Simd>(simd: S, low: [f32; 4], high: [f32; 4]) -> f32x8<S> {
        f32x4::load_array(simd, low).combine(f32x4::load_array(simd, high))
    }
    transpose_halves(
        simd,
        [
            paired(simd, row(0), row(4)),
            paired(simd, row(1), row(5)),
            paired(simd, row(2), row(6)),
            paired(simd, row(3), row(7)),
        ],
    )
}

/// Undoes [`to_columns`].
#[inline(always)]
pub(crate) fn to_rows<S: Simd>(simd: S, columns: [f32x8<S>; 4]) -> [f32x4<S>; LANES] {
    let [a, b, c, d] = transpose_halves(simd, columns);
    let (row0, row4) = a.split();
    let (row1, row5) = b.split();
    let (row2, row6) = c.split();
    let (row3, row7) = d.split();
    [row0, row1, row2, row3, row4, row5, row6, row7]
}

/// Transposes the low halves of four vectors as a 4 x 4 matrix, and likewise their high halves.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn transpose_halves<S: Simd>(simd: S, [a, b, c, d]: [f32x8<S>; 4]) -> [f32x8<S>; 4] {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        let [a, b, c, d] = &transpose_halves_avx2(
            avx2,
            [a.to_array(), b.to_array(), c.to_array(), d.to_array()],
        );
        return [load(simd, a), load(simd, b), load(simd, c), load(simd, d)];
    }
    let (a_low, a_high) = a.split();
    let (b_low, b_high) = b.split();
    let (c_low, c_high) = c.split();
    let (d_low, d_high) = d.split();
    let [a_low, b_low, c_low, d_low] = transpose([a_low, b_low, c_low, d_low]);
    let [a_high, b_high, c_high, d_high] = transpose([a_high, b_high, c_high, d_high]);
    [
        a_low.combine(a_high),
        b_low.combine(b_high),
        c_low.combine(c_high),
        d_low.combine(d_high),
    ]
}

#[inline(always)]
fn transpose<S: Simd>([a, b, c, d]: [f32x4<S>; 4]) -> [f32x4<S>; 4] {
    let (ac_low, ac_high) = a.interleave(c);
    let (bd_low, bd_high) = b.interleave(d);
    [
        ac_low.zip_low(bd_low),
        ac_low.zip_high(bd_low),
        ac_high.zip_low(bd_high),
        ac_high.zip_high(bd_high),
    ]
}

// AVX2 shuffles both halves at once, which the portable operations cannot say.
#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn transpose_halves_avx2(avx2: Avx2, vectors: [Lanes; 4]) -> [Lanes; 4] {
        use std::arch::x86_64::{__m256, _mm256_unpackhi_ps as high, _mm256_unpacklo_ps as low};
        let raw = |index: usize| __m256::from(load(avx2, &vectors[index]));
        let lanes = |raw: __m256| f32x8::simd_from(avx2, raw).to_array();
        let [a, b, c, d] = [raw(0), raw(1), raw(2), raw(3)];
        let ac_low = low(a, c);
        let ac_high = high(a, c);
        let bd_low = low(b, d);
        let bd_high = high(b, d);
        [
            lanes(low(ac_low, bd_low)),
            lanes(high(ac_low, bd_low)),
            lanes(low(ac_high, bd_high)),
            lanes(high(ac_high, bd_high)),
        ]
    }
);
