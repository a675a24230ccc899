//! Signed distance, from which overlap, distance, penetration and time of impact all follow.

use glam::Vec2;

use super::gjk::{self, Indices};
use super::separating_axis::{Axis, best_axis};
use crate::shape::ROUNDING;
use crate::{Pose, Segment, Shape, greater};

/// The narrowest place between shapes A and B, in A's frame.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    /// Negative when they overlap: minus the least translation that parts them.
    pub width: f32,
    /// From A to B.
    pub normal: Vec2,
    /// The point on A's surface. B's is `width` along the normal from it.
    pub on_a: Vec2,
}

impl Gap {
    /// `None` only if the pose is not finite.
    #[inline]
    pub fn between(a: &Shape, b: &Shape, b_in_a: Pose) -> Option<Self> {
        Self::within(a, b, b_in_a, f32::MAX)
    }

    /// The gap, if it is no wider than `limit`.
    #[inline(always)]
    pub fn within(a: &Shape, b: &Shape, b_in_a: Pose, limit: f32) -> Option<Self> {
        if !b_in_a.is_finite() {
            return None;
        }
        let radii = a.radius() + b.radius();
        let cores = if let &[center] = b.points() {
            Self::to_point(a, b_in_a.to_world(center))
        } else if let &[center] = a.points() {
            Self::to_point(b, b_in_a.to_local(center)).swapped(b_in_a)
        } else {
            // No gap is narrower than a face's separation, so either shape's best face may rule the
            // pair out.
            let of_a = best_axis(a, b, b_in_a);
            if of_a.separation - radii > limit {
                return None;
            }
            let a_in_b = b_in_a.inverse();
            let of_b = best_axis(b, a, a_in_b);
            if of_b.separation - radii > limit {
                return None;
            }
            if of_b.separation > of_a.separation {
                Self::from_axis(b, a, a_in_b, of_b).swapped(b_in_a)
            } else {
                Self::from_axis(a, b, b_in_a, of_a)
            }
        };
        let gap = cores.grown(a, b);
        (gap.width <= limit).then_some(gap)
    }

    /// From the gap between the cores to the gap between the shapes.
    #[inline]
    pub fn grown(self, a: &Shape, b: &Shape) -> Self {
        Self {
            width: self.width - (a.radius() + b.radius()),
            on_a: self.on_a + self.normal * a.radius(),
            ..self
        }
    }

    /// The gap from A's core to a point in A's frame.
    #[inline]
    fn to_point(a: &Shape, point: Vec2) -> Self {
        let nearest = a.project_on_core(point);
        Self {
            width: nearest.distance,
            normal: nearest.normal,
            on_a: nearest.point,
        }
    }

    /// Turns a gap that was found from B's side into one from A's.
    #[inline]
    pub fn swapped(self, b_in_a: Pose) -> Self {
        let on_a = b_in_a.to_world(self.on_a + self.normal * self.width);
        Self {
            width: self.width,
            normal: b_in_a.rotation.apply(-self.normal),
            on_a,
        }
    }

    /// The gap between the cores, given that `axis` of A is the best of either shape.
    #[inline(always)]
    pub fn from_axis(a: &Shape, b: &Shape, b_in_a: Pose, axis: Axis) -> Self {
        let normal = a.normal(axis.face);
        let deepest = b.support(b_in_a.rotation.inverse().apply(-normal));
        let point = b_in_a.to_world(b.points()[deepest]);
        // An end plane's face is just that end of the segment.
        let (start, end) = if axis.is_end_plane(a) {
            (axis.face % 2, axis.face % 2)
        } else {
            (axis.face, a.next(axis.face))
        };
        let face = Segment::new(a.points()[start], a.points()[end]);
        let on_face = Self {
            width: axis.separation,
            normal,
            on_a: point - normal * axis.separation,
        };
        let overlapping = || Self {
            on_a: face.nearest(point),
            ..on_face
        };
        // For cores that overlap, the best axis is the answer. But two slivers that lie end to end
        // are level on every axis, however far apart they are.
        let doubt = a.rounding + b.rounding + ROUNDING * b_in_a.position.abs().element_sum();
        if axis.separation < -doubt {
            return overlapping();
        }
        // So it is for cores that are apart, if B's deepest point is over the face.
        let is_before_start = normal.perp_dot(point - face.a) < 0.0;
        if !is_before_start && normal.perp_dot(point - face.b) <= 0.0 {
            return on_face;
        }
        // Otherwise the nearest features are at or near that point and the face's end.
        let guess = Indices {
            in_a: if is_before_start { start } else { end },
            in_b: deepest,
        };
        let nearest = gjk::nearest(a, b, b_in_a, guess);
        match nearest.filter(|it| axis.separation > doubt || parts(a, b, b_in_a, it.normal, doubt))
        {
            Some(nearest) => Self {
                // Rounding must not make it narrower than a face has shown it to be.
                width: greater(nearest.distance, axis.separation),
                normal: nearest.normal,
                on_a: nearest.point,
            },
            None => overlapping(),
        }
    }
}

/// Whether the cores are more than `least` apart along a direction.
fn parts(a: &Shape, b: &Shape, b_in_a: Pose, direction: Vec2, least: f32) -> bool {
    let of_a = a.points()[a.support(direction)];
    let of_b = b.points()[b.support(b_in_a.rotation.inverse().apply(-direction))];
    direction.dot(b_in_a.to_world(of_b) - of_a) > least
}

/// Whether the shapes' bounding circles are within `margin` of each other. False for a pose that is
/// not finite.
#[inline]
pub(super) fn may_be_within(a: &Shape, b: &Shape, b_in_a: Pose, margin: f32) -> bool {
    let limit = a.bounding_radius + b.bounding_radius + margin;
    let distance_squared = (b_in_a.to_world(b.center) - a.center).length_squared();
    (distance_squared <= limit * limit) & (distance_squared < f32::INFINITY)
}
