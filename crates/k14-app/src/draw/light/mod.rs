//! Light and darkness. They are worked out on a coarse grid, and multiply what has been drawn.

mod field;
mod shadows;
mod sources;

pub use field::{Field, light_field};
pub use sources::{Afterglow, Lighting};
