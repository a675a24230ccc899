//! What a script can do with ids, doors, rock and blasts.

use std::collections::BTreeMap;

use k14_geom::Vec2;
use rhai::Dynamic;

use super::table::{Function, function};
use super::values::{optional, to_number};
use crate::blueprint::Named;
use crate::refusal::Refusal;
use crate::script::call::{Answer, ask_game, spend, spend_on, spend_spawn, thrown, with_game};
use crate::state::State;
use crate::text::nearest_word;
use crate::time::Ticks;

// Costs are in operations.
const LOOK_UP_COST: u32 = 10;

/// A bite or a blast, and each point of rock that it may have to cut.
const DAMAGE_COST: u32 = 2000;
const POINTS_PER_OPERATION: usize = 2;
/// Comparing a misspelt id with one that the level has.
const SUGGESTION_COST: u32 = 20;

pub(super) const FUNCTIONS: &[Function] = &[
    function!(TWO, "find", find),
    function!(TWO, "blasted", || with_game(|cx| cx.was_blasted())),
    function!(TWO, "load", load),
    function!(TWO, "blast", blast),
    function!(TWO, "carve", carve),
    function!(TWO, "open", open),
];

pub(super) fn named(id: &str) -> Answer<Named> {
    spend(LOOK_UP_COST)?;
    let level = with_game(|cx| cx.scene.state.level.clone());
    let ids = &level.blueprint().ids;
    if !ids.contains_key(&id.to_lowercase()) {
        spend_on(ids.len(), SUGGESTION_COST)?;
    }
    look_up(ids, id).map_err(thrown)
}

pub(in crate::script) fn look_up(
    ids: &BTreeMap<String, Named>,
    id: &str,
) -> Result<Named, Refusal> {
    ids.get(&id.to_lowercase()).copied().ok_or_else(|| {
        let remedy = match ids.is_empty() {
            true => "give that `id` to a rock, an entity or a joint".into(),
            false => nearest_word(id, ids.keys().map(String::as_str)),
        };
        Refusal::new(
            format!("nothing has the id `{id:.40}`"),
            format!("{remedy:.200}"),
        )
    })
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

fn load() -> Answer<f32> {
    spend_on(
        with_game(|cx| 1 + cx.scene.state.world.contacts_of(cx.id()).count()),
        LOOK_UP_COST,
    )?;
    Ok(with_game(|cx| cx.load()))
}

fn spend_on_damage(at: Vec2) -> Answer<()> {
    State::check_place(at).map_err(thrown)?;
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
    spend_on_damage(at)?;
    ask_game(|cx| cx.carve(at, radius))
}

fn open(id: &str, seconds: Dynamic) -> Answer<()> {
    named(id)?;
    let time = Ticks::from_seconds(to_number(&seconds)?);
    if with_game(|cx| cx.open_door(id, time)) {
        return Ok(());
    }
    Err(format!("`{id:.40}` is not a door").into())
}
