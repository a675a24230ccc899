//! A character mover: a shape that goes where it is told, as far as the world lets it.
//!
//! `slide` is the geometry, and knows nothing of a simulation. `surroundings` gives it the pieces
//! that are near. `start` and `plan` work out an update without changing anything, and `update`
//! carries that out.

mod character;
mod def;
mod plan;
mod push;
mod report;
mod slide;
mod start;
mod surroundings;
mod update;

pub use character::Mover;
#[cfg(feature = "serde")]
pub(crate) use character::Stance;
pub use def::MoverDef;
pub use report::{Ground, MoverHit, MoverSide};
