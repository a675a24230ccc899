/// The largest coordinate or size that a constructor accepts.
pub const MAX_COORDINATE: f32 = 1e9;
/// That, as an error puts it.
pub(crate) const COORDINATE_RULE: &str = "coordinates must be finite and within ±1e9";

/// The smaller of two numbers. Unlike `f32::min`, it treats `0.0` and `-0.0` the same way on every
/// processor.
#[inline]
pub fn lesser(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

/// The larger of two numbers. Unlike `f32::max`, it treats `0.0` and `-0.0` the same way on every
/// processor.
#[inline]
pub fn greater(a: f32, b: f32) -> f32 {
    if b > a { b } else { a }
}

/// Clamps to 0..=1, sending NaN to 0.
#[inline]
pub(crate) fn saturate(x: f32) -> f32 {
    lesser(greater(0.0, x), 1.0)
}
