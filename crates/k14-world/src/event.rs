use k14_geom::Vec2;
use k14_physics::Categories;

use crate::{EntityId, Target};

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
}

/// Something that happened in a step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// An entity began to touch the surface or another entity. Two entities get one each.
    Hit(Collision),
    /// An entity passed out through the top or the bottom of the planet's bounds.
    LeftAtmosphere(EntityId),
}
