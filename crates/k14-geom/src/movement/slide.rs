use alloc::vec::Vec;

use glam::Vec2;

use super::among::{InitialContact, ObstacleHit, cast_among};
use super::grazing::{PARALLEL, doubt, may_touch};
use super::recover::{deepest, recover};
use crate::check::{check_number, check_positive};
use crate::placed::Convex;
use crate::{Error, Hit, MAX_COORDINATE, Placed, Pose, Shape, greater};

/// The most casts in one move. What is left of the move after them is dropped.
const MAX_CASTS: usize = 256;
/// The skin is at least this many times the rounding of the gap that it keeps.
const LEAST_SKIN: f32 = 3.0;

/// What came of [`move_and_slide`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slide {
    /// Where the shape ends.
    pub pose: Pose,
    /// What it ran into, in order. A fraction is of the whole move's time. It stands on something if
    /// one of these has a normal that points up.
    pub hits: Vec<ObstacleHit>,
    /// Whether it still overlaps something, having started where there is no room for it.
    pub is_stuck: bool,
    /// The normals of the surfaces that it was sliding on at the end.
    surfaces: Vec<Vec2>,
}

impl Slide {
    /// A velocity less its part into the surfaces where the move last stopped: the one to carry into
    /// the next move.
    #[inline]
    pub fn clip(&self, velocity: Vec2) -> Vec2 {
        along(&self.surfaces, velocity)
    }
}

/// Moves a shape by `translation` without turning it, sliding along whatever is in the way.
///
/// It keeps a gap of `skin` from everything, so it needs a passage that is two skins wider than itself.
/// A hundredth of its size is usual. Far from the origin or beside a very large part, the gap widens to
/// a few times the rounding there. If it starts nearer than half the gap, or overlapping, it is first
/// pushed clear.
///
/// It never passes through anything, however thin, and does not catch on seams. Only the obstacles near
/// its path cost more than a glance.
///
/// ```
/// # use k14_geom::*;
/// let wall = Chain::new(&[vec2(2.0, -9.0), vec2(2.0, 9.0)])?;
/// let hero = Shape::circle(0.5)?;
/// let slide = move_and_slide(&hero, Pose::IDENTITY, vec2(3.0, 3.0), &[(&wall).into()], 0.01)?;
/// assert!(slide.pose.position.distance(vec2(1.49, 3.0)) < 1e-5);
/// assert_eq!(slide.hits[0].hit.normal, Vec2::NEG_X);
/// assert_eq!(slide.clip(vec2(6.0, 6.0)), vec2(0.0, 6.0));
/// # Ok::<(), Error>(())
/// ```
#[inline]
pub fn move_and_slide(
    shape: &Shape,
    pose: Pose,
    translation: Vec2,
    obstacles: &[Placed],
    skin: f32,
) -> Result<Slide, Error> {
    check_positive("skin", skin)?;
    for (name, value) in [
        ("the position's x", pose.position.x),
        ("the position's y", pose.position.y),
        ("the rotation's cosine", pose.rotation.cos),
        ("the translation's x", translation.x),
        ("the translation's y", translation.y),
    ] {
        check_number(
            name,
            value,
            value.abs() <= MAX_COORDINATE,
            "from -1e9 to 1e9",
        )?;
    }
    let skin = greater(
        skin,
        LEAST_SKIN * rounding_near(Convex { shape, pose }, obstacles, skin),
    );
    let skinned = &Shape::from_core(shape.points(), shape.radius() + skin);

    let mut slide = Slide {
        pose: recover(skinned, pose, obstacles, 0.5 * skin),
        hits: Vec::new(),
        is_stuck: false,
        surfaces: Vec::new(),
    };
    let mut time_left = 1.0;
    for _ in 0..MAX_CASTS {
        // Always from the translation that was asked for, so that it never turns back against that.
        let travel = slide.clip(translation) * time_left;
        let initial = InitialContact::HitIfApproaching;
        let Some(found) = cast_among(skinned.at(slide.pose), travel, obstacles, initial) else {
            slide.pose = slide.pose.translated(travel);
            break;
        };
        let stop = slide.pose.translated(travel * found.hit.fraction);
        if stop != slide.pose {
            slide.surfaces.clear();
        }
        slide.pose = stop;
        slide.surfaces.push(found.hit.normal);
        time_left *= 1.0 - found.hit.fraction;
        if slide
            .hits
            .last()
            .is_none_or(|last| (last.obstacle, last.edge) != (found.obstacle, found.edge))
        {
            let hit = Hit {
                fraction: 1.0 - time_left,
                ..found.hit
            };
            slide.hits.push(ObstacleHit { hit, ..found });
        }
    }
    let sunk = deepest(
        Convex {
            shape,
            pose: slide.pose,
        },
        obstacles,
    );
    slide.is_stuck = sunk.is_some_and(|push| push.depth > skin / LEAST_SKIN);
    Ok(slide)
}

/// The greatest rounding of a gap between the shape and anything beside it.
#[inline]
fn rounding_near(moving: Convex, obstacles: &[Placed], skin: f32) -> f32 {
    let mut rounding = doubt(moving, None);
    for obstacle in obstacles {
        obstacle.parts_near(moving, skin, &mut |part, limit| {
            if may_touch(part, moving) {
                rounding = greater(rounding, doubt(moving, Some(part)));
            }
            limit
        });
    }
    rounding
}

/// The nearest vector to `wanted` that heads into none of the surfaces. In the plane that is itself,
/// or its part along one of them, or nothing.
#[inline]
fn along(normals: &[Vec2], wanted: Vec2) -> Vec2 {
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
