//! Finding what a step of the plan is about.

use k14_geom::{Aabb, Projection, Vec2};
use k14_world::EntityId;

use crate::autopilot::lookout::{actors_of, offset};
use crate::blueprint::{Mark, Named};
use crate::fastener::JointHandle;
use crate::game::Game;
use crate::stone::Stone;

/// The entity, if it is one and is alive. `here` is what the nearest is nearest to.
pub(super) fn entity_of(game: &Game, mark: Mark, here: Vec2) -> Option<EntityId> {
    let state = game.state();
    let distance = |id| {
        Some(
            offset(game, here, game.world().entity(id)?.pose.position)
                .length()
                .to_bits(),
        )
    };
    match mark {
        Mark::Point(_) => None,
        Mark::Nearest(kind) => actors_of(game, kind)
            .map(|it| it.id)
            .min_by_key(|&id| distance(id)),
        // Of brittle terrain, it is the largest part that has come away.
        Mark::Named(named @ Named::Stone(source)) => state
            .target_named(named)
            .and_then(|it| it.entity())
            .or_else(|| {
                let rubble = state
                    .stones
                    .all
                    .iter()
                    .filter(|it| it.source == source && it.is_rubble);
                rubble
                    .max_by_key(|it| it.outline.area().to_bits())?
                    .body
                    .entity()
            }),
        Mark::Named(named) => state.target_named(named)?.entity(),
    }
}

/// Where it is, unless it has gone.
pub(super) fn place_of(game: &Game, mark: Mark, here: Vec2) -> Option<Vec2> {
    match mark {
        Mark::Point(point) => Some(point),
        Mark::Named(Named::Joint(index)) => game
            .state()
            .span_of_joint(JointHandle::of_level(index))
            .map(|it| 0.5 * (it.a + it.b)),
        Mark::Named(named) => game.state().thing(named).map(|thing| thing.position),
        Mark::Nearest(_) => center_of(game, entity_of(game, mark, here)?),
    }
}

pub(super) fn center_of(game: &Game, id: EntityId) -> Option<Vec2> {
    Some(game.world().body(id)?.center_of_mass())
}

/// Against gravity; or plain up, if there is none.
pub(super) fn up(game: &Game) -> Vec2 {
    if game.world().gravity().y > 0.0 {
        Vec2::NEG_Y
    } else {
        Vec2::Y
    }
}

/// The nearest point on a stone's edge, on the same side of the seam, if that is within `reach` or the point
/// is inside.
pub(super) fn project(game: &Game, stone: &Stone, point: Vec2, reach: f32) -> Option<Projection> {
    let pose = stone.pose_beside(game.world(), point);
    let near: Aabb = stone.outline.bounds().inflated(reach);
    let found = near
        .contains(pose.to_local(point))
        .then(|| stone.outline.at(pose).project(point));
    found.flatten().filter(|it| it.distance < reach)
}
