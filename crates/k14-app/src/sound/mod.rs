//! Synthesised sound, and the device that plays it.

mod device;
mod mixer;
mod music;

pub use device::start_device;
pub use mixer::{Cue, Hums, Mixer, SAMPLE_RATE};
pub use music::{Music, Piece};
