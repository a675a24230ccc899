//! Moving between one body's numbers side by side, and one number for eight bodies.

use crate::simd::*;

/// Four numbers that belong to one body or one contact. For a body: x, y, angle and a spare.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(16))]
pub(crate) struct Row(pub [f32; 4]);

/// Eight rows as four columns.
#[inline(always)]
pub(super) fn columns<S: Simd>(simd: S, rows: [&Row; LANES]) -> [f32x8<S>; 4] {
    let paired = |low: usize| {
        f32x4::load_array_ref(simd, &rows[low].0)
            .combine(f32x4::load_array_ref(simd, &rows[low + 4].0))
    };
    transpose_halves(simd, [paired(0), paired(1), paired(2), paired(3)])
}

/// Undoes [`columns`].
#[inline(always)]
pub(super) fn rows<S: Simd>(simd: S, columns: [f32x8<S>; 4]) -> [Row; LANES] {
    let [a, b, c, d] = transpose_halves(simd, columns);
    let ((r0, r4), (r1, r5), (r2, r6), (r3, r7)) = (a.split(), b.split(), c.split(), d.split());
    let row = |numbers: f32x4<S>| Row(numbers.to_array());
    [
        row(r0),
        row(r1),
        row(r2),
        row(r3),
        row(r4),
        row(r5),
        row(r6),
        row(r7),
    ]
}

/// Transposes the low halves of four vectors as a 4 x 4 matrix, and likewise their high halves.
#[inline(always)]
fn transpose_halves<S: Simd>(simd: S, [a, b, c, d]: [f32x8<S>; 4]) -> [f32x8<S>; 4] {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        let [a, b, c, d] = &transpose_halves_avx2(
            avx2,
            [a.to_array(), b.to_array(), c.to_array(), d.to_array()],
        );
        return [load(simd, a), load(simd, b), load(simd, c), load(simd, d)];
    }
    #[inline(always)]
    fn transpose<S: Simd>([a, b, c, d]: [f32x4<S>; 4]) -> [f32x4<S>; 4] {
        let ((ac_low, ac_high), (bd_low, bd_high)) = (a.interleave(c), b.interleave(d));
        [
            ac_low.zip_low(bd_low),
            ac_low.zip_high(bd_low),
            ac_high.zip_low(bd_high),
            ac_high.zip_high(bd_high),
        ]
    }
    let (a, b, c, d) = (a.split(), b.split(), c.split(), d.split());
    let (low, high) = (
        transpose([a.0, b.0, c.0, d.0]),
        transpose([a.1, b.1, c.1, d.1]),
    );
    let joined = |column: usize| simd.combine_f32x4(low[column], high[column]);
    [joined(0), joined(1), joined(2), joined(3)]
}

// AVX2 shuffles both halves at once, which the portable operations cannot say.
#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn transpose_halves_avx2(avx2: Avx2, vectors: [Lanes; 4]) -> [Lanes; 4] {
        use std::arch::x86_64::{__m256, _mm256_unpackhi_ps as high, _mm256_unpacklo_ps as low};
        let raw = |index: usize| __m256::from(load(avx2, &vectors[index]));
        let lanes = |raw: __m256| f32x8::simd_from(avx2, raw).to_array();
        let (ac_low, ac_high) = (low(raw(0), raw(2)), high(raw(0), raw(2)));
        let (bd_low, bd_high) = (low(raw(1), raw(3)), high(raw(1), raw(3)));
        [
            lanes(low(ac_low, bd_low)),
            lanes(high(ac_low, bd_low)),
            lanes(low(ac_high, bd_high)),
            lanes(high(ac_high, bd_high)),
        ]
    }
);

/// The velocities of eight bodies, or how far they have moved.
#[derive(Clone, Copy)]
pub(super) struct Movement<S: Simd> {
    pub x: f32x8<S>,
    pub y: f32x8<S>,
    pub turn: f32x8<S>,
}

/// The inverse masses and inertias at the two ends of eight constraints.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(32))]
pub(super) struct Masses {
    pub linear: [Lanes; 2],
    pub angular: [Lanes; 2],
}

/// A direction to push in, and the lever arm that the push has on each end.
#[derive(Clone, Copy)]
pub(super) struct Jacobian<S: Simd> {
    pub x: f32x8<S>,
    pub y: f32x8<S>,
    pub arms: [f32x8<S>; 2],
}

impl<S: Simd> Jacobian<S> {
    /// How fast, or how far, the ends move apart along it.
    #[inline(always)]
    pub fn opening(&self, [a, b]: &[Movement<S>; 2]) -> f32x8<S> {
        ((b.x - a.x) * self.x + (b.y - a.y) * self.y)
            + (b.turn * self.arms[1] - a.turn * self.arms[0])
    }

    /// The impulse that changes the opening speed by 1; zero where nothing can move.
    #[inline(always)]
    pub fn mass(&self, simd: S, masses: &Masses) -> f32x8<S> {
        let turning =
            |end: usize| load(simd, &masses.angular[end]) * self.arms[end] * self.arms[end];
        let inverse =
            load(simd, &masses.linear[0]) + load(simd, &masses.linear[1]) + turning(0) + turning(1);
        inverse
            .simd_gt(0.0)
            .select(f32x8::splat(simd, 1.0) / inverse, f32x8::splat(simd, 0.0))
    }

    #[inline(always)]
    pub fn push(&self, simd: S, masses: &Masses, impulse: f32x8<S>, [a, b]: &mut [Movement<S>; 2]) {
        let (x, y) = (self.x * impulse, self.y * impulse);
        let (linear_a, linear_b) = (load(simd, &masses.linear[0]), load(simd, &masses.linear[1]));
        a.x -= linear_a * x;
        a.y -= linear_a * y;
        a.turn -= load(simd, &masses.angular[0]) * self.arms[0] * impulse;
        b.x += linear_b * x;
        b.y += linear_b * y;
        b.turn += load(simd, &masses.angular[1]) * self.arms[1] * impulse;
    }
}

/// A stiff, damped spring stepped implicitly, as the three factors that turn a rigid constraint into it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Softness {
    /// Correcting speed for each metre of error.
    pub bias_rate: f32,
    /// The part of the rigid impulse that is applied. The rest is the part of the running total that is let go.
    pub firmness: f32,
}

impl Softness {
    pub fn new(hertz: f32, damping_ratio: f32, h: f32) -> Self {
        let omega = std::f32::consts::TAU * hertz;
        let damped = 2.0 * damping_ratio + h * omega;
        let stiffness = h * omega * damped;
        Self {
            bias_rate: omega / damped,
            firmness: stiffness / (1.0 + stiffness),
        }
    }
}
