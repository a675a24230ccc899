use glam::Vec2;

use super::closest::Gap;
use crate::ray::passes_within;
use crate::{Hit, Pose, Shape};

/// Slides `moving` by `translation`, without turning it, and finds where it first touches `target`.
///
/// ```
/// # use k14_geom::*;
/// let (ball, floor) = (Shape::circle(0.5)?, Shape::rect(vec2(9.0, 1.0))?);
/// let hit = shape_cast(&ball, Pose::at(0.0, 3.5), vec2(0.0, -4.0), &floor, Pose::IDENTITY).unwrap();
/// assert_eq!((hit.fraction, hit.point, hit.normal), (0.5, vec2(0.0, 1.0), Vec2::Y));
/// # Ok::<(), Error>(())
/// ```
#[inline]
pub fn shape_cast(
    moving: &Shape,
    start: Pose,
    translation: Vec2,
    target: &Shape,
    target_pose: Pose,
) -> Option<Hit> {
    let pose = start.relative_to(target_pose);
    let travel = target_pose.rotation.inverse().apply(translation);
    if !passes_within(
        target.center - pose.to_world(moving.center),
        travel,
        moving.reach + target.reach,
    ) {
        return None;
    }
    let ahead = cast_against_front(target, Some(moving), pose, travel);
    if travel.length_squared() == 0.0 || ahead.is_some_and(|hit| hit.fraction <= 0.0) {
        return Gap::within(target, moving, pose, 0.0)
            .map(|gap| Hit::inside(target_pose.to_world(gap.on_a)));
    }
    let hit = ahead.filter(|hit| hit.fraction <= 1.0)?;
    Some(Hit::new(
        hit.fraction,
        target_pose.to_world(hit.point),
        target_pose.rotation.apply(hit.normal),
    ))
}

/// Where the whole line of travel enters `target`, in its frame; the fraction may be outside 0..=1. With no `moving`
/// shape, a point moves.
///
/// This is a ray from the origin against the set of differences `target - moving`. That set's edges are the two
/// cores' edges in order of their normals, with an arc at each corner. The walk starts at the corner that leads
/// towards the ray and goes sideways until it crosses the ray's line, so it is exact and takes no iteration limit.
#[inline(always)]
pub(crate) fn cast_against_front(
    target: &Shape,
    moving: Option<&Shape>,
    pose: Pose,
    travel: Vec2,
) -> Option<Hit> {
    let length = travel.length();
    let direction = travel / length;
    let moving_radius = moving.map_or(0.0, Shape::radius);
    let radius = target.radius() + moving_radius;
    let moving_point =
        |index: usize| moving.map_or(pose.position, |shape| pose.to_world(shape.points()[index]));

    let mut in_target = target.support(-travel);
    let mut in_moving = moving.map_or(0, |shape| {
        shape.support(pose.rotation.inverse().apply(travel))
    });
    let mut corner = target.points()[in_target] - moving_point(in_moving);
    let anticlockwise = direction.perp_dot(corner) > 0.0;
    let turn = if anticlockwise { 1.0 } else { -1.0 };
    let aside = |point: Vec2| turn * direction.perp_dot(point);
    let onward = |shape: &Shape, index: usize| {
        let next = if anticlockwise {
            shape.next(index)
        } else {
            shape.previous(index)
        };
        (next != index).then(|| (next, shape.normal(if anticlockwise { index } else { next })))
    };
    let faces_ray = |&(_, normal): &(usize, Vec2)| normal.dot(direction) < 0.0;

    for _ in 0..target.points().len() + moving.map_or(0, |shape| shape.points().len()) {
        let of_target = onward(target, in_target).filter(faces_ray);
        let of_moving = moving.and_then(|shape| onward(shape, in_moving));
        let of_moving = of_moving
            .map(|(next, normal)| (next, pose.rotation.apply(-normal)))
            .filter(faces_ray);
        let (is_targets, (next, normal)) = match (of_target, of_moving) {
            (Some(one), Some(other)) if turn * one.1.perp_dot(other.1) < 0.0 => (false, other),
            (Some(edge), _) => (true, edge),
            (None, Some(edge)) => (false, edge),
            (None, None) => break,
        };
        if radius > 0.0 && aside(corner + normal * radius) <= 0.0 {
            break;
        }
        *(if is_targets {
            &mut in_target
        } else {
            &mut in_moving
        }) = next;
        corner = target.points()[in_target] - moving_point(in_moving);
        if aside(corner + normal * radius) <= 0.0 {
            let fraction = (normal.dot(corner) + radius) / normal.dot(travel);
            let point = if is_targets {
                moving_point(in_moving) + travel * fraction - normal * moving_radius
            } else {
                target.points()[in_target] + normal * target.radius()
            };
            return Some(Hit::new(fraction, point, normal));
        }
    }
    let sideways = direction.perp_dot(corner);
    if !(sideways.abs() <= radius) {
        return None;
    }
    let half_chord = (radius * radius - sideways * sideways).sqrt();
    let normal = if radius > 0.0 {
        (direction * half_chord + direction.perp() * sideways) / -radius
    } else {
        -direction
    };
    let point = target.points()[in_target] + normal * target.radius();
    Some(Hit::new(
        (direction.dot(corner) - half_chord) / length,
        point,
        normal,
    ))
}
