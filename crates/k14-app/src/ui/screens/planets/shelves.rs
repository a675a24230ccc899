//! What is on the chapter map, and the cursor's way round it.

use std::ops::Range;

use k14_game::{Chapter, Level};

use crate::files::Loaded;
use crate::ui::services::Services;

/// A longer route is shown a page at a time.
pub const PLANETS_IN_SIGHT: usize = 6;

/// A chapter, or the player's own planets.
pub struct Shelf {
    pub chapter: Option<&'static Chapter>,
    /// Never empty.
    pub planets: Range<usize>,
}

pub struct Shelves {
    /// The built-in ones in the order of play, and then the player's own.
    pub planets: Vec<Loaded>,
    pub all: Vec<Shelf>,
    /// The index of a planet.
    pub cursor: usize,
}

impl Shelves {
    pub fn read(services: &mut Services) -> Self {
        let own = own_planets(services);
        services.store.choose_heirs(own.iter().map(|it| &it.level));
        let mut shelves = Self {
            planets: Vec::new(),
            all: Vec::new(),
            cursor: 0,
        };
        for chapter in Chapter::all() {
            shelves.add(Some(chapter), chapter.planets().map(Loaded::without_files));
        }
        shelves.add(None, own.into_iter());
        shelves
    }

    fn add(&mut self, chapter: Option<&'static Chapter>, planets: impl Iterator<Item = Loaded>) {
        let first = self.planets.len();
        self.planets.extend(planets);
        let planets = first..self.planets.len();
        if !planets.is_empty() {
            self.all.push(Shelf { chapter, planets });
        }
    }

    pub fn level(&self, index: usize) -> &Level {
        &self.planets[index].level
    }

    pub fn levels(&self) -> impl Iterator<Item = &Level> {
        self.planets.iter().map(|it| &it.level)
    }

    /// The index of the shelf that the cursor is on.
    pub fn current(&self) -> usize {
        self.all
            .partition_point(|shelf| shelf.planets.end <= self.cursor)
    }

    pub fn shelf(&self) -> &Shelf {
        &self.all[self.current()]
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

fn own_planets(services: &mut Services) -> Vec<Loaded> {
    let (mut planets, mut notices) = (Vec::new(), Vec::new());
    for (path, loaded) in services.store.own_levels() {
        match loaded {
            Ok(loaded) => {
                notices.extend(loaded.first_fault());
                planets.push(loaded);
            }
            Err(_) => notices.push(format!(
                "{} has faults; `k14 check` lists them",
                path.display()
            )),
        }
    }
    services.tell_each(notices);
    planets
}
