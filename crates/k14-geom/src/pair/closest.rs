//! Signed distance, from which overlap, distance, penetration and time of impact all follow.

use glam::Vec2;

use super::axes::{Axis, best_axis};
use crate::scalar::saturate;
use crate::{Pose, Segment, Shape};

/// The narrowest place between shapes A and B, in A's frame.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    /// Negative when they overlap: minus the least translation that parts them.
    pub width: f32,
    /// From A to B.
    pub normal: Vec2,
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
    fn swapped(self, b_in_a: Pose) -> Self {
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
        let is_end_plane = axis.face >= a.points().len();
        let start = if is_end_plane {
            axis.face % 2
        } else {
            axis.face
        };
        let end = if is_end_plane { start } else { a.next(start) };
        let face = Segment::new(a.points()[start], a.points()[end]);
        let on_face = Self {
            width: axis.separation,
            normal,
            on_a: point - normal * axis.separation,
        };
        if axis.separation <= 0.0 {
            return Self {
                on_a: face.nearest(point),
                ..on_face
            };
        }
        let past_start = normal.perp_dot(point - face.a) < 0.0;
        if !past_start && normal.perp_dot(point - face.b) <= 0.0 {
            return on_face;
        }
        let corner = Corner::new(a, b, b_in_a, if past_start { start } else { end }, deepest);
        descend(a, b, b_in_a, corner).unwrap_or(on_face)
    }
}

/// A point of B's core less a point of A's.
#[derive(Clone, Copy)]
struct Corner {
    in_a: usize,
    in_b: usize,
    offset: Vec2,
}

impl Corner {
    #[inline]
    fn new(a: &Shape, b: &Shape, b_in_a: Pose, in_a: usize, in_b: usize) -> Self {
        Self {
            in_a,
            in_b,
            offset: b_in_a.to_world(b.points()[in_b]) - a.points()[in_a],
        }
    }
}

/// GJK for cores known to be apart, so the simplex is never more than an edge. It starts beside the answer, and
/// usually only confirms it. `None` if they are too close to give a direction.
fn descend(a: &Shape, b: &Shape, b_in_a: Pose, start: Corner) -> Option<Gap> {
    let (mut first, mut second, mut weight, mut nearest) = (start, start, 0.0, start.offset);
    for _ in 0..a.points().len() + b.points().len() {
        let in_a = climb(a, second.in_a, nearest);
        let in_b = climb(b, second.in_b, b_in_a.rotation.inverse().apply(-nearest));
        if [first, second]
            .iter()
            .any(|known| (known.in_a, known.in_b) == (in_a, in_b))
        {
            break;
        }
        let corner = Corner::new(a, b, b_in_a, in_a, in_b);
        let [from_first, from_second] = [first, second].map(|kept| {
            let edge = corner.offset - kept.offset;
            let weight = saturate(-kept.offset.dot(edge) / edge.length_squared());
            (kept, weight, kept.offset + edge * weight)
        });
        let best = if from_first.2.length_squared() < from_second.2.length_squared() {
            from_first
        } else {
            from_second
        };
        if !(best.2.length_squared() < nearest.length_squared()) {
            break;
        }
        (first, weight, nearest) = best;
        second = corner;
    }
    let (from, to) = (a.points()[first.in_a], a.points()[second.in_a]);
    let width = nearest.length();
    // Within an edge its own direction gives a far better normal than a short offset does.
    let across = (second.offset - first.offset).perp();
    let direction = if weight > 0.0 && weight < 1.0 {
        across * across.dot(nearest).signum()
    } else {
        nearest
    };
    (width > 0.0).then(|| Gap {
        width,
        normal: direction / direction.length(),
        on_a: from + (to - from) * weight,
    })
}

/// The core's farthest point in a direction, found by walking from one that is nearly the farthest.
#[inline]
fn climb(shape: &Shape, mut index: usize, direction: Vec2) -> usize {
    let height = |index: usize| shape.points()[index].dot(direction);
    loop {
        let (next, previous) = (shape.next(index), shape.previous(index));
        let higher = if height(next) > height(previous) {
            next
        } else {
            previous
        };
        if !(height(higher) > height(index)) {
            return index;
        }
        index = higher;
    }
}
