//! Getting a shape out of what it has sunk into.
//!
//! One part at a time is nearly always enough. It fails among tiles, where the shortest way out of each
//! leads into the next, and there a way out of them all is searched for.

use alloc::vec::Vec;

use glam::Vec2;

use super::follow::follow;
use super::grazing::{gap_from, may_touch};
use crate::placed::Convex;
use crate::{Angle, Placed, Pose, Ray, Shape, greater, lesser};

/// Each push clears one part, so this is enough for any corner that has a way out nearby.
const MAX_PUSHES: usize = 16;
/// How many ways out are tried, evenly spread.
const WAYS: usize = 16;
/// A search's shortest step, as a part of the shape's radius.
const LEAST_STEP: f32 = 0.25;
/// How far a buried shape looks for a way out, in multiples of its radius or of its depth in one part.
const BURIED_REACH: f32 = 16.0;
/// A ball goes √2 times as far to leave a square corner as to leave either wall.
const CORNER: f32 = 1.5;

/// The move that would take a shape out of one part.
#[derive(Clone, Copy)]
pub(super) struct Push {
    normal: Vec2,
    pub depth: f32,
}

/// Moves a shape until it is `skin` clear of everything, or at least half that. Failing that, it gets
/// as near to it as it can without going far. Its centre never passes through a wall.
#[inline]
pub(super) fn recover(bare: Convex, skinned: &Shape, obstacles: &[Placed], skin: f32) -> Pose {
    let start = Convex {
        shape: skinned,
        ..bare
    };
    let (pushed, pushes) = push_clear(start, obstacles, 0.5 * skin);
    if pushes == 0 || deepest(bare, obstacles).is_none() {
        return pushed;
    }
    let is_clear = deepest(bare.at(pushed), obstacles).is_none();
    let moved = (pushed.position - start.pose.position).length();
    match (is_clear, pushes) {
        // The shortest way out of one part has cleared all, so there is none shorter.
        (true, 1) => pushed,
        (true, _) => search(start, obstacles, moved - skin).unwrap_or(pushed),
        (false, _) => {
            search(start, obstacles, f32::INFINITY).unwrap_or(if moved <= skinned.bounding_radius {
                pushed
            } else {
                start.pose
            })
        }
    }
}

/// Pushes a shape out of one part after another, until it is no deeper than `slop` in any. Gives where
/// that ends, and how many pushes were tried.
///
/// The deepest part goes first, and then all is measured again. So a floor lifts a box that has sunk
/// a little way into it before a seam in that floor can push it sideways.
#[inline]
fn push_clear(mut moving: Convex, obstacles: &[Placed], slop: f32) -> (Pose, usize) {
    let mut last: Option<Vec2> = None;
    for pushes in 0..MAX_PUSHES {
        let deepest = deepest(moving, obstacles);
        let Some(Push { normal, depth }) = deepest.filter(|push| push.depth > slop) else {
            return (moving.pose, pushes);
        };
        let (mut step, mut is_final) = (normal * depth, false);
        if let Some(last) = last.filter(|last| last.dot(normal) < 0.0) {
            // That would undo some of the last push, so go along the last surface instead. If the two
            // are too near parallel to have a way out, it stays midway between them.
            let rise = last.perp_dot(normal);
            is_final = depth > 2.0 * moving.shape.bounding_radius * rise.abs();
            step = if is_final {
                step * 0.5
            } else {
                last.perp() * (depth / rise)
            };
        }
        if is_barred(moving.center(), step, obstacles) {
            return (moving.pose, pushes + 1);
        }
        moving.pose = moving.pose.translated(step);
        if is_final {
            return (moving.pose, pushes + 1);
        }
        last = Some(normal);
    }
    (moving.pose, MAX_PUSHES)
}

/// The nearest clear place that a straight move leads to, if one is nearer than `limit`.
#[inline]
fn search(start: Convex, obstacles: &[Placed], mut limit: f32) -> Option<Pose> {
    let (shape, origin) = (start.shape, start.pose.position);
    let sunk = deepest(start, obstacles)?;
    let buried_reach = BURIED_REACH * greater(shape.bounding_radius, sunk.depth);
    let within = shape.bounds(start.pose).inflated(2.0 * buried_reach);
    let near = obstacles.iter().filter(|it| it.bounds().overlaps(within));
    let near: &[Placed] = &near.copied().collect::<Vec<_>>();
    let is_buried = is_buried(start.center(), near);

    let mut best = None;
    for way in 0..WAYS {
        let way = Angle::degrees(360.0 * way as f32 / WAYS as f32).direction();
        // What has its centre in the open has sunk in by no more than the part behind that centre.
        // Any longer move would shoot it out from between two things that are crushing it.
        let back = start.pose.rotation.inverse().apply(-way);
        let behind = back.dot(shape.points()[shape.support(back)] - shape.center) + shape.radius();
        let reach = if is_buried {
            buried_reach
        } else {
            CORNER * behind
        };
        if let Some(clear) = march(start, way, lesser(reach, CORNER * limit), near) {
            // It has overshot, and may have left aslant. Sliding back mends both.
            let end = follow(start.at(clear), origin - clear.position, near).end;
            let distance = (end.position - origin).length();
            if distance < limit {
                (best, limit) = (Some(end), distance);
            }
        }
    }
    best
}

/// A clear place along a unit vector, no farther than `reach`.
#[inline]
fn march(mut moving: Convex, way: Vec2, reach: f32, obstacles: &[Placed]) -> Option<Pose> {
    let least_step = greater(
        LEAST_STEP * moving.shape.bounding_radius,
        reach * (LEAST_STEP / BURIED_REACH),
    );
    let mut left = reach;
    // No clear place is nearer than the depth, so a step of that much misses none.
    while let Some(Push { depth, .. }) = deepest(moving, obstacles) {
        let step = lesser(greater(depth, least_step), left);
        if !(step > 0.0) || is_barred(moving.center(), way * step, obstacles) {
            return None;
        }
        moving.pose = moving.pose.translated(way * step);
        left -= step;
    }
    Some(moving.pose)
}

#[inline]
fn is_buried(center: Vec2, obstacles: &[Placed]) -> bool {
    (obstacles.iter()).any(|it| it.is_solid() && it.contains(center))
}

/// Whether a step would take a centre through a wall, or from the open into a solid.
#[inline]
fn is_barred(center: Vec2, step: Vec2, obstacles: &[Placed]) -> bool {
    let ray = Ray::new(center, center + step);
    obstacles.iter().any(|obstacle| {
        let hit = obstacle.raycast(ray).filter(|hit| hit.fraction > 0.0);
        hit.is_some_and(|hit| {
            let just_before = ray.at(greater(0.0, hit.fraction - 0.01));
            !(obstacle.is_solid() && is_buried(just_before, obstacles))
        })
    })
}

#[inline]
pub(super) fn deepest(moving: Convex, obstacles: &[Placed]) -> Option<Push> {
    let mut deepest: Option<Push> = None;
    let mut offer = |normal: Vec2, separation: f32| {
        if separation < deepest.map_or(0.0, |push| -push.depth) {
            deepest = Some(Push {
                normal,
                depth: -separation,
            });
        }
    };
    for obstacle in obstacles {
        if let Some((_, contact)) = obstacle.way_out(moving) {
            offer(contact.normal(), contact.separation());
            continue;
        }
        obstacle.parts_near(moving, 0.0, &mut |part, limit| {
            if may_touch(part, moving)
                && let Some(gap) = gap_from(part, moving)
            {
                offer(gap.normal, gap.distance);
            }
            limit
        });
    }
    deepest
}
