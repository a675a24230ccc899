use k14_geom::{Pose, Vec2};
use k14_physics::{BodyKind, Categories, Party};

use crate::Ground;

/// Names an entity. Ids rise in order of spawning and are never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityId(pub(crate) u32);

impl EntityId {
    /// The id as a number, for storing.
    pub fn number(self) -> u32 {
        self.0
    }

    /// The id that has this [`number`](Self::number). Any is safe to use: one that names no entity
    /// is like the id of one that has been removed.
    pub const fn from_number(number: u32) -> Self {
        Self(number)
    }
}

/// What moves an entity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Movement {
    /// Nothing.
    #[default]
    Fixed,
    /// Only the velocity that it is given. It passes through terrain.
    Driven,
    /// Gravity, forces, joints and collisions. Only its given spin turns it, unless it is
    /// [`rotating`](crate::EntityDef::rotating).
    Free,
}

impl Movement {
    pub(crate) fn body_kind(self) -> BodyKind {
        match self {
            Self::Fixed => BodyKind::Static,
            Self::Driven => BodyKind::Kinematic,
            Self::Free => BodyKind::Dynamic,
        }
    }
}

/// An entity's state.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entity {
    /// Where it is, and how it is turned.
    pub pose: Pose,
    /// The velocity of its centre of mass.
    pub velocity: Vec2,
    /// What it is.
    pub categories: Categories,
    /// What moves it.
    pub movement: Movement,
    /// For a projectile, what fired it.
    pub source: Option<EntityId>,
    /// How fast it turns, in rad/s anticlockwise.
    pub spin: f32,
}

/// Something that can be hit or joined to. An [`EntityId`] converts to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The ground or a floating rock.
    Surface,
    /// An entity.
    Entity(EntityId),
}

impl Target {
    /// The user data of the terrain's body. An entity's is its id, which is never this large.
    const SURFACE_DATA: u64 = u64::MAX;

    /// The entity, if it is one.
    pub fn entity(self) -> Option<EntityId> {
        match self {
            Self::Surface => None,
            Self::Entity(id) => Some(id),
        }
    }

    /// The number that its body carries in the engine, which comes back in touches and query
    /// results.
    pub(crate) fn to_body_data(self) -> u64 {
        match self {
            Self::Surface => Self::SURFACE_DATA,
            Self::Entity(id) => id.number().into(),
        }
    }

    pub(crate) fn from_body_data(data: u64) -> Self {
        if data == Self::SURFACE_DATA {
            Self::Surface
        } else {
            Self::Entity(EntityId(data as u32))
        }
    }
}

/// The part of the terrain that a party is, if it is one.
pub(crate) fn part_of(party: Party) -> Option<Ground> {
    (party.body_data == Target::SURFACE_DATA)
        .then(|| Ground::from_collider_data(party.collider_data))
}

impl From<EntityId> for Target {
    fn from(id: EntityId) -> Self {
        Self::Entity(id)
    }
}
