//! Planets from a seed, each won by the autopilot before it is offered.

mod draft;
mod maze;

use crate::random::Random;
use crate::{Autopilot, Game, Level, Options, Replay, SearchState, Ticks};

/// A draft that the autopilot has not won after this much search is thrown away.
const SEARCH_ALLOWED: Ticks = Ticks(90_000);

/// How hard a generated planet is, from 1 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Difficulty(u8);

impl Difficulty {
    /// `None` unless `level` is from 1 to 5.
    pub fn new(level: u8) -> Option<Self> {
        (1..=5).contains(&level).then_some(Self(level))
    }

    /// From 1 to 5.
    pub fn level(self) -> u8 {
        self.0
    }
}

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
            random: Random(Random(seed).bits() ^ u64::from(difficulty.0)),
            difficulty,
        }
    }

    /// Drafts a planet and tries to win it, which takes up to about a second. Returns the winning replay, which holds
    /// the level; call again after `None`. Most drafts are won.
    pub fn attempt(&mut self) -> Option<Replay> {
        let level = Level::parse(&draft::write(&mut self.random, self.difficulty)).ok()?;
        match Autopilot::new(&Game::new(&level, Options::default())).search(SEARCH_ALLOWED) {
            SearchState::Won(inputs) => Some(Replay::record(&level, Options::default(), &inputs)),
            _ => None,
        }
    }
}
