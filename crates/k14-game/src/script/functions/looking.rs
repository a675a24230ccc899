//! What a script can find out.

use k14_geom::{Aabb, Angle, Cone, Vec2};
use k14_world::{Categories, EntityId, Sighting, TERRAIN, Target, World};
use rhai::{Array, Dynamic, INT};

use super::acting::spend_on_rods;
use super::burial::edges_above;
use super::table::{Function, function};
use super::values::{MAX_REACH, bits, kind_name, map, optional, to_angle, to_mask, to_number};
use crate::input::Input;
use crate::script::call::{Answer, spend, spend_on, try_with_game, with_game};

// Costs are in operations.
const QUERY_COST: u32 = 50;
/// For each convex piece or edge of terrain in the box round a peek, and round a ray.
const PEEKED_PIECE_COST: u32 = 6;
const PASSED_PIECE_COST: u32 = 2;
const SIGHTING_COST: u32 = 10;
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
    spend(QUERY_COST)?;
    if !(reach <= MAX_REACH) {
        let why = format!("a peek or a ray may reach {MAX_REACH} m at most, not {reach}");
        return Err(why.into());
    }
    Ok(())
}

pub(super) fn peek(from: Vec2, heading: Dynamic, fov: Dynamic, distance: Dynamic) -> Answer<Array> {
    peek_for(from, heading, fov, distance, bits(Categories::ALL))
}

pub(super) fn peek_for(
    from: Vec2,
    heading: Dynamic,
    fov: Dynamic,
    distance: Dynamic,
    mask: Dynamic,
) -> Answer<Array> {
    let heading = to_angle(&heading)?;
    let fov = to_angle(&fov)?;
    let distance = to_number(&distance)?;
    let mask = to_mask(&mask)?;
    begin_query(distance)?;
    let pieces = try_with_game(|cx| {
        let cone = Cone::new(from, heading + Angle::degrees(90.0), fov, distance)?;
        Ok(cx.scene.state.world.pieces_near(cone.bounds(), mask))
    })?;
    spend_on(pieces, PEEKED_PIECE_COST)?;
    let seen = try_with_game(|cx| cx.peek_for(mask, from, heading, fov, distance))?;
    spend_on(seen.len().min(MAX_SIGHTINGS), SIGHTING_COST)?;
    with_game(|cx| {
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

pub(super) fn raycast(from: Vec2, to: Vec2, mask: Dynamic) -> Answer<Dynamic> {
    let mask = to_mask(&mask)?;
    begin_query((to - from).length())?;
    spend(with_game(|cx| {
        cost_of_ray(&cx.scene.state.world, from, to, mask)
    }))?;
    Ok(with_game(|cx| {
        let hit = cx.raycast(from, to, mask);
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

/// Each lap of the world is another query, and whether the ray starts in rock is found from the edges
/// above it.
fn cost_of_ray(world: &World, from: Vec2, to: Vec2, mask: Categories) -> u32 {
    let period = world.planet().wrap().period().unwrap_or(f32::INFINITY);
    let laps = ((to.x - from.x).abs() / period) as u32;
    let region = Aabb::new(from, from).union(Aabb::new(to, to));
    let mut pieces = world.pieces_near(region, mask) as u32;
    if mask.matches(TERRAIN) {
        pieces += edges_above(world, from);
    }
    (laps * QUERY_COST).saturating_add((1 + laps).saturating_mul(pieces * PASSED_PIECE_COST))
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

pub(super) fn offset(from: Vec2, to: Vec2) -> Vec2 {
    with_game(|cx| cx.offset(from, to))
}

fn held(name: &str) -> Answer<bool> {
    let unknown =
        || format!("there is no button `{name:.40}`; use left, right, thrust, fire or beam");
    let button = Input::named(name).ok_or_else(unknown)?;
    Ok(with_game(|cx| cx.input().has(button)))
}

fn joined(a: EntityId, b: EntityId) -> Answer<bool> {
    spend_on_rods()?;
    Ok(with_game(|cx| cx.are_joined(a, b)))
}
