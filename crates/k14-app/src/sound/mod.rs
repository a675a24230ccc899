//! Synthesised sound and music, and the device that plays them.

mod cue;
mod device;
mod effects;
mod hums;
mod mixer;
mod music;
mod signal;

pub use cue::Cue;
pub use device::start_device;
pub use hums::{Hums, Source};
pub use mixer::{Memory, Mixer};
pub use music::{Music, Piece};
pub use signal::SAMPLE_RATE;
