//! Flying on until something goes wrong, then going back to fly that part another way.

use std::collections::VecDeque;
use std::ops::Range;

use k14_geom::{Angle, greater, lesser};

use super::grid::Load;
use super::helm::Craft;
use super::navigator::{Goal, Navigator};
use super::pilot::{Pilot, Style};
use super::stuck::{Failure, Stuck};
use crate::frame::{Event, Happening, Outcome};
use crate::game::Game;
use crate::input::Input;
use crate::kind::Kind;
use crate::random::Random;
use crate::time::Ticks;

/// A moment is saved every this many ticks.
const SAVE_EVERY: usize = 20;
/// Saved moments hold about this many terrain points and entities in all, within these counts.
const TRAIL_BUDGET: usize = 600_000;
const MIN_TRAIL: usize = 20;
const MAX_TRAIL: usize = 600;
/// Searching this many cells takes about as long as a tick.
const CELLS_PER_TICK: usize = 100;

// Costs are in metres of open flight.
/// Added while the orb is still to be lifted. It keeps lifting a gain, though the rod's middle
/// starts in a tighter place than the ship.
const COST_OF_LIFTING: f32 = 30.0;
/// The least that counts as getting nearer, and as a failure farther on than the last.
const LEAST_GAIN: f32 = 1.0;
const LEAST_NEW_GROUND: f32 = 2.0;
/// Getting no nearer for this long is a failure.
const PATIENCE: Ticks = Ticks::from_seconds(30.0);

/// A failure goes back at least this many saved moments, and at random up to this many more.
const LEAST_RETREAT: usize = 2;
const RANDOM_RETREAT: usize = 6;
/// The random part grows by a moment for each this many failures that get no farther.
const SETBACKS_PER_MOMENT: usize = 3;

// The styles that are tried after a failure.
const CHANCE_OF_WAITING: f32 = 0.45;
const CHANCE_OF_LEANING: f32 = 0.4;
const CHANCE_OF_FIGHTING: f32 = 0.35;
const WAIT_SECONDS: Range<f32> = 0.3..4.5;
const STYLE_SECONDS: Range<f32> = 2.0..9.0;
const PACES: Range<f32> = 0.55..1.45;
/// In m/s.
const LEANS: Range<f32> = 0.0..1.0;

/// Wins planets without losing a ship. It knows only the level and the game's state, and presses
/// only buttons.
///
/// The search is repeatable, and reads no clock: give it ticks to spend until it wins or you tire
/// of it.
#[derive(Debug)]
pub struct Autopilot {
    navigator: Navigator,
    now: Moment,
    /// Earlier moments of the present attempt; the first is the start.
    trail: VecDeque<Moment>,
    inputs: Vec<Input>,
    random: Random,
    /// The cost of the whole trip.
    whole_trip: f32,
    furthest: Option<Furthest>,
    /// Failures since the furthest one.
    setbacks: usize,
}

/// A place to go back to.
#[derive(Clone, Debug)]
struct Moment {
    game: Game,
    pilot: Pilot,
    /// How many inputs led here.
    inputs: usize,
    /// The least cost that has been left in this attempt, and when that was.
    least_left: f32,
    gained_at: Ticks,
}

/// The failure that had the least cost left.
#[derive(Clone, Copy, Debug)]
struct Furthest {
    cost_left: f32,
    stuck: Stuck,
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
        Self {
            navigator: Navigator::new(game),
            trail: VecDeque::from([now.clone()]),
            now,
            inputs: Vec::new(),
            random: Random(0),
            whole_trip: 0.0,
            furthest: None,
            setbacks: 0,
        }
    }

    /// Searches for about as long as simulating `budget` takes.
    pub fn search(&mut self, budget: Ticks) -> SearchState {
        let budget = budget.0 as usize;
        let cells_before = self.navigator.cells_searched;
        for ticks_flown in 0..budget {
            match self.now.game.outcome() {
                Outcome::Won => return SearchState::Won(self.inputs.clone()),
                Outcome::Lost if self.now.inputs == 0 => return SearchState::Hopeless,
                _ => {}
            }
            let cells = self.navigator.cells_searched - cells_before;
            if ticks_flown > 0 && ticks_flown + cells / CELLS_PER_TICK > budget {
                break;
            }
            let craft = Craft::of(&self.now.game);
            if let Some(craft) = &craft
                && self.inputs.len().is_multiple_of(SAVE_EVERY)
            {
                let cost_left = self.cost_left(craft);
                self.whole_trip = greater(self.whole_trip, cost_left);
                if cost_left.is_infinite() && self.now.least_left.is_infinite() {
                    let stuck = Stuck::new(craft, Failure::NoRoute);
                    self.furthest = Some(Furthest { cost_left, stuck });
                    return SearchState::Hopeless;
                }
                self.save(cost_left);
            }
            let input = self.now.pilot.decide(&self.now.game, &mut self.navigator);
            self.now.game.tick(input);
            self.inputs.push(input);
            self.now.inputs += 1;
            if let Some(why) = self.failure() {
                self.note_failure(craft, why);
                self.go_back(why);
            }
        }
        SearchState::Searching(self.progress())
    }

    /// Where the attempt that got furthest ended, if any has failed.
    pub fn stuck(&self) -> Option<Stuck> {
        self.furthest.map(|furthest| furthest.stuck)
    }

    fn progress(&self) -> f32 {
        let least_left = match self.furthest {
            Some(furthest) => lesser(furthest.cost_left, self.now.least_left),
            None => self.now.least_left,
        };
        greater(0.0, 1.0 - least_left / self.whole_trip)
    }

    fn cost_left(&mut self, craft: &Craft) -> f32 {
        let navigator = &mut self.navigator;
        let outward = navigator.routes(Goal::Sky, Load::ShipAndOrb);
        if craft.load == Load::ShipAndOrb {
            return navigator.cost_from(&outward, craft.center);
        }
        let pickup = navigator.pickup;
        let inward = navigator.routes(Goal::Cell(navigator.grid.cell_at(pickup)), Load::Ship);
        navigator.cost_from(&inward, craft.center)
            + navigator.cost_from(&outward, pickup)
            + COST_OF_LIFTING
    }

    fn save(&mut self, cost_left: f32) {
        if cost_left < self.now.least_left - LEAST_GAIN {
            self.now.least_left = cost_left;
            self.now.gained_at = self.now.game.ticks();
        }
        let last_saved = self.trail.back().map(|last| last.inputs);
        if last_saved.is_some_and(|inputs| inputs < self.now.inputs) {
            self.trail.push_back(self.now.clone());
        }
        let affordable = TRAIL_BUDGET / self.now.game.level().weight();
        if self.trail.len() > affordable.clamp(MIN_TRAIL, MAX_TRAIL) {
            self.trail.remove(1);
        }
    }

    fn failure(&self) -> Option<Failure> {
        let game = &self.now.game;
        let has_lost_a_ship = game.state().ships_lost > self.trail[0].game.state().ships_lost;
        let is_crash = |event: &Event| {
            matches!(event.kind, Kind::Ship | Kind::Orb)
                && matches!(event.happening, Happening::Hit(_))
        };
        let is_restart = |event: &Event| event.happening == Happening::Restarted;

        if has_lost_a_ship || game.outcome() == Outcome::Lost {
            Some(if game.state().fuel == 0.0 {
                Failure::OutOfFuel
            } else if game.events().iter().any(is_crash) {
                Failure::Crashed
            } else {
                Failure::Destroyed
            })
        } else if game.events().iter().any(is_restart) {
            Some(if game.level().fuel() == 0.0 {
                Failure::OutOfFuel
            } else {
                Failure::Drifted
            })
        } else {
            (game.ticks() - self.now.gained_at > PATIENCE).then_some(Failure::Stalled)
        }
    }

    /// `craft` is from just before the failure.
    fn note_failure(&mut self, craft: Option<Craft>, why: Failure) {
        let cost_left = self.now.least_left;
        let is_new_ground = self
            .furthest
            .is_none_or(|furthest| cost_left < furthest.cost_left - LEAST_NEW_GROUND);
        match craft {
            Some(craft) if is_new_ground => {
                let stuck = Stuck::new(&craft, why);
                self.furthest = Some(Furthest { cost_left, stuck });
                self.setbacks = 0;
            }
            _ => self.setbacks += 1,
        }
    }

    /// The more often it fails without getting further, the further back it goes.
    fn go_back(&mut self, why: Failure) {
        let retreat = match why {
            // The fuel was wasted long ago, so it starts again.
            Failure::OutOfFuel => self.trail.len(),
            Failure::Stalled => PATIENCE.0 as usize / SAVE_EVERY + self.random_retreat(),
            _ => self.random_retreat(),
        };
        let kept = self.trail.len().saturating_sub(retreat).max(1);
        self.trail.truncate(kept);

        let moment = &mut self.trail[kept - 1];
        moment.pilot.style = random_style(&mut self.random, moment.game.ticks());
        moment.pilot.is_thirsty = self.now.pilot.is_thirsty || why == Failure::OutOfFuel;
        self.now = moment.clone();
        self.inputs.truncate(self.now.inputs);
    }

    fn random_retreat(&mut self) -> usize {
        let spread = RANDOM_RETREAT + self.setbacks / SETBACKS_PER_MOMENT;
        LEAST_RETREAT + self.random.below(spread)
    }
}

fn random_style(random: &mut Random, now: Ticks) -> Style {
    let sometimes = |random: &mut Random, chance: f32, range: Range<f32>| {
        if random.chance(chance) {
            random.within(range)
        } else {
            0.0
        }
    };
    let wait = sometimes(random, CHANCE_OF_WAITING, WAIT_SECONDS);
    let lean_direction = Angle::degrees(random.within(0.0..360.0)).direction();
    let lean = lean_direction * sometimes(random, CHANCE_OF_LEANING, LEANS);
    let waits_until = now + Ticks::from_seconds(wait);
    let until = waits_until + Ticks::from_seconds(random.within(STYLE_SECONDS));
    Style {
        pace: random.within(PACES),
        fights: random.chance(CHANCE_OF_FIGHTING),
        waits_until,
        lean,
        until,
    }
}
