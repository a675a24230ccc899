//! Choosing the seed and difficulty of a generated planet.

use std::cell::Cell;
use std::rc::Rc;

use k14_game::{Difficulty, Options};

use super::busy::Busy;
use super::flying::Flying;
use crate::calendar::{date, days_since_1970, seconds_since_1970};
use crate::canvas::Canvas;
use crate::files::Loaded;
use crate::proofs;
use crate::ui::flying::{Flight, Mode};
use crate::ui::screen::{Event, Screen, Transition};
use crate::ui::services::Services;
use crate::ui::widgets::{Cursor, Menu, Response};

const DAILY_DIFFICULTY: u8 = 3;
/// A random seed is below this, so that it is easy to pass on.
const RANDOM_SEEDS: u64 = 1_000_000;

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
}

#[derive(Clone, Copy)]
enum Command {
    Launch,
    Difficulty,
    Seed,
    RandomSeed,
    Daily,
    Back,
}

impl Expedition {
    pub fn new(plan: &SharedPlan) -> Self {
        Self {
            plan: plan.clone(),
            cursor: Cursor::default(),
        }
    }

    fn menu(&self) -> Menu<Command> {
        let Plan { seed, difficulty } = self.plan.get();
        let mut menu = Menu::new("Expedition");
        menu.line("A new planet from a seed. The autopilot wins each before you see it.");
        menu.item("Launch", Command::Launch);
        menu.valued(
            "Difficulty",
            format!("< {difficulty} >"),
            Command::Difficulty,
        );
        menu.valued("Seed", format!("< {seed} >"), Command::Seed);
        menu.item("Random seed", Command::RandomSeed);
        menu.valued("Daily planet", date(seconds_since_1970()), Command::Daily);
        menu.item("Back", Command::Back);
        menu
    }

    fn obey(&self, command: Command) -> Transition {
        match command {
            Command::Launch => launch(self.plan.get()),
            Command::Daily => launch(Plan {
                seed: days_since_1970(),
                difficulty: DAILY_DIFFICULTY,
            }),
            Command::RandomSeed => {
                // The old seed is mixed in so that two choices in one second differ.
                let plan = self.plan.get();
                let mut random = fastrand::Rng::with_seed(plan.seed ^ seconds_since_1970());
                let seed = random.u64(..RANDOM_SEEDS);
                self.plan.set(Plan { seed, ..plan });
                Transition::Stay
            }
            Command::Difficulty | Command::Seed => self.adjust(command, 1),
            Command::Back => Transition::Close,
        }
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
}

fn launch(plan: Plan) -> Transition {
    Transition::open(Busy::new(
        move || proofs::generate(plan.seed, Difficulty::new(plan.difficulty)?),
        |proof, services| {
            let loaded = Loaded::without_files(proof.level());
            let flight = Flight::launch(Mode::Practice, loaded, Options::default(), services);
            Transition::replace(Flying::new(flight))
        },
    ))
}

impl Screen for Expedition {
    fn handle(&mut self, event: Event, services: &mut Services) -> Transition {
        match self.menu().handle(event, &mut self.cursor, services) {
            Response::Chosen(command) => self.obey(command),
            Response::Adjusted(command, step) => self.adjust(command, step),
            Response::Back => Transition::Close,
            _ => Transition::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        self.menu().draw(canvas, self.cursor, services);
    }
}
