use core::ops::{Add, Mul, Sub};

use glam::Vec2;

use crate::real::Real;

/// A point in double precision, for sums that would cancel in `f32`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Precise {
    pub x: f64,
    pub y: f64,
}

impl Precise {
    /// `to - from`, with far less rounding than in `f32`.
    #[inline]
    pub fn between(from: Vec2, to: Vec2) -> Self {
        Self::from(to) - Self::from(from)
    }

    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// Turned a quarter turn anticlockwise.
    #[inline]
    pub fn perp(self) -> Self {
        Self {
            x: -self.y,
            y: self.x,
        }
    }

    #[inline]
    pub fn length(self) -> f64 {
        Real::sqrt(self.dot(self))
    }

    /// The unit vector a quarter turn clockwise: the outward normal of an anticlockwise edge.
    #[inline]
    pub fn right_normal(self) -> Vec2 {
        let length = self.length();
        Self {
            x: self.y / length,
            y: -self.x / length,
        }
        .round()
    }

    /// The nearest point in single precision.
    #[inline]
    pub fn round(self) -> Vec2 {
        Vec2::new(self.x as f32, self.y as f32)
    }
}

impl From<Vec2> for Precise {
    #[inline]
    fn from(point: Vec2) -> Self {
        Self {
            x: point.x.into(),
            y: point.y.into(),
        }
    }
}

impl Add for Precise {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            x: self.x + other.x,
            y: self.y + other.y,
        }
    }
}

impl Sub for Precise {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self {
            x: self.x - other.x,
            y: self.y - other.y,
        }
    }
}

impl Mul<f64> for Precise {
    type Output = Self;
    #[inline]
    fn mul(self, scale: f64) -> Self {
        Self {
            x: self.x * scale,
            y: self.y * scale,
        }
    }
}
