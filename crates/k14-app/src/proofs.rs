//! Wins of planets, by the autopilot or by their authors. Each of these takes up to several seconds.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};
use k14_game::{
    Autopilot, Difficulty, Game, Generator, Input, Level, Options, Outcome, Replay, SearchState,
    Ticks, Verdict,
};

use crate::campaign::usual_options;
use crate::files::Loaded;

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

/// The win that a planet's medals are measured against: its author's, or else the autopilot's.
pub fn standard(planet: &Loaded) -> Option<Replay> {
    authors(planet)
        .ok()
        .flatten()
        .or_else(|| prove(&planet.level))
}

/// The win that a level names as its `proof`, if it names one. The error gives the cause and the remedy.
pub fn authors(planet: &Loaded) -> Result<Option<Replay>> {
    let (Some(name), Some(read)) = (planet.level.proof(), planet.read_proof()) else {
        return Ok(None);
    };
    let judged = match read {
        Ok(replay) => judge(&replay, &planet.level).map(|()| Some(replay)),
        Err(error) => Err(error.context("cannot be read")),
    };
    judged.map_err(|why| {
anyhow!(
"{}: the proof `{name:.200}` {why:#}; win the planet and put that replay there, or remove `proof`",
planet.place_of("proof")
)
})
}

/// Whether a replay shows that a level can be won. The error completes the sentence "the proof ...".
pub fn judge(replay: &Replay, level: &Level) -> Result<()> {
    ensure!(
        replay.level_error().is_none(),
        "is of a level that this k14 cannot read"
    );
    ensure!(
        replay.level().identity() == level.identity(),
        "is of another planet, or of this one before it was changed"
    );
    if let Some(how) = alteration(replay.options()) {
        bail!("was flown with {how}");
    }
    let outcome = match replay.verify() {
        Verdict::Same(game) => Some(game.outcome()),
        Verdict::Differs { second, .. } => bail!("differs from the simulation in second {second}"),
        // It cannot be flown again under these rules, but it was once.
        _ => replay.film().last().map(|frame| frame.outcome),
    };
    ensure!(outcome == Some(Outcome::Won), "is not a win");
    Ok(())
}

/// How options differ from the usual ones. The planet's number affects only the score.
fn alteration(options: Options) -> Option<&'static str> {
    if options.is_gravity_reversed() {
        Some("gravity reversed")
    } else if options != options.unlimited_ships(false) {
        Some("unlimited ships")
    } else if options != options.seed(0) {
        Some("another seed")
    } else if options.planet_number(1) != Options::default().planet_number(1) {
        Some("another start, or ships and fuel from another planet")
    } else {
        None
    }
}

/// A win that carries on from the inputs which led to `game`; or, if that is past saving, a win
/// from the start, which is the author's if the autopilot finds none.
pub fn fly_on(planet: &Loaded, game: &Game, so_far: &[Input]) -> Option<Replay> {
    let (level, options) = (game.level(), game.options());
    match search(game, PATIENCE_IN_FLIGHT) {
        Some(rest) => Some(Replay::record(level, options, &[so_far, &rest].concat())),
        None => win_from_the_start(&Game::new(level, options)).or_else(|| {
            authors(planet)
                .ok()?
                .filter(|_| !options.is_gravity_reversed())
        }),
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
