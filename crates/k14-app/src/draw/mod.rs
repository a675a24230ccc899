//! Pictures of frames. Everything is drawn in software into a byte buffer, so none of it needs a window.

mod animation;
mod camera;
mod canvas;
mod debug;
mod font;
mod hud;
mod map;
mod particles;
mod sprites;
mod stage;
mod terrain;

pub use animation::{TICKS_PER_PICTURE, gif};
pub use canvas::{Canvas, Ink};
pub use font::{Align, text_width, wrap_text};
pub use map::{draw_map, draw_thumbnail, map_size};
pub use stage::{Stage, Style};
