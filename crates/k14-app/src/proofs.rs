//! Wins of planets, by the autopilot or by their authors. Each of these may take many seconds.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail, ensure};
use k14_game::{
    Autopilot, Difficulty, Game, Generator, Input, Level, Options, Outcome, Replay, SearchState,
    Stuck, Ticks, Verdict,
};

use crate::campaign::usual_options;
use crate::files::Loaded;
use crate::store::Cache;

/// How long a search may go on without getting any further: from the start of a planet, and from
/// part of the way through, where the ship may be past saving.
const PATIENCE: Duration = Duration::from_secs(30);
const PATIENCE_IN_FLIGHT: Duration = Duration::from_secs(4);
/// After this long without getting further, it says where it is held up.
const HELD_UP: Duration = Duration::from_millis(1500);
/// How much is searched between looks at the clock.
const SEARCH_STEP: Ticks = Ticks(600);
/// How many planets are drafted from one seed before it is given up.
const MAX_DRAFTS: usize = 100;

/// Lets another thread follow a search, and stop it.
#[derive(Default)]
pub struct Watch {
    percent: AtomicU8,
    is_cancelled: AtomicBool,
    stuck: Mutex<Option<Stuck>>,
}

impl Watch {
    /// How much of the way to a win has been found.
    pub fn percent(&self) -> u8 {
        self.percent.load(Relaxed)
    }

    /// What has stopped the search, or has held it up for some time.
    pub fn stuck(&self) -> Option<Stuck> {
        *self.stuck.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn set_stuck(&self, stuck: Option<Stuck>) {
        *self.stuck.lock().unwrap_or_else(PoisonError::into_inner) = stuck;
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}

/// A win of a planet from its start.
pub fn prove(level: &Level, options: Options, watch: &Watch) -> Option<Replay> {
    let inputs = win(&Game::new(level, options), watch)?;
    Some(Replay::record(level, options, &inputs))
}

/// The inputs of such a win.
pub fn win(start: &Game, watch: &Watch) -> Option<Vec<Input>> {
    search(start, PATIENCE, watch)
}

/// The autopilot's win from the start of a planet, from the cache if it is there.
pub fn demonstration(
    level: &Level,
    options: Options,
    cache: &Cache,
    watch: &Watch,
) -> Option<Replay> {
    if options != usual_options(level) {
        return prove(level, options, watch);
    }
    cache.win(level).or_else(|| {
        let win = prove(level, options, watch)?;
        if !watch.is_cancelled() {
            cache.keep(&win);
        }
        Some(win)
    })
}

/// The win that a planet's medals are measured against: its author's, or else the autopilot's.
pub fn standard(planet: &Loaded, cache: &Cache, watch: &Watch) -> Option<Replay> {
    let autopilots = || demonstration(&planet.level, usual_options(&planet.level), cache, watch);
    authors(planet).ok().flatten().or_else(autopilots)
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
pub fn alteration(options: Options) -> Option<&'static str> {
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
pub fn fly_on(
    planet: &Loaded,
    game: &Game,
    so_far: &[Input],
    cache: &Cache,
    watch: &Watch,
) -> Option<Replay> {
    let (level, options) = (game.level(), game.options());
    if !so_far.is_empty()
        && let Some(rest) = search(game, PATIENCE_IN_FLIGHT, watch)
    {
        return Some(Replay::record(level, options, &[so_far, &rest].concat()));
    }
    let authors = || {
        authors(planet)
            .ok()?
            .filter(|_| !options.is_gravity_reversed())
    };
    demonstration(level, options, cache, watch).or_else(authors)
}

/// A win of a new planet, which is the replay's level.
pub fn generate(seed: u64, difficulty: Difficulty, watch: &Watch) -> Option<Replay> {
    let mut generator = Generator::new(seed, difficulty);
    let mut drafts = (0..MAX_DRAFTS).take_while(|_| !watch.is_cancelled());
    drafts.find_map(|_| generator.attempt())
}

fn search(game: &Game, patience: Duration, watch: &Watch) -> Option<Vec<Input>> {
    let mut autopilot = Autopilot::new(game);
    let mut last_gain = Instant::now();
    watch.percent.store(0, Relaxed);
    while last_gain.elapsed() < patience && !watch.is_cancelled() {
        match autopilot.search(SEARCH_STEP) {
            SearchState::Won(inputs) => return Some(inputs),
            SearchState::Searching(part) => {
                let percent = (100.0 * part.min(1.0)) as u8;
                if watch.percent.fetch_max(percent, Relaxed) < percent {
                    last_gain = Instant::now();
                }
                watch.set_stuck(
                    (last_gain.elapsed() > HELD_UP)
                        .then(|| autopilot.stuck())
                        .flatten(),
                );
            }
            _ => {
                watch.set_stuck(autopilot.stuck());
                return None;
            }
        }
    }
    None
}
