//! What the player keeps: settings, progress, scores, replays and ghosts. docs/formats.md describes
//! the files.

mod cache;
mod expeditions;
mod folders;
mod ghosts;
mod records;
mod replays;
mod salvage;
mod saved;
mod scores;
mod settings;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
pub use cache::Cache;
pub use expeditions::{Destination, Expeditions};
pub use folders::{Folders, slug, unused_path};
pub use ghosts::Ghosts;
use k14_game::{Level, Replay};
pub use records::{Best, Progress, Record};
pub use replays::{Replays, StoredRun};
pub use saved::{Merge, Saved};
pub use scores::{HighScore, HighScores, Name};
pub use settings::{Action, Assists, Settings, Slot};

use crate::files::{self, Loaded, has_extension};

pub struct Store {
    data_folder: PathBuf,
    pub settings: Saved<Settings>,
    pub progress: Saved<Progress>,
    pub scores: Saved<HighScores>,
    pub expeditions: Saved<Expeditions>,
    pub replays: Replays,
    pub cache: Cache,
    pub ghosts: Ghosts,
    /// For each name among the player's own planets, the identity of the one that has the records
    /// which release 1 kept under that name.
    heirs: BTreeMap<String, u64>,
    /// What the player should be told about their files.
    pub notices: Vec<String>,
}

impl Store {
    pub fn open(Folders { settings, data }: Folders) -> Self {
        let (replays, ghosts) = (data.join("replays"), data.join("ghosts"));
        let cache = data.join("cache");
        for folder in [&settings, &data, &replays, &ghosts, &cache] {
            files::clear_leftovers(folder);
        }
        let mut notices = Vec::new();
        Self {
            settings: Saved::open(settings.join("settings.toml"), &mut notices),
            progress: Saved::open(data.join("progress.toml"), &mut notices),
            scores: Saved::open(data.join("scores.toml"), &mut notices),
            expeditions: Saved::open(data.join("expeditions.toml"), &mut notices),
            replays: Replays { folder: replays },
            cache: Cache { folder: cache },
            ghosts: Ghosts { folder: ghosts },
            heirs: BTreeMap::new(),
            data_folder: data,
            notices,
        }
    }

    /// Where the player's own planets and packs go. It may not exist yet.
    pub fn levels_folder(&self) -> PathBuf {
        self.data_folder.join("levels")
    }

    /// Where the editor keeps its copies of unsaved work.
    pub fn recovery_folder(&self) -> PathBuf {
        self.data_folder.join("recovery")
    }

    /// The levels at the top of the levels folder, which are all that release 1 listed: by file name, with the
    /// reason for each that does not load.
    pub fn own_levels(&self) -> Vec<(PathBuf, Result<Loaded>)> {
        let Ok(entries) = self.levels_folder().read_dir() else {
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

    /// Gives release 1's records for each name to one of the player's planets of that name: the one
    /// that has a ghost from then, or else the first.
    pub fn choose_heirs<'a>(&mut self, own_levels: impl Iterator<Item = &'a Level>) {
        self.heirs.clear();
        let mut namesakes: BTreeMap<&str, Vec<&Level>> = BTreeMap::new();
        for level in own_levels.filter(|it| self.progress.value.has_old_record_for(it)) {
            namesakes.entry(level.name()).or_default().push(level);
        }
        for (name, levels) in namesakes {
            let was_won = |level: &&&Level| {
                levels.len() > 1 && self.ghosts.release_1s(level).next().is_some()
            };
            let heir = levels.iter().find(was_won).unwrap_or(&levels[0]);
            self.heirs.insert(name.into(), heir.identity());
        }
    }

    /// The same, for a planet that is opened from outside the player's folder.
    pub fn choose_heirs_beside(&mut self, guest: &Level) {
        if self.progress.value.has_old_record_for(guest) {
            let own: Vec<Loaded> = self
                .own_levels()
                .into_iter()
                .filter_map(|it| it.1.ok())
                .collect();
            self.choose_heirs(own.iter().map(|it| &it.level).chain([guest]));
        }
    }

    /// The record without help, if there is one, and otherwise the one with.
    pub fn record(&self, level: &Level) -> Option<Record> {
        Record::choose(|was_helped| self.best(level, was_helped))
    }

    pub fn best(&self, level: &Level, was_helped: bool) -> Option<Best> {
        let inherits = match self.heirs.get(level.name()) {
            Some(&heir) => heir == level.identity(),
            None => level.number().is_none(),
        };
        self.progress.value.best(level, was_helped, inherits)
    }

    /// Keeps a win's record. Its ghost is slow to make, and is offered apart.
    pub fn add_win(&mut self, level: &Level, win: Record) -> Result<()> {
        self.progress.value.add(level, win);
        self.progress.save(&mut self.notices)
    }

    /// The same as [`record`](Self::record), but a planet in a pack has that pack's.
    pub fn record_of(&self, planet: &Loaded) -> Option<Record> {
        Record::choose(|was_helped| self.best_of(planet, was_helped))
    }

    pub fn best_of(&self, Loaded { level, pack, .. }: &Loaded, was_helped: bool) -> Option<Best> {
        match pack {
            Some(pack) => self.progress.value.best_in_pack(pack, level, was_helped),
            None => self.best(level, was_helped),
        }
    }

    pub fn add_win_of(&mut self, Loaded { level, pack, .. }: &Loaded, win: Record) -> Result<()> {
        let Some(pack) = pack else {
            return self.add_win(level, win);
        };
        self.progress.value.add_in_pack(pack, level, win);
        self.progress.save(&mut self.notices)
    }

    pub fn ghost(&self, level: &Level) -> Option<Replay> {
        let [clean, helped] = [false, true].map(|it| self.best(level, it).map(|best| best.ticks));
        self.ghosts.best(level, helped.filter(|_| helped != clean))
    }
}
