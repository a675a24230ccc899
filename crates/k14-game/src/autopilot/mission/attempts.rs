//! Flying the plan until something goes wrong, then going back to fly that part another way.

use std::collections::VecDeque;

use k14_geom::{Vec2, greater, lesser};

use super::crew::Crew;
use super::survey::Survey;
use crate::autopilot::findings::{Finding, Findings};
use crate::autopilot::helm::Craft;
use crate::autopilot::inquest;
use crate::autopilot::search::{CELLS_PER_TICK, SAVE_EVERY, longest_trail};
use crate::autopilot::stuck::{Failure, Stuck};
use crate::autopilot::style::Style;
use crate::autopilot::verdict::SearchState;
use crate::frame::{Happening, Outcome};
use crate::game::Game;
use crate::input::Input;
use crate::random::Random;
use crate::time::Ticks;

/// The least that counts as getting nearer, and as a failure farther on, in metres of open flight.
const LEAST_GAIN: f32 = 1.0;
const LEAST_NEW_GROUND: f32 = 3.0;
/// Getting no nearer for this long is a failure, and so is having no route for this long.
const PATIENCE: Ticks = Ticks::from_seconds(30.0);
const PATIENCE_FOR_A_ROUTE: Ticks = Ticks::from_seconds(10.0);
/// Each stage of a step counts for this much of the way, in metres of open flight, and a step has this many.
const STAGE_LENGTH: f32 = 1000.0;
const STAGES: usize = 10;

/// A mishap goes back at least this many saved moments, and at random up to this many more, and one more for
/// each so many failures that get no farther.
const LEAST_RETREAT: usize = 2;
const RANDOM_RETREAT: usize = 6;
const SETBACKS_PER_MOMENT: usize = 2;
/// After this many of those it goes back by whole steps, since an earlier one may have left things badly.
const SETBACKS_PER_RETHINK: usize = 20;
/// It gives up when it has found no route this many times in a row.
const HOPELESS: usize = 8;
/// Each dry tank makes it this much quicker, up to this, since most fuel goes on hovering.
const HASTE_PER_DRY_TANK: f32 = 1.1;
const MOST_HASTE_FOR_FUEL: f32 = 1.7;

#[derive(Clone, Debug)]
struct Moment {
    game: Game,
    crew: Crew,
    /// How many inputs led here.
    inputs: usize,
    /// The step and its stage, the least cost that has been left in it, and when either last improved.
    stage: (usize, u8),
    least_left: f32,
    gained_at: Ticks,
    had_route_at: Ticks,
}

#[derive(Debug)]
pub(in crate::autopilot) struct Mission {
    survey: Survey,
    now: Moment,
    /// Earlier moments of the present attempt; the first is the start.
    trail: VecDeque<Moment>,
    inputs: Vec<Input>,
    random: Random,
    part_done: f32,
    /// How far the farthest failure had got, and the failures since; in all, and in a row with no route.
    farthest_failure: f32,
    setbacks: usize,
    dead_ends: usize,
    findings: Findings,
    /// The last place that it had no route to, and what was in the way.
    last_sought: Option<Vec2>,
    last_obstacle: Option<(Vec2, Failure)>,
}

impl Moment {
    /// How far it has got. Only differences mean anything.
    fn progress(&self) -> f32 {
        let (step, stage) = self.stage;
        (step * STAGES + usize::from(stage)) as f32 * STAGE_LENGTH
            - lesser(self.least_left, STAGE_LENGTH)
    }

    /// Notes what the last tick achieved, and fails if that has long been nothing.
    fn measure(&mut self, health_before: Option<f32>) -> Result<(), (Failure, Option<Vec2>)> {
        let (now, hands) = (self.game.ticks(), &self.crew.hands);
        let stage = (self.crew.step, self.crew.stage());
        if std::mem::replace(&mut self.stage, stage) != stage {
            self.least_left = f32::INFINITY;
            self.gained_at = now;
        }
        if let Some(cost) = hands
            .cost_left
            .filter(|&cost| cost < self.least_left - LEAST_GAIN)
        {
            (self.least_left, self.gained_at) = (cost, now);
        }
        let has_dug = self
            .game
            .events()
            .iter()
            .any(|it| it.happening == Happening::Crumbled);
        if has_dug || self.crew.is_pausing() || self.game.state().health < health_before {
            self.gained_at = now;
        }
        if hands.cost_left != Some(f32::INFINITY) {
            self.had_route_at = now;
        }
        if now - self.had_route_at > PATIENCE_FOR_A_ROUTE {
            return Err((Failure::Unreachable, Some(hands.destination)));
        }
        if now - self.gained_at > PATIENCE || now > LONGEST_FLIGHT {
            return Err((Failure::Stalled, None));
        }
        Ok(())
    }
}

/// Whatever a level does to look like progress, no flight is longer than a replay can be.
const LONGEST_FLIGHT: Ticks = Ticks::from_seconds(24.0 * 3600.0);

impl Mission {
    pub fn new(game: &Game, haste: f32) -> Self {
        let mut game = game.clone();
        game.set_tracing(false);
        let now = Moment {
            crew: Crew::new(&game),
            inputs: 0,
            stage: (0, 0),
            least_left: f32::INFINITY,
            gained_at: game.ticks(),
            had_route_at: game.ticks(),
            game,
        };
        Self {
            survey: Survey::new(&now.game, haste),
            trail: VecDeque::from([now.clone()]),
            now,
            inputs: Vec::new(),
            random: Random(0),
            part_done: 0.0,
            farthest_failure: f32::NEG_INFINITY,
            setbacks: 0,
            dead_ends: 0,
            findings: Findings::default(),
            last_sought: None,
            last_obstacle: None,
        }
    }

    pub fn search(&mut self, budget: Ticks) -> SearchState {
        let budget = budget.0 as usize;
        let cells_before = self.survey.cells_searched();
        for ticks_flown in 0..budget {
            match self.now.game.outcome() {
                Outcome::Won => return SearchState::Won(self.inputs.clone()),
                Outcome::Lost => return SearchState::Hopeless,
                _ if self.dead_ends >= HOPELESS => return SearchState::Hopeless,
                _ => {}
            }
            let cells = self.survey.cells_searched() - cells_before;
            if ticks_flown > 0 && ticks_flown + cells / CELLS_PER_TICK > budget {
                break;
            }
            self.save();
            let craft = Craft::of(&self.now.game);
            if let Err((why, at)) = self.fly_a_tick() {
                self.fail(craft, why, at);
            }
            self.part_done = greater(self.part_done, self.now.crew.part_done());
        }
        SearchState::Searching(self.part_done)
    }

    pub fn stuck(&self) -> Option<Stuck> {
        self.findings.verdict()
    }

    fn save(&mut self) {
        let is_new = self
            .trail
            .back()
            .is_some_and(|last| last.inputs < self.now.inputs);
        if is_new && self.now.inputs.is_multiple_of(SAVE_EVERY) {
            self.trail.push_back(self.now.clone());
            if self.trail.len() > longest_trail(&self.now.game) {
                self.trail.remove(1);
            }
        }
    }

    fn fly_a_tick(&mut self) -> Result<(), (Failure, Option<Vec2>)> {
        let now = &mut self.now;
        let input = now
            .crew
            .decide(&now.game, &mut self.survey)
            .map_err(|(why, at)| (why, Some(at)))?;
        let state = now.game.state();
        let (fuel, ships_lost, health) = (state.fuel, state.ships_lost, state.health);
        now.game.tick(input);
        now.inputs += 1;
        self.inputs.push(input);
        match inquest::mishap(&now.game, ships_lost)
            .map_or_else(|| now.measure(health), |why| Err((why, None)))
        {
            Err(_) if fuel == 0.0 => Err((Failure::OutOfFuel, None)),
            result => result,
        }
    }

    /// `craft` is from just before the failure.
    fn fail(&mut self, craft: Option<Craft>, why: Failure, at: Option<Vec2>) {
        let progress = self.now.progress();
        let is_new_ground = progress > self.farthest_failure + LEAST_NEW_GROUND;
        if is_new_ground {
            (self.farthest_failure, self.setbacks) = (progress, 0);
        }
        self.setbacks += 1;
        let is_dead_end = matches!(
            why,
            Failure::Unreachable | Failure::NoShot | Failure::NothingToCarry
        );
        if progress > self.farthest_failure - STAGE_LENGTH {
            self.dead_ends = if is_dead_end && !is_new_ground {
                self.dead_ends + 1
            } else {
                0
            };
            if let Some(craft) = craft {
                let wrap = self.now.game.world().planet().wrap();
                let at = at.unwrap_or(craft.center);
                let (at, why) = match why {
                    Failure::Unreachable => self
                        .obstacle(craft.center, at, is_new_ground)
                        .unwrap_or((at, why)),
                    _ => (at, why),
                };
                let place = wrap.normalize(at);
                let stuck = Stuck {
                    step: self.now.crew.step_number(),
                    ..Stuck::new(place, craft.load, why)
                };
                self.findings.note(
                    Finding {
                        stuck,
                        cost_left: -progress,
                    },
                    is_new_ground,
                    wrap,
                );
            }
        }

        let mut is_thirsty = self.now.crew.hands.pilot.is_thirsty;
        let kept = if why == Failure::OutOfFuel {
            // The fuel was wasted long ago, so it starts again: mostly, taking all that it passes.
            is_thirsty = !is_thirsty || self.random.chance(0.7);
            let haste = &mut self.survey.navigator.haste;
            *haste = greater(
                *haste,
                lesser(MOST_HASTE_FOR_FUEL, *haste * HASTE_PER_DRY_TANK),
            );
            1
        } else if is_dead_end || why == Failure::Stalled {
            let steps = self.random.below(2 + self.setbacks / 2);
            self.moments_before(steps)
        } else if self.setbacks.is_multiple_of(SETBACKS_PER_RETHINK) {
            let steps = self.random.below(1 + self.setbacks / SETBACKS_PER_RETHINK);
            self.moments_before(steps)
        } else {
            let spread =
                RANDOM_RETREAT + self.setbacks % (3 * SETBACKS_PER_RETHINK) / SETBACKS_PER_MOMENT;
            self.trail
                .len()
                .saturating_sub(LEAST_RETREAT + self.random.below(spread))
        };
        self.go_back(kept.max(1), is_thirsty);
    }

    /// What keeps the ship from a place. That takes a search of the whole chart, so a setback that is only
    /// repeated gets the last answer.
    fn obstacle(&mut self, from: Vec2, to: Vec2, is_new_ground: bool) -> Option<(Vec2, Failure)> {
        if is_new_ground || self.last_sought != Some(to) {
            self.last_sought = Some(to);
            self.last_obstacle =
                inquest::obstacle_between(&self.now.game, &self.survey.navigator.grid, from, to);
        }
        self.last_obstacle
    }

    /// How many saved moments come before the step that is this many before the present one.
    fn moments_before(&self, steps: usize) -> usize {
        let step = self.now.crew.step.saturating_sub(steps);
        self.trail.partition_point(|moment| moment.crew.step < step)
    }

    fn go_back(&mut self, kept: usize, is_thirsty: bool) {
        self.trail.truncate(kept);
        let moment = &mut self.trail[kept - 1];
        let pilot = &mut moment.crew.hands.pilot;
        pilot.style = Style::random(&mut self.random, moment.game.ticks());
        pilot.is_thirsty = is_thirsty;
        self.now = moment.clone();
        self.inputs.truncate(self.now.inputs);
        self.survey
            .update(&self.now.game, &self.now.crew.hands.diggable);
    }
}
