//! Finding and reading packs: folders of planets, with a `pack.toml` that lists them.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use k14_game::{Fault, Listing, Manifest};

use super::disk::{folder_of, has_extension, read_text};
use super::faults::Faults;
use super::tiled::is_map;

pub(super) const MANIFEST: &str = "pack.toml";
/// A planet's pack is looked for this many folders above it, counting its own.
const MAX_DEPTH: usize = 8;
/// A missing planet's name is compared with this many of the folder's.
const MAX_NEIGHBOURS: usize = 2000;

/// A pack's `pack.toml`, whether or not it has faults. Its planets have been found, but not read.
pub struct Pack {
    /// Of its `pack.toml`.
    pub path: PathBuf,
    pub(super) text: String,
    manifest: Manifest,
    /// The file of each planet that has one, with no links in its path, and the name that lists it.
    files: BTreeMap<PathBuf, String>,
}

impl Pack {
    /// `path` is that of a `pack.toml`. It fails only if there is no text to read.
    pub fn read(path: &Path) -> Result<Self> {
        Self::of_text(path, read_text(path)?)
    }

    /// As it would be with this text in the file.
    pub(super) fn of_text(path: &Path, text: String) -> Result<Self> {
        let folder = folder_of(path).canonicalize()?;
        let neighbours = LazyCell::new(|| names_by_stem(&folder));
        let mut files = BTreeMap::new();
        let manifest = Manifest::read(&text, |name| {
            let file = find_planet(&folder, name, &neighbours)?;
            if files.contains_key(&file) {
                let cause = format!("`{name:.200}` is in the list already");
                return Err((cause, "remove one of the two".into()));
            }
            files.insert(file, name.to_owned());
            Ok(())
        });
        Ok(Self {
            path: path.into(),
            text,
            manifest,
            files,
        })
    }

    /// The packs in a file's folder and those above it, nearest first.
    pub fn around(path: &Path) -> impl Iterator<Item = Result<Self>> {
        let folder = folder_of(path).canonicalize().ok();
        let folders = folder.iter().flat_map(|it| it.ancestors().take(MAX_DEPTH));
        let manifests = Vec::from_iter(folders.filter_map(find_manifest));
        manifests.into_iter().map(|path| Self::read(&path))
    }

    pub fn folder(&self) -> &Path {
        folder_of(&self.path)
    }

    /// Its folder's, if it gives none.
    pub fn name(&self) -> String {
        match self.manifest.name.as_str() {
            "" => name_of_folder(&self.path),
            name => name.into(),
        }
    }

    /// It may be empty.
    pub fn author(&self) -> &str {
        &self.manifest.author
    }

    /// As in `Deep Caves, by Ada`.
    pub fn title(&self) -> String {
        match self.author() {
            "" => self.name(),
            author => format!("{}, by {author}", self.name()),
        }
    }

    /// In the order of play.
    pub fn planets(&self) -> &[Listing] {
        &self.manifest.planets
    }

    /// The file of the planet at a place in that order, unless its listing has a fault.
    pub fn path_of(&self, place: usize) -> Result<PathBuf> {
        let listing = &self.planets()[place];
        self.refuse(listing.fault.iter())?;
        Ok(self.folder().join(&listing.file))
    }

    /// The place of a planet's file, by whatever path or link.
    pub fn place_of(&self, path: &Path) -> Option<usize> {
        let name = self.files.get(&path.canonicalize().ok()?)?;
        self.planets().iter().position(|it| it.file == *name)
    }

    /// Whether it can be played, though some of its planets may not.
    pub fn is_sound(&self) -> bool {
        self.manifest.faults.is_empty()
    }

    /// The faults that stop it from being played.
    pub fn require_sound(&self) -> Result<()> {
        self.refuse(self.manifest.faults.iter())
    }

    /// Those, and the faults in its list of planets.
    pub fn require_no_faults(&self) -> Result<()> {
        let in_list = self.planets().iter().flat_map(|it| &it.fault);
        self.refuse(self.manifest.faults.iter().chain(in_list))
    }

    fn refuse<'a>(&self, faults: impl Iterator<Item = &'a Fault>) -> Result<()> {
        let mut faults = Vec::from_iter(faults.cloned());
        if faults.is_empty() {
            return Ok(());
        }
        faults.sort_by_key(|fault| fault.span.start);
        bail!(Faults {
            origin: self.path.display().to_string(),
            text: self.text.clone(),
            faults,
        })
    }
}

/// The last part of the name of the folder that a file is in.
pub(super) fn name_of_folder(path: &Path) -> String {
    let folder = folder_of(path).canonicalize().unwrap_or_default();
    let name = folder.file_name().unwrap_or_default();
    name.to_string_lossy().into()
}

/// The `pack.toml` that a path means: itself, or the one in that folder.
pub fn find_manifest(path: &Path) -> Option<PathBuf> {
    if !path.is_dir() {
        return is_manifest(path).then(|| path.into());
    }
    // A pack may have been made where the case of a name does not matter.
    let spellings = [MANIFEST, "Pack.toml", "pack.TOML", "PACK.TOML"];
    let mut paths = spellings.iter().map(|name| path.join(name));
    paths.find(|path| is_manifest(path))
}

fn is_manifest(path: &Path) -> bool {
    // Release 1 had no packs, so a level may have this name.
    let is_level = |text: String| keys_in(&text).any(|key| key == "surface");
    (path.file_name()).is_some_and(|name| name.eq_ignore_ascii_case(MANIFEST))
        && path.is_file()
        && !read_text(path).is_ok_and(is_level)
}

/// The keys and headings of what may be broken TOML, in lower case.
pub(super) fn keys_in(text: &str) -> impl Iterator<Item = String> {
    text.split(['\n', '\r']).filter_map(|line| {
        let (key, _) = line.split_once(['=', ']'])?;
        let is_wrapping = |c: char| c.is_whitespace() || matches!(c, '[' | '"' | '\'');
        Some(key.trim_matches(is_wrapping).to_lowercase())
    })
}

/// For a command that takes something else: what is `wanted`.
pub fn refuse_pack(path: &Path, wanted: &str) -> Result<()> {
    let Some(manifest) = find_manifest(path) else {
        return Ok(());
    };
    let first = Pack::read(&manifest)
        .ok()
        .and_then(|pack| (0..pack.planets().len()).find_map(|place| pack.path_of(place).ok()));
    let example = first.map_or(String::new(), |first| {
        format!("; its first planet is {}", first.display())
    });
    bail!(
        "{} is a pack, and this takes {wanted}{example}. `k14 play` opens a whole pack, and \
         `k14 check` lists its planets",
        path.display()
    )
}

/// The error is a cause and a remedy. Neither path has a link in it.
fn find_planet(
    folder: &Path,
    name: &str,
    neighbours: &impl Deref<Target = BTreeMap<String, String>>,
) -> Result<PathBuf, (String, String)> {
    let path = folder.join(name);
    let refuse = |cause: &str, remedy: &str| Err((format!("`{name:.200}` {cause}"), remedy.into()));
    // Its scripts are looked for beside the name, so that must be inside too.
    let (file, beside) = match (path.canonicalize(), folder_of(&path).canonicalize()) {
        (Ok(file), Ok(beside)) => (file, beside),
        (Err(error), _) | (_, Err(error)) if error.kind() != ErrorKind::NotFound => {
            return refuse(&format!("cannot be read: {error}"), "name a planet's file");
        }
        _ => {
            let remedy = match neighbours.get(&stem_of(name)) {
                Some(found) if found != name => format!("did you mean `{found}`?"),
                _ => "put the planet there, or remove it from the list".into(),
            };
            return refuse("is not in the pack's folder", &remedy);
        }
    };
    if !file.is_file() {
        refuse("is not a file", "name a planet's file")
    } else if !file.starts_with(folder) || !beside.starts_with(folder) {
        refuse(
            "leads outside the pack's folder, by a link",
            "put a copy of the planet there instead",
        )
    } else if is_manifest(&file) {
        refuse("is a pack, not a planet", "remove it from the list")
    } else {
        Ok(file)
    }
}

/// The planets in a folder, by what is left of a name whose case or extension is wrong.
fn names_by_stem(folder: &Path) -> BTreeMap<String, String> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let names = (entries.take(MAX_NEIGHBOURS)).filter_map(|it| it.file_name().into_string().ok());
    names
        .filter(|name| is_map(name.as_ref()) || has_extension(name.as_ref(), "toml"))
        .map(|name| (stem_of(&name), name))
        .collect()
}

fn stem_of(name: &str) -> String {
    let stem = Path::new(name).file_stem().unwrap_or_default();
    stem.to_string_lossy().to_lowercase()
}
