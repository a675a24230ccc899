#![doc = include_str!("../README.md")]

mod arena;
mod body;
mod broadphase;
mod bvh;
mod collider;
mod contacts;
mod error;
mod event;
mod filter;
mod joint;
mod settings;
mod simd;
mod simulation;
mod sleep;
mod solver;
mod sweep;

pub use body::{Body, BodyDef, BodyId, BodyKind};
pub use bvh::{BoxDef, BoxHit, BoxId, BoxOverlap, Bvh, Pairs};
pub use collider::{Collider, ColliderDef, ColliderId};
pub use error::Error;
pub use event::{Event, Party, Touch};
pub use filter::{Categories, QueryFilter};
pub use joint::{Joint, JointDef, JointId};
pub use k14_geom::{self as geom, Vec2, vec2};
pub use settings::Settings;
pub use simulation::{CastHit, Sighting, Simulation};
