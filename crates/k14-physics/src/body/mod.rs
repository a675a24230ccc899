//! Rigid bodies: their definitions, and their state.

mod def;
mod id;
mod properties;
mod state;

pub use def::BodyDef;
pub use id::BodyId;
pub(crate) use properties::{FixedAmount, FixedPoint, Properties};
pub use state::{Body, BodyKind};
pub(crate) use state::{Excuse, FAST_TRAVEL, Upset};
