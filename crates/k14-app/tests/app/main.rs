//! The binary and its parts, with no display, GPU or sound device.

mod captions;
mod commands;
mod driver;
mod editor;
mod format_1;
mod format_2;
mod framing;
mod fuzz;
mod guardian;
mod hud;
mod identity;
mod lettering;
mod lighting;
mod merging;
mod outputs;
mod packs;
mod pictures;
mod player;
mod proofs;
mod replay_formats;
mod replay_limits;
mod reports;
mod salvage;
mod saves;
mod script_shows;
mod scripts;
mod soak;
mod sound;
mod stored;
mod text;
mod things;
mod tiled;

use std::path::{Path, PathBuf};

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

fn write(folder: &tempfile::TempDir, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.path().join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, contents).unwrap();
    path
}

/// Holding beam and thrust wins this.
const LIFT: &str = "\
format = 1
name = 'Lift'
surface = [[0, 0], [30, 0]]
entity = [{kind = 'ship', at = [15, 2.6]}, {kind = 'orb', on = [15, 0]}]
";

fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().flatten() {
        let copy = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &copy);
        } else {
            std::fs::copy(entry.path(), copy).unwrap();
        }
    }
}

/// A number from the environment, by which a quick test is made a long one.
fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |text| {
        text.parse()
            .unwrap_or_else(|_| panic!("{name} must be a whole number"))
    })
}
