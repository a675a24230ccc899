//! What is on the chapter map, and the cursor's way round it.

use std::ops::Range;
use std::sync::Arc;

use k14_game::Chapter;

use crate::files::{Library, Loaded, ShelvedPack, ShelvedPlanet};
use crate::ui::services::Services;

/// A longer route is shown a page at a time.
pub const PLANETS_IN_SIGHT: usize = 6;
/// A longer column of shelves scrolls.
const SHELVES_IN_SIGHT: usize = 7;

pub struct Shelf {
    sort: Sort,
    /// Never empty.
    pub planets: Range<usize>,
}

#[derive(Clone, Copy)]
enum Sort {
    Chapter(&'static Chapter),
    /// Its index in the library.
    Pack(usize),
    Loose,
}

/// What a shelf holds.
#[derive(Clone, Copy)]
pub enum Holding<'a> {
    Chapter(&'static Chapter),
    Pack(&'a ShelvedPack),
    /// The player's own planets that are in no pack.
    Loose,
}

pub struct Shelves {
    /// What they were filled from.
    pub library: Arc<Library>,
    /// The built-in ones in the order of play, then each pack's, and then the loose ones.
    pub planets: Vec<ShelvedPlanet>,
    pub all: Vec<Shelf>,
    /// The index of a planet.
    pub cursor: usize,
    /// The index of the first shelf in sight, as it last was.
    pub top: usize,
}

impl Shelves {
    pub fn fill(services: &mut Services) -> Self {
        let library = services.librarian.library().clone();
        let loose = library.loose.iter().filter_map(ShelvedPlanet::loaded);
        services.store.choose_heirs(loose.map(|it| &it.level));
        let mut shelves = Self {
            library: library.clone(),
            planets: Vec::new(),
            all: Vec::new(),
            cursor: 0,
            top: 0,
        };
        for chapter in Chapter::all() {
            let planets = (chapter.planets())
                .map(|it| ShelvedPlanet::unfiled(it.name(), Ok(Loaded::without_files(it))));
            shelves.add(Sort::Chapter(chapter), planets);
        }
        for (index, pack) in library.packs.iter().enumerate() {
            shelves.add(Sort::Pack(index), pack.planets.iter().cloned());
        }
        shelves.add(Sort::Loose, library.loose.iter().cloned());
        shelves
    }

    fn add(&mut self, sort: Sort, planets: impl Iterator<Item = ShelvedPlanet>) {
        let first = self.planets.len();
        self.planets.extend(planets);
        let planets = first..self.planets.len();
        if !planets.is_empty() {
            self.all.push(Shelf { sort, planets });
        }
    }

    pub fn holding(&self, shelf: &Shelf) -> Holding<'_> {
        match shelf.sort {
            Sort::Chapter(chapter) => Holding::Chapter(chapter),
            Sort::Pack(index) => Holding::Pack(&self.library.packs[index]),
            Sort::Loose => Holding::Loose,
        }
    }

    pub fn pack_on(&self, shelf: &Shelf) -> Option<&ShelvedPack> {
        match self.holding(shelf) {
            Holding::Pack(pack) => Some(pack),
            _ => None,
        }
    }

    pub fn picked(&self) -> &ShelvedPlanet {
        &self.planets[self.cursor]
    }

    /// The first of some planets that can be played, and has not been won.
    pub fn first_unwon(&self, mut planets: Range<usize>, services: &Services) -> Option<usize> {
        let is_unwon = |planet: &Loaded| services.store.record_of(planet).is_none();
        planets.find(|&index| self.planets[index].loaded().is_some_and(is_unwon))
    }

    /// The index of the shelf that the cursor is on.
    pub fn current(&self) -> usize {
        self.all
            .partition_point(|shelf| shelf.planets.end <= self.cursor)
    }

    pub fn shelf(&self) -> &Shelf {
        &self.all[self.current()]
    }

    /// They have scrolled no further from `top` than they must, to show the current one.
    pub fn shelves_in_sight(&self) -> Range<usize> {
        let (count, current) = (self.all.len().min(SHELVES_IN_SIGHT), self.current());
        let top = self.top.clamp((current + 1).saturating_sub(count), current);
        let top = top.min(self.all.len() - count);
        top..top + count
    }

    pub fn in_sight(&self) -> Range<usize> {
        let planets = &self.shelf().planets;
        let first = self.cursor - (self.cursor - planets.start) % PLANETS_IN_SIGHT;
        first..planets.end.min(first + PLANETS_IN_SIGHT)
    }

    /// Along the order of play, and round from its end to its start.
    pub fn step(&mut self, step: i8) {
        self.cursor = round(self.cursor, step, self.planets.len());
    }

    /// The same, but stopping at the ends.
    pub fn scroll(&mut self, by: isize) {
        self.cursor = self
            .cursor
            .saturating_add_signed(by)
            .min(self.planets.len() - 1);
    }

    pub fn turn_page(&mut self, step: i8) {
        let Range { start, end } = self.in_sight();
        self.cursor = if step < 0 { start } else { end - 1 };
        self.scroll(step.into());
        self.cursor = self.in_sight().start;
    }

    pub fn change_shelf(&mut self, step: i8) {
        self.open(round(self.current(), step, self.all.len()));
    }

    pub fn open(&mut self, shelf: usize) {
        self.cursor = self.all[shelf].planets.start;
    }
}

fn round(index: usize, step: i8, count: usize) -> usize {
    (index + count).saturating_add_signed(step.into()) % count
}
