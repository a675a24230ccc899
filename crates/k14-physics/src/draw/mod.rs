//! Debug drawing: a simulation as plain lines and points, for any renderer.
//!
//! `pieces` and `joints` draw each thing once, where it is stored. The `pen` alone knows of the
//! view and the seam.

mod drawing;
mod joints;
mod options;
mod pen;
mod pieces;
mod whole;

pub use drawing::{Drawing, DrawnKind, DrawnLine, DrawnPoint};
pub use options::DrawOptions;
