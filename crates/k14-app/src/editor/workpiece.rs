//! A document and the file that it belongs in.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use k14_game::Replay;

use super::companions::Companions;
use super::document::Document;
use super::draft::Part;
use super::formats::NEWEST_FORMAT;
use crate::files::{self, Faults, Loaded, has_extension};
use crate::proofs::judge;
use crate::store::unused_path;

/// Level ground, which can be won as it stands.
const NEW_PLANET: &str = r#"format = 1
name = "New Planet"
surface = [[0, 0], [10, 0], [20, 0], [30, 0], [40, 0], [50, 0], [60, 0]]

[[entity]]
kind = "ship"
at = [8, 6]

[[entity]]
kind = "orb"
on = [45, 0]
"#;

pub struct Workpiece {
    pub document: Document,
    pub companions: Companions,
    /// `None` until a new planet or a copy is first saved.
    pub(super) path: Option<PathBuf>,
    /// The file's text when it was last read or written; `None` if there was no file.
    pub(super) on_disk: Option<String>,
    /// The text that there is no need to save.
    pub(super) pristine: String,
    /// Whether the file was last seen to have gone, or to hold something that has not been taken in.
    is_lost: bool,
}

impl Default for Workpiece {
    fn default() -> Self {
        Self::unfiled(NEW_PLANET.into(), Companions::default()).expect("the new planet is TOML")
    }
}

impl Workpiece {
    pub(super) fn unfiled(text: String, companions: Companions) -> Result<Self> {
        Ok(Self {
            document: Document::new(text.clone())?,
            companions,
            path: None,
            on_disk: None,
            pristine: text,
            is_lost: false,
        })
    }

    /// A level's file, with whatever faults it has; a new planet, if there is no such file; or a copy of a Tiled map.
    pub fn open(path: &Path) -> Result<Self> {
        let path = std::path::absolute(path).context("there is no file name")?;
        if files::is_map(&path) {
            return Self::copy_of(&files::read_level(&path)?);
        }
        ensure!(
            !path.is_dir(),
            "{} is a folder; choose a planet in it",
            path.display()
        );
        ensure!(
            !files::is_replay(&path),
            "{} is a replay, and not a planet",
            path.display()
        );
        check_name(&path)?;
        let companions = Companions::beside(&path);
        let on_disk = path.exists().then(|| files::read_text(&path)).transpose()?;
        let on_disk = on_disk.filter(|text| !text.trim().is_empty());
        let text = match &on_disk {
            Some(text) => editable(text, &path, &companions)?,
            None => NEW_PLANET.into(),
        };
        Ok(Self {
            path: Some(path),
            on_disk,
            ..Self::unfiled(text, companions)?
        })
    }

    /// It has no file of its own, so saving it can never touch the original.
    pub fn copy_of(loaded: &Loaded) -> Result<Self> {
        let scripts = loaded
            .level
            .scripts()
            .map(|(name, text)| (name.into(), text.into()));
        let companions = match loaded.sources.first() {
            Some(home) => Companions::beside(&std::path::absolute(home)?),
            None => Companions {
                home: None,
                carried: Arc::new(scripts.collect()),
            },
        };
        Self::unfiled(loaded.level.text().into(), companions)
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Whether closing it would lose work.
    pub fn is_modified(&self) -> bool {
        self.is_edited() || self.is_lost && self.on_disk.is_some()
    }

    /// Whether it has changed since it was read or written.
    pub fn is_edited(&self) -> bool {
        self.document.text() != self.pristine
    }

    /// Whether its file holds it as it is.
    pub fn is_saved(&self) -> bool {
        self.on_disk.is_some() && !self.is_modified()
    }

    /// What the file now holds, if that is not what was last read or written.
    pub fn look_at_file(&mut self) -> Option<String> {
        let path = self.path.as_ref()?;
        // A program that is saving it may have emptied it for a moment.
        let text = path
            .is_file()
            .then(|| files::read_text(path).ok())
            .flatten();
        let text = text.filter(|text| !text.trim().is_empty());
        self.is_lost = text.is_none() || text != self.on_disk;
        text.filter(|_| self.is_lost)
    }

    /// Takes the file's new text, as a step that can be undone.
    pub fn take_theirs(&mut self, theirs: String) -> Result<()> {
        let path = self.path.as_ref().context("the planet has no file")?;

        let text = editable(&theirs, path, &self.companions)?;
        self.document.replace(text.clone())?;
        (self.on_disk, self.pristine) = (Some(theirs), text);
        self.is_lost = false;
        Ok(())
    }

    /// Agrees that the next save may write over the file's new text.
    pub fn keep_mine(&mut self, theirs: String) {
        (self.on_disk, self.pristine) = (Some(theirs.clone()), theirs);
        self.is_lost = false;
    }

    /// Follows its saved file to a new place, keeping its undo.
    pub fn follow(&mut self, path: &Path) -> Result<()> {
        let theirs = files::read_text(path)?;
        (self.path, self.companions.home) = (Some(path.into()), Some(path.into()));
        self.take_theirs(theirs)
    }

    /// Writes it, with its scripts and proof if that is to another folder. After an error it is as it was.
    pub fn save_as(&mut self, path: &Path) -> Result<()> {
        check_name(path)?;
        let text = self.document.text().to_owned();
        let is_own = self.path() == Some(path);
        // A file that needs no change keeps every byte, whatever its encoding.
        if is_own && self.look_at_file().is_none() && self.is_saved() {
            return Ok(());
        }
        self.companions.copy_beside(self.document.draft(), path)?;
        let bytes = if is_own {
            files::encoded_like(path, &text)
        } else {
            text.clone().into_bytes()
        };
        files::write_atomically(path, &bytes)?;
        (self.path, self.companions.home) = (Some(path.into()), Some(path.into()));
        (self.on_disk, self.pristine) = (Some(text.clone()), text);
        self.is_lost = false;
        Ok(())
    }

    /// Writes a win beside the file, under a name that nothing has, and makes it the level's proof.
    pub fn keep_proof(&mut self, win: &Replay) -> Result<()> {
        let path = self.path.clone().context("save the planet first")?;
        let stem = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .replace('\\', "-");
        let replay = unused_path(|attempt| match attempt {
            1 => path.with_file_name(format!("{stem}.proof.k14r")),
            _ => path.with_file_name(format!("{stem}.proof-{attempt}.k14r")),
        });
        let name = replay.file_name().unwrap_or_default().to_string_lossy();

        let mut trial = Document::new(self.document.text().into())?;
        let name_it = |document: &mut Document| {
            document.edit(|draft| {
                draft[Part::TOP].set("proof", &*name);
                Ok(())
            })
        };
        name_it(&mut trial)?;
        let level = self.companions.load(trial.text())?.level;
        judge(win, &level).map_err(|why| anyhow!("that flight {why}"))?;
        files::write_atomically(&replay, &win.to_bytes())?;
        name_it(&mut self.document)
    }
}

/// A level that had another name would be taken for a map, a replay or a pack.
fn check_name(path: &Path) -> Result<()> {
    ensure!(
        has_extension(path, "toml"),
        "{} cannot be a planet's file: end the name in .toml",
        path.display()
    );
    ensure!(
        !path
            .file_name()
            .is_some_and(|it| it.eq_ignore_ascii_case("pack.toml")),
        "pack.toml lists a pack's planets, and cannot be one; choose a planet"
    );
    Ok(())
}

/// A file's text as TOML. The level reader mends old line ends and pasted spaces, and explains what it cannot.
fn editable(text: &str, path: &Path, companions: &Companions) -> Result<String> {
    let is_known = |it: Document| {
        it.draft()
            .format()
            .is_none_or(|format| format <= NEWEST_FORMAT)
    };
    if Document::new(text.into()).is_ok_and(is_known) {
        return Ok(text.into());
    }
    let mended = companions.load(text).map_err(|error| Faults {
        origin: path.display().to_string(),
        text: text.into(),
        faults: error.faults,
    })?;
    Ok(mended.level.text().into())
}
