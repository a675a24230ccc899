//! The files that a level names: its scripts and its proof.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use k14_game::{Level, LevelError};

use super::draft::{Draft, Group, Part};
use crate::files::{self, Loaded, folder_of};

#[derive(Clone, Default)]
pub struct Companions {
    /// The file that they are beside: the level's own, or the map that it is a copy of.
    pub home: Option<PathBuf>,
    /// Scripts that came with a built-in planet or were pasted. Each serves until there is a file of its name.
    pub carried: Arc<BTreeMap<String, String>>,
}

impl Companions {
    pub fn beside(home: &Path) -> Self {
        Self {
            home: Some(home.into()),
            carried: Arc::default(),
        }
    }

    /// The level that a text makes with these.
    pub fn load(&self, text: &str) -> Result<Loaded, LevelError> {
        let level = Level::parse_with(text, |name| {
            self.script(name).map_err(|error| format!("{error:#}"))
        })?;
        let mut loaded = Loaded::without_files(&level);
        loaded.sources.extend(self.home.clone());
        Ok(loaded)
    }

    fn script(&self, name: &str) -> Result<String> {
        match self.find(name) {
            Ok(path) => files::read_text(&path),
            Err(error) => self.carried.get(name).cloned().ok_or(error),
        }
    }

    /// The texts of those of a draft's scripts that can be read, by name.
    pub fn scripts(&self, draft: &Draft) -> BTreeMap<String, String> {
        script_names(draft)
            .filter_map(|name| Some((name.clone(), self.script(&name).ok()?)))
            .collect()
    }

    pub fn carry(&mut self, scripts: &BTreeMap<String, String>) {
        let carried = Arc::make_mut(&mut self.carried);
        for (name, text) in scripts {
            carried.entry(name.clone()).or_insert_with(|| text.clone());
        }
    }

    fn find(&self, name: &str) -> Result<PathBuf> {
        let home = self
            .home
            .as_ref()
            .context("the planet has no folder until it is saved")?;
        files::find_in_folder(folder_of(home), name)
    }

    /// Where those that a draft names would be.
    pub fn paths(&self, draft: &Draft) -> Vec<PathBuf> {
        let folder = self.home.as_deref().map(folder_of);
        Vec::from_iter(names(draft).filter_map(|name| Some(folder?.join(name))))
    }

    /// Puts those that a draft names beside another file. It writes over nothing.
    pub fn copy_beside(&self, draft: &Draft, path: &Path) -> Result<()> {
        let mut missing = Vec::new();
        for name in names(draft) {
            let bytes = match (self.carried.get(&name), self.find(&name)) {
                (Some(script), Err(_)) => script.clone().into_bytes(),
                (_, Ok(found)) => {
                    fs::read(&found).with_context(|| format!("cannot read {}", found.display()))?
                }
                (None, Err(_)) => continue,
            };
            let copy = folder_of(path).join(&name);
            match copy.exists() {
                true => ensure!(
                    fs::read(&copy).is_ok_and(|it| it == bytes),
                    "the planet needs its own `{name}`, and that folder has another; choose another folder"
                ),
                false => missing.push((copy, bytes)),
            }
        }
        for (copy, bytes) in missing {
            ensure!(
                folder_of(path).is_dir(),
                "there is no folder {}",
                folder_of(path).display()
            );
            fs::create_dir_all(folder_of(&copy))
                .map_err(|why| anyhow!("cannot write {}: {why}", copy.display()))?;
            files::write_atomically(&copy, &bytes)?;
        }
        Ok(())
    }
}

fn names(draft: &Draft) -> impl Iterator<Item = String> {
    script_names(draft).chain(draft[Part::TOP].text("proof").and_then(inside_folder))
}

fn script_names(draft: &Draft) -> impl Iterator<Item = String> {
    draft
        .of(Group::Kind)
        .filter_map(|(_, kind)| inside_folder(kind.text("script")?))
}

/// A name as the reader takes it, unless it would lead out of the level's folder.
fn inside_folder(name: &str) -> Option<String> {
    let name = name.replace('\\', "/");
    let mut parts = Path::new(&name).components();
    parts
        .all(|it| matches!(it, Component::Normal(_) | Component::CurDir))
        .then_some(name)
}
