//! The crate as its users see it.

mod bodies;
mod events;
mod far;
mod joints;
mod planets;
mod projectiles;
mod queries;

use k14_geom::{Shape, Vec2, vec2};
use k14_world::{EntityDef, EntityId, Event, Movement, Planet, World};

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
