//! The first screen.

use std::any::Any;
use std::time::Duration;

use k14_game::Level;
use k14_geom::{Aabb, vec2};

use super::browser::Browser;
use super::editor::Editor;
use super::ending::{Ending, ToTheTitle};
use super::expedition::{Expedition, SharedPlan};
use super::flying::Flying;
use super::high_scores::HighScores;
use super::planets::Planets;
use super::settings::Settings;
use crate::canvas::{Canvas, Ink};
use crate::editor::Workpiece;
use crate::ui::demo::Demo;
use crate::ui::flying::{Arcade, Flight, Left, Mode};
use crate::ui::screen::{Event, Scene, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::{Cursor, Layout, Menu, Response, draw_hints, on_sheet, shade};

/// Down the left side, clear of the demonstration.
const LAYOUT: Layout = Layout {
    left: 70.0,
    width: 330.0,
    heading_size: 110.0,
    ..Layout::NARROW
};
const SHADE_EDGE: f32 = 470.0;
const SHADE_OPACITY: f32 = 0.84;
const HINTS: [&str; 2] = ["Enter chooses", "A chooses"];

#[derive(Default)]
pub struct Title {
    cursor: Cursor,
    demo: Demo,
    /// Kept here so that it lasts from one visit to the expedition screen to the next.
    expedition_plan: SharedPlan,
}

#[derive(Clone, Copy)]
enum Command {
    Campaign,
    Arcade,
    Expedition,
    HighScores,
    Editor,
    Replays,
    Ending,
    Settings,
    Quit,
}

fn menu(services: &Services) -> Menu<Command> {
    let mut menu = Menu::new("K14");
    menu.layout(LAYOUT);
    menu.line("Fly in. Lift the orb. Get out.");
    menu.item("Campaign", Command::Campaign);
    menu.item("Arcade", Command::Arcade);
    menu.item("Expedition", Command::Expedition);
    menu.item("High scores", Command::HighScores);
    menu.item("Editor", Command::Editor);
    menu.item("Replays", Command::Replays);
    let last_planet = Level::in_order_of_play().last();
    if last_planet.is_some_and(|it| services.store.record(it).is_some()) {
        menu.item("The ending", Command::Ending);
    }
    menu.item("Settings", Command::Settings);
    menu.item("Quit", Command::Quit);
    menu
}

impl Title {
    fn obey(&self, command: Command, services: &mut Services) -> Transition {
        match command {
            Command::Campaign => Transition::open(Planets::new(services)),
            Command::Arcade => {
                let start = Arcade::default();
                let flight = Flight::launch_arcade(start, start.options(), services);
                Transition::open(Flying::new(flight))
            }
            Command::Expedition => Transition::open(Expedition::new(&self.expedition_plan)),
            Command::HighScores => Transition::open(HighScores::default()),
            Command::Replays => Transition::open(Browser::new(services)),
            Command::Editor => Transition::open(Editor::new(Workpiece::default(), services)),
            Command::Ending => Transition::open(Ending::new(services)),
            Command::Settings => Transition::open(Settings::default()),
            Command::Quit => Transition::Quit,
        }
    }
}

impl Screen for Title {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        let menu = menu(services);
        match menu.handle(event, &mut self.cursor, services) {
            Response::Chosen(command) => self.obey(command, services),
            // Only as far as Quit, so that one Esc too many does not end the game.
            Response::Back => {
                self.cursor = menu.last();
                Transition::Stay
            }
            _ => Transition::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        on_sheet(canvas, services, |canvas, page| {
            shade(
                canvas,
                Aabb::new(page.min, page.max.with_x(SHADE_EDGE)),
                SHADE_OPACITY,
            );
            let edge = [page.min.y, page.max.y].map(|y| vec2(SHADE_EDGE, y));
            canvas.add(edge).stroke(1.0, Ink::AMBER.faded(0.3));
            menu(services).draw_column(canvas, self.cursor, services);
            draw_hints(canvas, 0.5 * SHADE_EDGE, HINTS, services);
        });
    }

    fn scene(&self) -> Option<&dyn Scene> {
        Some(&self.demo)
    }

    fn way_back(&self, _services: &Services) -> Option<&'static str> {
        None
    }

    fn advance(&mut self, elapsed: Duration, services: &mut Services) -> Transition {
        if self.is_animating(services) {
            let ticks = services.clock.advance(elapsed, 1.0);
            self.demo.advance(ticks, services);
        }
        Transition::Stay
    }

    fn is_animating(&self, services: &Services) -> bool {
        services.is_focused
    }

    /// Leaving Campaign leads to the chapter map, even if `k14 play` never showed it.
    fn receive(&mut self, answer: &dyn Any, services: &mut Services) -> Option<Transition> {
        self.cursor = Cursor::default();
        if answer.is::<ToTheTitle>() {
            return Some(Transition::Stay);
        }
        let left: &Left = answer.downcast_ref()?;
        Some(match left.mode {
            Mode::Campaign => Transition::open(Planets::at(&left.planet, services)),
            _ => Transition::Stay,
        })
    }
}
