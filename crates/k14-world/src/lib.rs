#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod categories;
mod entity;
mod entity_def;
mod error;
mod event;
mod planet;
mod projectile;
mod roster;
mod settings;
mod world;

pub use categories::TERRAIN;
pub use entity::{Entity, EntityId, Movement, Target};
pub use entity_def::EntityDef;
pub use error::{Error, Ground};
pub use event::{Collision, Event};
pub use k14_physics::joint_kinds::*;
pub use k14_physics::{Body, BodyId, Categories, Joint, JointDef, JointId};
pub use planet::{Footing, Planet};
pub use projectile::Projectile;
pub use settings::Settings;
pub use world::{RayFilter, RayHit, Sighting, Sketch, World};
