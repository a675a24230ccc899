//! Polygons with holes, several at once.
//!
//! | Files | Job |
//! |---|---|
//! | `polygons` | The type, and what it answers |
//! | `strict`, `draft` | The ways in that name a fault, and the checks that every region passes |
//! | `simplify` | Fewer points, with nothing crossing |
//! | `grid`, `booleans`, `weld`, `offset`, `join`, `repair` | What goes through i_overlay, behind the `booleans` feature |

#[cfg(feature = "booleans")]
mod booleans;
mod draft;
#[cfg(feature = "booleans")]
mod grid;
#[cfg(feature = "booleans")]
mod join;
#[cfg(feature = "booleans")]
mod offset;
mod polygons;
#[cfg(feature = "booleans")]
mod repair;
mod simplify;
mod strict;
#[cfg(feature = "booleans")]
mod weld;

#[cfg(feature = "booleans")]
pub use join::Join;
pub use polygons::{Polygon, Region};
#[cfg(feature = "booleans")]
pub use repair::FillRule;
