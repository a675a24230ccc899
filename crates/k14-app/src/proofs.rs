//! Having the autopilot win planets. Each of these takes up to several seconds.

use std::time::{Duration, Instant};

use k14_game::{Autopilot, Difficulty, Game, Generator, Input, Level, Replay, SearchState, Ticks};

use crate::campaign::usual_options;

/// How long a search from the start of a planet may take, and one from part of the way through.
const PATIENCE: Duration = Duration::from_secs(6);
const PATIENCE_IN_FLIGHT: Duration = Duration::from_secs(2);
/// How much is searched between looks at the clock.
const SEARCH_STEP: Ticks = Ticks(600);
/// How many planets are drafted from one seed before it is given up.
const MAX_DRAFTS: usize = 100;

/// A win of a planet with its usual options.
pub fn prove(level: &Level) -> Option<Replay> {
    win_from_the_start(&Game::new(level, usual_options(level)))
}

/// A win that carries on from the inputs which led to `game`; or, if that is past saving, a win
/// from the start.
pub fn fly_on(game: &Game, so_far: &[Input]) -> Option<Replay> {
    let (level, options) = (game.level(), game.options());
    match search(game, PATIENCE_IN_FLIGHT) {
        Some(rest) => Some(Replay::record(level, options, &[so_far, &rest].concat())),
        None => win_from_the_start(&Game::new(level, options)),
    }
}

/// A win of a new planet, which is the replay's level.
pub fn generate(seed: u64, difficulty: Difficulty) -> Option<Replay> {
    let mut generator = Generator::new(seed, difficulty);
    (0..MAX_DRAFTS).find_map(|_| generator.attempt())
}

fn win_from_the_start(game: &Game) -> Option<Replay> {
    let inputs = search(game, PATIENCE)?;
    Some(Replay::record(game.level(), game.options(), &inputs))
}

fn search(game: &Game, patience: Duration) -> Option<Vec<Input>> {
    let mut autopilot = Autopilot::new(game);
    let began = Instant::now();
    loop {
        match autopilot.search(SEARCH_STEP) {
            SearchState::Won(inputs) => return Some(inputs),
            SearchState::Searching(_) if began.elapsed() < patience => {}
            _ => return None,
        }
    }
}
