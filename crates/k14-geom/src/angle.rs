use core::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};
use core::ops::{Add, AddAssign, Mul, Neg, Sub};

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
    pub const FULL_TURN: Self = Self(core::f32::consts::TAU);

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

    /// The angle from the x axis to `direction`, from -180° to 180°; zero for a zero vector. This
    /// is `atan2`.
    pub fn of(direction: Vec2) -> Self {
        let (x, y) = (f64::from(direction.x).abs(), f64::from(direction.y).abs());
        // Mirror the direction into the first 45°, where the series converges, and mirror the
        // answer back.
        let first_quadrant = if x == 0.0 && y == 0.0 {
            0.0
        } else if y > x {
            FRAC_PI_2 - atan_to_one(x / y)
        } else {
            atan_to_one(y / x)
        };
        let upper_half = if direction.x < 0.0 {
            PI - first_quadrant
        } else {
            first_quadrant
        };
        let radians = if direction.y < 0.0 {
            -upper_half
        } else {
            upper_half
        };
        Self(radians as f32)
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
        // The remainder is exact in IEEE arithmetic, and keeps absurd angles inside the series'
        // range.
        let radians = if self.0.abs() > 1e9 {
            f64::from(self.0) % TAU
        } else {
            f64::from(self.0)
        };
        // Take out whole quarter turns, which only swap and negate the sine and cosine of what is
        // left.
        let quarters = nearest_integer(radians * (1.0 / FRAC_PI_2));
        let rest = radians - quarters * FRAC_PI_2;
        let sin = (rest * polynomial(SIN_SERIES, rest * rest)) as f32;
        let cos = polynomial(COS_SERIES, rest * rest) as f32;
        match (quarters as i64).rem_euclid(4) {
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

/// The Taylor series of sin(x) / x in powers of x²: 1, -1/3!, 1/5! and so on. On ±45° the rest is
/// below 2e-9.
const SIN_SERIES: [f64; 5] = [1.0, -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0];

/// The Taylor series of cos(x) in powers of x²: 1, -1/2!, 1/4! and so on. On ±45° the rest is below
/// 2e-10.
const COS_SERIES: [f64; 6] = [
    1.0,
    -0.5,
    1.0 / 24.0,
    -1.0 / 720.0,
    1.0 / 40_320.0,
    -1.0 / 3_628_800.0,
];

/// Horner's rule, for coefficients that start at the constant term.
#[inline]
fn polynomial<const N: usize>(coefficients: [f64; N], x: f64) -> f64 {
    let mut sum = coefficients[N - 1];
    for power in (0..N - 1).rev() {
        sum = coefficients[power] + x * sum;
    }
    sum
}

/// Rounds by pushing the fraction out of the mantissa, which needs no instruction beyond SSE2.
#[inline]
fn nearest_integer(x: f64) -> f64 {
    /// Midway through the range 2⁵² to 2⁵³, where the `f64`s are exactly the integers.
    const SHIFT: f64 = 1.5 * (1u64 << 52) as f64;
    (x + SHIFT) - SHIFT
}

/// The arctangent of a ratio from 0 to 1, by the series x - x³/3 + x⁵/5 - ...
fn atan_to_one(ratio: f64) -> f64 {
    const TAN_22_5_DEGREES: f64 = core::f64::consts::SQRT_2 - 1.0;
    /// Up to tan 22.5°, the rest of the series is below 5e-10.
    const TERMS: u8 = 10;

    // The series crawls near 1, so measure from 45° there: tan(a - 45°) = (tan a - 1) / (tan a +
    // 1).
    let (base, x) = if ratio > TAN_22_5_DEGREES {
        (FRAC_PI_4, (ratio - 1.0) / (ratio + 1.0))
    } else {
        (0.0, ratio)
    };
    let mut series = 0.0;
    for term in (0..TERMS).rev() {
        series = 1.0 / f64::from(2 * term + 1) - x * x * series;
    }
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
