//! The convex [`Shape`], and the questions about one shape alone.

mod convex;
mod convexity;
mod faces;
mod mass;
mod minkowski;
mod project;
mod raycast;
mod slide;
mod trace;

pub(crate) use convex::ROUNDING;
pub use convex::Shape;
pub(crate) use faces::RunningMax;
pub use project::Projection;
pub(crate) use slide::{Path, first_touch};
