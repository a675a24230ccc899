//! From a world to its stored form, and back with every cross-reference checked.

use std::collections::BTreeMap;

use k14_geom::{Chain, Vec2, Wrap};
use k14_physics::{BodyId, BodyKind, Categories, ColliderId, JointId, Mover, Simulation};

use super::error::{LoadError, require};
use super::format_1 as stored;
use crate::roster::{Record, Roster};
use crate::{Collision, EntityId, Event, Ground, Movement, Planet, Target, World};

pub(super) fn store(world: &World) -> stored::World {
    // A new field does not compile until it is stored, or is said here to need no storing.
    let World {
        planet,
        physics,
        roster,
        movers,
        rods,
        events,
        placed,
        // Their user data finds them in the engine.
        terrain: _,
        parts: _,
        // Empty between steps.
        spent: _,
    } = world;
    stored::World {
        physics: physics.to_bytes(),
        planet: store_planet(planet),
        entities: roster.iter().map(store_record).collect(),
        next_entity: roster.next_id().map_or(u32::MAX, EntityId::number),
        movers: movers.values().cloned().collect(),
        rods: rods.iter().map(|rod| rod.to_bits()).collect(),
        placed: placed.iter().map(|id| id.number()).collect(),
        events: events.iter().map(store_event).collect(),
    }
}

pub(super) fn restore(stored: stored::World) -> Result<World, LoadError> {
    let physics = Simulation::from_bytes(&stored.physics)?;
    let planet = restore_planet(&stored.planet, physics.wrap());
    let planet = planet.ok_or(LoadError::Inconsistent("its planet"))?;
    let terrain = find_terrain(&physics, &planet);
    let (terrain, parts) = terrain.ok_or(LoadError::Inconsistent("its terrain"))?;
    let roster = restore_roster(&stored, &physics);
    let roster = roster.ok_or(LoadError::Inconsistent("its entities"))?;
    let events = restore_events(&stored.events, &physics);
    let events = events.ok_or(LoadError::Inconsistent("its events"))?;
    let movers = restore_movers(stored.movers, &physics);
    let movers = movers.ok_or(LoadError::Inconsistent("its movers"))?;
    let rods = stored.rods.into_iter().map(JointId::from_bits);
    require(
        rods.clone().all(|rod| physics.joint(rod).is_some()),
        "its rods",
    )?;
    Ok(World {
        planet,
        physics,
        terrain,
        parts,
        roster,
        movers,
        rods: rods.collect(),
        events,
        placed: stored.placed.into_iter().map(EntityId).collect(),
        spent: Vec::new(),
    })
}

fn store_planet(planet: &Planet) -> stored::Planet {
    let points = |chain: &Chain| chain.points().iter().map(Vec2::to_array).collect();
    let rocks = planet.parts().filter_map(|(part, chain)| match part {
        Ground::Rock(number) => Some((number as u32, points(chain))),
        Ground::Surface => None,
    });
    stored::Planet {
        sky: planet.sky(),
        heights: [planet.bounds().min.y, planet.bounds().max.y],
        ground: points(planet.ground()),
        rocks: rocks.collect(),
        next_rock: planet.next_number() as u32,
    }
}

fn restore_planet(stored: &stored::Planet, wrap: Wrap) -> Option<Planet> {
    let points = |points: &[stored::Point]| Vec::from_iter(points.iter().map(|&it| Vec2::from(it)));
    let numbers = stored.rocks.iter().map(|&(number, _)| number);
    let is_sound = wrap.period().is_some()
        && numbers.chain([stored.next_rock]).is_sorted_by(|a, b| a < b)
        && stored.heights.iter().all(|it| it.is_finite());
    is_sound.then_some(())?;
    let ground = Chain::new(&points(&stored.ground)).ok()?;
    let rocks = stored
        .rocks
        .iter()
        .map(|(number, it)| Some((*number as usize, Chain::closed(&points(it)).ok()?)));
    let rocks = rocks.collect::<Option<_>>()?;
    let next = stored.next_rock as usize;
    let mut planet = Planet::of_parts(wrap, stored.sky, ground, rocks, next).ok()?;
    planet.reach(stored.heights);
    Some(planet)
}

/// The terrain's body, if it has one collider for each part and no other.
fn find_terrain(
    physics: &Simulation,
    planet: &Planet,
) -> Option<(BodyId, BTreeMap<Ground, ColliderId>)> {
    let data = Target::Surface.to_body_data();
    let (terrain, body) = physics.bodies().find(|(_, it)| it.user_data() == data)?;
    let mut parts = BTreeMap::new();
    for id in physics.colliders_of(terrain) {
        let part = Ground::from_collider_data(physics.collider(id)?.user_data());
        parts.insert(part, id).is_none().then_some(())?;
    }
    let is_sound = body.kind() == BodyKind::Static
        && parts
            .keys()
            .copied()
            .eq(planet.parts().map(|(part, _)| part));
    is_sound.then_some((terrain, parts))
}

fn store_record(record: &Record) -> stored::Entity {
    let Record {
        id,
        body,
        categories,
        source,
        is_outside,
        // Its body's kind.
        movement: _,
        // False between steps.
        is_spent: _,
    } = *record;
    stored::Entity {
        id: id.number(),
        body: body.to_bits(),
        categories: categories.bits(),
        source: source.map(EntityId::number),
        is_outside,
    }
}

/// Every body but the terrain's must be one entity's.
fn restore_roster(stored: &stored::World, physics: &Simulation) -> Option<Roster> {
    let ids = stored.entities.iter().map(|it| it.id);
    let is_sound = ids.chain([stored.next_entity]).is_sorted_by(|a, b| a < b)
        && physics.bodies().count() == stored.entities.len() + 1;
    is_sound.then_some(())?;
    let records = stored.entities.iter().map(|it| {
        let (id, body) = (EntityId(it.id), BodyId::from_bits(it.body));
        let state = physics.body(body)?;
        let is_own = state.user_data() == Target::Entity(id).to_body_data();
        is_own.then_some(Record {
            id,
            body,
            categories: Categories::from_bits(it.categories),
            movement: match state.kind() {
                BodyKind::Static => Movement::Fixed,
                BodyKind::Kinematic => Movement::Driven,
                _ => Movement::Free,
            },
            source: it.source.map(EntityId),
            is_outside: it.is_outside,
            is_spent: false,
        })
    });
    Some(Roster::of(
        records.collect::<Option<_>>()?,
        stored.next_entity,
    ))
}

fn restore_movers(stored: Vec<Mover>, physics: &Simulation) -> Option<BTreeMap<EntityId, Mover>> {
    let mut movers = BTreeMap::new();
    for mover in stored {
        let body = physics.body(mover.body())?;
        let id = Target::from_body_data(body.user_data()).entity()?;
        let is_sound = body.kind() == BodyKind::Kinematic
            && physics.collider(mover.collider())?.body() == mover.body();
        (is_sound && movers.insert(id, mover).is_none()).then_some(())?;
    }
    Some(movers)
}

fn store_event(event: &Event) -> stored::Event {
    match *event {
        Event::LeftAtmosphere(id) => stored::Event::LeftAtmosphere(id.number()),
        Event::Broke(_) => stored::Event::Broke,
        Event::Hit(hit) => stored::Event::Hit(stored::Hit {
            entity: hit.entity.number(),
            other: hit.other.entity().map(EntityId::number),
            other_categories: hit.other_categories.bits(),
            other_source: hit.other_source.map(EntityId::number),
            point: hit.point.into(),
            normal: hit.normal.into(),
            is_solid: hit.is_solid,
            part: hit.part.map(Ground::to_collider_data),
            approach_speed: hit.approach_speed,
            impulse: hit.impulse,
        }),
    }
}

fn restore_events(stored: &[stored::Event], physics: &Simulation) -> Option<Vec<Event>> {
    let mut breakages = physics.events().iter().filter_map(|event| match *event {
        k14_physics::Event::Broke(breakage) => Some(breakage),
        _ => None,
    });
    let events = stored.iter().map(|event| match event {
        stored::Event::LeftAtmosphere(id) => Some(Event::LeftAtmosphere(EntityId(*id))),
        stored::Event::Broke => breakages.next().map(Event::Broke),
        stored::Event::Hit(hit) => Some(Event::Hit(Collision {
            entity: EntityId(hit.entity),
            other: hit.other.map_or(Target::Surface, |id| EntityId(id).into()),
            other_categories: Categories::from_bits(hit.other_categories),
            other_source: hit.other_source.map(EntityId),
            point: hit.point.into(),
            normal: hit.normal.into(),
            is_solid: hit.is_solid,
            part: hit.part.map(Ground::from_collider_data),
            approach_speed: hit.approach_speed,
            impulse: hit.impulse,
        })),
    });
    events.collect()
}
