//! Planets from a seed, each won by the autopilot before it is offered.
//!
//! `maze` digs a plan, `layout` gives it sizes, `draft` writes its rock and `furnish` its entities.
//! A seed's planet depends on the order in which random numbers are drawn.

mod difficulty;
mod draft;
mod furnish;
mod layout;
mod maze;
mod tile;

pub use difficulty::Difficulty;

use crate::autopilot::{Autopilot, SearchState};
use crate::game::Game;
use crate::level::Level;
use crate::options::Options;
use crate::random::Random;
use crate::replay::Replay;
use crate::time::Ticks;

/// A draft that the autopilot has not won after this much search is thrown away.
const SEARCH_ALLOWED: Ticks = Ticks(90_000);

/// Makes one planet. The same seed and difficulty give the same text on every machine.
#[derive(Clone, Debug)]
pub struct Generator {
    random: Random,
    difficulty: Difficulty,
}

impl Generator {
    /// A generator that has tried nothing yet.
    pub fn new(seed: u64, difficulty: Difficulty) -> Self {
        Self {
            random: Random(Random(seed).bits() ^ u64::from(difficulty.level())),
            difficulty,
        }
    }

    /// Drafts a planet and tries to win it, which takes up to about a second. Returns the winning
    /// replay, which holds the level; call again after `None`. Most drafts are won.
    pub fn attempt(&mut self) -> Option<Replay> {
        let level = Level::parse(&draft::write(&mut self.random, self.difficulty)).ok()?;
        match Autopilot::new(&Game::new(&level, Options::default())).search(SEARCH_ALLOWED) {
            SearchState::Won(inputs) => Some(Replay::record(&level, Options::default(), &inputs)),
            _ => None,
        }
    }
}
