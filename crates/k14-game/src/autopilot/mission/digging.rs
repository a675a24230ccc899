//! Finding the brittle rock that is in a route's way.

use k14_geom::{Vec2, lesser};
use k14_world::RayHit;

use super::marks::project;
use super::survey::Diggable;
use crate::autopilot::course::Course;
use crate::game::Game;
use crate::kind::category;
use crate::stone::StoneBody;

// Lengths are in metres.
/// Half the width of a tunnel, which is dug for the orb even on the way in.
const TUNNEL_RADIUS: f32 = 2.0;
/// Rock this near to the plain wall is left.
const LINING: f32 = 0.45;

/// The nearest rock that has to go.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub point: Vec2,
    /// How far the route is clear.
    pub clear_for: f32,
}

pub(super) fn is_diggable(game: &Game, diggable: &Diggable, hit: &RayHit) -> bool {
    let stone =
        StoneBody::of(hit.target, hit.part).and_then(|body| game.state().stones.with_body(body));
    stone.is_some_and(|stone| diggable.contains(&stone.source))
}

pub(super) fn is_near_rock(game: &Game, diggable: &Diggable, place: Vec2, radius: f32) -> bool {
    let mut stones = game.state().stones.all.iter();
    stones.any(|stone| {
        diggable.contains(&stone.source) && project(game, stone, place, radius).is_some()
    })
}

/// The diggable rock that is nearest to a place, within a radius, and that can be shot from `gun`.
pub(super) fn rock_near(
    game: &Game,
    diggable: &Diggable,
    place: Vec2,
    radius: f32,
    gun: Vec2,
) -> Option<Vec2> {
    let stones = game
        .state()
        .stones
        .all
        .iter()
        .filter(|it| diggable.contains(&it.source));
    let near = stones.filter_map(|stone| project(game, stone, place, radius));
    let points = near.map(|it| {
        (
            it.distance,
            if it.distance < 0.0 {
                place
            } else {
                it.point - 0.1 * it.normal
            },
        )
    });
    let can_hit = |&(_, point): &(f32, Vec2)| {
        let hit = game
            .world()
            .raycast(gun, point, !(category::SHIP | category::BULLET));
        hit.is_some_and(|hit| is_diggable(game, diggable, &hit))
    };
    points
        .filter(can_hit)
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, point)| point)
}

/// `course` was plotted from `start`.
pub(super) fn face_ahead(
    game: &Game,
    diggable: &Diggable,
    course: &Course,
    start: Vec2,
) -> Option<Face> {
    (0..=course.last()).find_map(|index| {
        let (way, radius) = (
            course.offset(index),
            lesser(TUNNEL_RADIUS, course.room(index) - LINING),
        );
        let point = rock_near(game, diggable, start + way, radius, start)?;
        Some(Face {
            point,
            clear_for: way.length(),
        })
    })
}
