//! Clipping B's incident edge to the sides of A's reference face.

use glam::Vec2;

use super::{ContactId, ContactPoint, Manifold};
use crate::{Pose, Shape};

/// A point on the incident edge, in A's frame.
#[derive(Clone, Copy)]
struct EdgePoint {
    point: Vec2,
    /// How far along the reference face it is, from the face's start.
    along: f32,
    /// How far above the reference face it is.
    height: f32,
}

/// The part of B's most opposed edge that lies over a face of A and within `margin` of it, in A's
/// frame.
#[inline]
pub(crate) fn clip_to_face(
    a: &Shape,
    face: usize,
    b: &Shape,
    b_in_a: Pose,
    margin: f32,
) -> Option<Manifold> {
    let normal = a.normal(face);
    let (face, after_face) = a.side(face);
    let (start, end) = (a.points()[face], a.points()[after_face]);
    let tangent = normal.perp();
    let length = tangent.dot(end - start);

    let edge = incident_edge(b, b_in_a.rotation.inverse().apply(-normal));
    let (edge, after_edge) = b.side(edge);
    let over_face = |index: usize| {
        let offset = b_in_a.to_world(b.points()[index]) - start;
        EdgePoint {
            point: offset + start,
            along: tangent.dot(offset),
            height: normal.dot(offset),
        }
    };
    // Both shapes wind anticlockwise, so an edge that faces the reference face runs the opposite
    // way to it.
    let (mut upper, mut lower) = (over_face(edge), over_face(after_edge));
    if upper.along < 0.0 || lower.along > length {
        return None;
    }

    // An end that overhangs the face slides along the edge until it is over the face's corner.
    if upper.along > lower.along {
        let slope = (upper.height - lower.height) / (upper.along - lower.along);
        if lower.along < 0.0 {
            lower.height -= slope * lower.along;
            lower.point = start + normal * lower.height;
        }
        if upper.along > length {
            upper.height -= slope * (upper.along - length);
            upper.point = end + normal * upper.height;
        }
    }

    // A's surface is at height `a.radius` and B's at `height - b.radius`. The contact point is
    // midway between them.
    let contact = |on_b: EdgePoint, id| ContactPoint {
        point: on_b.point + normal * (0.5 * (a.radius() - b.radius() - on_b.height)),
        separation: on_b.height - (a.radius() + b.radius()),
        id,
    };
    // The ids do not depend on whether an end was clipped, so they last while one shape slides over
    // the other.
    let first = contact(lower, ContactId::new(face, after_edge));
    let second = contact(upper, ContactId::new(after_face, edge));
    let keeps_first = first.separation <= margin;
    // A circle's "edge" is one point, given twice.
    let keeps_second = second.separation <= margin && edge != after_edge;
    if keeps_first && keeps_second {
        Some(Manifold::double(normal, [first, second]))
    } else if keeps_first {
        Some(Manifold::single(normal, first))
    } else if keeps_second {
        Some(Manifold::single(normal, second))
    } else {
        None
    }
}

/// The edge whose normal is nearest to `direction`. It is one of the two at the farthest corner
/// that way.
#[inline]
fn incident_edge(shape: &Shape, direction: Vec2) -> usize {
    let corner = shape.support(direction);
    let before = shape.previous(corner);
    if before != corner && shape.normal(before).dot(direction) > shape.normal(corner).dot(direction)
    {
        before
    } else {
        corner
    }
}
