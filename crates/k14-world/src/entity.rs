use k14_geom::{Angle, Outline, Pose, Shape, Vec2};
use k14_physics::{BodyKind, ColliderDef};

use crate::Categories;

/// Names an entity. Ids rise in order of spawning and are never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityId(pub(crate) u32);

impl EntityId {
    /// The id as a number, for storing.
    pub fn number(self) -> u32 {
        self.0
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
    /// Gravity, forces, joints and collisions. Only its given spin turns it.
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

/// An entity to spawn: fixed, solid, of 1 kg, in category 2 and colliding with everything unless set otherwise.
#[derive(Clone, Debug)]
pub struct EntityDef {
    pub(crate) collider: Option<ColliderDef>,
    pub(crate) pose: Pose,
    pub(crate) movement: Movement,
    pub(crate) categories: Categories,
    pub(crate) mask: Categories,
    pub(crate) mass: f32,
    pub(crate) gravity_scale: f32,
}

impl EntityDef {
    /// A convex entity at a position or a [`Pose`].
    pub fn new(shape: Shape, pose: impl Into<Pose>) -> Self {
        Self {
            collider: Some(ColliderDef::new(shape)),
            ..Self::marker(pose)
        }
        .categories(Categories::from_bits(2))
    }

    /// An entity that may be concave.
    pub fn outline(outline: &Outline, pose: impl Into<Pose>) -> Self {
        Self {
            collider: Some(ColliderDef::outline(outline)),
            ..Self::marker(pose)
        }
        .categories(Categories::from_bits(2))
    }

    /// An entity with no shape, which nothing sees or hits.
    pub fn marker(pose: impl Into<Pose>) -> Self {
        let (movement, categories, mask) = (Movement::Fixed, Categories::NONE, Categories::ALL);
        Self {
            collider: None,
            pose: pose.into(),
            movement,
            categories,
            mask,
            mass: 1.0,
            gravity_scale: 1.0,
        }
    }

    /// Sets where it starts.
    pub fn pose(self, pose: impl Into<Pose>) -> Self {
        Self {
            pose: pose.into(),
            ..self
        }
    }

    /// Sets what moves it.
    pub fn movement(self, movement: Movement) -> Self {
        Self { movement, ..self }
    }

    /// Sets what it is, for masks to match. The top bit is reserved.
    pub fn categories(self, categories: Categories) -> Self {
        Self { categories, ..self }
    }

    /// Sets what it collides with.
    pub fn mask(self, mask: Categories) -> Self {
        Self { mask, ..self }
    }

    /// Sets its mass in kilograms.
    pub fn mass(self, mass: f32) -> Self {
        Self { mass, ..self }
    }

    /// Sets how much of the planet's gravity it feels.
    pub fn gravity_scale(self, gravity_scale: f32) -> Self {
        Self {
            gravity_scale,
            ..self
        }
    }

    /// Makes it report collisions without blocking anything.
    pub fn intangible(self) -> Self {
        Self {
            collider: self.collider.map(ColliderDef::sensor),
            ..self
        }
    }
}

/// A shot to fire. It ignores gravity and its source, and goes when it hits or leaves the planet's bounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projectile {
    pub(crate) heading: Angle,
    pub(crate) speed: f32,
    pub(crate) radius: f32,
    pub(crate) categories: Categories,
    pub(crate) mask: Categories,
}

impl Projectile {
    /// A shot of radius 0.06 in category 64, at `speed` on top of its source's velocity. It hits all but its own kind.
    pub fn new(heading: Angle, speed: f32) -> Self {
        let categories = Categories::from_bits(64);
        Self {
            heading,
            speed,
            radius: 0.06,
            categories,
            mask: !categories,
        }
    }

    /// Sets its radius.
    pub fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// Sets what it is and what it hits.
    pub fn filter(self, categories: Categories, mask: Categories) -> Self {
        Self {
            categories,
            mask,
            ..self
        }
    }
}

/// An entity's state.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entity {
    /// Where it is, and how it is turned.
    pub pose: Pose,
    /// Its velocity.
    pub velocity: Vec2,
    /// What it is.
    pub categories: Categories,
    /// What moves it.
    pub movement: Movement,
    /// For a projectile, what fired it.
    pub source: Option<EntityId>,
}
