#![doc = include_str!("../README.md")]

// From the bottom up, each group using only those before it:
//
// - Tools: `clone`, `arena`, `error`, `simd`, `work`, `table`, `forest`, `roster`, `adjacency`.
// - Things: `settings`, `pace`, `piece`, `extents`, `body`, `filter`, `surface`, `collider`,
//   `mass`, `path`, `explosion`.
// - Where they are: `bvh`, `broadphase`.
// - What holds them: `constraint`, `strain`, `joint`, `event`, `impulse`.
// - All of those together: `awake`, `scene`.
// - The phases of a step: `contacts`, `sleep`, `bounce`, `solver`, `sweep`.
// - The public face: `simulation`. Start reading at `simulation/step.rs`.
// - What is built on that: `mover`, `draw`, `save`.
mod adjacency;
mod arena;
mod awake;
mod body;
mod bounce;
mod broadphase;
mod bvh;
mod clone;
mod collider;
mod constraint;
mod contacts;
mod draw;
mod error;
mod event;
mod explosion;
mod extents;
mod filter;
mod forest;
mod impulse;
mod joint;
mod mass;
mod mover;
mod pace;
mod path;
mod piece;
mod roster;
#[cfg(feature = "serde")]
mod save;
mod scene;
mod settings;
mod simd;
mod simulation;
mod sleep;
mod solver;
mod strain;
mod surface;
mod sweep;
mod table;
mod work;

pub use body::{Body, BodyDef, BodyId, BodyKind};
pub use bvh::{BoxDef, BoxDistance, BoxHit, BoxId, BoxOverlap, Bvh, Pairs};
pub use collider::{Collider, ColliderDef, ColliderId};
pub use draw::{DrawOptions, Drawing, DrawnKind, DrawnLine, DrawnPoint};
pub use error::Error;
pub use event::{BodyContact, BodyContactPoint, Event, Party, Touch};
pub use explosion::{BlastHit, Explosion};
pub use filter::{Categories, QueryFilter};
pub use joint::{Breakage, Joint, JointDef, JointId, JointState};
pub use joint_kinds::*;
pub use k14_geom::{self as geom, Vec2, vec2};
pub use mover::{Ground, Mover, MoverDef, MoverHit, MoverSide};
#[cfg(feature = "serde")]
pub use save::LoadError;
pub use settings::Settings;
pub use simulation::{CastHit, Sighting, Simulation};

/// [`JointKind`] and the type of each kind, for a crate that passes them all on.
pub mod joint_kinds {
    pub use crate::joint::kinds::*;
}
