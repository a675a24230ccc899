//! Pictures of frames. None of it needs a window, and only the large map and the debug view look at
//! more than a frame: they also show what the engine can see.

mod camera;
mod clearance;
mod debug;
mod footprint;
mod framing;
mod hud;
mod joints;
mod light;
mod machine;
mod map;
mod map_key;
mod map_signs;
mod outlines;
mod particles;
mod pattern;
mod plan_view;
mod planet;
mod primitives;
mod rim;
mod rock;
mod sight_lines;
mod sky;
mod skyline;
mod stage;
mod stone;
mod survey;
mod theme;
mod tween;
mod wind;
mod workings;

pub use clearance::Clearance;
pub use map::{draw_map, map_size};
pub use map_key::MapKey;
pub use map_signs::Stone;
pub use plan_view::draw_thumbnail;
pub use stage::{Stage, Style};
pub use wind::WIND_INK;
