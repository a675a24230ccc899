//! The binary and its parts, with no display, GPU or sound device.

mod commands;
mod pictures;
mod player;
mod saves;
mod sound;
mod tiled;

use std::path::{Path, PathBuf};

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn write(folder: &tempfile::TempDir, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.path().join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, contents).unwrap();
    path
}

/// Holding beam and thrust wins this.
const LIFT: &str = "format = 1\nname = 'Lift'\nsurface = [[0, 0], [30, 0]]\nentity = [{kind = 'ship', at = [15, 2.6]}, {kind = 'orb', on = [15, 0]}]\n";
