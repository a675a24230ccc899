use glam::Vec2;

use super::ordered::Pair;
use crate::shape::{Path, first_touch};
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
    let path = Path {
        travel: target_pose.rotation.inverse().apply(translation),
        center: target.center - pose.to_world(moving.center),
        radius: moving.bounding_radius + target.bounding_radius,
    };
    if !path.passes_within() {
        let far = || cast_far(moving, start, translation, target, target_pose);
        return Path::is_too_long(translation).then(far)?;
    }
    let hit = first_touch(target, Some(moving), pose, path.travel, || {
        let gap = Pair::new(target, target_pose, moving, start).gap_if_near()?;
        Some((gap.width, gap.on_a))
    })?;
    Some(Hit {
        point: target_pose.to_world(hit.point),
        normal: target_pose.rotation.apply(hit.normal),
        ..hit
    })
}

/// The one copy of [`shape_cast`] that the crate itself calls. Each copy is slow to compile.
#[inline(never)]
pub(crate) fn shared_cast(
    moving: &Shape,
    start: Pose,
    translation: Vec2,
    target: &Shape,
    target_pose: Pose,
) -> Option<Hit> {
    shape_cast(moving, start, translation, target, target_pose)
}

#[cold]
#[inline(never)]
fn cast_far(
    moving: &Shape,
    start: Pose,
    translation: Vec2,
    target: &Shape,
    target_pose: Pose,
) -> Option<Hit> {
    let to_target = target_pose.to_world(target.center) - start.to_world(moving.center);
    let radius = moving.bounding_radius + target.bounding_radius;
    let (translation, part) = Path::shortened(translation.into(), to_target, radius)?;
    Some(shared_cast(moving, start, translation, target, target_pose)?.within_part(part))
}
