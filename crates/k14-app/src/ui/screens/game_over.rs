//! The end of a game of Arcade.

use k14_game::Ticks;

use super::high_scores::HighScores;
use super::theatre::Theatre;
use crate::canvas::Canvas;
use crate::ui::flying::SharedFlight;
use crate::ui::screen::{Event, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::{Cursor, Menu, Response};

pub struct GameOver {
    flight: SharedFlight,
    summary: Vec<String>,
    cursor: Cursor,
}

#[derive(Clone, Copy)]
enum Command {
    HighScores,
    Watch,
    Leave,
}

impl GameOver {
    pub fn new(flight: &SharedFlight, summary: Vec<String>) -> Self {
        Self {
            flight: flight.clone(),
            summary,
            cursor: Cursor::default(),
        }
    }

    fn menu(&self) -> Menu<Command> {
        let mut menu = Menu::new("Game over");
        for line in &self.summary {
            menu.line(line);
        }
        menu.item("High scores", Command::HighScores);
        menu.item("Watch the replay", Command::Watch);
        menu.item("Leave", Command::Leave);
        menu
    }
}

impl Screen for GameOver {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        let flight = self.flight.borrow();
        match self.menu().handle(event, &mut self.cursor, services) {
            Response::Chosen(Command::HighScores) => Transition::open(HighScores::default()),
            Response::Chosen(Command::Watch) => {
                Transition::open(Theatre::new(&flight.run.replay(), Ticks(0)))
            }
            Response::Chosen(Command::Leave) | Response::Back => Transition::answer(flight.left()),
            _ => Transition::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        self.menu().draw(canvas, self.cursor, services);
    }
}
