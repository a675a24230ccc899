//! Reading files that strangers made, and writing files so that a crash never leaves half of one.

mod disk;
mod faults;
mod levels;
mod tiled;

pub use disk::{folder_of, has_extension, read_replay, read_text, write_atomically};
pub use faults::Faults;
pub use levels::{Loaded, find_level, find_sound_level, read_level};
pub use tiled::{Remarks, Weight, is_linked_file, is_map};
