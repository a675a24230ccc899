//! The public face of the engine. `state` holds the type, and the other files add its methods by
//! subject.

mod bodies;
mod colliders;
mod edit;
mod joints;
mod queries;
mod reach;
mod state;
mod step;
#[cfg(test)]
mod tests;

pub use queries::{CastHit, Sighting};
pub use state::Simulation;
