//! Waiting for the autopilot to win a planet.

use std::task::Poll;
use std::time::Duration;

use k14_game::{Replay, Ticks};
use k14_geom::{Aabb, vec2};

use super::theatre::Theatre;
use crate::canvas::{Canvas, Ink};
use crate::proofs::{self, Watch};
use crate::ui::flying::SharedFlight;
use crate::ui::job::Job;

use crate::ui::screen::{Event, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::{Cursor, Menu, Pen, Response, add_rounded, area, on_sheet};

const BAR: Aabb = area(450.0, 346.0, 380.0, 10.0);
/// A glint goes along the bar this often, in seconds, to show that the search is alive.
const GLINT_PERIOD: f32 = 2.4;

/// Says where a win leads.
type Sequel = dyn Fn(&Replay, &mut Services) -> Transition;

pub struct Busy {
    what: &'static str,
    job: Job<Replay>,
    sequel: Box<Sequel>,
    waited: Duration,
    cursor: Cursor,
}

impl Busy {
    pub fn new(
        what: &'static str,
        work: impl FnOnce(&Watch) -> Option<Replay> + Send + 'static,
        sequel: impl Fn(&Replay, &mut Services) -> Transition + 'static,
    ) -> Self {
        Self {
            what,
            job: Job::start(work),
            sequel: Box::new(sequel),
            waited: Duration::ZERO,
            cursor: Cursor::default(),
        }
    }

    /// Finds a win, and shows it: from where the player is, unless it had to start again.
    pub fn show_me(flight: &SharedFlight, services: &Services) -> Self {
        let game = flight.borrow().run.game().clone();
        let planet = flight.borrow().loaded.clone();
        let so_far = flight.borrow().run.inputs().to_vec();
        let (now, flight, cache) = (game.ticks(), flight.clone(), services.store.cache.clone());
        Self::new(
            "The autopilot is finding a way.",
            move |watch| proofs::fly_on(&planet, &game, &so_far, &cache, watch),
            move |win, _| {
                let start_of_win: Vec<_> = win.inputs().take(now.0 as usize).collect();
                let carries_on = start_of_win == flight.borrow().run.inputs();
                let from = if carries_on { now } else { Ticks(0) };
                Transition::replace(Theatre::show_me(win, from))
            },
        )
    }

    fn menu(&self) -> Menu<()> {
        let mut menu = Menu::new("One moment");
        menu.line(self.what);
        // Room for the bar and its figure.
        menu.line("");
        menu.line("");
        menu.item("Cancel", ());
        menu
    }

    fn draw_progress(&self, canvas: &mut Canvas) {
        let (percent, seconds) = (self.job.percent(), self.waited.as_secs_f32());
        let x_at = |part: f32| BAR.min.x + part * BAR.size().x;
        let span =
            |from: f32, to: f32| Aabb::new(BAR.min.with_x(x_at(from)), BAR.max.with_x(x_at(to)));
        add_rounded(canvas, BAR)
            .fill_and_keep(Ink::GREY.faded(0.25))
            .clip(|canvas| {
                canvas
                    .add_box(span(0.0, f32::from(percent) / 100.0))
                    .fill(Ink::CYAN);
                let glint = (seconds / GLINT_PERIOD).fract() * 1.2;
                canvas
                    .add_box(span(glint - 0.2, glint))
                    .fill(Ink::WHITE.faded(0.3));
            });
        let figure = match percent {
            0 => format!("{seconds:.0} s"),
            _ => format!("{percent}% of the way, after {seconds:.0} s"),
        };
        Pen::NOTE
            .centred()
            .write(canvas, &figure, BAR.center() + vec2(0.0, 30.0));
    }
}

impl Screen for Busy {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        match self.menu().handle(event, &mut self.cursor, services) {
            Response::Chosen(()) | Response::Back => Transition::Close,
            _ => Transition::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        self.menu().draw(canvas, self.cursor, services);
        on_sheet(canvas, services, |canvas, _| self.draw_progress(canvas));
    }

    fn advance(&mut self, elapsed: Duration, services: &mut Services) -> Transition {
        self.waited += elapsed;
        match self.job.poll() {
            Poll::Pending => Transition::Stay,
            Poll::Ready(Some(win)) => (self.sequel)(&win, services),
            Poll::Ready(None) => {
                services.tell("The autopilot could not win this planet.".into());
                Transition::Close
            }
        }
    }

    /// It is drawn only now and then, which leaves a slow machine to the search.
    fn is_expecting(&self) -> bool {
        true
    }
}
