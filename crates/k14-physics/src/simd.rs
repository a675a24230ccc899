//! Eight-lane vectors, with the instruction set chosen at run time.

pub(crate) use fearless_simd::prelude::*;
pub(crate) use fearless_simd::{Level, f32x4, f32x8, i32x8, mask32x8, u32x8};

pub(crate) const LANES: usize = 8;
/// A bit for each lane.
pub(crate) const ALL_LANES: u64 = 0xff;
/// A vector at rest. Vector types carry their instruction set, so they cannot be stored from call
/// to call.
pub(crate) type Lanes = [f32; LANES];

/// Runs `$body` compiled for the best of AVX2, SSE2 and NEON. Whatever it calls must be
/// `#[inline(always)]`, or it is compiled apart, for the baseline instruction set.
macro_rules! vectorized {
    ($level:expr, $simd:ident => $body:expr) => {{
        #[cfg(target_arch = "x86_64")]
        let result = match ($level.as_avx2(), $level.as_sse2()) {
            (Some($simd), _) => $simd.vectorize(
                #[inline(always)]
                || $body,
            ),
            (None, Some($simd)) => $body,
            (None, None) => unreachable!("every x86-64 processor has SSE2"),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!($level, $simd => $body);
        result
    }};
}
pub(crate) use vectorized;

#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, lanes: &Lanes) -> f32x8<S> {
    f32x8::load_array_ref(simd, lanes)
}

/// `b` where it is greater, otherwise `a`: the same bits on every processor, and NaN in `b` is
/// ignored.
#[inline(always)]
pub(crate) fn wide_max<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    b.simd_gt(a).select(b, a)
}

/// `b` where it is less, otherwise `a`.
#[inline(always)]
pub(crate) fn wide_min<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    b.simd_lt(a).select(b, a)
}

/// `value` held between `-limit` and `limit`. NaN goes to `-limit`.
#[inline(always)]
pub(crate) fn wide_clamp<S: Simd>(value: f32x8<S>, limit: f32x8<S>) -> f32x8<S> {
    wide_min(limit, wide_max(-limit, value))
}

/// The nearest whole number, for sizes under 2²². Adding so much leaves no bits for a fraction.
#[inline(always)]
pub(crate) fn wide_round<S: Simd>(value: f32x8<S>) -> f32x8<S> {
    const NO_FRACTION: f32 = 1.5 * (1 << 23) as f32;
    (value + NO_FRACTION) - NO_FRACTION
}

/// Whether a batch has any lane that needs some work. It takes a vector's room, so that the vectors
/// after it stay aligned.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Flag(pub bool);

/// The places of the set bits, lowest first.
#[inline(always)]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
            bits &= bits.wrapping_sub(1);
            place
        },
    )
}

/// Of a cache line.
pub(crate) const LINE_BYTES: usize = 64;

/// Starts bringing this many of a value's cache lines in, for a loop that knows what it will soon
/// read.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T, lines: usize) {
    let start: *const i8 = std::ptr::from_ref(value).cast();
    for line in 0..lines {
        prefetch_line(start.wrapping_add(line * LINE_BYTES));
    }
}

/// The same, for a part of a value that starts on a line.
#[inline(always)]
pub(crate) fn prefetch_bytes<T>(value: &T, bytes: std::ops::Range<usize>) {
    let start: *const i8 = std::ptr::from_ref(value).cast();
    for line in bytes.start / LINE_BYTES..bytes.end.div_ceil(LINE_BYTES) {
        prefetch_line(start.wrapping_add(line * LINE_BYTES));
    }
}

#[inline(always)]
fn prefetch_line(address: *const i8) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn fetch(sse2: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T0>(address);
            }
        );
        if let Some(sse2) = Level::baseline().as_sse2() {
            fetch(sse2, address);
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
