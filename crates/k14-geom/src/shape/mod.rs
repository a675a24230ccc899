//! The convex [`Shape`], and the questions about one shape alone.

mod convex;
mod convexity;
mod faces;
mod mass;
mod minkowski;
mod project;
mod raycast;

pub use convex::Shape;
pub(crate) use faces::RunningMax;
pub(crate) use minkowski::line_entry;
pub use project::Projection;
pub(crate) use raycast::passes_within;
