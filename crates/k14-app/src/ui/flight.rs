//! One planet being played.

use std::path::PathBuf;
use std::time::SystemTime;

use k14_game::{Film, Frame, Input, Kind, Options, OrbState, Outcome, Replay, Run, Ticks, Vec2};
use k14_geom::Angle;

use super::controls::Controls;
use crate::draw::Stage;
use crate::files::{self, Faults, Loaded};
use crate::sound::{Hums, Mixer};
use crate::store::{Action, Assists};

/// Rewinding goes back this far each tick.
const REWIND_STEP: Ticks = Ticks(2);
/// The ending stays on screen this long before the results, and can be rewound out of.
const ENDING: Ticks = Ticks::from_seconds(1.3);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Campaign,
    /// With how many planets have been won so far, and whether an assist has been on.
    Arcade {
        won: u32,
        assisted: bool,
    },
    /// A generated planet, or one started from an odd place or with odd gravity. It sets no records.
    Practice,
}

pub struct Flight {
    pub mode: Mode,
    pub run: Run,
    pub stage: Stage,
    pub loaded: Loaded,
    /// The options to retry with, which a reload's do not replace.
    pub options: Options,
    /// Nothing moves until a button is pressed: at the start, and after a pause or a rewind.
    pub is_waiting: bool,
    pub is_rewinding: bool,
    pub was_rewound: bool,
    pub was_assisted: bool,
    /// Whether the run as it now stands has been saved.
    pub is_kept: bool,
    /// Whether its Arcade score has been dealt with.
    pub is_scored: bool,
    pub ghost: Option<Ghost>,
    pub predicted_path: Vec<Vec2>,
    /// Why the last save of the level's file did not load.
    pub reload_error: Option<String>,
    stamps: Vec<Option<(SystemTime, u64)>>,
    since_ending: Ticks,
}

pub struct Ghost {
    /// The film as it stands at each whole second so far, for going back.
    marks: Vec<Film>,
    film: Film,
    pub frames: [Frame; 2],
}

impl Ghost {
    pub fn new(replay: &Replay) -> Self {
        Self {
            marks: Vec::new(),
            film: replay.film(),
            frames: Default::default(),
        }
    }

    fn seek(&mut self, tick: Ticks) {
        if tick < self.frames[1].tick {
            self.marks.truncate(tick.0 as usize / 60 + 1);
            self.film = self.marks.pop().unwrap_or_else(|| self.film.clone());
            self.frames[1] = Frame::default();
        }
        while self.frames[1].tick < tick || self.frames[1].sprites.is_empty() {
            let mark = (self.frames[1].sprites.is_empty() || self.frames[1].tick.0 % 60 == 59)
                .then(|| self.film.clone());
            let Some(frame) = self.film.next() else {
                return self.frames[0] = self.frames[1].clone();
            };
            self.marks.extend(mark);
            self.frames = [std::mem::take(&mut self.frames[1]), frame];
        }
    }
}

fn stamps(paths: &[PathBuf]) -> Vec<Option<(SystemTime, u64)>> {
    paths
        .iter()
        .map(|path| {
            path.metadata()
                .ok()
                .and_then(|found| Some((found.modified().ok()?, found.len())))
        })
        .collect()
}

impl Flight {
    pub fn new(mode: Mode, loaded: Loaded, options: Options) -> Self {
        let (run, mut stage) = (
            Run::new(&loaded.level, options),
            Stage::new(&loaded.level, options),
        );
        stage.cut_to(run.game().frame());
        Self {
            mode,
            run,
            stage,
            stamps: stamps(&loaded.sources),
            loaded,
            options,
            is_waiting: true,
            is_rewinding: false,
            was_rewound: false,
            was_assisted: false,
            is_kept: false,
            is_scored: false,
            ghost: None,
            predicted_path: Vec::new(),
            reload_error: None,
            since_ending: Ticks(0),
        }
    }

    pub fn may_rewind(&self) -> bool {
        !matches!(self.mode, Mode::Arcade { .. })
    }

    /// Arcade's third and fourth rounds show rock only by the beam's light.
    pub fn is_dark(&self) -> bool {
        matches!(self.mode, Mode::Arcade { won, .. } if super::modes::round_of(won) % 4 >= 2)
    }

    pub fn is_over(&self) -> bool {
        self.since_ending >= ENDING
    }

    pub fn rewind(&mut self, ticks: Ticks) {
        self.run.rewind(ticks);
        (
            self.was_rewound,
            self.is_waiting,
            self.is_kept,
            self.since_ending,
        ) = (true, true, false, Ticks(0));
        let mut frame = self.run.game().frame();
        frame.events.clear();
        if ticks > REWIND_STEP {
            self.stage.cut_to(frame)
        } else {
            self.stage.show(frame)
        }
    }

    pub fn tick(&mut self, controls: &mut Controls, assists: Assists, mixer: &mut Mixer) {
        self.is_rewinding = controls.is_on(Action::Rewind)
            && self.may_rewind()
            && self.run.game().ticks() > Ticks(0);
        let wants_upright = controls.is_on(Action::Upright) && assists.upright_button;
        let mut input = controls.take();
        self.is_waiting &= input == Input::NONE && !wants_upright;
        mixer.hums = Hums::default();
        if self.is_rewinding {
            self.rewind(REWIND_STEP);
        } else if self.run.game().outcome() != Outcome::Flying {
            self.since_ending = self.since_ending + Ticks(1);
            self.stage.linger();
        } else if self.is_waiting {
            self.stage.linger();
        } else {
            if let Some(ship) = self.run.game().ship().filter(|_| wants_upright) {
                let upright = Angle::degrees(if self.run.game().world().gravity().y > 0.0 {
                    180.0
                } else {
                    0.0
                });
                input = input | Input::turning(ship.pose.rotation.angle(), upright);
            }
            self.was_assisted |= assists != Assists::default();
            self.is_kept = false;
            self.run.tick(input);
            self.stage.show(self.run.game().frame());
            mixer.hear(self.stage.frame(), self.loaded.level.planet().wrap());
        }
        self.ghost
            .iter_mut()
            .for_each(|ghost| ghost.seek(self.run.game().ticks()));
        self.predicted_path = if assists.predicted_path {
            self.coast()
        } else {
            Vec::new()
        };
    }

    /// Where the ship would go in the next two seconds with no button held.
    fn coast(&self) -> Vec<Vec2> {
        let mut game = self.run.game().clone();
        let next = || {
            (0..8).for_each(|_| game.tick(Input::NONE));
            game.ship()
                .map(|ship| ship.pose.position)
                .filter(|_| game.outcome() == Outcome::Flying)
        };
        std::iter::from_fn(next).take(15).collect()
    }

    /// The level's advice for where the ship is: of the prompts in reach, the one with the least reach.
    pub fn prompt(&self) -> Option<&str> {
        let (level, frame) = (&self.loaded.level, self.stage.frame());
        let ship = frame
            .find(Kind::Ship)
            .filter(|_| frame.outcome == Outcome::Flying && self.may_rewind())?;
        let fitting = level
            .prompts()
            .iter()
            .filter(|prompt| prompt.carrying == (frame.orb == OrbState::Lifted));
        let near = fitting.filter(|prompt| {
            level
                .planet()
                .wrap()
                .offset(ship.position, prompt.at)
                .length()
                <= prompt.within
        });
        near.min_by(|a, b| a.within.total_cmp(&b.within))
            .map(|prompt| prompt.text.as_str())
    }

    /// If the level's files have been saved, starts it afresh with the ship where it is.
    pub fn reload_if_saved(&mut self) {
        let now = stamps(&self.loaded.sources);
        if std::mem::replace(&mut self.stamps, now) == self.stamps {
            return;
        }
        match files::read_level(&self.loaded.sources[0]) {
            Ok(loaded) => {
                let planet = loaded.level.planet();
                let place = self
                    .run
                    .game()
                    .ship()
                    .map(|ship| ship.pose.position)
                    .filter(|&at| !planet.is_solid(at) && at.y < planet.bounds().max.y);
                *self = Self {
                    options: self.options,
                    ..Self::new(
                        Mode::Practice,
                        loaded,
                        place.map_or(self.options, |at| self.options.start_at(at)),
                    )
                };
            }
            Err(error) => {
                crate::terminal::warn(format_args!("{error:#}"));
                self.reload_error = Some(
                    error
                        .downcast_ref::<Faults>()
                        .map_or_else(|| format!("{error:#}"), |all| all.faults[0].to_string()),
                );
            }
        }
    }
}
