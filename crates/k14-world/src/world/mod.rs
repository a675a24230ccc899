//! The [`World`], with its methods in one file for each topic.

mod fire;
mod joints;
mod motion;
mod peek;
mod raycast;
mod sketch;
mod state;
mod step;

pub use peek::Sighting;
pub use raycast::{RayFilter, RayHit};
pub use sketch::Sketch;
pub use state::World;
