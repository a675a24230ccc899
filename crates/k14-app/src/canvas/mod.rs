//! Shapes and text, drawn in software into a byte buffer. It knows nothing of planets or windows.

mod animation;
mod font;
mod ink;
mod surface;

pub use animation::{TICKS_PER_PICTURE, gif};
pub use font::{Align, text_width, wrap_text};
pub use ink::Ink;
pub use surface::Canvas;
