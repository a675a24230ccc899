//! Angles and rotations, eight at a time.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use super::wide::WideVec2;
use crate::simd::*;

/// The series for a rotation holds up to this many radians, which is more than most bodies may turn
/// in a step.
const SERIES_RANGE: f32 = 1.6;
const TAN_EIGHTH_PI: f32 = std::f32::consts::SQRT_2 - 1.0;

/// Eight rotations, as the directions that they give the x axis.
#[derive(Clone, Copy)]
pub(crate) struct WideRotation<S: Simd>(WideVec2<S>);

impl<S: Simd> WideRotation<S> {
    /// From angles in radians.
    #[inline(always)]
    pub fn of(_simd: S, angle: f32x8<S>) -> Self {
        let near = Self::by_series(angle);
        let is_far = angle.abs().simd_gt(SERIES_RANGE);
        if !is_far.any_true() {
            return near;
        }
        // Less its whole turns, half of any angle is in range.
        let half = Self::by_series((angle - wide_round(angle * (1.0 / TAU)) * TAU) * 0.5);
        let far = half.apply(half.0);
        Self(WideVec2 {
            x: is_far.select(far.x, near.0.x),
            y: is_far.select(far.y, near.0.y),
        })
    }

    /// The Taylor series, by Horner's rule. The denominators are factorials.
    #[inline(always)]
    fn by_series(angle: f32x8<S>) -> Self {
        let square = angle * angle;
        let sin = angle
            * (square * (square * (square * (-1.0 / 5040.0) + 1.0 / 120.0) - 1.0 / 6.0) + 1.0);
        let cos = square
            * (square * (square * (square * (1.0 / 40_320.0) - 1.0 / 720.0) + 1.0 / 24.0) - 0.5)
            + 1.0;
        Self(WideVec2 { x: cos, y: sin })
    }

    #[inline(always)]
    pub fn apply(self, vector: WideVec2<S>) -> WideVec2<S> {
        let WideVec2 { x: cos, y: sin } = self.0;
        WideVec2 {
            x: cos * vector.x - sin * vector.y,
            y: sin * vector.x + cos * vector.y,
        }
    }
}

impl<S: Simd> WideVec2<S> {
    /// The angle of a vector that is not zero, from -π to π.
    ///
    /// Reflections bring it into the first eighth of a turn. Past the middle of that it is measured
    /// from the diagonal, by `tan(θ - π/4) = (y - x) / (y + x)`. The tangent is then at most 0.42,
    /// where seven terms of Gregory's series are within 2e-7.
    #[inline(always)]
    pub fn angle(self, simd: S) -> f32x8<S> {
        let (x, y) = (self.x.abs(), self.y.abs());
        let (long, short) = (wide_max(x, y), wide_min(x, y));
        let is_diagonal = short.simd_gt(long * TAN_EIGHTH_PI);
        let tangent =
            is_diagonal.select(short - long, short) / is_diagonal.select(short + long, long);
        let square = tangent * tangent;
        let mut series = f32x8::splat(simd, 0.0);
        for power in [13.0, 11.0, 9.0, 7.0, 5.0, 3.0, 1.0] {
            series = 1.0 / power - square * series;
        }
        let angle = tangent * series;
        let angle = is_diagonal.select(angle + FRAC_PI_4, angle);
        let angle = y.simd_gt(x).select(FRAC_PI_2 - angle, angle);
        let angle = self.x.simd_lt(0.0).select(PI - angle, angle);
        self.y.simd_lt(0.0).select(-angle, angle)
    }
}

#[cfg(test)]
mod tests {
    use k14_geom::Angle;

    use super::*;
    use crate::constraint::Vec2Lanes;

    #[test]
    fn they_agree_with_the_scalar_ones_over_many_turns() {
        for start in -400..400i16 {
            let angles: Lanes = std::array::from_fn(|lane| 0.0731 * f32::from(start) + lane as f32);
            let mut exact = Vec2Lanes::default();
            for (lane, &angle) in angles.iter().enumerate() {
                exact.set(lane, Angle::radians(angle).direction());
            }
            let (turned, found) = vectorized!(Level::new(), simd => (
                WideRotation::of(simd, load(simd, &angles)).0.to_lanes(),
                exact.load(simd).angle(simd).to_array(),
            ));
            for (lane, &angle) in found.iter().enumerate() {
                assert!(turned.get(lane).distance(exact.get(lane)) < 5e-4);
                assert!(Angle::radians(angle).direction().distance(exact.get(lane)) < 1e-6);
            }
        }
    }
}
