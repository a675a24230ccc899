//! Version 1 of the format, as postcard writes these types. Their fields and the order of those are
//! the format, so once it is released nothing here changes.
//!
//! Entities are named by their numbers, the engine's things by their ids' bits, and parts of the
//! terrain by their colliders' user data.

use k14_physics::Mover;
use serde::{Deserialize, Serialize};

pub(super) type Point = [f32; 2];

#[derive(Serialize, Deserialize)]
pub(super) struct World {
    /// A save of the engine's, with a version of its own.
    pub physics: Vec<u8>,
    pub planet: Planet,
    /// In order of id.
    pub entities: Vec<Entity>,
    pub next_entity: u32,
    /// Each has a version of its own too.
    pub movers: Vec<Mover>,
    pub rods: Vec<u64>,
    pub placed: Vec<u32>,
    pub events: Vec<Event>,
}

/// Its edges are cut already. How it repeats is in the engine's save.
#[derive(Serialize, Deserialize)]
pub(super) struct Planet {
    pub sky: f32,
    /// The bottom and the top of its bounds.
    pub heights: [f32; 2],
    pub ground: Vec<Point>,
    /// With their numbers, in rising order.
    pub rocks: Vec<(u32, Vec<Point>)>,
    pub next_rock: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Entity {
    pub id: u32,
    pub body: u64,
    pub categories: u32,
    pub source: Option<u32>,
    pub is_outside: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Event {
    Hit(Hit),
    LeftAtmosphere(u32),
    /// The next of those among the engine's events.
    Broke,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Hit {
    pub entity: u32,
    /// `None` for the surface.
    pub other: Option<u32>,
    pub other_categories: u32,
    pub other_source: Option<u32>,
    pub point: Point,
    pub normal: Point,
    pub is_solid: bool,
    pub part: Option<u64>,
    pub approach_speed: f32,
    pub impulse: f32,
}
