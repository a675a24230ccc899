//! The first screen, with the autopilot flying one planet after another behind it.

use std::any::Any;
use std::task::Poll;
use std::time::Duration;

use k14_game::{Level, Replay, Ticks};

use super::expedition::{Expedition, SharedPlan};
use super::flying::Flying;
use super::high_scores::HighScores;
use super::planets::Planets;
use super::settings::Settings;
use crate::canvas::Canvas;
use crate::proofs;
use crate::ui::flying::{Arcade, Flight, Left, Mode};
use crate::ui::job::Job;
use crate::ui::playback::Playback;
use crate::ui::screen::{Event, Scene, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::{Cursor, Layout, Menu, Response};

/// Down the left side, clear of the demonstration.
const LAYOUT: Layout = Layout {
    left: 70.0,
    width: 330.0,
    heading_size: 110.0,
    shade_margin: Some(70.0),
    shade_opacity: 0.8,
    value_ink: None,
};

#[derive(Default)]
pub struct Title {
    cursor: Cursor,
    demo: Option<Playback>,
    next_demo: Job<Replay>,
    demos_started: usize,
    /// Kept here so that it lasts from one visit to the expedition screen to the next.
    expedition_plan: SharedPlan,
}

#[derive(Clone, Copy)]
enum Command {
    Campaign,
    Arcade,
    Expedition,
    HighScores,
    Settings,
    Quit,
}

fn menu() -> Menu<Command> {
    let mut menu = Menu::new("K14");
    menu.layout(LAYOUT);
    menu.line("Fly in. Lift the orb. Get out.");
    menu.item("Campaign", Command::Campaign);
    menu.item("Arcade", Command::Arcade);
    menu.item("Expedition", Command::Expedition);
    menu.item("High scores", Command::HighScores);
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
            Command::Settings => Transition::open(Settings::default()),
            Command::Quit => Transition::Quit,
        }
    }
}

impl Screen for Title {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        match menu().handle(event, &mut self.cursor, services) {
            Response::Chosen(command) => self.obey(command, services),
            // Only as far as Quit, so that one Esc too many does not end the game.
            Response::Back => {
                self.cursor = menu().last();
                Transition::Stay
            }
            _ => Transition::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        menu().draw(canvas, self.cursor, services);
    }

    fn scene(&self) -> Option<&dyn Scene> {
        Some(self.demo.as_ref()?)
    }

    fn advance(&mut self, elapsed: Duration, services: &mut Services) -> Transition {
        if !self.is_animating(services) {
            return Transition::Stay;
        }
        if let Some(demo) = &mut self.demo {
            for _ in 0..services.clock.advance(elapsed, 1.0) {
                demo.step();
            }
        }
        if !self.next_demo.is_pending() && self.demo.as_ref().is_none_or(Playback::is_at_end) {
            self.demos_started += 1;
            let level = &Level::campaign()[self.demos_started % Level::campaign().len()];
            self.next_demo = Job::start(|| proofs::prove(level));
        }
        Transition::Stay
    }

    fn is_animating(&self, services: &Services) -> bool {
        services.is_focused
    }

    fn poll(&mut self, _elapsed: Duration) {
        if let Poll::Ready(replay) = self.next_demo.poll() {
            self.demo = replay.map(|replay| Playback::new(&replay, Ticks(0)));
        }
    }

    fn is_expecting(&self) -> bool {
        self.next_demo.is_pending()
    }

    /// Leaving Campaign leads to the list of planets, even if `k14 play` never showed it.
    fn receive(&mut self, answer: &dyn Any, services: &mut Services) -> Option<Transition> {
        let left: &Left = answer.downcast_ref()?;
        self.cursor = Cursor::default();
        Some(match left.mode {
            Mode::Campaign => Transition::open(Planets::at(&left.level, services)),
            _ => Transition::Stay,
        })
    }
}
