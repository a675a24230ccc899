//! Putting a planet in a pack. Nothing is written over but the `pack.toml`, which comes last, and a
//! failure takes back whatever had been made.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use k14_game::{Level, Replay};

use super::disk::{folder_of, has_extension, read_bytes};
use super::levels::{find_in_folder, read_level};
use super::pack_text::{new_pack, with_planet_added, with_planet_moved};
use super::packs::{MANIFEST, Pack};
use super::write::write_atomically;

/// A new folder's name is no longer than this, before any number.
const MAX_FOLDER_CHARS: usize = 40;

pub enum Destination<'a> {
    /// The path of a `pack.toml`.
    Existing(&'a Path),
    New {
        /// The folder that its own is made in.
        parent: &'a Path,
        name: &'a str,
        author: &'a str,
    },
}

/// A file that a planet names.
struct Companion {
    /// From the planet's folder.
    name: String,
    /// `None` for a proof that is not there.
    bytes: Option<Vec<u8>>,
    /// Planets may share a script, but each keeps a proof of its own.
    may_be_shared: bool,
}

/// Copies a planet, its scripts and its proof to a pack, and lists it last. Returns the copy's path.
/// One that is in the pack's folder already is only listed.
pub fn put_in_pack(planet: &Path, destination: Destination<'_>) -> Result<PathBuf> {
    let companions = companions_of(planet)?;
    let mut made = Made::default();
    let pack = match destination {
        Destination::Existing(path) => Pack::read(path)?,
        Destination::New {
            parent,
            name,
            author,
        } => {
            made.folders(parent)?;
            let folder = parent.join(unused_name(&folder_name(name), "", &names_in(parent)));
            made.folders(&folder)?;
            Pack::of_text(&folder.join(MANIFEST), new_pack(name, author))?
        }
    };
    ensure!(
        pack.place_of(planet).is_none(),
        "it is in {} already",
        pack.name()
    );
    let file = match path_within(pack.folder(), planet) {
        Some(file) => file,
        None => copy(planet, &companions, &pack, &mut made)?,
    };
    let changed = change(&pack, with_planet_added(&pack.text, &file))?;
    let path = changed.path_of(changed.planets().len() - 1)?;
    write_atomically(&pack.path, changed.text.as_bytes())?;
    made.keep();
    Ok(path)
}

/// Gives a planet another place in its pack's order of play, counting from 0.
pub fn move_in_pack(planet: &Path, manifest: &Path, place: usize) -> Result<()> {
    let pack = Pack::read(manifest)?;
    pack.require_sound()?;
    let from = (pack.place_of(planet))
        .with_context(|| format!("{} no longer lists it", manifest.display()))?;
    if from == place {
        return Ok(());
    }
    let changed = change(&pack, with_planet_moved(&pack.text, from, place))?;
    write_atomically(manifest, changed.text.as_bytes())
}

/// Removes a planet that has been copied to a pack, if the menu would list it a second time.
pub fn remove_if_loose(planet: &Path, copy: &Path, levels_folder: &Path) -> Result<()> {
    // There is no telling what a broken pack was meant to list.
    let may_list_it =
        |pack: Result<Pack>| !pack.is_ok_and(|it| it.is_sound() && it.place_of(planet).is_none());
    let is_only_copy = same_file::is_same_file(planet, copy).unwrap_or(true);
    if is_only_copy
        || path_within(levels_folder, planet).is_none()
        || Pack::around(planet).any(may_list_it)
    {
        return Ok(());
    }
    fs::remove_file(planet).with_context(|| format!("cannot remove {}", planet.display()))
}

/// The pack as it would be with a new text, which must leave it sound.
fn change(pack: &Pack, text: Result<String>) -> Result<Pack> {
    let changed = text
        .and_then(|text| Pack::of_text(&pack.path, text))
        .with_context(|| format!("cannot change {}", pack.path.display()))
        .and_then(|changed| changed.require_sound().map(|()| changed));
    // The faults of the file as it stands are on the lines that its author will find them on.
    changed.or_else(|error| pack.require_sound().and(Err(error)))
}

/// A file's path from a folder that it is in, as a pack would list it. A link is where it stands.
fn path_within(folder: &Path, path: &Path) -> Option<String> {
    let place = folder_of(path).canonicalize().ok()?.join(path.file_name()?);
    let within = place.strip_prefix(folder.canonicalize().ok()?).ok()?;
    Some(Vec::from_iter(within.iter().map(|it| it.to_string_lossy())).join("/"))
}

fn companions_of(planet: &Path) -> Result<Vec<Companion>> {
    ensure!(
        has_extension(planet, "toml"),
        "{} is not a .toml level; `k14 import` makes one from a map",
        planet.display()
    );
    let (level, folder) = (read_level(planet)?.level, folder_of(planet));

    let read = |name: &str| {
        let bytes = find_in_folder(folder, name).and_then(|it| read_bytes(&it, Replay::MAX_BYTES));
        bytes.with_context(|| format!("cannot copy `{name}`"))
    };
    let mut companions = Vec::new();
    for (name, _) in level.scripts() {
        companions.push(Companion {
            name: name.into(),
            bytes: Some(read(name)?),
            may_be_shared: true,
        });
    }
    if let Some(name) = level.proof() {
        companions.push(Companion {
            name: name.into(),
            bytes: folder.join(name).exists().then(|| read(name)).transpose()?,
            may_be_shared: false,
        });
    }
    Ok(companions)
}

/// Returns the name to list. The planet's bytes never change, so if a name that it uses is taken, it gets
/// a folder of its own.
fn copy(planet: &Path, companions: &[Companion], pack: &Pack, made: &mut Made) -> Result<String> {
    let mut taken = names_in(pack.folder());
    taken.insert(MANIFEST.into());
    taken.extend(pack.planets().iter().map(|it| it.file.to_lowercase()));
    let has_room = |it: &Companion| it.is_in(pack.folder()) || it.is_free(&taken);
    let stem = file_stem(planet);
    let (within, name) = if companions.iter().all(has_room) {
        (String::new(), unused_name(&stem, ".toml", &taken))
    } else {
        let name = unused_name(&stem, ".toml", &[MANIFEST.into()].into());
        (unused_name(&stem, "", &taken) + "/", name)
    };
    let folder = pack.folder().join(&within);
    for companion in companions {
        if let Some(bytes) = &companion.bytes
            && !companion.is_in(&folder)
        {
            made.file(&folder.join(&companion.name), bytes)?;
        }
    }
    made.file(&folder.join(&name), &read_bytes(planet, Level::MAX_BYTES)?)?;
    Ok(within + name.as_str())
}

impl Companion {
    /// Whether a folder has the very same file, which it may use.
    fn is_in(&self, folder: &Path) -> bool {
        let found = || read_bytes(&find_in_folder(folder, &self.name)?, Level::MAX_BYTES);
        self.may_be_shared && found().is_ok_and(|bytes| self.bytes == Some(bytes))
    }

    /// Whether the first part of its name is free. A folder that is there could be a link.
    fn is_free(&self, taken: &BTreeSet<String>) -> bool {
        let first = self.name.split('/').find(|it| !matches!(*it, "" | "."));
        first.is_some_and(|first| !taken.contains(&first.to_lowercase()))
    }
}

/// In lower case, since a pack may be taken to a system on which case does not tell files apart.
fn names_in(folder: &Path) -> BTreeSet<String> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    (entries.map(|it| it.file_name().to_string_lossy().to_lowercase())).collect()
}

fn unused_name(stem: &str, extension: &str, taken: &BTreeSet<String>) -> String {
    let (mut name, mut number) = (format!("{stem}{extension}"), 1);
    while taken.contains(&name.to_lowercase()) {
        number += 1;
        name = format!("{stem}-{number}{extension}");
    }
    name
}

/// Without what a pack cannot list, or some system does not allow.
fn file_stem(planet: &Path) -> String {
    let stem = planet.file_stem().unwrap_or_default().to_string_lossy();
    let stem = stem.replace(|c: char| c.is_control() || "\\:*?\"<>|".contains(c), "-");
    match stem.trim_matches(|c: char| c == '.' || c.is_whitespace()) {
        "" => "planet".into(),
        stem => stem.into(),
    }
}

fn folder_name(pack_name: &str) -> String {
    let start = String::from_iter(pack_name.chars().take(MAX_FOLDER_CHARS));
    let words = start.split(|c: char| !c.is_alphanumeric());
    match Vec::from_iter(words.filter(|it| !it.is_empty())).join("-") {
        name if name.is_empty() => "pack".into(),
        name => name.to_lowercase(),
    }
}

/// New files and folders, which are removed again unless they are kept.
#[derive(Default)]
struct Made(Vec<PathBuf>);

impl Made {
    /// A folder, and any that are missing above it.
    fn folders(&mut self, folder: &Path) -> Result<()> {
        let missing = folder.ancestors();
        let missing = missing.take_while(|it| !it.is_dir() && !it.as_os_str().is_empty());
        for folder in Vec::from_iter(missing).into_iter().rev() {
            match fs::create_dir(folder) {
                Ok(()) => self.0.push(folder.into()),
                Err(error) if error.kind() == ErrorKind::AlreadyExists && folder.is_dir() => {}
                failed => failed.with_context(|| format!("cannot make {}", folder.display()))?,
            }
        }
        Ok(())
    }

    fn file(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.folders(folder_of(path))?;
        let mut write = || -> io::Result<()> {
            let mut file = File::create_new(path)?;
            self.0.push(path.into());
            file.write_all(bytes)?;
            file.sync_all()
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }

    fn keep(mut self) {
        self.0.clear();
    }
}

impl Drop for Made {
    fn drop(&mut self) {
        for path in self.0.iter().rev() {
            _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
}
