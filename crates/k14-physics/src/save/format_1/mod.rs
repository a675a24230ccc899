//! Format 1: one [`Simulation`] or one [`Mover`], as postcard writes it.
//!
//! Postcard stores no names, so the order of the fields and of the variants *is* the format. Once it
//! has been released, nothing in this module may change. It uses none of the engine's types, whose
//! fields of the same names say what these mean.
//!
//! A body, collider, joint, proxy or pair is named by the index of its slot. Every list is in an
//! order that the future depends on, unless it says otherwise.

mod bodies;
mod contacts;
mod events;
mod joints;
mod mover;
mod simulation;
mod values;

pub use bodies::*;
pub use contacts::*;
pub use events::*;
pub use joints::*;
pub use mover::*;
pub use simulation::*;
pub use values::*;
