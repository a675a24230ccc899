use glam::Vec2;

use super::gap::Gap;
use crate::shape::{line_entry, passes_within};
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
    let to_target = target.center - pose.to_world(moving.center);
    let bounding_radii = moving.bounding_radius + target.bounding_radius;
    if !passes_within(to_target, travel, bounding_radii) {
        return None;
    }
    let entry = line_entry(target, Some(moving), pose, travel);
    // If the line of travel enters behind the start, the shape starts either overlapping the target
    // or beyond it.
    if travel.length_squared() == 0.0 || entry.is_some_and(|hit| hit.fraction <= 0.0) {
        return Gap::within(target, moving, pose, 0.0)
            .map(|gap| Hit::inside(target_pose.to_world(gap.on_a)));
    }
    let hit = entry.filter(|hit| hit.fraction <= 1.0)?;
    Some(Hit::new(
        hit.fraction,
        target_pose.to_world(hit.point),
        target_pose.rotation.apply(hit.normal),
    ))
}
