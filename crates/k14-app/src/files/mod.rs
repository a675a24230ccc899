//! Reading files that strangers made, and writing files so that a crash never leaves half of one.

mod disk;
mod faults;
mod levels;
mod library;
mod pack_text;
mod packing;
mod packs;
mod tiled;
mod write;

pub use disk::{encoded_like, folder_of, has_extension, is_replay, read_replay, read_text};
pub use faults::{Complaint, Faults};
pub use levels::{Loaded, Scrutiny, find_in_folder, find_level, find_sound_level, read_level};
pub use library::{Contents, Library, ShelvedPack, ShelvedPlanet};
pub use packing::{Destination, move_in_pack, put_in_pack, remove_if_loose};
pub use packs::{Pack, find_manifest, refuse_pack};
pub use tiled::{Remarks, Weight, is_linked_file, is_map};
pub use write::{
    check_output, check_replay_output, clear_leftovers, is_a_proof, replace_proof,
    write_atomically, write_output,
};
