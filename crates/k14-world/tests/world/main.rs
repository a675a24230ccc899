//! The crate as its users see it.

mod bodies;
mod contacts;
mod events;
mod far;
mod joints;
mod movers;
mod planets;
mod projectiles;
mod properties;
mod queries;
#[cfg(feature = "serde")]
mod saving;
#[cfg(feature = "serde")]
mod stored;
mod terrain;

use k14_geom::{Outline, Shape, Vec2, vec2};
use k14_world::{Collision, EntityDef, EntityId, Event, Movement, Planet, Settings, World};

const DT: f32 = 1.0 / 60.0;
/// The width of every planet here, whose x runs from -20 to 60.
const PERIOD: f32 = 80.0;

/// Level ground at y = 0, under 14 m of sky.
fn flat_planet() -> Planet {
    Planet::new(&[vec2(0.0, 0.0), vec2(40.0, 0.0)], &[], 14.0).unwrap()
}

fn flat_world(gravity: f32) -> World {
    World::new(flat_planet(), gravity).unwrap()
}

/// A fixed disc of radius 0.5.
fn post(x: f32, y: f32) -> EntityDef {
    EntityDef::new(Shape::circle(0.5).unwrap(), vec2(x, y))
}

/// A free disc of radius 0.5.
fn ball(x: f32, y: f32) -> EntityDef {
    post(x, y).movement(Movement::Free)
}

fn position(world: &World, id: EntityId) -> Vec2 {
    world.entity(id).unwrap().pose.position
}

/// Takes some steps, and returns all their events.
fn run(world: &mut World, steps: usize) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..steps {
        world.step(DT).unwrap();
        events.extend_from_slice(world.events());
    }
    events
}

#[track_caller]
fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!(
        (found - expected).abs() <= tolerance,
        "found {found}, expected {expected} ± {tolerance}"
    );
}

#[track_caller]
fn assert_near_point(found: Vec2, expected: Vec2, tolerance: f32) {
    assert!(
        found.distance(expected) <= tolerance,
        "found {found}, expected {expected} ± {tolerance}"
    );
}

/// Gravity of 10, and sleeping allowed.
fn drowsy_world() -> World {
    World::with_settings(flat_planet(), Settings::new(10.0).sleeping(true)).unwrap()
}

/// A free box of side 1.
fn block(x: f32, y: f32) -> EntityDef {
    EntityDef::new(Shape::rect(Vec2::splat(0.5)).unwrap(), vec2(x, y)).movement(Movement::Free)
}

/// A rectangle, by its left, bottom, right and top.
fn slab(left: f32, bottom: f32, right: f32, top: f32) -> Outline {
    let corners = [(left, bottom), (right, bottom), (right, top), (left, top)];
    Outline::new(&corners.map(Vec2::from)).unwrap()
}

fn hits(events: &[Event]) -> Vec<Collision> {
    let hits = events.iter().filter_map(|event| match event {
        Event::Hit(hit) => Some(*hit),
        _ => None,
    });
    hits.collect()
}

fn is_asleep(world: &World, id: EntityId) -> bool {
    world.body(id).unwrap().is_asleep()
}
