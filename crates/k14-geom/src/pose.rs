use core::ops::Mul;

use glam::Vec2;

use crate::Rotation;

/// Where a shape is: turned about its own origin, then moved. `a * b` places `b` within `a`.
///
/// ```
/// # use k14_geom::*;
/// let pose = Pose::new(vec2(5.0, 0.0), Angle::degrees(90.0));
/// assert!(pose.to_world(Vec2::X).distance(vec2(5.0, 1.0)) < 1e-6);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// Where the shape's origin is.
    pub position: Vec2,
    /// How the shape is turned.
    pub rotation: Rotation,
}

impl Pose {
    /// Leaves a shape where it was defined.
    pub const IDENTITY: Self = Self::at(0.0, 0.0);

    /// A position with an [`Angle`](crate::Angle) or a [`Rotation`].
    #[inline]
    pub fn new(position: Vec2, rotation: impl Into<Rotation>) -> Self {
        Self {
            position,
            rotation: rotation.into(),
        }
    }

    /// A position with no turn.
    #[inline]
    pub const fn at(x: f32, y: f32) -> Self {
        Self {
            position: Vec2::new(x, y),
            rotation: Rotation::IDENTITY,
        }
    }

    /// The same pose moved by `offset`.
    #[inline]
    pub fn translated(self, offset: Vec2) -> Self {
        Self {
            position: self.position + offset,
            ..self
        }
    }

    /// Takes a point from the shape's frame to the world's.
    #[inline]
    pub fn to_world(self, point: Vec2) -> Vec2 {
        self.rotation.apply(point) + self.position
    }

    /// Takes a point from the world's frame to the shape's.
    #[inline]
    pub fn to_local(self, point: Vec2) -> Vec2 {
        self.rotation.inverse().apply(point - self.position)
    }

    /// The pose that undoes this one.
    #[inline]
    pub fn inverse(self) -> Self {
        let rotation = self.rotation.inverse();
        Self {
            position: -rotation.apply(self.position),
            rotation,
        }
    }

    /// This pose as seen from `frame`. Positions are subtracted first, so it stays accurate far
    /// from the origin.
    #[inline]
    pub fn relative_to(self, frame: Self) -> Self {
        Self {
            position: frame.to_local(self.position),
            rotation: frame.rotation.inverse() * self.rotation,
        }
    }

    /// Whether nothing in it is NaN or infinite.
    #[inline]
    pub fn is_finite(self) -> bool {
        // One comparison for all: zero times anything finite is zero, and times anything else is
        // NaN. An angle that spoils the sine spoils the cosine too.
        self.position.x * 0.0 + self.position.y * 0.0 + self.rotation.cos * 0.0 == 0.0
    }
}

impl From<Vec2> for Pose {
    #[inline]
    fn from(position: Vec2) -> Self {
        Self {
            position,
            rotation: Rotation::IDENTITY,
        }
    }
}

impl Mul for Pose {
    type Output = Self;
    #[inline]
    fn mul(self, inner: Self) -> Self {
        Self {
            position: self.to_world(inner.position),
            rotation: self.rotation * inner.rotation,
        }
    }
}
