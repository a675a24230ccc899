use alloc::vec::Vec;

use glam::Vec2;

use super::among::ObstacleHit;
use super::follow::{along, follow};
use super::grazing::{doubt, may_touch};
use super::recover::{deepest, recover};
use crate::check::{check_number, check_positive};
use crate::placed::Convex;
use crate::{Error, MAX_COORDINATE, Placed, Pose, Shape, greater};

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
/// pushed clear, but never through a wall. With no room nearby, it is [stuck](Slide::is_stuck).
///
/// It never passes through anything, however thin, and does not catch on seams. Only the obstacles near
/// its path cost more than a glance. What slides off the end of a surface goes straight on for the rest
/// of that move.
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
///
/// It has no friction and no idea of down, so a steady pull slides a shape down any slope. A platformer
/// asks for the ground first, and pulls only when there is none. k14-physics has a whole character
/// mover, with steps and platforms.
///
/// ```
/// # use k14_geom::*;
/// let slope = Chain::new(&[vec2(-9.0, -3.0), vec2(9.0, 3.0)])?;
/// let (level, hero, skin) = ([(&slope).into()], Shape::circle(0.5)?, 0.01);
/// let mut pose = Pose::at(0.0, 2.0);
/// for _ in 0..600 {
///     let below = vec2(0.0, -4.0 * skin);
///     let ground = cast_among(hero.at(pose), below, &level, InitialContact::HitIfApproaching);
///     let is_standing = ground.is_some_and(|it| it.hit.normal.y > 0.7);
///     let fall = if is_standing { 0.0 } else { -0.1 };
///     pose = move_and_slide(&hero, pose, vec2(0.0, fall), &level, skin)?.pose;
/// }
/// assert!(pose.position.x.abs() < 0.05);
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
    let bare = Convex { shape, pose };
    let skin = greater(skin, LEAST_SKIN * rounding_near(bare, obstacles, skin));
    let skinned = &Shape::from_core(shape.points(), shape.radius() + skin);
    let start = Convex {
        shape: skinned,
        pose: recover(bare, skinned, obstacles, skin),
    };
    let path = follow(start, translation, obstacles);
    let sunk = deepest(bare.at(path.end), obstacles);
    Ok(Slide {
        pose: path.end,
        hits: path.hits,
        is_stuck: sunk.is_some_and(|push| push.depth > skin / LEAST_SKIN),
        surfaces: path.surfaces,
    })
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
