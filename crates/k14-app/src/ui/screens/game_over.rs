//! The end of a game of Arcade.

use std::any::Any;
use std::time::Duration;

use k14_game::Ticks;

use super::entry::{EnteredName, Entry};
use super::high_scores::HighScores;
use super::theatre::Theatre;
use crate::canvas::Canvas;
use crate::ending::cause_of_ending;
use crate::store::HighScore;
use crate::ui::flying::SharedFlight;
use crate::ui::screen::{Event, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::{Cursor, Menu, Response};

pub struct GameOver {
    flight: SharedFlight,
    /// If it is on the table.
    score: Option<HighScore>,
    has_asked_for_a_name: bool,
    cursor: Cursor,
}

#[derive(Clone, Copy)]
enum Command {
    HighScores,
    Sign(HighScore),
    Watch,
    Leave,
}

/// Leaves a flight, by way of this screen if that ends a game which has earned a place.
pub fn leave(flight: &SharedFlight, services: &mut Services) -> Transition {
    let screen = GameOver::new(flight, services);
    match screen.score {
        Some(_) => Transition::replace(screen),
        None => Transition::answer(flight.borrow().left()),
    }
}

impl GameOver {
    pub fn new(flight: &SharedFlight, services: &mut Services) -> Self {
        Self {
            flight: flight.clone(),
            score: flight.borrow_mut().record_high_score(services),
            has_asked_for_a_name: false,
            cursor: Cursor::default(),
        }
    }

    fn placing(&self, services: &Services) -> Option<String> {
        let score = self.score?;
        let place = services.store.scores.value.place_of(score)?;
        Some(format!(
            "{} is number {place} in the high scores",
            score.score
        ))
    }

    fn ask_for_a_name(&mut self, score: HighScore, services: &Services) -> Transition {
        self.has_asked_for_a_name = true;
        Transition::open(Entry::name(
            self.placing(services).unwrap_or_default(),
            score.name,
        ))
    }

    fn menu(&self, services: &Services) -> Menu<Command> {
        let flight = self.flight.borrow();
        let mut menu = Menu::new("Game over");
        if let Some(why) = cause_of_ending(flight.frame()) {
            menu.line(why);
        }
        if let Some(standing) = flight.arcade_standing() {
            let mark = if standing.assisted {
                "     * Assisted"
            } else {
                ""
            };
            menu.line(format!(
                "Score {}     Planets won {}{mark}",
                flight.frame().score,
                standing.planets_won
            ));
        }
        menu.item("High scores", Command::HighScores);
        if let (Some(score), Some(placing)) = (self.score, self.placing(services)) {
            menu.line(placing);
            menu.item("Change the name", Command::Sign(score));
        }
        menu.item("Watch the replay", Command::Watch);
        menu.item("Leave", Command::Leave);
        menu
    }
}

impl Screen for GameOver {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        match self
            .menu(services)
            .handle(event, &mut self.cursor, services)
        {
            Response::Chosen(Command::HighScores) => {
                Transition::open(HighScores::at(self.score, services))
            }
            Response::Chosen(Command::Sign(score)) => self.ask_for_a_name(score, services),
            Response::Chosen(Command::Watch) => {
                Transition::open(Theatre::new(&self.flight.borrow().run.replay(), Ticks(0)))
            }
            Response::Chosen(Command::Leave) | Response::Back => {
                Transition::answer(self.flight.borrow().left())
            }
            _ => Transition::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        self.menu(services).draw(canvas, self.cursor, services);
    }

    fn way_back(&self, _services: &Services) -> Option<&'static str> {
        Some("Leave")
    }

    fn advance(&mut self, _elapsed: Duration, services: &mut Services) -> Transition {
        match self.score {
            Some(score) if !self.has_asked_for_a_name => self.ask_for_a_name(score, services),
            _ => Transition::Stay,
        }
    }

    fn is_expecting(&self) -> bool {
        self.score.is_some() && !self.has_asked_for_a_name
    }

    fn receive(&mut self, answer: &dyn Any, services: &mut Services) -> Option<Transition> {
        let &EnteredName(name) = answer.downcast_ref()?;
        let (store, score) = (&mut services.store, self.score.as_mut()?);
        score.name = name;
        store.scores.value.sign(*score, name);
        let saved = store.scores.save(&mut store.notices);
        services.check_saved(saved);
        Some(Transition::open(HighScores::at(self.score, services)))
    }
}
