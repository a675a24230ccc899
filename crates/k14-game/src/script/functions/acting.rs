//! What a script can do to the game.

use k14_geom::{Aabb, Vec2, lesser};
use k14_world::{EntityId, Movement, Projectile, TERRAIN};
use rhai::Dynamic;

use super::burial::spend_on_burial;
use super::table::{Function, function};
use super::values::{to_angle, to_number};
use crate::frame::Happening;
use crate::kind::Kind;
use crate::ledger::Holding;
use crate::script::call::{
    Answer, hold, make_room, spend, spend_on, spend_spawn, try_with_game, with_game,
};
use crate::state::State;
use crate::time::{TICK, Ticks};

const MAX_SIGNAL_NAME_BYTES: usize = 80;
/// Making a convex piece or a rod, and later removing it, in operations.
const MAKING_COST: u32 = 200;
/// A bullet costs one more for each metre that it goes in a tick, up to this.
const MOST_FOR_SPEED: f32 = 2000.0;
const RODS_PER_OPERATION: usize = 2;
/// In points, of which a fixed body with a script of its own takes 1 for each convex piece.
const MOVING_UPKEEP: u32 = 2;
const BUILT_IN_UPKEEP: u32 = 4;
const ROD_UPKEEP: u32 = 8;
/// In metres.
const PILE_REACH: f32 = 0.5;

pub(super) const FUNCTIONS: &[Function] = &[
    function!(ONE, "fire", fire),
    function!(ONE, "join", join),
    function!(ONE, "unjoin", unjoin),
    function!(ONE, "kill", |id: EntityId| with_game(|cx| cx.kill(id))),
    function!(ONE, "remove", |id: EntityId| with_game(|cx| cx.remove(id))),
    function!(ONE, "score", score),
    function!(ONE, "add_fuel", add_fuel),
    function!(ONE, "set_signal", set_signal),
    function!(ONE, "set_checkpoint", set_checkpoint),
    function!(ONE, "start_meltdown", start_meltdown),
    function!(ONE, "announce", announce),
];

fn fire(heading: Dynamic, speed: Dynamic, seconds: Dynamic) -> Answer<EntityId> {
    let speed = to_number(&speed)?;
    let shot = Projectile::new(to_angle(&heading)?, speed);
    let life = Ticks::from_seconds(to_number(&seconds)?);
    spend_spawn()?;
    // Its sweep is tested against all that is near a tick's travel.
    spend(MAKING_COST + lesser(speed.abs() * TICK, MOST_FOR_SPEED) as u32)?;
    make_room(MOVING_UPKEEP)?;
    let id = try_with_game(|cx| cx.fire(shot, life))?;
    hold(Holding::Entity(id), MOVING_UPKEEP);
    Ok(id)
}

fn join(a: EntityId, b: EntityId, length: Dynamic) -> Answer<()> {
    spend_spawn()?;
    let length = to_number(&length)?;
    spend(MAKING_COST).and(spend_on_rods())?;
    make_room(ROD_UPKEEP)?;
    try_with_game(|cx| cx.join(a, b, length))?;
    hold(Holding::Rod([a.min(b), a.max(b)]), ROD_UPKEEP);
    Ok(())
}

fn unjoin(a: EntityId, b: EntityId) -> Answer<bool> {
    spend_on_rods()?;
    Ok(with_game(|cx| cx.unjoin(a, b)))
}

/// A rod is found among all those at one of its ends.
pub(super) fn spend_on_rods() -> Answer<()> {
    spend_on(
        with_game(|cx| cx.scene.state.rods.len()) / RODS_PER_OPERATION,
        1,
    )
}

/// Charges for the body of an entity that has just been made, and takes on its upkeep. If there is no
/// room for it, it is removed again.
pub(in crate::script) fn spend_on_body(id: EntityId) -> Answer<()> {
    let (pieces, upkeep) = with_game(|cx| upkeep_of(&cx.scene.state, id));
    spend_on(pieces, MAKING_COST)
        .and(make_room(upkeep))
        .inspect_err(|_| with_game(|cx| cx.remove(id)))?;
    hold(Holding::Entity(id), upkeep);
    spend_on_burial(id)
}

/// Its pieces, and its upkeep.
fn upkeep_of(state: &State, id: EntityId) -> (usize, u32) {
    let pieces = state.pieces_of(id);
    let (Some(actor), Some(entity)) = (state.living(id), state.world.entity(id)) else {
        return (pieces, 0);
    };
    let each = match (actor.kind, entity.movement) {
        (Kind::Custom(_), Movement::Fixed) => return (pieces, pieces as u32),
        (Kind::Custom(_), _) => MOVING_UPKEEP,
        _ => BUILT_IN_UPKEEP,
    };
    // Whatever moves or looks about in a pile takes time in the size of the pile.
    let region = Aabb::around(entity.pose.position, Vec2::splat(PILE_REACH));
    let pile = state
        .world
        .pieces_near(region, !TERRAIN)
        .saturating_sub(pieces);
    (pieces, pieces as u32 * each + pile as u32 / 2)
}

fn score(points: Dynamic) -> Answer<()> {
    let points = to_number(&points)? as u32;
    with_game(|cx| cx.score(points));
    Ok(())
}

fn add_fuel(amount: Dynamic) -> Answer<()> {
    let amount = to_number(&amount)?;
    with_game(|cx| cx.add_fuel(amount));
    Ok(())
}

fn set_signal(name: &str, value: Dynamic) -> Answer<()> {
    let value = match value.as_bool() {
        Ok(flag) => f32::from(flag),
        Err(_) => to_number(&value)?,
    };
    if name.len() > MAX_SIGNAL_NAME_BYTES {
        let why = format!("a signal's name may be {MAX_SIGNAL_NAME_BYTES} bytes long at most");
        return Err(why.into());
    }
    with_game(|cx| cx.set_signal(name, value));
    Ok(())
}

fn set_checkpoint() -> bool {
    with_game(|cx| cx.set_checkpoint())
}

fn start_meltdown(seconds: Dynamic) -> Answer<()> {
    let delay = Ticks::from_seconds(to_number(&seconds)?);
    with_game(|cx| cx.start_meltdown(delay));
    Ok(())
}

fn announce() -> Answer<()> {
    spend_spawn()?;
    with_game(|cx| cx.announce(Happening::Activated));
    Ok(())
}
