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
    /// The scripts of a built-in planet, until its copy has a folder.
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
        let read = |name: &str| match self.carried.get(name) {
            Some(script) => Ok(script.clone()),
            None => self.find(name).and_then(|path| files::read_text(&path)),
        };
        let level = Level::parse_with(text, |name| {
            read(name).map_err(|error| format!("{error:#}"))
        })?;
        let mut loaded = Loaded::without_files(&level);
        loaded.sources.extend(self.home.clone());
        Ok(loaded)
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
                (Some(script), _) => script.clone().into_bytes(),
                (None, Ok(found)) => {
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

/// Those that stay inside the level's folder.
fn names(draft: &Draft) -> impl Iterator<Item = String> {
    let scripts = draft
        .of(Group::Kind)
        .filter_map(|(_, kind)| kind.text("script"));
    let is_inside = |name: &String| {
        Path::new(name)
            .components()
            .all(|it| matches!(it, Component::Normal(_) | Component::CurDir))
    };
    scripts
        .chain(draft[Part::TOP].text("proof"))
        .map(|name| name.replace('\\', "/"))
        .filter(is_inside)
}
