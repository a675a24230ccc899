//! What a contact is made of.

use glam::Vec2;

use super::gap::Gap;
use crate::{Pose, lesser};

/// Where two shapes touch: one or two points that share a normal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Manifold {
    normal: Vec2,
    /// A single point is stored twice.
    points: [ContactPoint; 2],
    count: u8,
}

/// One point of a [`Manifold`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ContactPoint {
    /// Midway between the two surfaces.
    pub point: Vec2,
    /// The gap along the normal; negative where they overlap.
    pub separation: f32,
    /// Tells this point from the other one.
    pub id: ContactId,
}

/// Stays the same while the same corners and edges touch, so that a solver can carry impulses
/// between frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ContactId(u32);

impl ContactId {
    /// For the one point of a contact that was not found by clipping.
    pub(crate) const CLOSEST_POINTS: Self = Self(u32::MAX);

    /// The id as a number, for storing.
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// The id that [`to_bits`](Self::to_bits) made a number of.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// Packs the index of a corner of each shape, 16 bits each.
    #[inline]
    pub(super) fn new(in_a: usize, in_b: usize) -> Self {
        Self((in_a as u32) << 16 | in_b as u32 & 0xffff)
    }

    #[inline]
    fn swapped(self) -> Self {
        Self(self.0.rotate_left(16))
    }
}

impl Manifold {
    /// The unit normal, from the first shape to the second.
    #[inline]
    pub fn normal(&self) -> Vec2 {
        self.normal
    }

    /// The contact points: one or two.
    #[inline]
    pub fn points(&self) -> &[ContactPoint] {
        &self.points[..usize::from(self.count)]
    }

    /// The least separation of its points.
    #[inline]
    pub fn separation(&self) -> f32 {
        lesser(self.points[0].separation, self.points[1].separation)
    }

    #[inline]
    pub(crate) fn single(normal: Vec2, point: ContactPoint) -> Self {
        Self {
            normal,
            points: [point; 2],
            count: 1,
        }
    }

    #[inline]
    pub(super) fn double(normal: Vec2, points: [ContactPoint; 2]) -> Self {
        Self {
            normal,
            points,
            count: 2,
        }
    }

    /// One point, in the middle of the gap.
    #[inline]
    pub(super) fn at_gap(gap: Gap) -> Self {
        let point = gap.on_a + gap.normal * (0.5 * gap.width);
        Self::single(
            gap.normal,
            ContactPoint {
                point,
                separation: gap.width,
                id: ContactId::CLOSEST_POINTS,
            },
        )
    }

    /// Takes it from the frame of a shape at `pose` to the world's.
    #[inline]
    pub(crate) fn placed(self, pose: Pose) -> Self {
        let points = self.points.map(|contact| ContactPoint {
            point: pose.to_world(contact.point),
            ..contact
        });
        Self {
            normal: pose.rotation.apply(self.normal),
            points,
            ..self
        }
    }

    /// The same contact with the two shapes in the other order.
    #[inline]
    pub fn swapped(self) -> Self {
        let points = self.points.map(|contact| ContactPoint {
            id: contact.id.swapped(),
            ..contact
        });
        Self {
            normal: -self.normal,
            points,
            ..self
        }
    }
}
