//! Planets from a seed, each won by the autopilot before it is offered.
//!
//! A seed chooses a `character`. `maze` digs a plan, `layout` gives it sizes and a `bend`, `draft` writes its rock, `gates`
//! bars the way and `furnish` fills the rooms.
//! A seed's planet depends on the order in which random numbers are drawn.

mod bend;
mod character;
mod difficulty;
mod draft;
mod furnish;
mod gates;
mod layout;
mod maze;
mod tables;
mod tile;

pub use difficulty::Difficulty;

use crate::autopilot::{Autopilot, SearchState};
use crate::game::Game;
use crate::level::Level;
use crate::options::Options;
use crate::random::Random;
use crate::replay::Replay;
use crate::time::Ticks;
use character::{Character, Form};

/// A draft that the autopilot has not won after this much search is thrown away.
const SEARCH_ALLOWED: Ticks = Ticks(90_000);

/// Digging a cave is quick, so an attempt digs up to this many to find one that suits.
const CAVES_DUG: usize = 50;

/// Makes one planet. The same seed and difficulty give the same text on every machine.
#[derive(Clone, Debug)]
pub struct Generator {
    random: Random,
    difficulty: Difficulty,
    /// The same for every draft, or the kinds that are easiest to prove would be the commonest.
    kind: (&'static Character, Form),
}

impl Generator {
    /// A generator that has tried nothing yet.
    pub fn new(seed: u64, difficulty: Difficulty) -> Self {
        let mut random = Random(Random(seed).bits() ^ u64::from(difficulty.level()));
        Self {
            kind: character::choose(&mut random),
            random,
            difficulty,
        }
    }

    /// Drafts a planet and tries to win it, which takes up to about a second. Returns the winning
    /// replay, which holds the level; call again after `None`. Most drafts are won.
    pub fn attempt(&mut self) -> Option<Replay> {
        let (character, form) = self.kind;
        let text = (0..CAVES_DUG)
            .find_map(|_| draft::write(&mut self.random, character, form, self.difficulty))?;
        let level = Level::parse(&text).ok()?;
        match Autopilot::new(&Game::new(&level, Options::default())).search(SEARCH_ALLOWED) {
            SearchState::Won(inputs) => Some(Replay::record(&level, Options::default(), &inputs)),
            _ => None,
        }
    }
}
