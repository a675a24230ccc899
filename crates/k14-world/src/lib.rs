#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod categories;
mod entity;
mod entity_def;
mod error;
mod event;
mod explosion;
mod material;
mod planet;
mod projectile;
mod roster;
#[cfg(feature = "serde")]
mod save;
mod settings;
mod world;

pub use categories::TERRAIN;
pub use entity::{Entity, EntityId, Movement, Target};
pub use entity_def::EntityDef;
pub use error::{Error, Ground};
pub use event::{Collision, Contact, Event};
pub use explosion::{BlastHit, Explosion};
#[cfg(feature = "serde")]
pub use k14_physics::LoadError as PhysicsLoadError;
pub use k14_physics::joint_kinds::*;
pub use k14_physics::{
    Body, BodyId, BodyKind, Breakage, Categories, Collider, ColliderId, DrawOptions, Drawing,
    DrawnKind, DrawnLine, DrawnPoint, Error as PhysicsError, Ground as MoverGround, Joint,
    JointDef, JointId, JointState, Mover, MoverDef, MoverHit, MoverSide, Party,
};
pub use material::Material;
pub use planet::{Footing, Planet};
pub use projectile::Projectile;
#[cfg(feature = "serde")]
pub use save::LoadError;
pub use settings::Settings;
pub use world::{RayFilter, RayHit, Sighting, Sketch, World};
