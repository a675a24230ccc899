//! From a level's text to a draft, and back, changing as few bytes as will do.
//!
//! The TOML parser says where every value is, and an edit is a few splices at those places. Nothing is ever
//! printed from a tree, so line ends, spacing, spelling and comments stay as their author left them.

mod lists;
mod rewrite;
mod source;
mod splice;

pub use rewrite::splices_for;
pub use source::{Source, Spot};
pub use splice::{Splice, apply};
