//! Saving and loading a whole world.
//!
//! A save is the engine's own, and what the world knows besides. `format_1` has the plain types that
//! are written, `envelope` their version and checksum, and `state` goes between them and a world.

mod api;
mod envelope;
mod error;
mod format_1;
mod state;

pub use error::LoadError;
