//! Shapes and text, drawn in software into a byte buffer. It knows nothing of planets or windows.

mod animation;
mod font;
mod gains;
mod ink;
mod marks;
mod surface;
mod text;

pub use animation::{TICKS_PER_PICTURE, gif};
pub use gains::{Gains, Lattice};
pub use ink::Ink;
pub use surface::Canvas;
pub use text::{Align, first_lines, fit_text, text_width, wrap_text};
