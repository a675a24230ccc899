//! Pictures of frames. None of it needs a window, and only the large map and the debug view look at
//! more than a frame: they also show what the engine can see.

mod camera;
mod debug;
mod hud;
mod joints;
mod map;
mod particles;
mod pattern;
mod planet;
mod rock;
mod sky;
mod stage;
mod stone;
mod tween;
mod wind;
mod workings;

pub use map::{draw_map, draw_thumbnail, map_size};
pub use stage::{Stage, Style};
