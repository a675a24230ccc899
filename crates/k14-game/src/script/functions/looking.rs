//! What a script can find out.

use k14_geom::Vec2;
use k14_world::{Categories, EntityId, Sighting, Target};
use rhai::{Array, Dynamic, INT};

use super::table::{Function, function};
use super::values::{MAX_REACH, bits, kind_name, map, optional, to_angle, to_number};
use crate::input::Input;
use crate::script::call::{Answer, spend, try_with_game, with_game};

/// What a peek or a raycast takes from the budget of operations, and each thing that a peek sees.
const QUERY_COST: u32 = 50;
const SIGHTING_COST: u32 = 10;
/// rhai counts every sighting's five fields towards its limit of 256 on a map's size.
const MAX_SIGHTINGS: usize = 48;

pub(super) const FUNCTIONS: &[Function] = &[
    function!(ONE, "peek", peek),
    function!(ONE, "peek", peek_for),
    function!(ONE, "raycast", raycast),
    function!(ONE, "ship", || optional(with_game(|cx| cx.ship()))),
    function!(ONE, "alive", alive),
    function!(ONE, "kind", kind),
    function!(ONE, "position", position),
    function!(ONE, "velocity", velocity),
    function!(ONE, "offset_to", offset_to),
    function!(ONE, "offset", offset),
    function!(ONE, "held", held),
    function!(ONE, "now", || with_game(|cx| INT::from(cx.now().0))),
    function!(ONE, "gravity", || with_game(|cx| cx.gravity())),
    function!(ONE, "fuel", || with_game(|cx| cx.fuel())),
    function!(ONE, "joined", joined),
    function!(ONE, "random", || with_game(|cx| cx.random())),
    function!(ONE, "signal", |name: &str| with_game(|cx| cx.signal(name))),
];

fn begin_query(reach: f32) -> Answer<()> {
    // If this empties the budget, the script's next operation stops it.
    spend(QUERY_COST);
    if !(reach <= MAX_REACH) {
        let why = format!("a peek or a ray may reach {MAX_REACH} m at most, not {reach}");
        return Err(why.into());
    }
    Ok(())
}

fn peek(from: Vec2, heading: Dynamic, fov: Dynamic, distance: Dynamic) -> Answer<Array> {
    peek_for(from, heading, fov, distance, Categories::ALL.bits().into())
}

fn peek_for(
    from: Vec2,
    heading: Dynamic,
    fov: Dynamic,
    distance: Dynamic,
    mask: INT,
) -> Answer<Array> {
    let heading = to_angle(&heading)?;
    let fov = to_angle(&fov)?;
    let distance = to_number(&distance)?;
    let mask = Categories::from_bits(mask as u32);
    begin_query(distance)?;
    try_with_game(|cx| {
        let seen = cx.peek_for(mask, from, heading, fov, distance)?;
        spend(SIGHTING_COST * seen.len() as u32);
        let describe = |seen: &Sighting| {
            map([
                ("entity", Dynamic::from(seen.entity)),
                ("kind", kind_name(cx, Target::Entity(seen.entity))),
                ("category", bits(seen.categories)),
                ("offset", Dynamic::from(seen.offset)),
                ("distance", seen.distance.into()),
            ])
        };
        Ok(seen.iter().take(MAX_SIGHTINGS).map(describe).collect())
    })
}

fn raycast(from: Vec2, to: Vec2, mask: INT) -> Answer<Dynamic> {
    begin_query((to - from).length())?;
    Ok(with_game(|cx| {
        let hit = cx.raycast(from, to, Categories::from_bits(mask as u32));
        let point = hit.map_or(to, |hit| hit.point);
        let normal = hit.map_or(Vec2::ZERO, |hit| hit.normal);
        let kind = hit.map_or(Dynamic::UNIT, |hit| kind_name(cx, hit.target));
        let categories = hit.map_or(Categories::NONE, |hit| hit.categories);
        map([
            ("hit", hit.is_some().into()),
            ("point", Dynamic::from(point)),
            ("normal", Dynamic::from(normal)),
            ("entity", optional(hit.and_then(|hit| hit.target.entity()))),
            ("kind", kind),
            ("category", bits(categories)),
        ])
    }))
}

/// Takes anything, so that it can be asked of a `()` from another function.
fn alive(entity: Dynamic) -> bool {
    let id = entity.try_cast::<EntityId>();
    id.is_some_and(|id| with_game(|cx| cx.entity(id).is_some()))
}

fn kind(id: EntityId) -> Dynamic {
    with_game(|cx| kind_name(cx, Target::Entity(id)))
}

fn position(id: EntityId) -> Dynamic {
    optional(with_game(|cx| cx.entity(id)).map(|entity| entity.pose.position))
}

fn velocity(id: EntityId) -> Dynamic {
    optional(with_game(|cx| cx.entity(id)).map(|entity| entity.velocity))
}

fn offset_to(id: EntityId) -> Dynamic {
    optional(with_game(|cx| cx.offset_to(id)))
}

fn offset(from: Vec2, to: Vec2) -> Vec2 {
    with_game(|cx| cx.offset(from, to))
}

fn held(name: &str) -> Answer<bool> {
    let button = Input::named(name).ok_or_else(|| format!("there is no button `{name}`"))?;
    Ok(with_game(|cx| cx.input().has(button)))
}

fn joined(a: EntityId, b: EntityId) -> bool {
    with_game(|cx| cx.are_joined(a, b))
}
