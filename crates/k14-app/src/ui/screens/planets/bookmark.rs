//! Finding the cursor's place again, on shelves that have been filled anew.

use std::path::{Path, PathBuf};

use k14_game::Level;

use super::shelves::{Shelf, Shelves};
use crate::files::{Loaded, ShelvedPlanet};
use crate::ui::services::Services;

#[derive(Default)]
pub struct Bookmark {
    /// The path of a `pack.toml`.
    pack: Option<PathBuf>,
    /// The planet's path, or else its label.
    file: Option<PathBuf>,
    level: Option<Level>,
}

impl Bookmark {
    pub fn of_cursor(shelves: &Shelves) -> Self {
        let planet = shelves.picked();
        Self {
            pack: shelves.pack_on(shelves.shelf()).map(|it| it.path.clone()),
            file: Some(file_of(planet).into()),
            level: planet.loaded().map(|it| it.level.clone()),
        }
    }

    pub fn of_planet(planet: &Loaded) -> Self {
        Self {
            pack: planet.pack.as_ref().map(|it| it.path.clone()),
            file: planet.sources.first().cloned(),
            level: Some(planet.level.clone()),
        }
    }

    /// At its first planet not yet won.
    pub fn of_pack(manifest: &Path) -> Self {
        Self {
            pack: Some(manifest.into()),
            ..Self::default()
        }
    }

    /// The same file, or else the same planet wherever it has gone, or else the same pack.
    pub fn find(&self, shelves: &Shelves, services: &Services) -> Option<usize> {
        let is_home = |shelf: &&Shelf| match (shelves.pack_on(shelf), &self.pack) {
            (Some(pack), Some(path)) => same_file::is_same_file(&pack.path, path).unwrap_or(false),
            (pack, path) => pack.is_none() && path.is_none(),
        };
        let homes = Vec::from_iter(shelves.all.iter().filter(is_home));
        let at_home = || homes.iter().flat_map(|shelf| shelf.planets.clone());
        let is_its_file =
            |&index: &usize| self.file.as_deref() == Some(file_of(&shelves.planets[index]));
        let is_its_level = |&index: &usize| {
            let pair = shelves.planets[index].loaded().zip(self.level.as_ref());
            pair.is_some_and(|(Loaded { level, .. }, wanted)| {
                level.identity() == wanted.identity() && level.name() == wanted.name()
            })
        };
        let in_its_pack = || {
            let planets = &homes.first().filter(|_| self.pack.is_some())?.planets;
            shelves
                .first_unwon(planets.clone(), services)
                .or(Some(planets.start))
        };
        (at_home().find(is_its_file))
            .or_else(|| at_home().find(is_its_level))
            .or_else(|| (0..shelves.planets.len()).find(is_its_level))
            .or_else(in_its_pack)
    }
}

fn file_of(planet: &ShelvedPlanet) -> &Path {
    planet.path.as_deref().unwrap_or(planet.label.as_ref())
}
