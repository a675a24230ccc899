use glam::Vec2;

use crate::Error;
use crate::check::{check_number, check_positive};
use crate::real::Real;

/// A world whose x axis repeats, or one that does not ([`Wrap::NONE`]).
///
/// ```
/// # use k14_geom::*;
/// let wrap = Wrap::new(0.0, 100.0)?;
/// assert_eq!(wrap.normalize(vec2(103.0, 7.0)), vec2(3.0, 7.0));
/// assert_eq!(wrap.offset(vec2(99.0, 0.0), vec2(2.0, 1.0)), vec2(3.0, 1.0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wrap {
    start: f32,
    period: f32,
}

impl Wrap {
    /// No wraparound.
    pub const NONE: Self = Self {
        start: f32::NEG_INFINITY,
        period: f32::INFINITY,
    };

    /// x runs from `start` up to, but not including, `start + period`.
    pub fn new(start: f32, period: f32) -> Result<Self, Error> {
        check_positive("period", period)?;
        check_number(
            "start",
            start,
            start + period > start,
            "finite and not vastly larger than the period",
        )?;
        Ok(Self { start, period })
    }

    /// The least x; minus infinity without wraparound.
    #[inline]
    pub fn start(self) -> f32 {
        self.start
    }

    /// The world's width, if it wraps.
    #[inline]
    pub fn period(self) -> Option<f32> {
        (self.period < f32::INFINITY).then_some(self.period)
    }

    /// The same place with x brought into range. A point already in range keeps its bits.
    #[inline]
    pub fn normalize(self, point: Vec2) -> Vec2 {
        let end = self.start + self.period;
        if !(point.x < self.start || point.x >= end) {
            return point;
        }
        let period = f64::from(self.period);
        let remainder = (f64::from(point.x) - f64::from(self.start)) % period;
        let past_start = if remainder < 0.0 {
            remainder + period
        } else {
            remainder
        };
        let x = (f64::from(self.start) + past_start) as f32;
        // Rounding may carry a point just short of the end on to it.
        Vec2::new(if x >= end { self.start } else { x }, point.y)
    }

    /// The whole number of periods, as a vector, that brings `to` nearest to `from`.
    #[inline]
    pub fn shift(self, from: Vec2, to: Vec2) -> Vec2 {
        let apart = to.x - from.x;
        if apart.abs() > 0.5 * self.period {
            Vec2::new(-Real::round(apart / self.period) * self.period, 0.0)
        } else {
            Vec2::ZERO
        }
    }

    /// The shortest way from one point to another.
    #[inline]
    pub fn offset(self, from: Vec2, to: Vec2) -> Vec2 {
        (to + self.shift(from, to)) - from
    }
}

impl Default for Wrap {
    fn default() -> Self {
        Self::NONE
    }
}
