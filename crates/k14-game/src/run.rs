use crate::frame::Outcome;
use crate::game::Game;
use crate::input::Input;
use crate::level::Level;
use crate::options::Options;
use crate::replay::Replay;
use crate::time::Ticks;

/// A saved game is kept this often, so going back never replays more than this near the present.
const KEYFRAME_EVERY: usize = 30;
/// When there are this many, the older ones are thinned, which keeps memory flat.
const MAX_KEYFRAMES: usize = 128;
const MIN_KEYFRAMES: usize = 6;
/// A large level keeps fewer, so that they hold about this many terrain points and entities in all.
const KEYFRAME_BUDGET: usize = 400_000;

/// A game that records its inputs, and so can be rewound or saved as a [`Replay`].
#[derive(Clone, Debug)]
pub struct Run {
    game: Game,
    inputs: Vec<Input>,
    /// Oldest first. The first is the start.
    keyframes: Vec<Game>,
}

impl Run {
    /// The planet before its first tick.
    pub fn new(level: &Level, options: Options) -> Self {
        let game = Game::new(level, options);
        Self {
            keyframes: vec![game.clone()],
            game,
            inputs: Vec::new(),
        }
    }

    /// The game as it now is.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The inputs so far, one a tick.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// See [`Game::set_tracing`].
    pub fn set_tracing(&mut self, tracing: bool) {
        self.game.set_tracing(tracing);
    }

    /// Plays and records a tick, unless the planet has ended.
    pub fn tick(&mut self, input: Input) {
        if self.game.outcome() != Outcome::Flying {
            return self.game.tick(input);
        }
        self.game.tick(input);
        self.inputs.push(input);
        if self.inputs.len().is_multiple_of(KEYFRAME_EVERY) {
            self.keyframes.push(self.game.clone());
            self.thin_keyframes();
        }
    }

    /// Goes back, even out of a death or an ending, and forgets what came after.
    pub fn rewind(&mut self, ticks: Ticks) {
        let goal = self.game.ticks() - ticks;
        let is_tracing = self.game.trace().is_some();
        self.keyframes.retain(|keyframe| keyframe.ticks() <= goal);
        self.game
            .clone_from(&self.keyframes[self.keyframes.len() - 1]);
        self.game.set_tracing(is_tracing);
        self.inputs.truncate(goal.0 as usize);
        for input in self.inputs.split_off(self.game.ticks().0 as usize) {
            self.tick(input);
        }
    }

    /// The run so far, as a replay.
    pub fn replay(&self) -> Replay {
        Replay::record(self.game.level(), self.game.options(), &self.inputs)
    }

    /// Drops the keyframe whose loss leaves the smallest gap for its age.
    fn thin_keyframes(&mut self) {
        let affordable = KEYFRAME_BUDGET / self.game.state().weight();
        if self.keyframes.len() <= affordable.clamp(MIN_KEYFRAMES, MAX_KEYFRAMES) {
            return;
        }
        let tick_of = |index: usize| self.keyframes[index].ticks();
        let harm = |&index: &usize| {
            let gap = tick_of(index + 1) - tick_of(index - 1);
            let age = self.game.ticks() - tick_of(index);
            // The bits of positive floats sort as the floats do.
            (gap.seconds() / age.seconds()).to_bits()
        };
        let least_missed = (1..self.keyframes.len() - 1).min_by_key(harm);
        self.keyframes.remove(least_missed.unwrap_or(1));
    }
}
