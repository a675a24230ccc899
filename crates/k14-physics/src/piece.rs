//! The convex pieces that colliders are made of. A piece is what Box2D calls a shape.

use k14_geom::{Aabb, Link, Manifold, Pose, Shape, Vec2, greater};

use crate::settings::CONTACT_MARGIN;

/// One convex piece of a collider, in its body's frame.
#[derive(Debug, PartialEq)]
pub(crate) enum Piece {
    Convex(Shape),
    /// A segment of a chain. It knows its neighbours, so that nothing catches on the vertex between
    /// two.
    Link(Link),
}

impl Piece {
    #[inline]
    pub fn shape(&self) -> &Shape {
        match self {
            Self::Convex(shape) => shape,
            Self::Link(link) => link.shape(),
        }
    }

    /// A box that overlaps another piece's whenever the two are within the contact margin.
    pub fn tight_bounds(&self, pose: Pose) -> Aabb {
        self.shape().bounds(pose).inflated(0.5 * CONTACT_MARGIN)
    }

    /// The contact with another piece. The normal points away from this one.
    #[inline]
    pub fn manifold(
        &self,
        pose: Pose,
        other: &Self,
        other_pose: Pose,
        margin: f32,
    ) -> Option<Manifold> {
        match self {
            Self::Convex(shape) => {
                k14_geom::manifold(shape, pose, other.shape(), other_pose, margin)
            }
            Self::Link(link) => link.manifold(pose, other.shape(), other_pose, margin),
        }
    }

    /// The radius of the largest circle about the centroid that the piece holds.
    pub fn inner_radius(&self) -> f32 {
        let shape = self.shape();
        greater(
            0.0,
            -shape.project(Pose::IDENTITY, shape.centroid()).distance,
        )
    }

    /// The distance from `point` to the farthest point of the piece without its radius.
    pub fn core_extent_from(&self, point: Vec2) -> f32 {
        let corners = self.shape().points().iter();
        corners
            .map(|&corner| (corner - point).length())
            .fold(0.0, greater)
    }
}
