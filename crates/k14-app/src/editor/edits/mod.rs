//! The things that an author does to a draft. Each that needs to know where things are takes the layout of the
//! draft as it was before. An error is in words for the author.

mod connecting;
mod copying;
mod digging;
mod moving;
mod naming;
mod placing;
mod properties;
mod removing;

pub use connecting::{Mark, add_step, add_stop, join, link};
pub use copying::Clipping;
pub use digging::{dig, heap};
pub use moving::{shift, turn};
pub use placing::{add_corner, add_kind, add_prompt, add_shape, place};
pub use properties::{set, set_corner, set_standing};
pub use removing::remove;
