//! Polylines and polygons that need not be convex.

mod chain;
mod polygon;
mod simplify;

pub use chain::Chain;
pub use polygon::Outline;
pub(crate) use simplify::{farthest_between, keep_within};
