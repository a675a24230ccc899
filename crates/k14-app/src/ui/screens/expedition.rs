//! Choosing the seed and difficulty of a generated planet, beside the results so far.

use std::any::Any;
use std::cell::Cell;
use std::rc::Rc;

use k14_game::{Difficulty, Options};
use k14_geom::{Aabb, vec2};

use super::busy::Busy;
use super::entry::{EnteredSeed, Entry};
use super::flying::Flying;
use crate::calendar::{SECONDS_A_DAY, date, days_since_1970, seconds_since_1970};
use crate::canvas::{Canvas, Ink};
use crate::files::Loaded;
use crate::proofs;
use crate::store::Destination;
use crate::ui::buttons::{Button, Mouse};
use crate::ui::flying::{Flight, Left, Mode};
use crate::ui::screen::{Event, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::{
    Cursor, Layout, Menu, Pen, Response, area, draw_panel, on_sheet, record_text,
};

const DAILY_DIFFICULTY: u8 = 3;
/// A random seed is below this, so that it is easy to pass on.
const RANDOM_SEEDS: u64 = 1_000_000;

const LAYOUT: Layout = Layout {
    left: 60.0,
    width: 540.0,
    ..Layout::NARROW
};
const LOG: Aabb = area(650.0, 96.0, 570.0, 520.0);
const LOG_ROWS: usize = 10;
const LOG_ROW_HEIGHT: f32 = 38.0;
/// The right edges of the difficulty, the time and the score.
const LOG_COLUMNS: [f32; 3] = [960.0, 1090.0, 1196.0];

#[derive(Clone, Copy)]
pub struct Plan {
    seed: u64,
    difficulty: u8,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            seed: 1,
            difficulty: 2,
        }
    }
}

pub type SharedPlan = Rc<Cell<Plan>>;

pub struct Expedition {
    plan: SharedPlan,
    cursor: Cursor,
    /// How many of the latest results have been scrolled out of sight.
    log_top: usize,
}

#[derive(Clone, Copy)]
enum Command {
    Launch(Destination),
    Difficulty,
    Seed,
    RandomSeed,
    Back,
}

impl Expedition {
    pub fn new(plan: &SharedPlan) -> Self {
        Self {
            plan: plan.clone(),
            cursor: Cursor::default(),
            log_top: 0,
        }
    }

    fn menu(&self, services: &Services) -> Menu<Command> {
        let Plan { seed, difficulty } = self.plan.get();
        let chosen = Destination {
            seed,
            difficulty,
            is_daily: false,
        };
        let daily = Destination {
            seed: days_since_1970(),
            difficulty: DAILY_DIFFICULTY,
            is_daily: true,
        };
        let best = |place| {
            let record = services.store.expeditions.value.record(place)?;
            Some(format!("Best {}", record_text(record)))
        };
        let mut menu = Menu::new("Expedition");
        menu.layout(LAYOUT);
        menu.line("A new planet from a seed.");
        menu.line("The autopilot wins each before you see it.");
        menu.valued(
            "Launch",
            best(chosen).unwrap_or_default(),
            Command::Launch(chosen),
        );
        menu.valued(
            "Difficulty",
            format!("< {difficulty} >"),
            Command::Difficulty,
        );
        menu.valued("Enter a seed", format!("< {seed} >"), Command::Seed);
        menu.item("Random seed", Command::RandomSeed);
        let today = best(daily).unwrap_or_else(|| date(seconds_since_1970()));
        menu.valued("Daily planet", today, Command::Launch(daily));
        menu.item("Back", Command::Back);
        menu
    }

    fn obey(&self, command: Command) -> Transition {
        let mut plan = self.plan.get();
        match command {
            Command::Launch(place) => return launch(place),
            Command::Seed => return Transition::open(Entry::seed(plan.seed)),
            Command::Back => return Transition::Close,
            Command::RandomSeed => {
                // The old seed is mixed in so that two choices in one second differ.
                let mut random = fastrand::Rng::with_seed(plan.seed ^ seconds_since_1970());
                plan.seed = random.u64(..RANDOM_SEEDS);
            }
            Command::Difficulty => {
                plan.difficulty = Difficulty::new(plan.difficulty + 1).map_or(1, Difficulty::level);
            }
        }
        self.plan.set(plan);
        Transition::Stay
    }

    fn adjust(&self, command: Command, step: i8) -> Transition {
        let mut plan = self.plan.get();
        match command {
            Command::Difficulty => {
                let wanted = plan.difficulty.saturating_add_signed(step);
                if Difficulty::new(wanted).is_some() {
                    plan.difficulty = wanted;
                }
            }
            Command::Seed => plan.seed = plan.seed.saturating_add_signed(step.into()),
            _ => {}
        }
        self.plan.set(plan);
        Transition::Stay
    }

    fn draw_log(&self, canvas: &mut Canvas, services: &Services) {
        let log = services.store.expeditions.value.log();
        let (left, baseline) = (LOG.min.x + 24.0, |row: f32| {
            LOG.min.y + 84.0 + LOG_ROW_HEIGHT * row
        });
        draw_panel(canvas, LOG, false);
        Pen::NAME.write(canvas, "Your results", vec2(left, LOG.min.y + 44.0));
        if log.is_empty() {
            return Pen::BODY.ink(Ink::GREY).centred().write(
                canvas,
                "Each planet that you win is kept here.",
                LOG.center(),
            );
        }
        let mut write_row = |row: f32, pen: Pen, planet: &str, cells: [String; 3]| {
            pen.within(200.0)
                .write(canvas, planet, vec2(left, baseline(row)));
            for (cell, right) in cells.iter().zip(LOG_COLUMNS) {
                pen.right()
                    .within(110.0)
                    .write(canvas, cell, vec2(right, baseline(row)));
            }
        };
        write_row(
            0.0,
            Pen::NOTE,
            "SEED",
            ["DIFFICULTY", "TIME", "SCORE"].map(String::from),
        );
        for (row, &(place, record)) in (1u8..).zip(log.iter().skip(self.log_top).take(LOG_ROWS)) {
            let (planet, ink) = if place.is_daily {
                (
                    format!("Daily {}", date(place.seed.saturating_mul(SECONDS_A_DAY))),
                    Ink::AMBER,
                )
            } else {
                (place.seed.to_string(), Ink::WHITE)
            };
            let cells = [
                place.difficulty.to_string(),
                record_text(record),
                record.best.score.to_string(),
            ];
            write_row(row.into(), Pen::new(14.0, ink), &planet, cells);
        }
        if log.iter().any(|(_, record)| record.was_helped) {
            Pen::NOTE.write(
                canvas,
                "* assisted or rewound",
                vec2(left, LOG.max.y - 18.0),
            );
        }
        if log.len() > LOG_ROWS {
            let buttons = if services.uses_pad() {
                "LB, RB"
            } else {
                "Page Up, Page Down"
            };
            let text = format!(
                "{}–{} of {}     {buttons}",
                self.log_top + 1,
                self.log_top + LOG_ROWS,
                log.len()
            );
            Pen::NOTE
                .right()
                .write(canvas, &text, LOG.max - vec2(24.0, 18.0));
        }
    }
}

fn launch(place: Destination) -> Transition {
    Transition::open(Busy::new(
        "The autopilot is testing a new planet.",
        move |watch| proofs::generate(place.seed, Difficulty::new(place.difficulty)?, watch),
        move |proof, services| {
            let loaded = Loaded::without_files(proof.level());
            let flight = Flight::launch(
                Mode::Expedition(place),
                loaded,
                Options::default(),
                services,
            );
            Transition::replace(Flying::new(flight))
        },
    ))
}

impl Screen for Expedition {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        let scroll = match event {
            Event::Mouse(Mouse::Wheel(step), at) if LOG.contains(at) => Some(isize::from(step)),
            _ => (event.button().and_then(Button::page_turn))
                .map(|step| isize::from(step) * LOG_ROWS as isize),
        };
        if let Some(rows) = scroll {
            let last_top = services
                .store
                .expeditions
                .value
                .log()
                .len()
                .saturating_sub(LOG_ROWS);
            self.log_top = self.log_top.saturating_add_signed(rows).min(last_top);
            return Transition::Stay;
        }
        match self
            .menu(services)
            .handle(event, &mut self.cursor, services)
        {
            Response::Chosen(command) => self.obey(command),
            Response::Adjusted(command, step) => self.adjust(command, step),
            Response::Back => Transition::Close,
            Response::Nothing => Transition::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        self.menu(services).draw(canvas, self.cursor, services);
        on_sheet(canvas, services, |canvas, _| {
            self.draw_log(canvas, services)
        });
    }

    fn receive(&mut self, answer: &dyn Any, _services: &mut Services) -> Option<Transition> {
        if let Some(&EnteredSeed(seed)) = answer.downcast_ref() {
            self.plan.set(Plan {
                seed,
                ..self.plan.get()
            });
            // On Launch.
            self.cursor = Cursor::default();
            return Some(Transition::Stay);
        }
        self.log_top = 0;
        answer.is::<Left>().then_some(Transition::Stay)
    }
}
