use glam::Vec2;

use super::axes::{Axis, best_axis};
use super::closest::Gap;
use super::may_be_within;
use crate::{Pose, Shape, lesser};

/// A face or a corner must be better by this part of the shapes' size to be chosen, so that ties do not flicker.
const TIE: f32 = 1e-4;

/// Where two shapes touch: one or two points that share a normal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Manifold {
    normal: Vec2,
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

/// Stays the same while the same corners and edges touch, so that a solver can carry impulses between frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ContactId(u32);

impl ContactId {
    #[inline]
    fn new(in_a: usize, in_b: usize) -> Self {
        Self((in_a as u32) << 16 | in_b as u32 & 0xffff)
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
    fn single(normal: Vec2, point: ContactPoint) -> Self {
        Self {
            normal,
            points: [point; 2],
            count: 1,
        }
    }

    #[inline]
    fn at_gap(gap: Gap) -> Self {
        let point = gap.on_a + gap.normal * (0.5 * gap.width);
        Self::single(
            gap.normal,
            ContactPoint {
                point,
                separation: gap.width,
                id: ContactId(u32::MAX),
            },
        )
    }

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

    #[inline]
    fn swapped(self) -> Self {
        let points = self.points.map(|contact| ContactPoint {
            id: ContactId(contact.id.0.rotate_left(16)),
            ..contact
        });
        Self {
            normal: -self.normal,
            points,
            ..self
        }
    }
}

/// The contact between two shapes that overlap or are within `margin` of each other.
///
/// ```
/// # use k14_geom::*;
/// let (floor, crate_) = (Shape::rect(vec2(9.0, 1.0))?, Shape::rect(vec2(0.5, 0.5))?);
/// let contact = manifold(&floor, Pose::IDENTITY, &crate_, Pose::at(0.0, 1.25), 0.0).unwrap();
/// assert_eq!((contact.normal(), contact.points().len(), contact.separation()), (Vec2::Y, 2, -0.25));
/// # Ok::<(), Error>(())
/// ```
#[inline]
pub fn manifold(a: &Shape, pose_a: Pose, b: &Shape, pose_b: Pose, margin: f32) -> Option<Manifold> {
    let b_in_a = pose_b.relative_to(pose_a);
    if !may_be_within(a, b, b_in_a, margin.abs()) {
        return None;
    }
    if a.points().len() == 1 || b.points().len() == 1 {
        return Some(Manifold::at_gap(Gap::within(a, b, b_in_a, margin)?).placed(pose_a));
    }
    let limit = margin + (a.radius() + b.radius());
    let of_a = Some(best_axis(a, b, b_in_a)).filter(|axis| axis.separation <= limit)?;
    let a_in_b = b_in_a.inverse();
    let of_b = Some(best_axis(b, a, a_in_b)).filter(|axis| axis.separation <= limit)?;
    let tie = TIE * lesser(a.reach, b.reach);
    if of_b.separation > of_a.separation + tie || (of_b.separation > 0.0 && of_a.separation <= 0.0)
    {
        Some(
            on_axis(b, a, a_in_b, of_b, margin, tie)?
                .swapped()
                .placed(pose_b),
        )
    } else {
        Some(on_axis(a, b, b_in_a, of_a, margin, tie)?.placed(pose_a))
    }
}

fn on_axis(
    a: &Shape,
    b: &Shape,
    b_in_a: Pose,
    axis: Axis,
    margin: f32,
    tie: f32,
) -> Option<Manifold> {
    let clipped = if axis.face < a.points().len() {
        clip_to_face(a, axis.face, b, b_in_a, margin)
    } else {
        None
    };
    let deepest = axis.separation - (a.radius() + b.radius());
    if clipped
        .is_some_and(|clipped| axis.separation <= 0.0 || clipped.separation() <= deepest + tie)
    {
        return clipped;
    }
    // B's nearest point is off the end of the face, so two corners may be closer than anything clipped.
    let gap = Gap::from_axis(a, b, b_in_a, axis).grown(a, b);
    let at_corners = || (gap.width <= margin).then(|| Manifold::at_gap(gap));
    clipped
        .filter(|clipped| clipped.separation() <= gap.width + tie)
        .or_else(at_corners)
}

/// The part of B's most opposed edge that lies over a face of A, in A's frame.
#[inline]
pub(crate) fn clip_to_face(
    a: &Shape,
    face: usize,
    b: &Shape,
    b_in_a: Pose,
    margin: f32,
) -> Option<Manifold> {
    let (normal, start, after_face) = (a.normal(face), a.points()[face], a.next(face));
    let tangent = normal.perp();
    let length = tangent.dot(a.points()[after_face] - start);

    let inward = b_in_a.rotation.inverse().apply(-normal);
    let corner = b.support(inward);
    let before = b.previous(corner);
    let edge = if before != corner && b.normal(before).dot(inward) > b.normal(corner).dot(inward) {
        before
    } else {
        corner
    };
    let after_edge = b.next(edge);

    // In the face's own coordinates: x along it, y above it. B's edge runs the other way, from `high` to `low`.
    let over_face = |index: usize| {
        let offset = b_in_a.to_world(b.points()[index]) - start;
        (
            offset + start,
            Vec2::new(tangent.dot(offset), normal.dot(offset)),
        )
    };
    let ((high_point, high), (low_point, low)) = (over_face(edge), over_face(after_edge));
    if high.x < 0.0 || low.x > length {
        return None;
    }
    let slope = (high.y - low.y) / (high.x - low.x);
    let radii = a.radius() + b.radius();
    let contact = |(on_b, height): (Vec2, f32), id| ContactPoint {
        point: on_b + normal * (0.5 * (a.radius() - b.radius() - height)),
        separation: height - radii,
        id,
    };
    let cut = |corner: Vec2, height: f32| (corner + normal * height, height);
    let first = if low.x < 0.0 && high.x > low.x {
        cut(start, low.y - slope * low.x)
    } else {
        (low_point, low.y)
    };
    let second = if high.x > length && high.x > low.x {
        cut(a.points()[after_face], high.y - slope * (high.x - length))
    } else {
        (high_point, high.y)
    };
    let points = [
        contact(first, ContactId::new(face, after_edge)),
        contact(second, ContactId::new(after_face, edge)),
    ];
    match (
        points[0].separation <= margin,
        points[1].separation <= margin && edge != after_edge,
    ) {
        (true, true) => Some(Manifold {
            normal,
            points,
            count: 2,
        }),
        (true, false) => Some(Manifold::single(normal, points[0])),
        (false, true) => Some(Manifold::single(normal, points[1])),
        (false, false) => None,
    }
}
