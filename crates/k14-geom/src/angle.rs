use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};
use std::ops::{Add, AddAssign, Mul, Neg, Sub};

use glam::Vec2;

/// An anticlockwise angle, with trigonometry that gives the same bits on every platform.
///
/// ```
/// # use k14_geom::*;
/// let (sin, _cos) = Angle::degrees(30.0).sin_cos();
/// assert!((sin - 0.5).abs() < 1e-6);
/// assert_eq!(Angle::of(vec2(0.0, 2.0)), Angle::degrees(90.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Angle(f32);

impl Angle {
    /// No turn.
    pub const ZERO: Self = Self(0.0);
    /// 360°.
    pub const FULL_TURN: Self = Self(std::f32::consts::TAU);

    /// An angle in radians.
    #[inline]
    pub const fn radians(radians: f32) -> Self {
        Self(radians)
    }

    /// An angle in degrees.
    #[inline]
    pub const fn degrees(degrees: f32) -> Self {
        Self((degrees as f64 * (PI / 180.0)) as f32)
    }

    /// The angle from the x axis to `direction`, from -180° to 180°; zero for a zero vector. This is `atan2`.
    pub fn of(direction: Vec2) -> Self {
        let (x, y) = (f64::from(direction.x).abs(), f64::from(direction.y).abs());
        let first_quadrant = match (x == 0.0 && y == 0.0, y > x) {
            (true, _) => 0.0,
            (_, true) => FRAC_PI_2 - atan_to_one(x / y),
            (_, false) => atan_to_one(y / x),
        };
        let upper_half = if direction.x < 0.0 {
            PI - first_quadrant
        } else {
            first_quadrant
        };
        Self(if direction.y < 0.0 {
            -upper_half
        } else {
            upper_half
        } as f32)
    }

    /// The angle in radians.
    #[inline]
    pub const fn to_radians(self) -> f32 {
        self.0
    }

    /// The angle in degrees.
    #[inline]
    pub const fn to_degrees(self) -> f32 {
        (self.0 as f64 * (180.0 / PI)) as f32
    }

    /// The same direction, from -180° to 180°.
    pub fn normalized(self) -> Self {
        let radians = f64::from(self.0);
        Self((radians - nearest_integer(radians / TAU) * TAU) as f32)
    }

    /// The sine and cosine, within 1e-7 for angles up to a million radians.
    #[inline]
    pub fn sin_cos(self) -> (f32, f32) {
        // The remainder is exact in IEEE arithmetic, and keeps absurd angles inside the series' range.
        let radians = if self.0.abs() > 1e9 {
            f64::from(self.0) % TAU
        } else {
            f64::from(self.0)
        };
        let quarters = nearest_integer(radians * (1.0 / FRAC_PI_2));
        let x = radians - quarters * FRAC_PI_2;
        let x2 = x * x;
        // Taylor series: on ±45° the first omitted terms are below 2e-9.
        let sin = x
            * (1.0
                + x2 * (-1.0 / 6.0
                    + x2 * (1.0 / 120.0 + x2 * (-1.0 / 5040.0 + x2 * (1.0 / 362_880.0)))));
        let tail = -1.0 / 720.0 + x2 * (1.0 / 40_320.0 - x2 * (1.0 / 3_628_800.0));
        let cos = 1.0 + x2 * (-0.5 + x2 * (1.0 / 24.0 + x2 * tail));
        let (sin, cos) = (sin as f32, cos as f32);
        match quarters as i64 & 3 {
            0 => (sin, cos),
            1 => (cos, -sin),
            2 => (-sin, -cos),
            _ => (-cos, sin),
        }
    }

    /// The unit vector at this angle from the x axis.
    #[inline]
    pub fn direction(self) -> Vec2 {
        let (sin, cos) = self.sin_cos();
        Vec2::new(cos, sin)
    }
}

/// Rounds by pushing the fraction out of the mantissa, which needs no instruction beyond SSE2.
#[inline]
fn nearest_integer(x: f64) -> f64 {
    const SHIFT: f64 = 1.5 * (1u64 << 52) as f64;
    (x + SHIFT) - SHIFT
}

fn atan_to_one(ratio: f64) -> f64 {
    const TAN_22_5_DEGREES: f64 = std::f64::consts::SQRT_2 - 1.0;
    let (base, x) = if ratio > TAN_22_5_DEGREES {
        (FRAC_PI_4, (ratio - 1.0) / (ratio + 1.0))
    } else {
        (0.0, ratio)
    };
    let series = (0..10)
        .rev()
        .fold(0.0, |sum, term| 1.0 / f64::from(2 * term + 1) - x * x * sum);
    base + x * series
}

impl Add for Angle {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Angle {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Angle {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Neg for Angle {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Mul<f32> for Angle {
    type Output = Self;
    #[inline]
    fn mul(self, scale: f32) -> Self {
        Self(self.0 * scale)
    }
}

/// An [`Angle`] with its sine and cosine worked out. `a * b` turns by `b` and then by `a`.
///
/// ```
/// # use k14_geom::*;
/// let quarter = Rotation::from(Angle::degrees(90.0));
/// assert!(quarter.apply(Vec2::X).distance(Vec2::Y) < 1e-6);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rotation {
    pub(crate) cos: f32,
    pub(crate) sin: f32,
}

impl Rotation {
    /// No turn.
    pub const IDENTITY: Self = Self { cos: 1.0, sin: 0.0 };

    /// The rotation that turns the x axis towards `direction`; the identity if it has no length.
    #[inline]
    pub fn towards(direction: Vec2) -> Self {
        let length = direction.length();
        if length == 0.0 {
            Self::IDENTITY
        } else {
            Self {
                cos: direction.x / length,
                sin: direction.y / length,
            }
        }
    }

    /// The angle, from -180° to 180°.
    pub fn angle(self) -> Angle {
        Angle::of(self.x_axis())
    }

    /// Where the x axis points after the turn: (cosine, sine).
    #[inline]
    pub fn x_axis(self) -> Vec2 {
        Vec2::new(self.cos, self.sin)
    }

    /// Where the y axis points after the turn.
    #[inline]
    pub fn y_axis(self) -> Vec2 {
        Vec2::new(-self.sin, self.cos)
    }

    /// Turns a vector.
    #[inline]
    pub fn apply(self, v: Vec2) -> Vec2 {
        Vec2::new(
            self.cos * v.x - self.sin * v.y,
            self.sin * v.x + self.cos * v.y,
        )
    }

    /// The opposite turn.
    #[inline]
    pub fn inverse(self) -> Self {
        Self {
            cos: self.cos,
            sin: -self.sin,
        }
    }
}

impl Default for Rotation {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<Angle> for Rotation {
    #[inline]
    fn from(angle: Angle) -> Self {
        let (sin, cos) = angle.sin_cos();
        Self { cos, sin }
    }
}

impl Mul for Rotation {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        let axis = self.apply(other.x_axis());
        Self {
            cos: axis.x,
            sin: axis.y,
        }
    }
}
