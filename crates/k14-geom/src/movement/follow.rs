//! Carrying a shape along a translation, and along whatever turns it aside.

use alloc::vec::Vec;

use glam::Vec2;

use super::among::{InitialContact, ObstacleHit, cast_among};
use super::grazing::PARALLEL;
use crate::placed::Convex;
use crate::{Hit, Placed, Pose};

/// The most times that one move goes back to a part that it has just left. Only rounding does that, in
/// a crease where the move is over.
const MAX_RETURNS: usize = 256;
/// How many of the last hits count as just left.
const RECENT: usize = 4;

/// Where a move went.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Path {
    pub end: Pose,
    pub hits: Vec<ObstacleHit>,
    /// The normals of the surfaces that it was sliding on at the end.
    pub surfaces: Vec<Vec2>,
}

#[inline]
pub(super) fn follow(moving: Convex, translation: Vec2, obstacles: &[Placed]) -> Path {
    let mut path = Path {
        end: moving.pose,
        hits: Vec::new(),
        surfaces: Vec::new(),
    };
    // It never turns back, so it passes each edge once, and meets that edge's face and its two ends.
    let parts: usize = obstacles.iter().map(|it| it.size() + 1).sum();
    let (mut time_left, mut returns) = (1.0, 0);
    for _ in 0..3 * parts + MAX_RETURNS {
        // Always from the translation that was asked for, so that it never turns back against that.
        let travel = along(&path.surfaces, translation) * time_left;
        let (placed, initial) = (moving.shape.at(path.end), InitialContact::HitIfApproaching);
        let Some(found) = cast_among(placed, travel, obstacles, initial) else {
            path.end = path.end.translated(travel);
            break;
        };
        let stop = path.end.translated(travel * found.hit.fraction);
        if stop != path.end {
            path.surfaces.clear();
        }
        path.end = stop;
        path.surfaces.push(found.hit.normal);
        time_left *= 1.0 - found.hit.fraction;

        let is_same_part =
            |it: &ObstacleHit| (it.obstacle, it.edge) == (found.obstacle, found.edge);
        returns += usize::from(path.hits.iter().rev().take(RECENT).any(is_same_part));
        if !path.hits.last().is_some_and(is_same_part) {
            let hit = Hit {
                fraction: 1.0 - time_left,
                ..found.hit
            };
            path.hits.push(ObstacleHit { hit, ..found });
        }
        if returns == MAX_RETURNS {
            break;
        }
    }
    path
}

/// The nearest vector to `wanted` that heads into none of the surfaces. In the plane that is itself,
/// or its part along one of them, or nothing.
#[inline]
pub(super) fn along(normals: &[Vec2], wanted: Vec2) -> Vec2 {
    let is_free = |way: Vec2| {
        normals
            .iter()
            .all(|normal| normal.dot(way) >= -0.5 * PARALLEL * way.length())
    };
    if is_free(wanted) {
        return wanted;
    }
    let mut best = Vec2::ZERO;
    for normal in normals {
        let way = normal.perp() * normal.perp_dot(wanted) + 0.0;
        if is_free(way) && way.length_squared() > best.length_squared() {
            best = way;
        }
    }
    best
}
