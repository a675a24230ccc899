//! Waiting for the autopilot to win a planet.

use std::task::Poll;
use std::time::Duration;

use k14_game::{Replay, Ticks};

use super::theatre::Theatre;
use crate::canvas::Canvas;
use crate::proofs;
use crate::ui::flying::SharedFlight;
use crate::ui::job::Job;
use crate::ui::screen::{Event, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::{Cursor, Menu, Response};

/// Says where a win leads.
type Sequel = dyn Fn(&Replay, &mut Services) -> Transition;

pub struct Busy {
    job: Job<Replay>,
    sequel: Box<Sequel>,
    cursor: Cursor,
}

impl Busy {
    pub fn new(
        work: impl FnOnce() -> Option<Replay> + Send + 'static,
        sequel: impl Fn(&Replay, &mut Services) -> Transition + 'static,
    ) -> Self {
        Self {
            job: Job::start(work),
            sequel: Box::new(sequel),
            cursor: Cursor::default(),
        }
    }

    /// Finds a win, and shows it: from where the player is, unless it had to start again.
    pub fn show_me(flight: &SharedFlight) -> Self {
        let game = flight.borrow().run.game().clone();
        let so_far = flight.borrow().run.inputs().to_vec();
        let planet = flight.borrow().loaded.clone();
        let (now, flight) = (game.ticks(), flight.clone());
        Self::new(
            move || proofs::fly_on(&planet, &game, &so_far),
            move |win, _| {
                let start_of_win: Vec<_> = win.inputs().take(now.0 as usize).collect();
                let carries_on = start_of_win == flight.borrow().run.inputs();
                let from = if carries_on { now } else { Ticks(0) };
                Transition::replace(Theatre::new(win, from))
            },
        )
    }
}

fn menu() -> Menu<()> {
    let mut menu = Menu::new("One moment");
    menu.line("The autopilot is flying it.");
    menu.item("Cancel", ());
    menu
}

impl Screen for Busy {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        match menu().handle(event, &mut self.cursor, services) {
            Response::Chosen(()) | Response::Back => Transition::Close,
            _ => Transition::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        menu().draw(canvas, self.cursor, services);
    }

    fn advance(&mut self, _elapsed: Duration, services: &mut Services) -> Transition {
        match self.job.poll() {
            Poll::Pending => Transition::Stay,
            Poll::Ready(Some(win)) => (self.sequel)(&win, services),
            Poll::Ready(None) => {
                services.tell("The autopilot could not win this planet.".into());
                Transition::Close
            }
        }
    }

    fn is_expecting(&self) -> bool {
        true
    }
}
