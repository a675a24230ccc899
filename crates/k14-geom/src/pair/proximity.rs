//! Whether two shapes overlap, and how near or how deep they are.

use glam::Vec2;

use super::ordered::Pair;
use crate::{Pose, Projection, Shape, greater};

/// The nearest points of two shapes that are apart.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClosestPoints {
    /// The point on the first shape.
    pub a: Vec2,
    /// The point on the second shape.
    pub b: Vec2,
    /// How far apart they are.
    pub distance: f32,
}

/// The least movement that parts two overlapping shapes: move the second by `normal * depth`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Penetration {
    /// The unit direction, from the first shape to the second.
    pub normal: Vec2,
    /// The distance; zero if they only touch.
    pub depth: f32,
}

/// Whether two shapes share a point.
///
/// ```
/// # use k14_geom::*;
/// let (ball, wall) = (Shape::circle(1.0)?, Shape::rect(vec2(0.5, 5.0))?);
/// assert!(overlap(&ball, Pose::at(1.5, 0.0), &wall, Pose::IDENTITY));
/// assert!(!overlap(&ball, Pose::at(1.6, 0.0), &wall, Pose::IDENTITY));
/// # Ok::<(), Error>(())
/// ```
#[inline]
pub fn overlap(a: &Shape, pose_a: Pose, b: &Shape, pose_b: Pose) -> bool {
    let pair = Pair::new(a, pose_a, b, pose_b);
    pair.may_overlap() && pair.gap_if_near().is_some_and(|gap| gap.width <= 0.0)
}

/// How far apart two shapes are; zero if they overlap.
///
/// ```
/// # use k14_geom::*;
/// let ball = Shape::circle(1.0)?;
/// assert_eq!(distance(&ball, Pose::IDENTITY, &ball, Pose::at(3.0, 4.0)), 3.0);
/// # Ok::<(), Error>(())
/// ```
#[inline]
pub fn distance(a: &Shape, pose_a: Pose, b: &Shape, pose_b: Pose) -> f32 {
    let gap = Pair::new(a, pose_a, b, pose_b).gap();
    gap.map_or(f32::INFINITY, |gap| greater(0.0, gap.width))
}

/// The nearest points of two shapes, or `None` if they overlap.
///
/// ```
/// # use k14_geom::*;
/// let (floor, ball) = (Shape::rect(vec2(9.0, 1.0))?, Shape::circle(1.0)?);
/// let nearest = closest_points(&floor, Pose::IDENTITY, &ball, Pose::at(2.0, 5.0)).unwrap();
/// assert_eq!((nearest.a, nearest.b), (vec2(2.0, 1.0), vec2(2.0, 4.0)));
/// # Ok::<(), Error>(())
/// ```
#[inline]
pub fn closest_points(a: &Shape, pose_a: Pose, b: &Shape, pose_b: Pose) -> Option<ClosestPoints> {
    let gap = Pair::new(a, pose_a, b, pose_b).gap()?;
    (gap.width > 0.0).then(|| ClosestPoints {
        a: pose_a.to_world(gap.on_a),
        b: pose_a.to_world(gap.on_a + gap.normal * gap.width),
        distance: gap.width,
    })
}

/// How deeply two shapes overlap, or `None` if they are apart.
///
/// ```
/// # use k14_geom::*;
/// let (floor, ball) = (Shape::rect(vec2(9.0, 1.0))?, Shape::circle(1.0)?);
/// let sunk = penetration(&floor, Pose::IDENTITY, &ball, Pose::at(2.0, 1.75)).unwrap();
/// assert_eq!(sunk.normal * sunk.depth, vec2(0.0, 0.25));
/// # Ok::<(), Error>(())
/// ```
pub fn penetration(a: &Shape, pose_a: Pose, b: &Shape, pose_b: Pose) -> Option<Penetration> {
    let gap = Pair::new(a, pose_a, b, pose_b).gap_if_near()?;
    (gap.width <= 0.0).then(|| Penetration {
        normal: pose_a.rotation.apply(gap.normal),
        depth: gap.width.abs(),
    })
}

/// The place on A's surface that is nearest to B or deepest in it, with the normal out of A and the
/// gap, which is negative where they overlap. `None` only if a pose is not finite.
#[inline]
pub(crate) fn signed_gap(a: &Shape, pose_a: Pose, b: &Shape, pose_b: Pose) -> Option<Projection> {
    let gap = Pair::new(a, pose_a, b, pose_b).gap()?;
    Some(Projection {
        point: pose_a.to_world(gap.on_a),
        normal: pose_a.rotation.apply(gap.normal),
        distance: gap.width,
    })
}
