//! Joints. `def`, `instance` and `condition` have what all joints share, `traits` says what a kind
//! of joint must provide, and `kinds` has a file for each kind and the table that lists them. All
//! the kinds but the distance joint are built from the parts in `block`.

mod axis;
mod block;
mod breakage;
mod condition;
mod def;
mod drive;
mod frame;
mod instance;
pub(crate) mod kinds;
mod reaction;
mod restraint;
mod spring;
mod state;
mod traits;

pub use breakage::Breakage;
pub use def::{JointDef, JointId};
pub use instance::Joint;
pub(crate) use restraint::Restraint;
pub use state::JointState;
pub(crate) use traits::{Forces, JointBatch, Loading};
#[cfg(feature = "serde")]
pub(crate) use {
    axis::Axis,
    block::{BlockForces, Tether},
    frame::Fixing,
    kinds::DistanceForces,
    reaction::Reaction,
    traits::Misfit,
};
