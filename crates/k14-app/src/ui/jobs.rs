//! Work for the autopilot, done on another thread so that the window never freezes.

use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use k14_game::{
    Autopilot, Difficulty, Game, Generator, Input, Level, Replay, Run, SearchState, Ticks,
};

const PATIENCE: Duration = Duration::from_secs(6);

pub enum Purpose {
    Demo,
    /// With the tick to start showing from.
    ShowMe(Ticks),
    Expedition,
}

pub struct Job {
    pub purpose: Purpose,
    thread: JoinHandle<Option<Replay>>,
}

/// What medals are measured against: the autopilot's own result.
#[derive(Clone, Copy)]
pub struct Par {
    pub gold: Ticks,
    pub silver: Ticks,
    pub fuel: u32,
}

fn win(game: &Game, patience: Duration) -> Option<Vec<Input>> {
    let (mut autopilot, began) = (Autopilot::new(game), Instant::now());
    loop {
        match autopilot.search(Ticks(600)) {
            SearchState::Won(inputs) => return Some(inputs),
            SearchState::Searching(_) if began.elapsed() < patience => {}
            _ => return None,
        }
    }
}

fn proof(level: &Level) -> Option<Replay> {
    let options = crate::cli::options_for(level);
    win(&Game::new(level, options), PATIENCE).map(|inputs| Replay::record(level, options, &inputs))
}

impl Par {
    pub fn of(level: &Level) -> Option<Self> {
        let end = proof(level)?.film().last()?;
        let time = |factor: f32| Ticks::from_seconds((end.tick.seconds() * factor).ceil());
        Some(Self {
            gold: time(1.15),
            silver: time(1.8),
            fuel: (end.fuel / 10.0) as u32 * 10,
        })
    }
}

impl Job {
    pub fn demo(level: Level) -> Self {
        Self {
            purpose: Purpose::Demo,
            thread: std::thread::spawn(move || proof(&level)),
        }
    }

    /// Flies on from where the player is; or from the start, if they are past saving.
    pub fn show_me(run: &Run) -> Self {
        let (game, so_far) = (run.game().clone(), run.inputs().to_vec());
        let work = move || match win(&game, PATIENCE / 3) {
            Some(rest) => Some(Replay::record(
                game.level(),
                game.options(),
                &[so_far, rest].concat(),
            )),
            None => win(&Game::new(game.level(), game.options()), PATIENCE)
                .map(|inputs| Replay::record(game.level(), game.options(), &inputs)),
        };
        Self {
            purpose: Purpose::ShowMe(run.game().ticks()),
            thread: std::thread::spawn(work),
        }
    }

    pub fn expedition(seed: u64, difficulty: Difficulty) -> Self {
        let mut generator = Generator::new(seed, difficulty);
        Self {
            purpose: Purpose::Expedition,
            thread: std::thread::spawn(move || (0..100).find_map(|_| generator.attempt())),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    pub fn result(self) -> (Purpose, Option<Replay>) {
        (self.purpose, self.thread.join().ok().flatten())
    }
}
