//! The format that replays are written in. docs/formats.md describes it.
//!
//! It grows without a new number. A reader skips a section whose tag it does not know, bytes after
//! those that it expects in a section or an entry, and fields past those that it knows in a row.
//! What is missing reads as zero, and kinds and the like are stored by name.

mod drawings;
mod names;
mod player;
mod recorder;
mod recording;
mod rows;
mod scenery;
mod sections;
mod stream;
mod stride;
#[cfg(test)]
mod tests;
mod tracks;
mod wire;
mod words;

pub(super) use player::Player;
pub(super) use recorder::Recorder;
pub(super) use recording::{read_recording, write_recording};
pub(super) use sections::Sections;
pub(super) use stride::Stride;
