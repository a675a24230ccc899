//! A planet's terrain. `cut` makes it fit for the physics, `terrain` stores it, and `queries`
//! answers questions about it.

mod cut;
mod queries;
mod terrain;

pub use queries::Footing;
pub use terrain::Planet;
