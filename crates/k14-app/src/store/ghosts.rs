//! Each planet's quickest win. One that had help is kept apart, and is raced only while there is no
//! other.

use std::path::{Path, PathBuf};

use anyhow::Result;
use k14_game::{Level, Replay, ReplayError, Ticks};

use super::folders::{set_aside, slug, take_turn, write};
use crate::files;

#[derive(Clone)]
pub struct Ghosts {
    pub folder: PathBuf,
}

impl Ghosts {
    /// `helped_time` is that of the planet's best win with help. Release 1's names do not say whether
    /// a ghost had any, and that is how it is told.
    pub fn best(&self, level: &Level, helped_time: Option<Ticks>) -> Option<Replay> {
        let read = |path: PathBuf, was_helped| Some((was_helped, files::read_replay(&path).ok()?));
        let own = [false, true].map(|was_helped| read(self.path(level, was_helped), was_helped));
        let old = self
            .release_1s(level)
            .map(|it| (Some(it.length()) == helped_time, it));
        let all = own.into_iter().flatten().chain(old);
        let (_, ghost) = all.min_by_key(|(was_helped, it)| (*was_helped, it.length()))?;
        Some(ghost)
    }

    /// Keeps a win, if it is the quickest of its sort.
    pub fn offer(&self, replay: &Replay, was_helped: bool) -> Result<()> {
        let _turn = take_turn(files::folder_of(&self.folder));
        let path = self.path(replay.level(), was_helped);
        match files::read_replay(&path) {
            Ok(ghost) if ghost.length() <= replay.length() => return Ok(()),
            Err(error) if matches!(error.downcast_ref(), Some(ReplayError::Newer(_))) => {
                return Ok(());
            }
            Err(_) if path.exists() => _ = set_aside(&path)?,
            _ => {}
        }
        write(&path, &replay.to_bytes())
    }

    /// Release 1 filed them by name and by a digest of how the level was spelt. Each holds its level,
    /// so one of another spelling or name is still known.
    pub fn release_1s(&self, level: &Level) -> impl Iterator<Item = Replay> {
        let (own_slug, own_digest) = (slug(level.name()), format!("{:016x}", level.fingerprint()));
        self.files().filter_map(move |path| {
            let (slug, digest) = name_of(&path).strip_suffix(".k14r")?.rsplit_once('-')?;
            let is_candidate =
                digest.len() == own_digest.len() && (slug == own_slug || digest == own_digest);
            let ghost = is_candidate.then(|| files::read_replay(&path).ok())??;
            (digest == own_digest || ghost.level().identity() == level.identity()).then_some(ghost)
        })
    }

    /// An edited level has another identity, so its old ghost is not raced, and is not overwritten. A
    /// renamed one keeps the file that it has.
    fn path(&self, level: &Level, was_helped: bool) -> PathBuf {
        let sort = if was_helped { "helped" } else { "clean" };
        let ending = format!("-{:016x}-{sort}.k14r", level.identity());
        let existing = self
            .files()
            .filter(|path| name_of(path).ends_with(&ending))
            .min();
        existing.unwrap_or_else(|| self.folder.join(slug(level.name()) + ending.as_str()))
    }

    fn files(&self) -> impl Iterator<Item = PathBuf> + use<> {
        let entries = self.folder.read_dir().into_iter().flatten().flatten();
        entries.map(|entry| entry.path())
    }
}

fn name_of(path: &Path) -> &str {
    path.file_name()
        .and_then(|it| it.to_str())
        .unwrap_or_default()
}
