//! The chapter map: each chapter's planets along a route, then each pack's, and then the player's own.
//! Any of them may be flown at any time.

mod bookmark;
mod details;
mod drawing;
mod shelves;
mod tabs;

use std::any::Any;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::anyhow;
use k14_game::Level;
use k14_geom::Vec2;
use winit::keyboard::KeyCode;

use self::bookmark::Bookmark;
use self::shelves::Shelves;
use super::editor::Editor;
use super::flying::Flying;
use crate::canvas::Canvas;
use crate::editor::Workpiece;
use crate::files::{Complaint, Loaded, ShelvedPack};
use crate::sound::Cue;
use crate::ui::buttons::{Button, Mouse, Nav};
use crate::ui::flying::{Flight, Left};
use crate::ui::screen::{Event, Scene, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::on_sheet;

/// The levels folder is looked at this often, while the window has some other reason to be awake.
const REFRESH: Duration = Duration::from_secs(3);

pub struct Planets {
    shelves: Shelves,
    /// Where the cursor goes once the folder has been read, unless the player moves it first.
    wanted: Option<Bookmark>,
    until_refresh: Duration,
}

impl Planets {
    /// With the cursor on the first planet not yet won.
    pub fn new(services: &mut Services) -> Self {
        Self::at_bookmark(None, services)
    }

    /// With the cursor on a planet, if it is on the map. Its pack is put there, wherever that is kept.
    pub fn at(planet: &Loaded, services: &mut Services) -> Self {
        if let Some(pack) = &planet.pack {
            services.librarian.invite(&pack.path);
        }
        Self::at_bookmark(Some(Bookmark::of_planet(planet)), services)
    }

    /// With the cursor in the pack that has this `pack.toml`, wherever it is kept.
    pub fn at_pack(manifest: &Path, services: &mut Services) -> Self {
        services.librarian.invite(manifest);
        Self::at_bookmark(Some(Bookmark::of_pack(manifest)), services)
    }

    fn at_bookmark(wanted: Option<Bookmark>, services: &mut Services) -> Self {
        services.librarian.refresh();
        let mut shelves = Shelves::fill(services);
        shelves.cursor = shelves
            .first_unwon(0..shelves.planets.len(), services)
            .unwrap_or(0);
        let mut screen = Self {
            shelves,
            wanted,
            until_refresh: REFRESH,
        };
        screen.seek(services);
        screen
    }

    /// The planet under the cursor, unless it is broken.
    pub fn picked(&self) -> Option<&Level> {
        Some(&self.shelves.picked().loaded()?.level)
    }

    /// Its file, even if it is broken. A built-in planet has none; nor has a broken `pack.toml`, or a
    /// planet that its pack cannot find.
    pub fn picked_path(&self) -> Option<&Path> {
        self.shelves.picked().path.as_deref()
    }

    /// What is wrong with it, if it is broken.
    pub fn picked_fault(&self) -> Option<&Complaint> {
        self.shelves.picked().contents.as_ref().err()
    }

    pub fn picked_pack(&self) -> Option<&ShelvedPack> {
        self.shelves.pack_on(self.shelves.shelf())
    }

    /// Looks at the levels folder if that is due, and takes in whatever has been read.
    fn keep_up(&mut self, services: &mut Services) {
        if self.until_refresh.is_zero() {
            self.until_refresh = REFRESH;
            services.librarian.refresh();
        }
        if Arc::ptr_eq(&self.shelves.library, services.librarian.library()) {
            return;
        }
        let old = std::mem::replace(&mut self.shelves, Shelves::fill(services));
        let found = Bookmark::of_cursor(&old).find(&self.shelves, services);
        self.shelves.cursor = found.unwrap_or(old.cursor.min(self.shelves.planets.len() - 1));
        self.shelves.top = old.top;
        self.seek(services);
    }

    fn seek(&mut self, services: &mut Services) {
        let found = self
            .wanted
            .as_ref()
            .and_then(|it| it.find(&self.shelves, services));
        self.shelves.cursor = found.unwrap_or(self.shelves.cursor);
        if !services.librarian.is_reading() {
            self.wanted = None;
        }
        self.settle(services);
    }

    /// Follows the cursor to where it now is.
    fn settle(&mut self, services: &mut Services) {
        self.shelves.top = self.shelves.shelves_in_sight().start;
        self.ask_for_pars(services);
    }

    /// For the planet under the cursor, and then for those with medals to show: first the ones on
    /// the route that is in sight.
    fn ask_for_pars(&self, services: &mut Services) {
        let (shelves, built_in) = (&self.shelves, 0..Level::campaign().len());
        let in_pack = self
            .picked_pack()
            .map_or(0..0, |_| shelves.shelf().planets.clone());
        let with_medals = (shelves.in_sight().chain(in_pack).chain(built_in))
            .filter_map(|index| shelves.planets[index].loaded())
            .filter(|planet| services.store.record_of(planet).is_some());
        let wanted = shelves.picked().loaded().into_iter().chain(with_medals);
        services.pars.want(wanted.cloned());
    }

    fn launch(&self, services: &mut Services) -> Transition {
        let Some(planet) = self.shelves.picked().loaded() else {
            services.play(Cue::Back);
            return Transition::Stay;
        };
        services.play(Cue::Choose);
        services.tell_each(planet.first_fault().into_iter().collect());
        Transition::open(Flying::new(Flight::launch_campaign(
            planet.clone(),
            services,
        )))
    }

    /// A built-in planet or a Tiled map opens as a copy.
    fn edit(&self, services: &mut Services) -> Transition {
        let work = match (self.picked_path(), self.shelves.picked().loaded()) {
            (Some(path), _) => Workpiece::open(path),
            (None, Some(built_in)) => Workpiece::copy_of(built_in),
            (None, None) => Err(anyhow!("there is no planet's file here to edit")),
        };
        match work {
            Ok(work) => Transition::open(Editor::new(work, services)),
            Err(error) => {
                services.tell(Complaint::from(error).to_string());
                Transition::Stay
            }
        }
    }

    /// Returns whether it chose the planet that it is now on.
    fn follow(&mut self, mouse: Mouse, at: Vec2) -> bool {
        use drawing::Target;
        let shelves = &mut self.shelves;
        match (mouse, drawing::target_at(shelves, at)) {
            (Mouse::Wheel(step), Some(Target::Tab(_))) => shelves.change_shelf(step),
            (Mouse::Wheel(step), _) => shelves.scroll(step.into()),
            (Mouse::Moved, Some(Target::Planet(index))) => shelves.cursor = index,
            (Mouse::Clicked, Some(Target::Planet(index))) => {
                shelves.cursor = index;
                return true;
            }
            (Mouse::Clicked, Some(Target::Tab(shelf))) => shelves.open(shelf),
            (Mouse::Clicked, Some(Target::More(step))) => shelves.turn_page(step),
            _ => {}
        }
        false
    }

    fn obey(&mut self, event: Event, services: &mut Services) -> Transition {
        let before = self.shelves.cursor;
        match (event.nav(), event) {
            (Some(Nav::Choose), _) => return self.launch(services),
            (Some(Nav::Back), _) => {
                services.play(Cue::Back);
                return Transition::Close;
            }
            (Some(Nav::Left), _) => self.shelves.step(-1),
            (Some(Nav::Right), _) => self.shelves.step(1),
            (Some(Nav::Up), _) => self.shelves.change_shelf(-1),
            (Some(Nav::Down), _) => self.shelves.change_shelf(1),
            (None, Event::Pressed(Button::Key(KeyCode::KeyE), _)) => return self.edit(services),
            (None, Event::Mouse(Mouse::Clicked, at))
                if drawing::target_at(&self.shelves, at) == Some(drawing::Target::Edit) =>
            {
                return self.edit(services);
            }
            (None, Event::Mouse(mouse, at)) => {
                if self.follow(mouse, at) {
                    return self.launch(services);
                }
            }
            (None, Event::Pressed(Button::Key(KeyCode::Home), _)) => self.shelves.cursor = 0,
            (None, _) => {
                if let Some(step) = event.button().and_then(Button::page_turn) {
                    self.shelves.turn_page(step);
                }
            }
        }
        if self.shelves.cursor != before {
            services.play(Cue::Click);
            self.wanted = None;
            self.settle(services);
        }
        Transition::Stay
    }
}

impl Screen for Planets {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        let transition = self.obey(event, services);
        // Another screen, or another window, may save a planet.
        if event == Event::FocusGained || matches!(transition, Transition::Open(_)) {
            self.until_refresh = Duration::ZERO;
        }
        transition
    }

    fn poll(&mut self, elapsed: Duration) {
        self.until_refresh = self.until_refresh.saturating_sub(elapsed);
    }

    fn advance(&mut self, _elapsed: Duration, services: &mut Services) -> Transition {
        // The wait runs from the end of a reading, so that a slow one is not done over and over.
        if services.librarian.is_reading() && !self.until_refresh.is_zero() {
            self.until_refresh = REFRESH;
        }
        self.keep_up(services);
        Transition::Stay
    }

    /// A flight may have gone on to other planets.
    fn receive(&mut self, answer: &dyn Any, services: &mut Services) -> Option<Transition> {
        let left: &Left = answer.downcast_ref()?;
        self.wanted = Some(Bookmark::of_planet(&left.planet));
        self.seek(services);
        self.keep_up(services);
        Some(Transition::Stay)
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        on_sheet(canvas, services, |canvas, _| {
            drawing::draw(canvas, &self.shelves, services)
        });
    }

    fn scene(&self) -> Option<&dyn Scene> {
        Some(self)
    }
}

impl Scene for Planets {
    fn draw_scene(&self, canvas: &mut Canvas, _between_ticks: f32, services: &Services) {
        on_sheet(canvas, services, |canvas, page| {
            drawing::draw_sky(canvas, page, &self.shelves)
        });
    }
}
