//! The music: scores, the instruments that they are written for, and a band to play them.

mod band;
mod instruments;
mod notation;
mod performance;
mod pieces;
mod request;
mod room;
mod score;
mod voice;

pub use band::Band;
pub use request::{Music, Piece};
