//! What the player keeps: settings, progress, scores, replays and ghosts. docs/formats.md describes
//! the files.

mod folders;
mod records;
mod saved;
mod settings;

use std::path::PathBuf;

use anyhow::Result;
pub use folders::Folders;
use folders::{set_aside, slug, unused_path, write};
use k14_game::{Level, Replay, ReplayError};
pub use records::{Best, HighScore, HighScores, Progress, Record};
pub use saved::Saved;
pub use settings::{Action, Assists, Settings, Slot};

use crate::calendar::seconds_since_1970;
use crate::files::{self, Loaded, has_extension};

pub struct Store {
    data_folder: PathBuf,
    pub settings: Saved<Settings>,
    pub progress: Saved<Progress>,
    pub scores: Saved<HighScores>,
    /// What the player should be told about their files.
    pub notices: Vec<String>,
}

impl Store {
    pub fn open(Folders { settings, data }: Folders) -> Self {
        let mut notices = Vec::new();
        Self {
            settings: Saved::open(settings.join("settings.toml"), &mut notices),
            progress: Saved::open(data.join("progress.toml"), &mut notices),
            scores: Saved::open(data.join("scores.toml"), &mut notices),
            data_folder: data,
            notices,
        }
    }

    /// The levels in the player's own folder, by file name, with the reason for each that does not
    /// load.
    pub fn own_levels(&self) -> Vec<(PathBuf, Result<Loaded>)> {
        let Ok(entries) = self.data_folder.join("levels").read_dir() else {
            return Vec::new();
        };
        let mut paths: Vec<PathBuf> = entries
            .filter_map(|entry| Some(entry.ok()?.path()))
            .filter(|path| has_extension(path, "toml") || files::is_map(path))
            .filter(|path| path.is_file())
            .collect();
        paths.sort();
        paths
            .into_iter()
            .map(|path| (path.clone(), files::read_level(&path)))
            .collect()
    }

    pub fn keep_replay(&self, replay: &Replay) -> Result<()> {
        let folder = self.data_folder.join("replays");
        let name = format!("{}-{}", slug(replay.level().name()), seconds_since_1970());
        let path = unused_path(|attempt| match attempt {
            1 => folder.join(format!("{name}.k14r")),
            _ => folder.join(format!("{name}-{attempt}.k14r")),
        });
        write(&path, &replay.to_bytes())
    }

    pub fn ghost(&self, level: &Level) -> Option<Replay> {
        files::read_replay(&self.ghost_path(level)).ok()
    }

    /// Makes a win the level's ghost, if it is the quickest.
    pub fn offer_ghost(&self, replay: &Replay) -> Result<()> {
        let path = self.ghost_path(replay.level());
        match files::read_replay(&path) {
            Ok(ghost) if ghost.length() <= replay.length() => return Ok(()),
            Err(error) if matches!(error.downcast_ref(), Some(ReplayError::Newer(_))) => {
                return Ok(());
            }
            Err(_) if path.exists() => {
                set_aside(&path)?;
            }
            _ => {}
        }
        write(&path, &replay.to_bytes())
    }

    /// An edited level has another fingerprint, so its old ghost is not raced, and is not
    /// overwritten.
    fn ghost_path(&self, level: &Level) -> PathBuf {
        let name = format!("{}-{:016x}.k14r", slug(level.name()), level.fingerprint());
        self.data_folder.join("ghosts").join(name)
    }
}
