use glam::Vec2;

use crate::pair::clip_to_face;
use crate::{Manifold, Pose, Shape, manifold};

/// A normal this near (as a sine) to the edge's own, or to its neighbour's, counts as the same.
const SAME_DIRECTION: f32 = 0.01;
/// A normal this near (as a sine) to the edge's own is the edge's own, but for rounding.
const FLAT: f32 = 1e-6;

/// One edge of a [`Chain`](crate::Chain) that knows its neighbours, so that nothing sliding along
/// it catches on a joint.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    shape: Shape,
    /// The unit vector from its first point along the edge before, if there is one.
    before: Option<Vec2>,
    /// The unit vector from its second point along the edge after, if there is one.
    after: Option<Vec2>,
}

impl Link {
    /// The edge from `a` to `b`, given the chain's points on either side.
    pub(crate) fn new(before: Option<Vec2>, a: Vec2, b: Vec2, after: Option<Vec2>) -> Self {
        let direction = |from: Vec2, to: Vec2| (to - from) / (to - from).length();
        Self {
            shape: Shape::from_core(&[a, b], 0.0),
            before: before.map(|point| direction(a, point)),
            after: after.map(|point| direction(b, point)),
        }
    }

    /// The edge alone, for every other query.
    #[inline]
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// As [`manifold`], but with only the normals that the whole chain has. Both sides are solid.
    ///
    /// ```
    /// # use k14_geom::*;
    /// let floor = Chain::new(&[vec2(-5.0, 0.0), vec2(0.0, 0.0), vec2(5.0, 0.0)])?;
    /// let (block, sunk) = (Shape::rect(Vec2::ONE)?, Pose::at(-0.999, 0.99));
    /// for link in floor.links() {
    ///     assert_eq!(link.manifold(Pose::IDENTITY, &block, sunk, 0.0).unwrap().normal(), Vec2::Y);
    /// }
    /// # Ok::<(), Error>(())
    /// ```
    pub fn manifold(
        &self,
        pose: Pose,
        other: &Shape,
        other_pose: Pose,
        margin: f32,
    ) -> Option<Manifold> {
        let other_pose = other_pose.relative_to(pose);
        let plain = manifold(&self.shape, Pose::IDENTITY, other, other_pose, margin)?;
        let admitted = self.admit(plain, other, other_pose, margin)?;
        Some(admitted.placed(pose))
    }

    /// Keeps, corrects or drops the contact that the edge would have alone. All is in the link's
    /// frame.
    ///
    /// Alone, an edge has a corner at each end, with normals that fan out through a half turn. In a
    /// chain most of those point into the neighbouring edge, and one of them would stop a sliding
    /// shape dead: a ghost collision.
    #[inline]
    fn admit(
        &self,
        plain: Manifold,
        other: &Shape,
        other_pose: Pose,
        margin: f32,
    ) -> Option<Manifold> {
        let normal = plain.normal();
        let face = self
            .shape
            .side_of_segment(other_pose.to_world(other.center));
        let up = self.shape.normal(face);
        let lean = normal.dot(self.shape.normal(0).perp());
        if lean.abs() < FLAT && normal.dot(up) > 0.0 {
            return Some(plain);
        }
        // The normal leans over one end. At the end of the chain, the whole corner is real.
        let neighbour = if lean > 0.0 { self.after } else { self.before };
        let Some(onward) = neighbour else {
            return Some(plain);
        };
        // Where the chain falls away, the corner is exposed as far round as the neighbour's own
        // normal.
        if onward.dot(up) < 0.0 && normal.dot(onward) <= 0.0 {
            return Some(plain);
        }
        // Past that, the contact is the neighbour's to make.
        if onward.dot(up) < -SAME_DIRECTION {
            return (normal.dot(onward) <= SAME_DIRECTION).then_some(plain);
        }
        // The chain runs level or rises, so there is no corner, and only the face can push.
        clip_to_face(&self.shape, face, other, other_pose, margin)
    }
}
