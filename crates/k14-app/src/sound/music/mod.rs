//! The music.

mod request;

pub use request::{Music, Piece};
