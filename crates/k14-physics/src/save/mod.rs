//! Saving and loading a whole simulation, and what is stored beside one.
//!
//! A save holds only what cannot be worked out again. Trees, maps, links, counts and masses are
//! rebuilt, so they cannot disagree with the rest; orders and free lists that reach a result are
//! kept.
//!
//! `format_1` has the plain types that are written, and `envelope` their version and checksum. The
//! other files go between those types and the engine's, a subject each. They name every field of the
//! engine's, so a new one does not compile until it has been stored or said to need no storing. What
//! they restore they check, so that nothing which is loaded can make a later step panic.

mod api;
mod bodies;
mod colliders;
mod contacts;
mod envelope;
mod error;
mod events;
mod format_1;
mod joint_kinds;
mod joints;
mod mover;
mod proxies;
mod state;
mod values;

pub use error::LoadError;
