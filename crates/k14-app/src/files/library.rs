//! Every planet and pack in the levels folder and the folders inside it. Anything at all may have been
//! unpacked or linked there, so a reading keeps within an allowance.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use k14_game::Level;

use super::disk::{MIB, has_extension, read_text};
use super::faults::Complaint;
use super::levels::{Loaded, read_level};
use super::packs::{Pack, find_manifest, keys_in, name_of_folder};
use super::tiled::is_map;

/// Folders deeper than this are not opened.
const MAX_DEPTH: usize = 8;
/// In one subfolder, so that a heap of other files does not use up the allowance.
const MAX_NAMES: usize = 5000;
/// Some file systems keep times to 2 s, so a file younger than this may change again unseen.
const TIME_TO_SETTLE: Duration = Duration::from_secs(2);

/// What a reading may spend.
#[derive(Clone, Copy)]
struct Allowance {
    /// Names in folders.
    names: usize,
    /// Planets and packs.
    files: usize,
    bytes: usize,
}

/// So little that nobody waits for it. A planet that is known and has not changed costs no bytes.
const GLANCE: Allowance = Allowance {
    names: 1000,
    files: 100,
    bytes: 200 << 10,
};
const LIMITS: Allowance = Allowance {
    names: 50_000,
    files: 5000,
    bytes: 64 * MIB,
};

#[derive(Default)]
pub struct Library {
    /// In order of name.
    pub packs: Vec<ShelvedPack>,
    /// The planets that no pack lists: those at the top of the folder, and then the others by path.
    pub loose: Vec<ShelvedPlanet>,
    /// Whether the limits left something out.
    pub is_cut_short: bool,
}

pub struct ShelvedPack {
    /// Of its `pack.toml`.
    pub path: PathBuf,
    pub name: String,
    pub author: String,
    /// Whether it is from outside the levels folder.
    pub is_guest: bool,
    pub is_sound: bool,
    /// In the order of play. If it is not sound, there is only its `pack.toml`, with the faults.
    pub planets: Vec<ShelvedPlanet>,
}

#[derive(Clone)]
pub struct ShelvedPlanet {
    /// Its file, whether or not that is sound; `None` if there is no planet's file to open.
    pub path: Option<PathBuf>,
    /// Its file's name, from the pack's folder or else from the levels folder.
    pub label: String,
    pub contents: Contents,
    /// Of its sources, as they were when it was read.
    stamps: Vec<Stamp>,
}

pub type Contents = Result<Loaded, Complaint>;

#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    /// `None` if it tells nothing.
    modified: Option<SystemTime>,
    size: usize,
}

impl Stamp {
    fn of(path: &Path) -> Self {
        let metadata = path.metadata().ok();
        let modified = metadata.as_ref().and_then(|it| it.modified().ok());
        let is_young = |time: &SystemTime| time.elapsed().is_ok_and(|age| age < TIME_TO_SETTLE);
        Self {
            modified: modified.filter(|time| !is_young(time)),
            // No more than the limit of any file is read.
            size: metadata.map_or(0, |it| it.len().min(Level::MAX_BYTES as u64) as usize),
        }
    }
}

impl ShelvedPlanet {
    /// One that has no file of its own.
    pub fn unfiled(label: &str, contents: Contents) -> Self {
        Self {
            path: None,
            label: label.into(),
            contents,
            stamps: Vec::new(),
        }
    }

    pub fn loaded(&self) -> Option<&Loaded> {
        self.contents.as_ref().ok()
    }

    /// The planet's own, or else its file's.
    pub fn name(&self) -> &str {
        self.loaded().map_or(&self.label, |it| it.level.name())
    }

    fn is_unchanged(&self) -> bool {
        let is_as_it_was =
            |(path, old): (&PathBuf, &Stamp)| old.modified.is_some() && Stamp::of(path) == *old;
        (self.loaded()).is_some_and(|it| it.sources.iter().zip(&self.stamps).all(is_as_it_was))
    }
}

impl Library {
    /// Reads the folder anew, with the `pack.toml` of each of `guests`, if that takes next to no time.
    /// Planets that have not changed are taken from `self`.
    pub fn glance(&self, folder: &Path, guests: &[PathBuf]) -> Option<Self> {
        let library = Reading::new(self, true, &|| false).read(folder, guests);
        (!library.is_cut_short).then_some(library)
    }

    /// The same, however long it takes.
    pub fn reread(
        &self,
        folder: &Path,
        guests: &[PathBuf],
        is_cancelled: &dyn Fn() -> bool,
    ) -> Self {
        Reading::new(self, false, is_cancelled).read(folder, guests)
    }

    pub fn planets(&self) -> impl Iterator<Item = &ShelvedPlanet> {
        let packed = self.packs.iter().flat_map(|pack| &pack.planets);
        packed.chain(&self.loose)
    }
}

struct Reading<'a> {
    known: BTreeMap<&'a Path, &'a ShelvedPlanet>,
    is_glance: bool,
    is_cancelled: &'a dyn Fn() -> bool,
    left: Allowance,
    is_cut_short: bool,
    /// The files of the packs that have been read, and of their planets, with no links in their paths.
    seen: BTreeSet<PathBuf>,
}

/// The files that a walk has found, nearest the top first.
#[derive(Default)]
struct Found {
    manifests: Vec<PathBuf>,
    others: Vec<PathBuf>,
}

impl<'a> Reading<'a> {
    fn new(old: &'a Library, is_glance: bool, is_cancelled: &'a dyn Fn() -> bool) -> Self {
        let known = old
            .planets()
            .filter_map(|it| Some((it.path.as_deref()?, it)));
        Self {
            known: known.collect(),
            is_glance,
            is_cancelled,
            left: if is_glance { GLANCE } else { LIMITS },
            is_cut_short: false,
            seen: BTreeSet::new(),
        }
    }

    fn read(mut self, folder: &Path, guests: &[PathBuf]) -> Library {
        let found = self.walk(folder);
        let own = BTreeMap::from_iter(found.manifests.iter().map(|path| (real(path), path)));
        let mut packs = Vec::new();
        // A guest has just been asked for, so it is never what the limits leave out.
        for path in guests
            .iter()
            .rev()
            .filter(|it| it.is_file())
            .chain(&found.manifests)
        {
            let own_path = own.get(&real(path));
            packs.extend(self.pack(own_path.map_or(path, |it| it), own_path.is_none()));
        }
        packs.sort_by_cached_key(|pack| (pack.name.to_lowercase(), pack.path.clone()));

        let mut loose = Vec::new();
        for path in &found.others {
            if !self.seen.contains(&real(path)) {
                let label = path.strip_prefix(folder).unwrap_or(path).to_string_lossy();
                let planet = self.planet(path, &label, path.parent() == Some(folder));
                loose.extend(planet.filter(|it| it.contents.is_ok() || is_meant_as_planet(path)));
            }
        }
        loose.sort_by_cached_key(|it| {
            let path = it.path.clone().unwrap_or_default();
            (path.parent().map(Path::to_owned), path)
        });
        Library {
            packs,
            loose,
            is_cut_short: self.is_cut_short,
        }
    }

    /// Breadth first, so that what the limits leave out is the deepest. A folder that there are no names
    /// left for is still found to be a pack.
    fn walk(&mut self, top: &Path) -> Found {
        let (mut found, mut visited) = (Found::default(), BTreeSet::new());
        let mut folders = VecDeque::from([(top.to_owned(), 0)]);
        while let Some((folder, depth)) = folders.pop_front()
            && self.may_go_on(true, false)
        {
            // Links may lead round in a circle, or twice to one place.
            if !visited.insert(real(&folder)) {
                continue;
            }
            let mut paths = Vec::new();
            for entry in folder.read_dir().into_iter().flatten().flatten() {
                let has_enough = self.left.names > 0 && paths.len() < MAX_NAMES;
                if !self.may_go_on(has_enough, depth == 0) {
                    break;
                }
                self.left.names = self.left.names.saturating_sub(1);
                paths.push(entry.path());
            }
            paths.sort();
            let manifest = find_manifest(&folder);
            for path in paths {
                let is_level = has_extension(&path, "toml") || is_map(&path);
                let may_open = depth < MAX_DEPTH && !is_hidden(&path);
                // Release 1 listed hidden files at the top.
                if is_level && (depth == 0 || !is_hidden(&path)) && path.is_file() {
                    found.others.push(path);
                } else if may_open && path.is_dir() {
                    folders.push_back((path, depth + 1));
                }
            }
            found.manifests.extend(manifest);
        }
        found
    }

    /// Release 1 read all that is `at_top` of the folder, so no limit leaves that out.
    fn may_go_on(&mut self, has_enough: bool, at_top: bool) -> bool {
        let may = match self.is_glance {
            true => has_enough && !self.is_cut_short,
            false => (has_enough || at_top) && !(self.is_cancelled)(),
        };
        self.is_cut_short |= !may;
        may
    }

    fn spend_on_file(&mut self, bytes: usize, at_top: bool) -> Option<()> {
        let has_enough = self.left.files > 0 && self.left.bytes >= bytes;
        self.may_go_on(has_enough, at_top).then(|| {
            self.left.files = self.left.files.saturating_sub(1);
            self.left.bytes = self.left.bytes.saturating_sub(bytes);
        })
    }

    /// `None` if it has been read already, or is past the allowance.
    fn pack(&mut self, path: &Path, is_guest: bool) -> Option<ShelvedPack> {
        if !self.seen.insert(real(path)) {
            return None;
        }
        self.spend_on_file(Stamp::of(path).size, false)?;
        let pack = Pack::read(path).map(Arc::new);
        let (name, author) = match &pack {
            Ok(pack) => (pack.name(), pack.author().into()),
            Err(_) => (name_of_folder(path), String::new()),
        };
        let pack = pack.and_then(|pack| pack.require_sound().map(|()| pack));
        Some(ShelvedPack {
            path: path.into(),
            name,
            author,
            is_guest,
            is_sound: pack.is_ok(),
            planets: match pack {
                Ok(pack) => self.planets_of(&pack)?,
                Err(error) => vec![ShelvedPlanet::unfiled("pack.toml", Err(error.into()))],
            },
        })
    }

    fn planets_of(&mut self, pack: &Arc<Pack>) -> Option<Vec<ShelvedPlanet>> {
        let mut planets = Vec::new();
        for (place, listing) in pack.planets().iter().enumerate() {
            let mut planet = match pack.path_of(place) {
                Ok(path) => {
                    self.seen.insert(real(&path));
                    self.planet(&path, &listing.file, false)?
                }
                Err(error) => {
                    self.spend_on_file(0, false)?;
                    ShelvedPlanet::unfiled(&listing.file, Err(error.into()))
                }
            };
            if let Ok(loaded) = &mut planet.contents {
                loaded.pack = Some(pack.clone());
            }
            planets.push(planet);
        }
        Some(planets)
    }

    /// It is in no pack. `None` if it is past the allowance.
    fn planet(&mut self, path: &Path, label: &str, at_top: bool) -> Option<ShelvedPlanet> {
        let size = |stamps: &[Stamp]| stamps.iter().map(|it| it.size).sum();
        let known = self.known.get(path).copied();
        let (contents, stamps) = match known.filter(|it| it.is_unchanged()) {
            Some(known) => {
                let bytes = if self.is_glance {
                    0
                } else {
                    size(&known.stamps)
                };
                self.spend_on_file(bytes, at_top)?;
                (known.contents.clone(), known.stamps.clone())
            }
            None => {
                let mut stamps = vec![Stamp::of(path)];
                self.spend_on_file(size(&stamps), at_top)?;
                let contents = read_level(path).map_err(Complaint::from);
                // It is slow the first time, and the menu needs every planet's.
                _ = contents.as_ref().map(|it| it.level.identity());
                let used = contents.iter().flat_map(|it| &it.sources[1..]);
                stamps.extend(used.map(|path| Stamp::of(path)));
                self.left.bytes = self.left.bytes.saturating_sub(size(&stamps[1..]));
                (contents, stamps)
            }
        };
        Some(ShelvedPlanet {
            path: Some(path.into()),
            label: label.into(),
            contents: contents.map(|loaded| Loaded {
                pack: None,
                ..loaded
            }),
            stamps,
        })
    }
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

/// macOS puts a folder of that name in every archive, with a namesake of each file in it.
fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}

/// Whether a file that does not load is a broken planet, and not some other program's.
fn is_meant_as_planet(path: &Path) -> bool {
    if is_hidden(path) {
        return false;
    }
    let Ok(text) = read_text(path) else {
        return true;
    };
    let keys = BTreeSet::from_iter(keys_in(&text));
    is_map(path)
        || keys.contains("surface")
        || keys.contains("entity")
        || (keys.contains("format") && keys.contains("name") && !keys.contains("planets"))
}
