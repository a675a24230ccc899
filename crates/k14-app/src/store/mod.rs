//! What the player keeps: settings, progress, scores, replays and ghosts. docs/formats.md describes the files.

mod records;
mod saved;
mod settings;

use std::path::PathBuf;

use anyhow::Result;
use k14_game::{Level, Replay};
pub use records::{Best, HighScore, HighScores, Progress};
pub use saved::Saved;
pub use settings::{Action, Assists, Settings};

use crate::files::{self, Loaded};

pub struct Folders {
    pub settings: PathBuf,
    pub data: PathBuf,
}

pub struct Store {
    data: PathBuf,
    pub settings: Saved<Settings>,
    pub progress: Saved<Progress>,
    pub scores: Saved<HighScores>,
    /// What the player should be told about their files.
    pub notices: Vec<String>,
}

/// A name made safe to use in a file's name.
fn slug(name: &str) -> String {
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

pub fn seconds_since_1970() -> u64 {
    std::time::UNIX_EPOCH
        .elapsed()
        .map_or(0, |elapsed| elapsed.as_secs())
}

impl Store {
    pub fn usual_folders() -> Folders {
        let home = std::env::var_os("K14_HOME")
            .filter(|home| !home.is_empty())
            .map(PathBuf::from);
        match (home, directories::ProjectDirs::from("", "", "k14")) {
            (None, Some(usual)) => Folders {
                settings: usual.config_dir().into(),
                data: usual.data_dir().into(),
            },
            (home, _) => Folders::all_in(home.unwrap_or_else(|| ".k14".into())),
        }
    }

    pub fn open(Folders { settings, data }: Folders) -> Self {
        let mut notices = Vec::new();
        Self {
            settings: Saved::open(settings.join("settings.toml"), &mut notices),
            progress: Saved::open(data.join("progress.toml"), &mut notices),
            scores: Saved::open(data.join("scores.toml"), &mut notices),
            data,
            notices,
        }
    }

    pub fn levels_folder(&self) -> PathBuf {
        self.data.join("levels")
    }

    /// The levels in the player's own folder, by file name, with the reason for each that does not load.
    pub fn own_levels(&self) -> Vec<(PathBuf, Result<Loaded>)> {
        let entries = std::fs::read_dir(self.levels_folder())
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let mut paths: Vec<PathBuf> = entries
            .filter(|path| {
                path.is_file()
                    && ["toml", "tmx"]
                        .iter()
                        .any(|kind| files::has_extension(path, kind))
            })
            .collect();
        paths.sort();
        paths
            .into_iter()
            .map(|path| (path.clone(), files::read_level(&path)))
            .collect()
    }

    pub fn keep_replay(&self, replay: &Replay) -> Result<()> {
        let (name, folder) = (
            format!("{}-{}", slug(replay.level().name()), seconds_since_1970()),
            self.data.join("replays"),
        );
        let mut paths = (1..).map(|count| {
            folder.join(if count == 1 {
                format!("{name}.k14r")
            } else {
                format!("{name}-{count}.k14r")
            })
        });
        saved::write(
            &paths.find(|path| !path.exists()).unwrap_or_default(),
            &replay.to_bytes(),
        )
    }

    /// An edited level has another fingerprint, so its old ghost is not raced, and is not overwritten.
    fn ghost_path(&self, level: &Level) -> PathBuf {
        self.data.join("ghosts").join(format!(
            "{}-{:016x}.k14r",
            slug(level.name()),
            level.fingerprint()
        ))
    }

    pub fn ghost(&self, level: &Level) -> Option<Replay> {
        files::read_replay(&self.ghost_path(level)).ok()
    }

    /// Makes a win the level's ghost, if it is the quickest.
    pub fn offer_ghost(&self, replay: &Replay) -> Result<()> {
        let path = self.ghost_path(replay.level());
        match files::read_replay(&path) {
            Ok(ghost) if ghost.length() <= replay.length() => return Ok(()),
            Err(error) if matches!(error.downcast_ref(), Some(k14_game::ReplayError::Newer(_))) => {
                return Ok(());
            }
            Err(_) if path.exists() => _ = saved::set_aside(&path)?,
            _ => {}
        }
        saved::write(&path, &replay.to_bytes())
    }
}

impl Folders {
    pub fn all_in(folder: PathBuf) -> Self {
        Self {
            settings: folder.clone(),
            data: folder,
        }
    }
}
