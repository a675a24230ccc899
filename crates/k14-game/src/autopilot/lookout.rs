//! What is round the ship: enemies to shoot, and bullets to shield against.

use k14_geom::{Segment, Vec2};
use k14_world::{Entity, EntityId, Movement, RayFilter, Target};

use super::helm::Craft;
use crate::game::Game;
use crate::kind::{Kind, category};
use crate::state::Actor;

// Lengths are in metres and times in seconds.
/// It shoots at an enemy within this distance.
const FIGHT_RANGE: f32 = 8.0;
/// It shields against a bullet that will come within this distance within this time.
const SHIELD_RADIUS: f32 = 0.85;
const SHIELD_LEAD: f32 = 0.06;

pub(super) fn offset(game: &Game, from: Vec2, to: Vec2) -> Vec2 {
    game.world().planet().wrap().offset(from, to)
}

pub(super) fn actors_of(game: &Game, kind: Kind) -> impl Iterator<Item = &Actor> {
    let actors = game.state().actors.iter();
    actors.filter(move |actor| actor.kind == kind)
}

/// The enemy to shoot first: one that moves before one that cannot, and then the nearest.
pub(super) fn enemy_in_sight(game: &Game, craft: &Craft) -> Option<EntityId> {
    let here = craft.ship.pose.position;
    let filter = RayFilter::skipping(game.state().ship?, !category::BULLET);
    let rank = |actor: &Actor| {
        let enemy = game.world().entity(actor.id)?;
        let way = offset(game, here, enemy.pose.position);
        if !(enemy.categories.matches(category::ENEMY) && way.length() < FIGHT_RANGE) {
            return None;
        }
        let hit = game.world().raycast(here, here + way, filter)?;
        let is_fixed = enemy.movement == Movement::Fixed;
        (hit.target == Target::Entity(actor.id)).then_some((
            is_fixed,
            way.length().to_bits(),
            actor.id,
        ))
    };
    let actors = game.state().actors.iter();
    let mortal = actors.filter(|actor| matches!(actor.kind, Kind::Custom(_) | Kind::Turret));
    let (_, _, first) = mortal.filter_map(rank).min()?;
    Some(first)
}

/// Whether an enemy's bullet is about to reach the ship.
pub(super) fn is_under_fire(game: &Game, ship: &Entity) -> bool {
    let is_close = |bullet: Entity| {
        let from = offset(game, ship.pose.position, bullet.pose.position);
        let path = Segment::new(from, from + (bullet.velocity - ship.velocity) * SHIELD_LEAD);
        path.nearest(Vec2::ZERO).length() < SHIELD_RADIUS
    };
    actors_of(game, Kind::Bullet)
        .filter(|bullet| bullet.appearance.active)
        .filter_map(|bullet| game.world().entity(bullet.id))
        .any(is_close)
}
