use glam::Vec2;

use crate::pair::clip_to_face;
use crate::{Manifold, Pose, Shape, manifold};

/// A normal this near (as a sine) to the edge's own, or to its neighbour's, counts as the same.
const SAME_DIRECTION: f32 = 0.01;

/// One edge of a [`Chain`](crate::Chain) that knows its neighbours, so that nothing sliding along it catches on a joint.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    shape: Shape,
    /// Unit vectors from each end along the neighbouring edge, if there is one.
    onward: [Option<Vec2>; 2],
}

impl Link {
    pub(crate) fn new(before: Option<Vec2>, a: Vec2, b: Vec2, after: Option<Vec2>) -> Self {
        let onward = [(a, before), (b, after)]
            .map(|(end, beyond)| beyond.map(|p| (p - end) / (p - end).length()));
        Self {
            shape: Shape::from_core(&[a, b], 0.0),
            onward,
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
        let (normal, ends) = (plain.normal(), self.shape.points());
        let face = usize::from(
            self.shape
                .normal(0)
                .dot(other_pose.to_world(other.center) - ends[0])
                < 0.0,
        );
        let (up, along) = (self.shape.normal(face), self.shape.normal(0).perp());
        let lean = normal.dot(along);
        let end = usize::from(lean > 0.0);
        let flat_on = || clip_to_face(&self.shape, face, other, other_pose, margin);
        let admitted = match self.onward[end] {
            _ if lean.abs() < 1e-6 && normal.dot(up) > 0.0 => Some(plain),
            None => Some(plain),
            // The chain falls away here, so the corner is exposed as far as the neighbour's own normal.
            Some(onward) if onward.dot(up) < 0.0 && normal.dot(onward) <= 0.0 => Some(plain),
            Some(onward) if onward.dot(up) < -SAME_DIRECTION => {
                (normal.dot(onward) <= SAME_DIRECTION).then_some(plain)
            }
            Some(_) => flat_on(),
        };
        admitted.map(|manifold| manifold.placed(pose))
    }
}
