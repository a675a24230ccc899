//! Where the player's files go, and what they are called.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use directories::ProjectDirs;

use crate::files;

pub struct Folders {
    pub settings: PathBuf,
    /// For everything else.
    pub data: PathBuf,
}

impl Folders {
    /// `K14_HOME` if it is set, and otherwise the system's own places.
    pub fn usual() -> Self {
        if let Some(home) = std::env::var_os("K14_HOME").filter(|home| !home.is_empty()) {
            return Self::all_in(home.into());
        }
        match ProjectDirs::from("", "", "k14") {
            Some(system) => Self {
                settings: system.config_dir().into(),
                data: system.data_dir().into(),
            },
            None => Self::all_in(".k14".into()),
        }
    }

    pub fn all_in(folder: PathBuf) -> Self {
        Self {
            settings: folder.clone(),
            data: folder,
        }
    }
}

/// A name made safe to use in a file's name.
pub fn slug(name: &str) -> String {
    let words: Vec<&str> = name
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    if words.is_empty() {
        "planet".into()
    } else {
        words.join("-").to_lowercase()
    }
}

/// The first of `path_for(1)`, `path_for(2)` and so on at which there is nothing.
pub fn unused_path(path_for: impl Fn(u64) -> PathBuf) -> PathBuf {
    let mut attempt = 1;
    while path_for(attempt).symlink_metadata().is_ok() {
        attempt += 1;
    }
    path_for(attempt)
}

/// Writes a file, and makes its folder if need be.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    std::fs::create_dir_all(files::folder_of(path))
        .with_context(|| format!("cannot write {}", path.display()))?;
    files::write_atomically(path, bytes)
}

/// Renames a damaged file, to a name that no earlier one has.
pub fn set_aside(path: &Path) -> Result<PathBuf> {
    let aside = path_for_damaged(path);
    std::fs::rename(path, &aside)?;
    Ok(aside)
}

/// Copies a damaged file to such a name.
pub fn keep_a_copy(path: &Path) -> Result<PathBuf> {
    let copy = path_for_damaged(path);
    std::fs::copy(path, &copy).with_context(|| format!("cannot write {}", copy.display()))?;
    Ok(copy)
}

fn path_for_damaged(path: &Path) -> PathBuf {
    unused_path(|attempt| path.with_added_extension(format!("damaged-{attempt}")))
}

/// Waits until no other copy of the game is saving in this folder, and keeps them out until the result
/// is dropped. It gives up on a copy that has been suspended, and where there are no locks.
pub fn take_turn(folder: &Path) -> Option<File> {
    const PAUSE: Duration = Duration::from_millis(2);
    const MAX_PAUSES: u32 = 2500;

    std::fs::create_dir_all(folder).ok()?;
    let file = File::options()
        .append(true)
        .create(true)
        .open(folder.join("saves.lock"))
        .ok()?;
    for _ in 0..MAX_PAUSES {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(PAUSE),
            locked => return locked.ok().map(|()| file),
        }
    }
    None
}
