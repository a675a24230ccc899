use core::ops::Mul;

use glam::Vec2;

use crate::check::check_number;
use crate::{Angle, Error};

/// How far from unit length the axis of a stored rotation may be.
const MAX_DRIFT: f32 = 0.05;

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

    /// The rotation whose [`x_axis`](Self::x_axis) is exactly this: the way to make a stored one
    /// again. Products drift from unit length, so it may be up to 5% off.
    ///
    /// ```
    /// # use k14_geom::*;
    /// let turn = Rotation::from(Angle::degrees(20.0)) * Rotation::from(Angle::degrees(7.0));
    /// assert_eq!(Rotation::from_x_axis(turn.x_axis()), Ok(turn));
    /// assert!(Rotation::from_x_axis(Vec2::ONE).is_err());
    /// ```
    pub fn from_x_axis(axis: Vec2) -> Result<Self, Error> {
        let length = axis.length();
        let is_unit = (length - 1.0).abs() <= MAX_DRIFT;
        check_number("the length of the axis", length, is_unit, "1")?;
        Ok(Self {
            cos: axis.x,
            sin: axis.y,
        })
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
