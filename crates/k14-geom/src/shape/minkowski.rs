//! Where a point or a shape that slides along a line first meets another shape.
//!
//! Moved by `d`, one shape touches another just when `d` is in their Minkowski difference: the set
//! of all the target's points less all the mover's. So a cast is a ray from the origin against that
//! set. It is convex. Its edges are the two cores' edges, merged in order of their normals and
//! pushed out by the sum of the radii, with an arc at each corner. It is never built. A walk starts
//! at the corner that leads towards the ray, and goes round the near side until it crosses the
//! ray's line, so the answer is exact and takes no iteration limit.

use glam::Vec2;

use super::Shape;
use crate::real::Real;
use crate::{Hit, Pose, greater, lesser};

/// A line that meets an edge at less than this (as a sine) grazes it.
const GRAZING: f32 = 0.05;

/// An edge of the difference, which one of the two cores supplies.
#[derive(Clone, Copy)]
struct Edge {
    /// The index of its far end, in that core.
    end: usize,
    /// Out of the difference, in the target's frame.
    normal: Vec2,
}

/// What the whole line of travel does.
pub(super) enum Line {
    /// The fraction may be outside 0..=1.
    Enters(Hit),
    /// It passes this far to one side; NaN if there is no travel.
    MissesBy(f32),
}

/// Where the line of travel enters `target`, in its frame. With no `moving` shape, the point at
/// `pose` moves.
// Always inlined, so that each caller's copy knows whether there is a moving shape.
#[inline(always)]
pub(super) fn line_entry(target: &Shape, moving: Option<&Shape>, pose: Pose, travel: Vec2) -> Line {
    let length = travel.length();
    let direction = travel / length;
    let moving_radius = moving.map_or(0.0, Shape::radius);
    let radius = target.radius() + moving_radius;
    let moving_point =
        |index: usize| moving.map_or(pose.position, |shape| pose.to_world(shape.points()[index]));

    // The leading corner of the difference is the target's rearmost point less the mover's
    // foremost.
    let mut in_target = target.support(-travel);
    let mut in_moving = moving.map_or(0, |shape| {
        shape.support(pose.rotation.inverse().apply(travel))
    });
    let mut corner = target.points()[in_target] - moving_point(in_moving);

    // From a corner to the left of the line, the near side runs anticlockwise towards it.
    let is_anticlockwise = direction.perp_dot(corner) > 0.0;
    let turn = if is_anticlockwise { 1.0 } else { -1.0 };
    let is_across_line = |point: Vec2| turn * direction.perp_dot(point) <= 0.0;
    let is_on_near_side = |edge: &Edge| edge.normal.dot(direction) < 0.0;

    let edge_count = target.points().len() + moving.map_or(0, |shape| shape.points().len());
    for _ in 0..edge_count {
        let of_target = edge_from(target, in_target, is_anticlockwise).filter(is_on_near_side);
        let of_moving = moving
            .and_then(|shape| edge_from(shape, in_moving, is_anticlockwise))
            .map(|edge| Edge {
                // The mover is subtracted, which reverses its normals.
                normal: pose.rotation.apply(-edge.normal),
                ..edge
            })
            .filter(is_on_near_side);
        // The next edge is the one whose normal has turned less.
        let (edge, is_targets) = match (of_target, of_moving) {
            (Some(one), Some(other)) if turn * one.normal.perp_dot(other.normal) < 0.0 => {
                (other, false)
            }
            (Some(edge), _) => (edge, true),
            (None, Some(edge)) => (edge, false),
            (None, None) => break,
        };
        let normal = edge.normal;
        if radius > 0.0 && is_across_line(corner + normal * radius) {
            // The line passes through the arc that comes before this edge.
            break;
        }
        if is_targets {
            in_target = edge.end;
        } else {
            in_moving = edge.end;
        }
        let last_corner = corner;
        corner = target.points()[in_target] - moving_point(in_moving);
        if is_across_line(corner + normal * radius) {
            // The edge lies on normal · p = normal · corner + radius, and p = fraction × travel.
            let fraction = (normal.dot(corner) + radius) / normal.dot(travel);
            // If the edge is nearly along the line, rounding could put that far beyond its ends.
            let fraction = if normal.dot(direction) > -GRAZING {
                let [from, to] =
                    [last_corner, corner].map(|end| direction.dot(end + normal * radius));
                lesser(
                    greater(lesser(from, to), fraction * length),
                    greater(from, to),
                ) / length
            } else {
                fraction
            };
            // One shape gave the edge, so the other's corner is what touches it.
            let point = if is_targets {
                moving_point(in_moving) + travel * fraction - normal * moving_radius
            } else {
                target.points()[in_target] + normal * target.radius()
            };
            return Line::Enters(Hit::new(fraction, point, normal));
        }
    }

    // No edge crosses the line, which meets the arc round the last corner or nothing.
    let clearance = direction.perp_dot(corner).abs() - radius;
    if !(clearance <= 0.0) {
        return Line::MissesBy(clearance);
    }
    let entry = enter_circle(corner, direction, radius);
    let normal = if radius > 0.0 {
        entry.normal
    } else {
        -direction
    };
    let point = target.points()[in_target] + normal * target.radius();
    Line::Enters(Hit::new(entry.distance / length, point, normal))
}

/// The edge that leaves one of a core's points, with its normal in the core's frame. A single point
/// has none.
#[inline(always)]
fn edge_from(shape: &Shape, start: usize, is_anticlockwise: bool) -> Option<Edge> {
    let end = if is_anticlockwise {
        shape.next(start)
    } else {
        shape.previous(start)
    };
    let face = if is_anticlockwise { start } else { end };
    (end != start).then(|| Edge {
        end,
        normal: shape.normal(face),
    })
}

/// Where a line enters a circle.
pub(super) struct CircleEntry {
    /// How far along the line; NaN if it misses.
    pub distance: f32,
    /// The circle's outward unit normal there.
    pub normal: Vec2,
}

/// For the line through the origin along the unit vector `direction`.
///
/// The line passes `aside` from the centre, so by Pythagoras it cuts a chord that reaches √(r² -
/// aside²) each way from its nearest point. This keeps its digits on a long ray, where the usual
/// quadratic cancels badly.
#[inline]
pub(super) fn enter_circle(center: Vec2, direction: Vec2, radius: f32) -> CircleEntry {
    let aside = direction.perp_dot(center);
    let half_chord = Real::sqrt(radius * radius - aside * aside);
    let to_center = direction * half_chord + direction.perp() * aside;
    CircleEntry {
        distance: direction.dot(center) - half_chord,
        normal: to_center / -radius,
    }
}
