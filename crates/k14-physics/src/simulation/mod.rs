//! The public face of the engine. `state` holds the type, and the other files add its methods by
//! subject.

mod bodies;
mod colliders;
mod edit;
mod explode;
mod joints;
mod pairs;
mod properties;
mod queries;
mod reach;
mod state;
mod step;
#[cfg(test)]
mod tests;
mod touching;

pub use queries::{CastHit, Sighting};
pub use state::Simulation;
