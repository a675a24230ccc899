//! Synthesised sound, and the device that plays it.

mod device;
mod mixer;

pub use device::start_device;
pub use mixer::{Cue, Hums, Mixer, SAMPLE_RATE};
