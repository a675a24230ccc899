//! What a script can do with ids, joints and blasts, which is what a machine is made of.

use k14_geom::Vec2;
use k14_world::EntityId;
use rhai::Dynamic;

use super::table::{Function, function};
use super::values::{optional, to_number};
use crate::blueprint::{Motor, Named};
use crate::script::call::{Answer, spend, spend_on, spend_spawn, try_with_game, with_game};
use crate::signals::Deadline;
use crate::text::nearest_word;
use crate::time::Ticks;

// Costs are in operations.
const LOOK_UP_COST: u32 = 10;
const JOINT_COST: u32 = 50;
/// A bite or a blast, and each point of rock that it may have to cut.
const DAMAGE_COST: u32 = 2000;
const POINTS_PER_OPERATION: usize = 2;
/// Comparing a misspelt id with one that the level has.
const SUGGESTION_COST: u32 = 20;
/// In metres.
const LARGEST_BITE: f32 = 20.0;

pub(super) const FUNCTIONS: &[Function] = &[
    function!(TWO, "find", find),
    function!(TWO, "angle", angle),
    function!(TWO, "push", |id: EntityId, force: Vec2| try_with_game(
        |cx| cx.scene.state.world.apply_force(id, force)
    )),
    function!(TWO, "blasted", || with_game(|cx| cx.was_blasted())),
    function!(TWO, "load", load),
    function!(TWO, "blast", blast),
    function!(TWO, "carve", carve),
    function!(TWO, "drive", drive),
    function!(TWO, "drive", |id: &str, speed: Dynamic| drive(
        id,
        speed,
        Motor::USUAL_STRENGTH.into()
    )),
    function!(TWO, "travel", travel),
    function!(TWO, "snap", snap),
    function!(TWO, "open", open),
    function!(TWO, "show_health", show_health),
];

fn named(id: &str) -> Answer<Named> {
    spend(LOOK_UP_COST)?;
    let level = with_game(|cx| cx.scene.state.level.clone());
    let ids = &level.blueprint().ids;
    if let Some(&named) = ids.get(&id.to_lowercase()) {
        return Ok(named);
    }
    spend_on(ids.len(), SUGGESTION_COST)?;
    let remedy = nearest_word(id, ids.keys().map(String::as_str));
    Err(format!("nothing has the id `{id:.40}`; {remedy:.200}").into())
}

fn joint(id: &str) -> Answer<u16> {
    spend(JOINT_COST)?;
    match named(id)? {
        Named::Joint(index) => Ok(index),
        _ => Err(format!("`{id:.40}` is not a joint").into()),
    }
}

fn find(id: &str) -> Answer<Dynamic> {
    let named = named(id)?;
    if let Named::Stone(_) = named {
        spend_on(with_game(|cx| cx.scene.state.stones.all.len()) / 16, 1)?;
    }
    Ok(optional(with_game(|cx| {
        cx.scene.state.target_named(named)?.entity()
    })))
}

fn angle(id: EntityId) -> Dynamic {
    optional(with_game(|cx| cx.entity(id)).map(|it| it.pose.rotation.angle().to_degrees()))
}

fn load() -> Answer<f32> {
    spend_on(
        with_game(|cx| 1 + cx.scene.state.world.contacts_of(cx.id()).count()),
        LOOK_UP_COST,
    )?;
    Ok(with_game(|cx| cx.load()))
}

fn spend_on_damage(at: Vec2) -> Answer<()> {
    if !(at.abs().max_element() <= 1e5 && at.is_finite()) {
        return Err(format!("{at} is not a place on the planet").into());
    }
    spend_spawn()?;
    spend_on(
        with_game(|cx| cx.scene.state.stones.points()) / POINTS_PER_OPERATION,
        1,
    )?;
    spend(DAMAGE_COST)
}

fn blast(at: Vec2) -> Answer<()> {
    spend_on_damage(at)?;
    with_game(|cx| cx.blast(at));
    Ok(())
}

fn carve(at: Vec2, radius: Dynamic) -> Answer<()> {
    let radius = to_number(&radius)?;
    if !(radius > 0.0 && radius <= LARGEST_BITE) {
        return Err(format!(
            "a bite's radius is above 0 and at most {LARGEST_BITE} m, not {radius}"
        )
        .into());
    }
    spend_on_damage(at)?;
    try_with_game(|cx| Ok(cx.scene.state.bite(at, radius)?))
}

fn drive(id: &str, speed: Dynamic, strength: Dynamic) -> Answer<bool> {
    let (index, speed, strength) = (joint(id)?, to_number(&speed)?, to_number(&strength)?);
    try_with_game(|cx| cx.scene.state.drive_joint(index, Motor { speed, strength }))
}

fn travel(id: &str) -> Answer<Dynamic> {
    let index = joint(id)?;
    Ok(optional(with_game(|cx| {
        cx.scene.state.travel_of_joint(index)
    })))
}

fn snap(id: &str) -> Answer<bool> {
    let index = joint(id)?;
    Ok(with_game(|cx| cx.scene.state.snap_joint(index, None)))
}

fn open(id: &str, seconds: Dynamic) -> Answer<()> {
    named(id)?;
    let time = Ticks::from_seconds(to_number(&seconds)?);
    with_game(|cx| {
        let door = cx.scene.state.level.links().find(&id.to_lowercase());
        let door = door.ok_or_else(|| format!("`{id:.40}` is not a door"))?;
        let closes = Deadline::at(cx.now() + time);
        cx.signals_mut().set_door_closes(door, closes);
        Ok(())
    })
}

fn show_health(part: Dynamic) -> Answer<()> {
    let part = to_number(&part)?;
    with_game(|cx| cx.scene.state.health = (part > 0.0).then(|| part.clamp(0.0, 1.0)));
    Ok(())
}
