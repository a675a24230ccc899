//! Finding and reading levels, with their scripts.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use k14_game::{Level, LevelError, Replay};
use toml::de::DeTable;

use super::disk::{folder_of, has_extension, note_proof, read_replay, read_text};
use super::faults::Faults;
use super::packs::{Pack, refuse_pack};
use super::tiled::{self, Remarks, Weight};
use crate::terminal::warn;

/// A level, and the files that it came from.
#[derive(Clone)]
pub struct Loaded {
    pub level: Level,
    /// The level's own file and then the others that it uses; or none, if it is built in or
    /// generated.
    pub sources: Vec<PathBuf>,
    /// For a Tiled map, where the level differs from what Tiled shows.
    pub remarks: Remarks,
    /// The pack that it is played in, which has its records.
    pub pack: Option<Arc<Pack>>,
}

/// How much a level must pass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scrutiny {
    /// It can be read. That is all that release 1 asked, so it is all that opening one may ask.
    Read,
    /// A flight on it can begin, too.
    Started,
}

impl Loaded {
    pub fn without_files(level: &Level) -> Self {
        Self {
            level: level.clone(),
            sources: Vec::new(),
            remarks: Remarks::default(),
            pack: None,
        }
    }

    /// With the pack that lists its file, if a sound one does.
    pub fn in_its_pack(mut self) -> Self {
        if let (None, Some(path)) = (&self.pack, self.sources.first()) {
            let is_its = |pack: &Pack| pack.is_sound() && pack.place_of(path).is_some();
            self.pack = Pack::around(path).flatten().find(is_its).map(Arc::new);
        }
        self
    }

    /// Reads the planets that come after it in its pack, one at a time.
    pub fn rest_of_pack(&self) -> impl Iterator<Item = Result<Self>> {
        self.pack.iter().flat_map(|pack| {
            let place = self.sources.first().and_then(|path| pack.place_of(path));
            let later = place.map_or(0..0, |place| place + 1..pack.planets().len());
            later.map(|place| {
                Ok(Self {
                    pack: Some(pack.clone()),
                    ..read_level(&pack.path_of(place)?)?
                })
            })
        })
    }

    /// The replay that the level names as its proof, as yet unjudged. `None` if it names none, or has
    /// no folder to find one in.
    pub fn read_proof(&self) -> Option<Result<Replay>> {
        let (folder, name) = (folder_of(self.sources.first()?), self.level.proof()?);
        Some(find_in_folder(folder, name).and_then(|path| read_replay(&path)))
    }

    /// The level's file, with the line of a top-level key if that is a line which its author wrote.
    pub fn place_of(&self, key: &str) -> String {
        let Some(path) = self.sources.first() else {
            return self.level.name().into();
        };
        let text = self.level.text();
        let is_typed = has_extension(path, "toml");
        let table = DeTable::parse(text).ok().filter(|_| is_typed);
        let mut keys = table.iter().flat_map(|table| table.get_ref().keys());
        match keys.find(|it| it.get_ref().eq_ignore_ascii_case(key)) {
            Some(key) => {
                let line = text[..key.span().start].matches('\n').count() + 1;
                format!("{}:{line}", path.display())
            }
            None => path.display().to_string(),
        }
    }

    /// For a map that plays, but not as Tiled shows it.
    pub fn first_fault(&self) -> Option<String> {
        self.remarks.of(Weight::Fault).next().map(Into::into)
    }

    /// Prints the remarks, none of which stops the level from being played.
    pub fn warn(&self) {
        for (weight, label) in [(Weight::Fault, "warning"), (Weight::Note, "note")] {
            for remark in self.remarks.of(weight) {
                warn(format_args!("{label}: {remark}"));
            }
        }
    }
}

/// A built-in planet by name, or a file, for a command that makes do with whatever can be played.
pub fn find_level(name: &Path) -> Result<Loaded> {
    locate_level(name, Scrutiny::Read).inspect(Loaded::warn)
}

/// The same, but a map with any fault is refused.
pub fn find_sound_level(name: &Path, scrutiny: Scrutiny) -> Result<Loaded> {
    let loaded = locate_level(name, scrutiny)?;
    loaded.remarks.require_no_faults()?;
    loaded.warn();
    Ok(loaded)
}

fn locate_level(name: &Path, scrutiny: Scrutiny) -> Result<Loaded> {
    refuse_pack(name, "one planet")?;
    ensure!(
        !name.is_dir() || name.to_str().and_then(Level::built_in).is_some(),
        "{} is a folder with no pack.toml, so it is no pack; name a planet's file",
        name.display()
    );
    let is_file = name.extension().is_some() || name.is_file();
    match name.to_str() {
        Some(name) if !is_file => {
            let level = Level::built_in(name).with_context(|| {
                format!(
                    "`{name}` is neither a built-in planet nor a file; \
                     `k14 levels` lists the planets"
                )
            })?;
            Ok(Loaded::without_files(&level))
        }
        _ => scrutinise(name, scrutiny),
    }
}

/// Reads a level or a Tiled map. If a level is read but will not do, the error is [`Faults`].
pub fn read_level(path: &Path) -> Result<Loaded> {
    scrutinise(path, Scrutiny::Read)
}

fn scrutinise(path: &Path, scrutiny: Scrutiny) -> Result<Loaded> {
    let text = read_text(path)?;
    let mut sources = vec![path.to_owned()];
    let mut read_script = |name: &str| {
        let script = find_in_folder(folder_of(path), name)?;
        sources.push(script.clone());
        read_text(&script)
    };
    let mut parse = |text: &str| {
        let level = Level::parse_with(text, |name| {
            read_script(name).map_err(|error| format!("{error:#}"))
        })?;
        let faults = match scrutiny {
            Scrutiny::Read => Vec::new(),
            Scrutiny::Started => level.start_faults(),
        };
        LevelError::of(faults).map_or(Ok(level), Err)
    };
    let (level, remarks) = if tiled::holds_map(path, &text) {
        let imported = tiled::read(path, &text, parse)?;
        sources.extend(imported.links);
        (imported.level, imported.remarks)
    } else {
        let level = parse(&text).map_err(|error| Faults {
            origin: path.display().to_string(),
            text,
            faults: error.faults,
        })?;
        (level, Remarks::default())
    };
    if let Some(name) = level.proof() {
        note_proof(folder_of(path).join(name));
    }
    Ok(Loaded {
        level,
        sources,
        remarks,
        pack: None,
    })
}

/// The name has no `..` in it, but a link could still lead out of the folder.
pub fn find_in_folder(folder: &Path, name: &str) -> Result<PathBuf> {
    let real_folder = folder.canonicalize()?;
    let file = folder.join(name).canonicalize()?;
    ensure!(
        file.starts_with(real_folder) && file.is_file(),
        "it is not a file inside the level's folder"
    );
    Ok(file)
}
