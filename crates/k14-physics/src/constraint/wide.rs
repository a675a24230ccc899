//! Vectors and bodies' motions, eight at a time.

use std::ops::{Add, Mul, Sub};

use k14_geom::Vec2;

use crate::simd::*;

/// Something for each of a constraint's two bodies.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Ends<T> {
    pub a: T,
    pub b: T,
}

impl Ends<Lanes> {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Ends<f32x8<S>> {
        Ends {
            a: load(simd, &self.a),
            b: load(simd, &self.b),
        }
    }
}

impl<S: Simd> Ends<f32x8<S>> {
    #[inline(always)]
    pub fn to_lanes(self) -> Ends<Lanes> {
        Ends {
            a: self.a.to_array(),
            b: self.b.to_array(),
        }
    }
}

/// The velocities of eight bodies, or how far they have moved and turned.
#[derive(Clone, Copy)]
pub(crate) struct Motion<S: Simd> {
    pub linear: WideVec2<S>,
    pub angular: f32x8<S>,
}

impl<S: Simd> Motion<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self {
            linear: WideVec2::zero(simd),
            angular: f32x8::splat(simd, 0.0),
        }
    }
}

/// Eight vectors as a batch stores them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Vec2Lanes {
    x: Lanes,
    y: Lanes,
}

impl Vec2Lanes {
    #[inline(always)]
    pub fn set(&mut self, lane: usize, vector: Vec2) {
        self.x[lane] = vector.x;
        self.y[lane] = vector.y;
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x[lane], self.y[lane])
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> WideVec2<S> {
        WideVec2 {
            x: load(simd, &self.x),
            y: load(simd, &self.y),
        }
    }
}

/// Eight vectors to compute with.
#[derive(Clone, Copy)]
pub(crate) struct WideVec2<S: Simd> {
    pub x: f32x8<S>,
    pub y: f32x8<S>,
}

impl<S: Simd> WideVec2<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        let zero = f32x8::splat(simd, 0.0);
        Self { x: zero, y: zero }
    }

    #[inline(always)]
    pub fn to_lanes(self) -> Vec2Lanes {
        Vec2Lanes {
            x: self.x.to_array(),
            y: self.y.to_array(),
        }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x8<S> {
        self.x * other.x + self.y * other.y
    }

    /// The 2D cross product.
    #[inline(always)]
    pub fn perp_dot(self, other: Self) -> f32x8<S> {
        self.x * other.y - self.y * other.x
    }

    /// Turned a quarter turn anticlockwise.
    #[inline(always)]
    pub fn perp(self) -> Self {
        Self {
            x: -self.y,
            y: self.x,
        }
    }

    #[inline(always)]
    pub fn length(self) -> f32x8<S> {
        self.dot(self).sqrt()
    }

    /// Shortened to `most`, if it is longer.
    #[inline(always)]
    pub fn bounded(self, simd: S, most: f32x8<S>) -> Self {
        // Nothing over nothing is NaN, which is ignored.
        self * wide_min(f32x8::splat(simd, 1.0), most / self.length())
    }
}

impl<S: Simd> Add for WideVec2<S> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self {
            x: self.x + other.x,
            y: self.y + other.y,
        }
    }
}

impl<S: Simd> Sub for WideVec2<S> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self {
            x: self.x - other.x,
            y: self.y - other.y,
        }
    }
}

impl<S: Simd> Mul<f32x8<S>> for WideVec2<S> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, scale: f32x8<S>) -> Self {
        Self {
            x: self.x * scale,
            y: self.y * scale,
        }
    }
}
