//! The [`World`], with its methods in one file for each topic.

mod burial;
mod contacts;
mod fire;
mod joints;
mod motion;
mod movers;
mod peek;
mod properties;
mod raycast;
mod sketch;
mod state;
mod step;
mod terrain;
mod tuning;

pub use peek::Sighting;
pub use raycast::{RayFilter, RayHit};
pub use sketch::Sketch;
pub use state::World;
