//! The folder that every run is saved in.

use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result};
use k14_game::Replay;

use super::folders::{slug, take_turn, unused_path, write};
use crate::calendar::seconds_since_1970;
use crate::files;

#[derive(Clone)]
pub struct Replays {
    pub folder: PathBuf,
}

/// A file in the folder.
#[derive(Clone)]
pub struct StoredRun {
    pub path: PathBuf,
    pub bytes: u64,
    /// Seconds since 1970; `None` if the player has given it a name of their own.
    pub when: Option<u64>,
    /// When the file was last written, in seconds since 1970.
    modified: u64,
}

impl Replays {
    pub fn keep(&self, replay: &Replay) -> Result<()> {
        let bytes = replay.to_bytes();
        let _turn = take_turn(files::folder_of(&self.folder));
        let name = format!("{}-{}", slug(replay.level().name()), seconds_since_1970());
        let path = unused_path(|attempt| match attempt {
            1 => self.folder.join(format!("{name}.k14r")),
            _ => self.folder.join(format!("{name}-{attempt}.k14r")),
        });
        write(&path, &bytes)
    }

    /// Newest first, and then those that the player has named.
    pub fn list(&self) -> Vec<StoredRun> {
        let entries = self.folder.read_dir().into_iter().flatten().flatten();
        let run = |entry: std::fs::DirEntry| {
            let found = entry.metadata().ok().filter(|it| it.is_file())?;
            Some(StoredRun {
                when: time_in(entry.file_name().to_string_lossy().strip_suffix(".k14r")?),
                bytes: found.len(),
                modified: (found.modified().ok())
                    .and_then(|it| it.duration_since(UNIX_EPOCH).ok())
                    .map_or(0, |it| it.as_secs()),
                path: entry.path(),
            })
        };
        let mut runs: Vec<StoredRun> = entries.filter_map(run).collect();
        runs.sort_by(|a, b| (b.when, &b.path).cmp(&(a.when, &a.path)));
        runs
    }
}

impl StoredRun {
    /// When it was flown, as far as can be told without reading it.
    pub fn date(&self) -> u64 {
        self.when.unwrap_or(self.modified)
    }

    pub fn file_name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default();
        name.to_string_lossy().into()
    }

    /// Deletes it, but leaves it be if its name has a time, but is not the one that its planet would have been given.
    pub fn clear_out(&self) -> Result<()> {
        let name = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let is_as_kept = |replay: Replay| {
            let start = format!("{}-{}", slug(replay.level().name()), self.when.unwrap_or(0));
            name.starts_with(&start)
        };
        if !files::read_replay(&self.path).map_or(true, is_as_kept) {
            return Ok(());
        }
        self.delete()
    }

    pub fn delete(&self) -> Result<()> {
        std::fs::remove_file(&self.path)
            .with_context(|| format!("cannot delete {}", self.path.display()))
    }
}

/// The time in a name that [`Replays::keep`] made.
fn time_in(name: &str) -> Option<u64> {
    /// Any time from 2001 to 2286 has this many.
    const DIGITS: usize = 10;
    let mut words = name
        .rsplit('-')
        .take(2)
        .take_while(|word| word.parse::<u64>().is_ok());
    words
        .find(|word| word.len() == DIGITS)
        .filter(|_| slug(name) == name)?
        .parse()
        .ok()
}
