//! The distance joint: rods, ropes and springs.

mod batch;
mod parameters;

#[cfg(feature = "serde")]
pub(crate) use parameters::DistanceForces;
pub use parameters::DistanceJoint;
