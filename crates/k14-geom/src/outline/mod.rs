//! Polylines and polygons that need not be convex.

mod chain;
mod decompose;
mod polygon;
mod self_intersection;
mod simplify;
mod sweep;
mod triangulate;

pub use chain::Chain;
pub use polygon::Outline;
