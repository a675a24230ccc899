//! Contacts with a solid that is made of several convex pieces.

mod cover;
mod smooth;

pub use smooth::Tile;
