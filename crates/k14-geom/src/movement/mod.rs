//! Moving among obstacles: casts that may start out touching, and sliding.

mod among;
mod follow;
mod grazing;
mod recover;
mod slide;

pub use among::{InitialContact, ObstacleHit, cast_among, raycast_among};
pub use slide::{Slide, move_and_slide};
