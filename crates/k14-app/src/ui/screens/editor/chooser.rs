//! Choosing a planet to open, or a name to save under.

use std::path::{Path, PathBuf};

use k14_game::Level;
use k14_geom::{Aabb, vec2};
use winit::keyboard::KeyCode;

use crate::canvas::{Canvas, Ink};
use crate::files::{self, has_extension};
use crate::store::{slug, unused_path};
use crate::ui::buttons::{Button, Mouse, Nav};
use crate::ui::screen::{ButtonUse, Event, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::{Line, Pen, area, draw_button, draw_panel, on_sheet, shade};

const ROWS: usize = 13;
const LIST: Aabb = area(290.0, 170.0, 700.0, ROWS as f32 * ROW_HEIGHT);
const ROW_HEIGHT: f32 = 30.0;
const NAME: Aabb = area(290.0, 578.0, 560.0, 36.0);
const CONFIRM: Aabb = area(860.0, 578.0, 130.0, 36.0);
const MINE: Aabb = area(290.0, 100.0, 150.0, 30.0);
const BUILT_IN: Aabb = area(448.0, 100.0, 190.0, 30.0);
/// A folder is listed only this far. A name can still be typed.
const MAX_ENTRIES: usize = 5000;

/// The answer.
pub enum Chosen {
    File(PathBuf),
    BuiltIn(&'static Level),
    /// To save under.
    Name(PathBuf),
}

pub struct Chooser {
    is_saving: bool,
    /// The player's own.
    levels: PathBuf,
    folder: PathBuf,
    shows_built_in: bool,
    entries: Vec<(String, Entry)>,
    cursor: Option<usize>,
    /// The first entry in sight.
    top: usize,
    name: Line,
    error: Option<String>,
}

#[derive(Clone)]
enum Entry {
    Folder(PathBuf),
    File(PathBuf),
    BuiltIn(&'static Level),
}

impl Chooser {
    pub(super) fn to_open(folder: PathBuf, services: &Services) -> Self {
        Self::new(folder, false, services)
    }

    pub(super) fn to_save(folder: PathBuf, planet_name: &str, services: &Services) -> Self {
        let stem = slug(planet_name);
        let free = unused_path(|attempt| match attempt {
            1 if stem != "pack" => folder.join(format!("{stem}.toml")),
            _ => folder.join(format!("{stem}-{attempt}.toml")),
        });
        let mut chooser = Self::new(folder, true, services);
        chooser.name = Line::selected(file_name(&free));
        chooser
    }

    fn new(folder: PathBuf, is_saving: bool, services: &Services) -> Self {
        let absolute = |path: PathBuf| std::path::absolute(&path).unwrap_or(path);
        let mut chooser = Self {
            is_saving,
            levels: absolute(services.store.levels_folder()),
            folder: PathBuf::new(),
            shows_built_in: false,
            entries: Vec::new(),
            cursor: None,
            top: 0,
            name: Line::default(),
            error: None,
        };
        chooser.enter(absolute(folder));
        chooser
    }

    fn enter(&mut self, folder: PathBuf) {
        if folder == self.levels {
            _ = std::fs::create_dir_all(&folder);
        }
        let listing = folder.read_dir();
        self.error = listing
            .as_ref()
            .err()
            .map(|why| format!("This folder cannot be read: {why}"));
        let paths = listing
            .into_iter()
            .flatten()
            .flatten()
            .take(MAX_ENTRIES)
            .map(|it| it.path());
        let is_a_planet = |path: &Path| {
            has_extension(path, "toml") && files::find_manifest(path).is_none()
                || !self.is_saving && files::is_map(path)
        };
        let mut entries = Vec::from_iter(paths.filter_map(|path| match file_name(&path) {
            name if name.starts_with('.') => None,
            name if path.is_dir() => Some((name + "/", Entry::Folder(path))),
            name => is_a_planet(&path).then_some((name, Entry::File(path))),
        }));
        entries.sort_by_cached_key(|(name, entry)| {
            (matches!(entry, Entry::File(_)), name.to_lowercase())
        });
        entries.splice(
            ..0,
            folder
                .parent()
                .map(|up| ("‹ Up one folder".into(), Entry::Folder(up.into()))),
        );
        (
            self.entries,
            self.folder,
            self.shows_built_in,
            self.cursor,
            self.top,
        ) = (entries, folder, false, None, 0);
    }

    fn list_built_in(&mut self) {
        self.entries = Level::in_order_of_play()
            .map(|it| (it.name().into(), Entry::BuiltIn(it)))
            .collect();
        (self.shows_built_in, self.cursor, self.top, self.error) = (true, None, 0, None);
    }

    fn choose(&mut self, index: usize) -> Transition {
        match self.entries[index].1.clone() {
            Entry::Folder(folder) => self.enter(folder),
            Entry::File(path) if self.is_saving => {
                (self.name, self.cursor) = (Line::selected(file_name(&path)), None)
            }
            Entry::File(path) => return Transition::answer(Chosen::File(path)),
            Entry::BuiltIn(level) => return Transition::answer(Chosen::BuiltIn(level)),
        }
        Transition::Stay
    }

    /// What has been typed may be a whole path, a folder to go to, or a built-in planet's name.
    fn confirm(&mut self) -> Transition {
        if let Some(index) = self.cursor {
            return self.choose(index);
        }
        let typed = self.name.text().trim();
        let mut path = self.folder.join(typed);
        if typed.is_empty() {
            self.error = Some("Click one, or type a name.".into());
        } else if path.is_dir()
            && !(self.is_saving && path.file_name().is_some_and(|it| it == typed))
        {
            self.name = Line::default();
            self.enter(path.canonicalize().unwrap_or(path));
        } else if self.is_saving {
            if !has_extension(&path, "toml") {
                path.add_extension("toml");
            }
            return Transition::answer(Chosen::Name(path));
        } else if let Some(path) = [path.clone(), path.with_added_extension("toml")]
            .into_iter()
            .find(|it| it.is_file())
        {
            return Transition::answer(Chosen::File(path));
        } else if let Some(level) =
            Level::in_order_of_play().find(|it| it.name().eq_ignore_ascii_case(typed))
        {
            return Transition::answer(Chosen::BuiltIn(level));
        } else {
            self.error = Some(format!("There is no {typed} here."));
        }
        Transition::Stay
    }

    fn step(&mut self, by: isize) {
        let last = self.entries.len().checked_sub(1);
        self.cursor = last.map(|last| {
            self.cursor
                .map_or(0, |it| it.saturating_add_signed(by))
                .min(last)
        });
        if let Some(cursor) = self.cursor {
            self.top = self.top.clamp((cursor + 1).saturating_sub(ROWS), cursor);
        }
    }

    fn rows(&self) -> impl Iterator<Item = (usize, Aabb)> + use<> {
        let top = self.top;
        (top..self.entries.len().min(top + ROWS)).map(move |index| {
            (
                index,
                area(
                    LIST.min.x,
                    LIST.min.y + (index - top) as f32 * ROW_HEIGHT,
                    LIST.size().x,
                    ROW_HEIGHT,
                ),
            )
        })
    }
}

fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

impl Screen for Chooser {
    fn handle(&mut self, event: Event, _services: &mut Services) -> Transition {
        if self.name.handle(event) {
            (self.cursor, self.error) = (None, None);
            return Transition::Stay;
        }
        match (event, event.nav()) {
            (_, Some(Nav::Back)) => return Transition::Close,
            (Event::Pressed(..), Some(Nav::Choose)) => return self.confirm(),
            (_, Some(Nav::Up)) => self.step(-1),
            (_, Some(Nav::Down)) => self.step(1),
            (Event::Pressed(Button::Key(KeyCode::Tab), _), _) if !self.is_saving => {
                match self.shows_built_in {
                    true => self.enter(self.folder.clone()),
                    false => self.list_built_in(),
                }
            }
            (Event::Mouse(Mouse::Wheel(step), _), _) => {
                self.top = self
                    .top
                    .saturating_add_signed(3 * isize::from(step))
                    .min(self.entries.len().saturating_sub(ROWS));
            }
            (Event::Mouse(Mouse::Clicked, at), _) if CONFIRM.contains(at) => return self.confirm(),
            (Event::Mouse(Mouse::Clicked, at), _) if MINE.contains(at) => {
                self.enter(self.levels.clone())
            }
            (Event::Mouse(Mouse::Clicked, at), _) if BUILT_IN.contains(at) && !self.is_saving => {
                self.list_built_in()
            }
            (Event::Mouse(Mouse::Clicked, at), _) => {
                if let Some((index, _)) = self.rows().find(|(_, row)| row.contains(at)) {
                    return self.choose(index);
                }
            }
            _ => {
                if let Some(turn) = event.button().and_then(Button::page_turn) {
                    self.step(isize::from(turn) * ROWS as isize);
                }
            }
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        on_sheet(canvas, services, |canvas, page| {
            shade(canvas, page, 0.94);
            let (heading, verb) = if self.is_saving {
                ("Save as", "Save")
            } else {
                ("Open a planet", "Open")
            };
            Pen::HEADING.write(canvas, heading, vec2(LIST.min.x, 80.0));
            let button = |canvas: &mut Canvas, place, label, is_on: bool| {
                draw_button(
                    canvas,
                    place,
                    label,
                    is_on || services.is_pointing_at(place),
                );
            };
            button(
                canvas,
                MINE,
                "My planets",
                !self.shows_built_in && self.folder == self.levels,
            );
            if !self.is_saving {
                button(canvas, BUILT_IN, "Built-in planets", self.shows_built_in);
            }
            let place = match self.shows_built_in {
                true => "Each opens as a copy.".into(),
                false => self.folder.display().to_string(),
            };
            let note = Pen::NOTE.within(LIST.size().x);
            note.write(canvas, &place, LIST.min - vec2(0.0, 14.0));
            draw_panel(canvas, LIST.inflated(3.0), false);
            for (index, row) in self.rows() {
                if self.cursor == Some(index) || services.is_pointing_at(row) {
                    draw_panel(canvas, row, true);
                }
                let (name, entry) = &self.entries[index];
                let ink = if matches!(entry, Entry::Folder(_)) {
                    Ink::CYAN
                } else {
                    Ink::WHITE
                };
                Pen::new(13.0, ink).within(row.size().x - 28.0).write(
                    canvas,
                    name,
                    vec2(row.min.x + 14.0, row.center().y + 6.5),
                );
            }
            if self.entries.len() > ROWS {
                let count = format!(
                    "{} to {} of {}; the wheel scrolls",
                    self.top + 1,
                    self.top + ROWS,
                    self.entries.len()
                );
                Pen::NOTE
                    .right()
                    .write(canvas, &count, vec2(LIST.max.x, MINE.max.y - 9.0));
            }
            self.name.draw(canvas, NAME, 14.0);
            button(canvas, CONFIRM, verb, false);
            let hint = match self.is_saving {
                true => {
                    "Type a name or a whole path. What is in My planets appears in the Campaign menu."
                }
                false => "Click one, or type a name or a whole path. Tiled maps open as copies.",
            };
            let (text, ink) = self
                .error
                .as_deref()
                .map_or((hint, Ink::GREY), |error| (error, Ink::RED));
            note.ink(ink)
                .write(canvas, text, vec2(NAME.min.x, NAME.max.y + 28.0));
        });
    }

    fn button_use(&self) -> ButtonUse {
        ButtonUse::Editing
    }

    fn way_back(&self, _services: &Services) -> Option<&'static str> {
        Some("Cancel")
    }
}
