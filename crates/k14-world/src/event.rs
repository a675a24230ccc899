use k14_geom::Vec2;
use k14_physics::{Breakage, Categories};

use crate::{EntityId, Ground, Target};

/// One entity's side of a collision.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collision {
    /// The entity that this is told to.
    pub entity: EntityId,
    /// What it hit.
    pub other: Target,
    /// The categories of what it hit, which may be gone by now.
    pub other_categories: Categories,
    /// If it hit a projectile, what fired that.
    pub other_source: Option<EntityId>,
    /// Where.
    pub point: Vec2,
    /// The unit normal, out of the other thing.
    pub normal: Vec2,
    /// False if either passes through things.
    pub is_solid: bool,
    /// If it hit the surface, which part of the terrain.
    pub part: Option<Ground>,
    /// How fast they were closing along the normal, in m/s.
    pub approach_speed: f32,
    /// The whole blow along the normal in newton seconds, bounce included; zero unless it is solid.
    pub impulse: f32,
}

/// Where an entity touches something at present, from
/// [`World::contacts_of`](crate::World::contacts_of).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// What it touches.
    pub other: Target,
    /// If that is the surface, which part of the terrain.
    pub part: Option<Ground>,
    /// Where; the middle, if two sides lie flat together.
    pub point: Vec2,
    /// The unit normal, out of the other thing.
    pub normal: Vec2,
    /// The force on the entity in newtons, friction included.
    pub force: Vec2,
    /// False if either passes through things.
    pub is_solid: bool,
}

/// Something that happened in a step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// An entity began to touch the surface or another entity. Two entities get one each.
    Hit(Collision),
    /// An entity passed out through the top or the bottom of the planet's bounds.
    LeftAtmosphere(EntityId),
    /// A joint bore more than its breaking force or torque, and is gone.
    /// [`World::target_of`](crate::World::target_of) names its bodies.
    Broke(Breakage),
}
