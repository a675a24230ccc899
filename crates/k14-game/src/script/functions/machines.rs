//! What a script can do with ids, doors, rock and blasts.

use std::collections::BTreeMap;

use k14_geom::Vec2;
use k14_world::Target;
use rhai::Dynamic;

use super::table::{Function, function};
use super::values::{to_number, to_point, to_time};
use crate::blueprint::Named;
use crate::refusal::Refusal;
use crate::script::call::{
    Answer, LAST_MISS, Miss, ask_game, spend, spend_on, spend_spawn, thrown, with_game,
};
use crate::state::State;
use crate::text::nearest_word;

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
    let miss = match (with_game(|cx| cx.scene.state.target_named(named)), named) {
        (Some(Target::Entity(id)), _) => return Ok(Dynamic::from(id)),
        (Some(_), _) => Miss::FixedRock,
        (None, Named::Joint(_)) => Miss::Joint,
        (None, _) => Miss::Gone,
    };
    LAST_MISS.set(Some(miss));
    Ok(Dynamic::UNIT)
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

fn blast(at: Dynamic) -> Answer<()> {
    let at = to_point(&at)?;
    spend_on_damage(at)?;
    with_game(|cx| cx.blast(at));
    Ok(())
}

fn carve(at: Dynamic, radius: Dynamic) -> Answer<()> {
    let (at, radius) = (to_point(&at)?, to_number(&radius)?);
    spend_on_damage(at)?;
    ask_game(|cx| cx.carve(at, radius))
}

fn open(id: &str, seconds: Dynamic) -> Answer<()> {
    named(id)?;
    let time = to_time(&seconds)?;
    if with_game(|cx| cx.open_door(id, time)) {
        return Ok(());
    }
    Err(thrown(not_a("door", id)))
}

/// For an id that names something of another sort.
pub(in crate::script) fn not_a(sort: &str, id: &str) -> Refusal {
    Refusal::new(
        format!("`{id:.40}` is not a {sort}"),
        format!("give the `id` of one of the level's {sort}s"),
    )
}
