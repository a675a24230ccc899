//! Any geometry at a pose, and the questions about two of them.
//!
//! Each question is answered by the convex one about each *part* that could matter: a convex shape is
//! one part, and anything else has a part for each edge. A solid also counts whatever it encloses.

mod cast;
mod contacts;
mod geometry;
mod parts;
mod proximity;

pub(crate) use cast::{PartHit, cast_parts};
pub use contacts::PartManifold;
pub use geometry::Placed;
pub(crate) use parts::{Convex, Part};
