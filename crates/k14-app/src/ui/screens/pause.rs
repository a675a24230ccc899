//! The menu over a flight that has been stopped.

use super::busy::Busy;
use super::chart::Chart;
use super::game_over;
use super::settings::Settings;
use crate::canvas::Canvas;
use crate::store::Action;
use crate::ui::flying::SharedFlight;
use crate::ui::screen::{Event, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::{Cursor, Menu, Response};

pub struct Pause {
    flight: SharedFlight,
    cursor: Cursor,
}

#[derive(Clone, Copy)]
enum Command {
    Resume,
    Retry,
    ShowMe,
    Map,
    Settings,
    Leave,
}

impl Pause {
    pub fn new(flight: &SharedFlight) -> Self {
        Self {
            flight: flight.clone(),
            cursor: Cursor::default(),
        }
    }

    fn may_retry(&self) -> bool {
        self.flight.borrow().has_second_chances()
    }

    fn menu(&self) -> Menu<Command> {
        let mut menu = Menu::new("Paused");
        menu.line(self.flight.borrow().level().name());
        menu.item("Resume", Command::Resume);
        if self.may_retry() {
            menu.item("Retry", Command::Retry);
        }
        menu.item("Show me", Command::ShowMe);
        // Arcade's dark rounds have no map of any size.
        if !self.flight.borrow().is_dark() {
            menu.item("Map", Command::Map);
        }
        menu.item("Settings", Command::Settings);
        menu.item("Leave", Command::Leave);
        menu
    }

    fn obey(&self, command: Command, services: &mut Services) -> Transition {
        match command {
            Command::Resume => Transition::Close,
            Command::Map => Transition::open(Chart(self.flight.clone())),
            Command::Retry => {
                self.flight.borrow_mut().retry(services);
                Transition::Close
            }
            Command::ShowMe => Transition::open(Busy::show_me(&self.flight, services)),
            Command::Settings => Transition::open(Settings::default()),
            Command::Leave => game_over::leave(&self.flight, services),
        }
    }
}

impl Screen for Pause {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        if event.shortcut() == Some(Action::Retry) && self.may_retry() {
            return self.obey(Command::Retry, services);
        }
        match self.menu().handle(event, &mut self.cursor, services) {
            Response::Chosen(command) => self.obey(command, services),
            Response::Back => self.obey(Command::Resume, services),
            _ => Transition::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        self.menu().draw(canvas, self.cursor, services);
    }
}
