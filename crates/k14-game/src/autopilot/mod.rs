//! A pilot that flies by feedback, inside a search that goes back and flies differently whenever it fails.

mod grid;
mod helm;
mod navigator;
mod pilot;

use std::collections::VecDeque;
use std::fmt;

use grid::Load;
use helm::Craft;
use k14_geom::{Angle, Vec2};
use navigator::{Goal, Navigator};
use pilot::{Pilot, Style, start_cell};

use crate::random::Random;
use crate::{Game, Happening, Input, Kind, Outcome, Ticks};

const SAVE_EVERY: usize = 20;
/// Saved games hold about this many terrain points and entities in all, and there are at most this many.
const TRAIL_BUDGET: usize = 600_000;
const MAX_TRAIL: usize = 600;
/// Getting no nearer for this long is a failure.
const PATIENCE: Ticks = Ticks::from_seconds(30.0);
/// Searching this many cells takes about as long as a tick.
const CELLS_PER_TICK: usize = 100;

/// Wins planets without losing a ship. It knows only the level and the game's state, and presses only buttons.
///
/// The search is repeatable, and reads no clock: give it ticks to spend until it wins or you tire of it.
#[derive(Debug)]
pub struct Autopilot {
    navigator: Navigator,
    now: Moment,
    /// Earlier moments of the present attempt; the first is the start.
    trail: VecDeque<Moment>,
    inputs: Vec<Input>,
    random: Random,
    /// The cost of the whole trip, and the least that was left at any failure.
    whole_trip: f32,
    furthest: Option<(f32, Stuck)>,
    /// Failures since the furthest one.
    setbacks: usize,
}

#[derive(Clone, Debug)]
struct Moment {
    game: Game,
    pilot: Pilot,
    inputs: usize,
    least_left: f32,
    gained_at: Ticks,
}

/// How the search stands.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SearchState {
    /// It has got this part of the way, from 0 to 1.
    Searching(f32),
    /// These inputs win, from the game that it was given.
    Won(Vec<Input>),
    /// There is no point in going on.
    Hopeless,
}

/// Where the furthest attempt ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stuck {
    /// Where the ship was.
    pub at: Vec2,
    /// Whether it had the orb.
    pub carrying: bool,
    why: Failure,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Failure {
    NoRoute,
    OutOfFuel,
    Crashed,
    Destroyed,
    Drifted,
    Stalled,
}

impl fmt::Display for Stuck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let why = match self.why {
            Failure::NoRoute => "it found no way through the rock",
            Failure::OutOfFuel => "it ran out of fuel",
            Failure::Crashed => "it hit something",
            Failure::Destroyed => "it was destroyed",
            Failure::Drifted => "it drifted out of the atmosphere",
            Failure::Stalled => "it made no headway",
        };
        write!(
            f,
            "{why} at {:.1}, {}",
            self.at,
            if self.carrying {
                "carrying the orb"
            } else {
                "on the way to the orb"
            }
        )
    }
}

impl Autopilot {
    /// A search that starts from this game, at whatever point it has reached.
    pub fn new(game: &Game) -> Self {
        let mut now = Moment {
            game: game.clone(),
            pilot: Pilot::new(),
            inputs: 0,
            least_left: f32::INFINITY,
            gained_at: game.ticks(),
        };
        now.game.set_tracing(false);
        let (navigator, trail) = (Navigator::new(game), VecDeque::from([now.clone()]));
        Self {
            navigator,
            now,
            trail,
            inputs: Vec::new(),
            random: Random(0),
            whole_trip: 0.0,
            furthest: None,
            setbacks: 0,
        }
    }

    /// Searches for about as long as simulating `budget` takes.
    pub fn search(&mut self, budget: Ticks) -> SearchState {
        let searched = self.navigator.cells_searched;
        for spent in 0..budget.0 as usize {
            match self.now.game.outcome() {
                Outcome::Won => return SearchState::Won(self.inputs.clone()),
                Outcome::Lost if self.now.inputs == 0 => return SearchState::Hopeless,
                _ if spent > 0
                    && spent + (self.navigator.cells_searched - searched) / CELLS_PER_TICK
                        > budget.0 as usize =>
                {
                    break;
                }
                _ => {}
            }
            let craft = Craft::of(&self.now.game);
            if let Some(craft) = craft.filter(|_| self.inputs.len().is_multiple_of(SAVE_EVERY)) {
                let left = self.cost_left(&craft);
                self.whole_trip = k14_geom::greater(self.whole_trip, left);
                if left.is_infinite() && self.now.least_left.is_infinite() {
                    self.furthest = Some((
                        left,
                        Stuck {
                            at: craft.center,
                            carrying: craft.load != Load::Ship,
                            why: Failure::NoRoute,
                        },
                    ));
                    return SearchState::Hopeless;
                }
                self.save(left);
            }
            let input = self.now.pilot.decide(&self.now.game, &mut self.navigator);
            self.now.game.tick(input);
            self.inputs.push(input);
            self.now.inputs += 1;
            if let Some(why) = self.failure() {
                self.go_back(craft, why);
            }
        }
        let left = self.furthest.map_or(self.now.least_left, |(left, _)| {
            k14_geom::lesser(left, self.now.least_left)
        });
        SearchState::Searching(k14_geom::greater(0.0, 1.0 - left / self.whole_trip))
    }

    /// Where the attempt that got furthest ended, if any has failed.
    pub fn stuck(&self) -> Option<Stuck> {
        self.furthest.map(|(_, stuck)| stuck)
    }

    fn cost_left(&mut self, craft: &Craft) -> f32 {
        let navigator = &mut self.navigator;
        let (pickup, out) = (
            navigator.pickup,
            navigator.routes(Goal::Sky, Load::ShipAndOrb),
        );
        if craft.load == Load::ShipAndOrb {
            return out.cost[start_cell(navigator, &out, craft.center)];
        }
        let inward = navigator.routes(Goal::Cell(navigator.grid.cell_at(pickup)), Load::Ship);
        // The constant keeps lifting a gain, though the rod's middle starts in a tighter place than the ship.
        inward.cost[start_cell(navigator, &inward, craft.center)]
            + out.cost[start_cell(navigator, &out, pickup)]
            + 30.0
    }

    fn save(&mut self, left: f32) {
        if left < self.now.least_left - 1.0 {
            (self.now.least_left, self.now.gained_at) = (left, self.now.game.ticks());
        }
        if self
            .trail
            .back()
            .is_some_and(|last| last.inputs < self.now.inputs)
        {
            self.trail.push_back(self.now.clone());
        }
        if self.trail.len() > (TRAIL_BUDGET / self.now.game.level().weight()).clamp(20, MAX_TRAIL) {
            self.trail.remove(1);
        }
    }

    fn failure(&self) -> Option<Failure> {
        let (game, start) = (&self.now.game, &self.trail[0].game);
        if game.state.ships_lost > start.state.ships_lost || game.outcome() == Outcome::Lost {
            let has_crashed = game.events().iter().any(|event| {
                matches!(
                    (event.kind, event.happening),
                    (Kind::Ship | Kind::Orb, Happening::Hit(_))
                )
            });
            Some(if game.state.fuel == 0.0 {
                Failure::OutOfFuel
            } else if has_crashed {
                Failure::Crashed
            } else {
                Failure::Destroyed
            })
        } else if game
            .events()
            .iter()
            .any(|event| event.happening == Happening::Restarted)
        {
            Some(if game.level().fuel() == 0.0 {
                Failure::OutOfFuel
            } else {
                Failure::Drifted
            })
        } else {
            (game.ticks() - self.now.gained_at > PATIENCE).then_some(Failure::Stalled)
        }
    }

    /// The more often it fails without getting further, the further back it goes.
    fn go_back(&mut self, craft: Option<Craft>, why: Failure) {
        let left = self.now.least_left;
        self.setbacks += 1;
        if let Some(craft) =
            craft.filter(|_| self.furthest.is_none_or(|(least, _)| left < least - 2.0))
        {
            (self.furthest, self.setbacks) = (
                Some((
                    left,
                    Stuck {
                        at: craft.center,
                        carrying: craft.load != Load::Ship,
                        why,
                    },
                )),
                0,
            );
        }
        let is_thirsty = self.now.pilot.is_thirsty || why == Failure::OutOfFuel;
        let stalled = if why == Failure::Stalled {
            PATIENCE.0 as usize / SAVE_EVERY
        } else {
            0
        };
        let back = if why == Failure::OutOfFuel {
            self.trail.len()
        } else {
            stalled + 2 + self.random.below(6 + self.setbacks / 3)
        };
        self.trail
            .truncate(self.trail.len().saturating_sub(back).max(1));

        let (last, random) = (self.trail.len() - 1, &mut self.random);
        let moment = &mut self.trail[last];
        let wait = Ticks::from_seconds(if random.chance(0.45) {
            random.between(0.3, 4.5)
        } else {
            0.0
        });
        let lean = Angle::degrees(random.between(0.0, 360.0)).direction()
            * if random.chance(0.4) {
                random.between(0.0, 1.0)
            } else {
                0.0
            };
        let (waits_until, lasts) = (
            moment.game.ticks() + wait,
            Ticks::from_seconds(random.between(2.0, 9.0)),
        );
        moment.pilot.style = Style {
            pace: random.between(0.55, 1.45),
            waits_until,
            lean,
            fights: random.chance(0.35),
            until: waits_until + lasts,
        };
        moment.pilot.is_thirsty = is_thirsty;
        self.now = moment.clone();
        self.inputs.truncate(self.now.inputs);
    }
}
