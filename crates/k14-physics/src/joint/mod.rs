//! Joints. `def` has what all joints share, `traits` says what a kind of joint must provide, and
//! `kinds` has a file for each kind and the table that lists them.

mod breakage;
mod def;
pub(crate) mod kinds;
mod traits;

pub use breakage::Breakage;
pub use def::{Joint, JointDef, JointId};
pub(crate) use traits::{JointBatch, JointFrame, Kind};
