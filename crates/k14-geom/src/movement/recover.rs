//! Getting a shape out of what it has sunk into.

use glam::Vec2;

use super::grazing::{gap_from, may_touch};
use crate::placed::Convex;
use crate::{Placed, Pose, Shape};

/// Each push clears one part, so this is enough for any corner that has a way out nearby.
const MAX_PUSHES: usize = 16;

/// The move that would take a shape out of one part.
#[derive(Clone, Copy)]
pub(super) struct Push {
    normal: Vec2,
    pub depth: f32,
}

/// Moves a shape until it is no deeper than `slop` in anything, or as near to that as it can get.
///
/// The deepest part goes first, and then all is measured again. So a floor lifts a box that has sunk
/// into it before a seam in that floor can push it sideways.
#[inline]
pub(super) fn recover(shape: &Shape, mut pose: Pose, obstacles: &[Placed], slop: f32) -> Pose {
    let mut last: Option<Vec2> = None;
    for _ in 0..MAX_PUSHES {
        let deepest = deepest(Convex { shape, pose }, obstacles);
        let Some(Push { normal, depth }) = deepest.filter(|push| push.depth > slop) else {
            break;
        };
        let mut step = normal * depth;
        if let Some(last) = last.filter(|last| last.dot(normal) < 0.0) {
            // That would undo some of the last push, so go along the last surface instead.
            let rise = last.perp_dot(normal);
            if depth > 2.0 * shape.bounding_radius * rise.abs() {
                // The two are too near parallel to have a way out, and it stays midway between them.
                return pose.translated(step * 0.5);
            }
            step = last.perp() * (depth / rise);
        }
        pose = pose.translated(step);
        last = Some(normal);
    }
    pose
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
