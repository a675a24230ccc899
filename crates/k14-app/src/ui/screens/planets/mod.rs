//! The chapter map: each chapter's planets along a route, and then the player's own. Any of them
//! may be flown at any time.

mod drawing;
mod shelves;

use k14_game::Level;
use k14_geom::Vec2;
use winit::keyboard::KeyCode;

use self::shelves::Shelves;
use super::flying::Flying;
use crate::canvas::Canvas;
use crate::sound::Cue;
use crate::ui::buttons::{Button, Mouse, Nav};
use crate::ui::flying::Flight;
use crate::ui::screen::{Event, Scene, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::on_sheet;

pub struct Planets {
    shelves: Shelves,
}

impl Planets {
    /// With the cursor on the first planet not yet won.
    pub fn new(services: &mut Services) -> Self {
        let mut shelves = Shelves::read(services);
        let first_unwon = shelves
            .levels()
            .position(|it| services.store.record(it).is_none());
        shelves.cursor = first_unwon.unwrap_or(0);
        let screen = Self { shelves };
        screen.ask_for_pars(services);
        screen
    }

    /// With the cursor on a planet, if it is on the map.
    pub fn at(level: &Level, services: &mut Services) -> Self {
        let mut screen = Self::new(services);
        let is_wanted = |it: &Level| it.identity() == level.identity() && it.name() == level.name();
        let found = screen.shelves.levels().position(is_wanted);
        if let Some(index) = found {
            screen.shelves.cursor = index;
            screen.ask_for_pars(services);
        }
        screen
    }

    /// The planet under the cursor.
    pub fn picked(&self) -> &Level {
        self.shelves.level(self.shelves.cursor)
    }

    /// For the planet under the cursor, and then for those with medals to show: first the ones on
    /// the route that is in sight.
    fn ask_for_pars(&self, services: &mut Services) {
        let (shelves, built_in) = (&self.shelves, 0..Level::campaign().len());
        let is_won = |&index: &usize| services.store.record(shelves.level(index)).is_some();
        let wanted = [shelves.cursor]
            .into_iter()
            .chain(shelves.in_sight().chain(built_in).filter(is_won));
        services
            .pars
            .want(wanted.map(|index| shelves.planets[index].clone()));
    }

    fn launch(&self, services: &mut Services) -> Transition {
        services.play(Cue::Choose);
        let loaded = self.shelves.planets[self.shelves.cursor].clone();
        Transition::open(Flying::new(Flight::launch_campaign(loaded, services)))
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
}

impl Screen for Planets {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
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
            self.ask_for_pars(services);
        }
        Transition::Stay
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
