use glam::Vec2;

use crate::pair::clip_to_face;
use crate::{Error, Manifold, Pose, Segment, Shape, manifold, penetration};

/// A normal this near (as a sine) to the edge's own, or to its neighbour's, counts as the same.
const SAME_DIRECTION: f32 = 0.01;
/// A normal this near (as a sine) to the edge's own is the edge's own, but for rounding.
const FLAT: f32 = 1e-6;

/// One edge of a [`Chain`](crate::Chain) that knows its neighbours, so that nothing sliding along
/// it catches on a joint.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    shape: Shape,
    /// The chain's points before its first and after its second, where there are any.
    neighbours: [Option<Vec2>; 2],
}

impl Link {
    /// The edge from `a` to `b`, given the chain's points on either side.
    pub(crate) fn new(before: Option<Vec2>, a: Vec2, b: Vec2, after: Option<Vec2>) -> Self {
        Self {
            shape: Shape::from_core(&[a, b], 0.0),
            neighbours: [before, after],
        }
    }

    /// The link that has this edge and these [`neighbours`](Self::neighbours): the way to make a
    /// stored one again.
    ///
    /// ```
    /// # use k14_geom::*;
    /// let link = Chain::new(&[Vec2::ZERO, Vec2::X, Vec2::ONE])?.links().next().unwrap();
    /// assert_eq!(Link::from_parts([Vec2::ZERO, Vec2::X], link.neighbours())?, link);
    /// assert!(Link::from_parts([Vec2::ZERO, Vec2::X], [None, Some(Vec2::X)]).is_err());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn from_parts(ends: [Vec2; 2], neighbours: [Option<Vec2>; 2]) -> Result<Self, Error> {
        for (end, neighbour) in ends.into_iter().zip(neighbours) {
            if let Some(neighbour) = neighbour {
                Shape::segment(end, neighbour)?;
            }
        }
        let shape = Shape::segment(ends[0], ends[1])?;
        Ok(Self { shape, neighbours })
    }

    /// The chain's points before its first and after its second, where there are any.
    pub fn neighbours(&self) -> [Option<Vec2>; 2] {
        self.neighbours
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
        let center = other_pose.to_world(other.center);
        // A shape that the chain has run through goes back to the side that its centre is on, even
        // if the other would be the shorter way out.
        if plain.separation() < 0.0
            && let Some((face, is_own)) = self.side_of(center)
            && normal.dot(self.shape.normal(face)) < 0.0
        {
            return clip_to_face(&self.shape, face, other, other_pose, margin).filter(|_| is_own);
        }
        let lean = normal.dot(self.shape.normal(0).perp());
        let on_face = if lean.abs() < FLAT {
            plain
        } else {
            // The normal leans over one end. At the end of the chain, the whole corner is real.
            let Some(joint) = self.joint(usize::from(lean > 0.0)) else {
                return Some(plain);
            };
            // Elsewhere it is real as far round as the neighbour's own normal.
            if normal.dot(joint.onward) <= FLAT {
                return Some(plain);
            }
            let on_face = self.clip_to_nearer_face(normal, other, other_pose, margin)?;
            // Past that, where the chain runs level or rises, only the face can push. Where it
            // falls away, the contact is for the neighbour to make, unless the face is as good a
            // way out.
            if on_face.normal().dot(joint.onward) < -SAME_DIRECTION {
                if normal.dot(joint.onward) <= SAME_DIRECTION {
                    return Some(plain);
                }
                if -on_face.separation() > 2.0 * joint.depth_of(other, other_pose) {
                    return None;
                }
            }
            on_face
        };
        let is_hidden = (0..2).any(|end| self.is_hidden_at(end, &on_face, center));
        (!is_hidden).then_some(on_face)
    }

    /// The face that is on a point's side of the chain, and whether the point is nearest to this
    /// edge. `None` unless it is nearest to the inside of this edge or of a neighbour.
    #[inline]
    fn side_of(&self, point: Vec2) -> Option<(usize, bool)> {
        let [a, b] = [0, 1].map(|end| self.shape.points()[end]);
        let [before, after] = self.neighbours;
        let edges = [
            Some((a, b)),
            before.map(|it| (it, a)),
            after.map(|it| (b, it)),
        ];
        let mut least = f32::INFINITY;
        let mut side = None;
        for (index, edge) in edges.into_iter().enumerate() {
            let Some((from, to)) = edge else { continue };
            let distance = (Segment::new(from, to).nearest(point) - point).length_squared();
            if distance < least {
                least = distance;
                let edge = to - from;
                let is_over = edge.dot(point - from) > 0.0 && edge.dot(point - to) < 0.0;
                // Face 0 is on the right.
                side =
                    is_over.then_some((usize::from(edge.perp_dot(point - from) > 0.0), index == 0));
            }
        }
        side
    }

    #[inline]
    fn joint(&self, end: usize) -> Option<Joint> {
        let corner = self.shape.points()[end];
        let beyond = self.neighbours[end]?;
        let edge = beyond - corner;
        let length = edge.length();
        Some(Joint {
            corner,
            beyond,
            onward: edge / length,
            length,
        })
    }

    /// The side is the one on which the shape is less deep, over the edge itself. Its centre is no
    /// guide: a plank that lies across a peak has that below the line of a flank. `normal` is the one
    /// that the edge would have alone.
    fn clip_to_nearer_face(
        &self,
        normal: Vec2,
        other: &Shape,
        other_pose: Pose,
        margin: f32,
    ) -> Option<Manifold> {
        let clip = |face, margin| clip_to_face(&self.shape, face, other, other_pose, margin);
        let across = normal.dot(self.shape.normal(0));
        let face = match [0, 1].map(|face| clip(face, f32::INFINITY)) {
            [Some(first), Some(second)] => usize::from(second.separation() > first.separation()),
            // It barely reaches over the edge, or its leading face is past the end.
            _ if across.abs() > SAME_DIRECTION => usize::from(across < 0.0),
            _ => self
                .shape
                .side_of_segment(other_pose.to_world(other.center)),
        };
        clip(face, margin)
    }

    /// Whether a contact is on the inside of a corner, with a shape that is on the outside.
    ///
    /// A box that slides to a ledge has sunk a little, so the cliff's edge meets it from behind.
    /// The way from such a contact to the shape's centre crosses the neighbouring edge.
    #[inline]
    fn is_hidden_at(&self, end: usize, contact: &Manifold, center: Vec2) -> bool {
        let Some(joint) = self.joint(end) else {
            return false;
        };
        if contact.normal().dot(joint.onward) <= SAME_DIRECTION {
            return false;
        }
        let far_end = self.shape.points()[1 - end];
        // Heights are from the neighbour's line, and positive on this edge's side of it.
        let inward = joint.onward.perp() * joint.onward.perp_dot(far_end - joint.corner).signum();
        let center_height = inward.dot(center - joint.corner);
        if center_height >= 0.0 {
            return false;
        }
        let points = contact.points();
        let middle = (points[0].point + points[points.len() - 1].point) * 0.5;
        let start = Segment::new(joint.corner, far_end).nearest(middle);
        let start_height = inward.dot(start - joint.corner);
        let crossing = start + (center - start) * (start_height / (start_height - center_height));
        (-self.shape.rounding..=joint.length).contains(&joint.onward.dot(crossing - joint.corner))
    }
}

/// Where a link meets a neighbour.
struct Joint {
    corner: Vec2,
    /// The neighbour's other end.
    beyond: Vec2,
    /// The unit vector along the neighbour, and its length.
    onward: Vec2,
    length: f32,
}

impl Joint {
    /// How far a shape has sunk into the neighbour; minus infinity if they are apart.
    fn depth_of(&self, other: &Shape, other_pose: Pose) -> f32 {
        let edge = Shape::from_core(&[self.corner, self.beyond], 0.0);
        let sunk = penetration(&edge, Pose::IDENTITY, other, other_pose);
        sunk.map_or(f32::NEG_INFINITY, |sunk| sunk.depth)
    }
}
