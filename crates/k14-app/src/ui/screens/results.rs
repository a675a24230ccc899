//! How a planet was won or lost, and what to do next.

use k14_game::{Level, Outcome, Ticks};

use super::busy::Busy;
use super::theatre::Theatre;
use crate::campaign::next_planet;
use crate::canvas::Canvas;
use crate::files::Loaded;
use crate::store::Action;
use crate::ui::flying::{Flight, Mode, SharedFlight};
use crate::ui::screen::{Event, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::{Cursor, Menu, Response};

const REWIND: Ticks = Ticks::from_seconds(5.0);

pub struct Results {
    flight: SharedFlight,
    summary: Vec<String>,
    cursor: Cursor,
}

#[derive(Clone, Copy)]
enum Command {
    FlyOn,
    NextPlanet(&'static Level),
    Retry,
    Rewind,
    ShowMe,
    Watch,
    Leave,
}

impl Results {
    pub fn new(flight: &SharedFlight, summary: Vec<String>) -> Self {
        Self {
            flight: flight.clone(),
            summary,
            cursor: Cursor::default(),
        }
    }

    fn menu(&self) -> Menu<Command> {
        let flight = self.flight.borrow();
        let has_won = flight.frame().outcome == Outcome::Won;
        let mut menu = Menu::new(if has_won {
            "Orb recovered"
        } else {
            "Planet lost"
        });
        for line in &self.summary {
            menu.line(line);
        }
        if let Mode::Arcade(before) = flight.mode {
            if let Some(after) = flight.arcade_standing()
                && after.twist() != before.twist()
            {
                menu.line(after.twist().announcement);
            }
            menu.item("Fly on", Command::FlyOn);
        } else if has_won {
            if let Some(next) = next_planet(flight.level()) {
                menu.item("Next planet", Command::NextPlanet(next));
            }
            menu.item("Retry", Command::Retry);
        } else {
            menu.item("Retry", Command::Retry);
            menu.item("Rewind five seconds", Command::Rewind);
            menu.item("Show me", Command::ShowMe);
        }
        menu.item("Watch the replay", Command::Watch);
        menu.item("Leave", Command::Leave);
        menu
    }

    fn obey(&self, command: Command, services: &mut Services) -> Transition {
        match command {
            Command::FlyOn => self.go_back(|flight| flight.fly_on(services)),
            Command::NextPlanet(level) => self.go_back(|flight| {
                flight.finish(services);
                *flight = Flight::launch_campaign(Loaded::without_files(level), services);
            }),
            Command::Retry => self.go_back(|flight| flight.retry(services)),
            Command::Rewind => self.go_back(|flight| flight.rewind(REWIND)),
            Command::ShowMe => Transition::open(Busy::show_me(&self.flight)),
            Command::Watch => {
                let replay = self.flight.borrow().run.replay();
                Transition::open(Theatre::new(&replay, Ticks(0)))
            }
            Command::Leave => Transition::answer(self.flight.borrow().left()),
        }
    }

    /// Goes back to flying, once the flight has been changed.
    fn go_back(&self, change: impl FnOnce(&mut Flight)) -> Transition {
        change(&mut self.flight.borrow_mut());
        Transition::Close
    }
}

impl Screen for Results {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        if event.shortcut() == Some(Action::Retry) && self.flight.borrow().has_second_chances() {
            return self.obey(Command::Retry, services);
        }
        match self.menu().handle(event, &mut self.cursor, services) {
            Response::Chosen(command) => self.obey(command, services),
            Response::Back => self.obey(Command::Leave, services),
            _ => Transition::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        self.menu().draw(canvas, self.cursor, services);
    }
}
