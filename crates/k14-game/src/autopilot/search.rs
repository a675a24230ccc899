//! The search for a planet on which nothing moves or breaks. It plans its own fuel.
//!
//! It is flying on until something goes wrong, then going back to fly that part another way.

use std::collections::VecDeque;

use k14_geom::{greater, lesser};

use super::findings::{Finding, Findings};
use super::helm::Craft;
use super::inquest;
use super::moment::{Moment, PATIENCE};
use super::navigator::Navigator;
use super::pilot::Pilot;
use super::plan::Plan;
use super::planner::{Planner, Shortfall};
use super::stuck::{Failure, Stuck};
use super::style::Style;
use super::verdict::SearchState;
use crate::frame::Outcome;
use crate::game::Game;
use crate::input::Input;
use crate::random::Random;
use crate::time::Ticks;

/// A moment is saved every this many ticks.
pub(super) const SAVE_EVERY: usize = 20;
/// Saved moments hold about this many terrain points and entities in all, within these counts.
const TRAIL_BUDGET: usize = 600_000;
const MIN_TRAIL: usize = 20;
const MAX_TRAIL: usize = 600;
/// Searching this many cells takes about as long as a tick.
pub(super) const CELLS_PER_TICK: usize = 100;

/// The least that counts as a failure farther on than the last, in metres of open flight.
const LEAST_NEW_GROUND: f32 = 2.0;

/// A failure goes back at least this many saved moments, and at random up to this many more.
const LEAST_RETREAT: usize = 2;
const RANDOM_RETREAT: usize = 6;
/// The random part grows by a moment for each this many failures that get no farther.
const SETBACKS_PER_MOMENT: usize = 3;

/// Where there is another plan to try, it gives one up after this many failures that get no farther.
/// It allows this many more each time, in case the place is merely hard.
const SETBACKS_PER_PLAN: usize = 24;
const MORE_SETBACKS_PER_PLAN: usize = 6;

#[derive(Debug)]
pub(super) struct Search {
    navigator: Navigator,
    now: Moment,
    /// Earlier moments of the present attempt; the first is the start.
    trail: VecDeque<Moment>,
    inputs: Vec<Input>,
    random: Random,
    /// The cost of the whole trip.
    whole_trip: f32,
    /// The least cost of the direct way that any flight has had left.
    least_left: f32,
    /// The least that any failure of this plan has had left, and the failures since that one.
    furthest_failure: f32,
    setbacks: usize,
    setbacks_allowed: usize,
    findings: Findings,
    /// The craft as it first was.
    start: Option<Craft>,
    /// `None` for as long as the fuel in sight has been enough.
    planning: Option<(Planner, Plan)>,
}

impl Search {
    pub fn new(game: &Game, haste: f32) -> Self {
        let now = Moment::new(game);
        Self {
            navigator: Navigator::new(game, haste),
            trail: VecDeque::from([now.clone()]),
            now,
            inputs: Vec::new(),
            random: Random(0),
            whole_trip: 0.0,
            least_left: f32::INFINITY,
            furthest_failure: f32::INFINITY,
            setbacks: 0,
            setbacks_allowed: SETBACKS_PER_PLAN,
            findings: Findings::default(),
            start: None,
            planning: None,
        }
    }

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
            let plan = self.planning.as_ref().map(|(_, plan)| plan);
            let craft = Craft::of(&self.now.game);
            if let Some(craft) = &craft
                && self.inputs.len().is_multiple_of(SAVE_EVERY)
            {
                self.start.get_or_insert(*craft);
                let direct = self.navigator.direct_cost_left(craft);
                if direct.is_infinite() && self.least_left.is_infinite() {
                    self.give_up(craft);
                    return SearchState::Hopeless;
                }
                self.whole_trip = greater(self.whole_trip, direct);
                self.least_left = lesser(self.least_left, direct);
                self.now.measure(craft, direct, plan, &mut self.navigator);
                save(&mut self.trail, &self.now);
            }
            let (input, failure) = self.now.fly_a_tick(craft, plan, &mut self.navigator);
            self.inputs.push(input);
            if let Some(why) = failure {
                self.fail(craft, why);
            }
        }
        SearchState::Searching(greater(0.0, 1.0 - self.least_left / self.whole_trip))
    }

    pub fn stuck(&self) -> Option<Stuck> {
        self.findings.verdict()
    }

    fn give_up(&mut self, craft: &Craft) {
        let game = &self.now.game;
        let finding = Finding {
            stuck: inquest::blockage(game, &mut self.navigator, craft),
            cost_left: f32::INFINITY,
        };
        self.findings
            .note(finding, true, game.world().planet().wrap());
    }

    /// `craft` is from just before the failure.
    fn fail(&mut self, craft: Option<Craft>, why: Failure) {
        let cause = match why {
            Failure::OutOfFuel if self.now.is_kept_waiting() => Failure::Stalled,
            _ => why,
        };
        // Until there has been a plan, a dry tank calls for one whatever emptied it.
        let why = if self.planning.is_some() { cause } else { why };
        let is_dry = why == Failure::OutOfFuel;
        let craft = self.now.ran_dry.or(craft);
        self.note_failure(craft, cause);
        if self.setbacks == SETBACKS_PER_PLAN && self.has_found_a_way_round() {
            return self.start_afresh();
        }
        let is_optional = self.planning.is_some() || self.now.pilot.is_fetching;
        let is_beaten = is_optional && self.setbacks > self.setbacks_allowed;
        // Before it plans, it tries once taking all the fuel that it passes.
        let must_plan =
            is_beaten || (is_dry && (self.planning.is_some() || self.now.pilot.is_thirsty));
        if is_dry || must_plan {
            self.findings.end_attempt();
        }
        match self.start.zip(craft).filter(|_| must_plan) {
            Some((start, craft)) => self.replan(start, &craft, !is_dry),
            None => self.go_back(why),
        }
    }

    fn note_failure(&mut self, craft: Option<Craft>, why: Failure) {
        let Some(craft) = craft else {
            self.setbacks += 1;
            return;
        };
        let now = &self.now;
        let is_new_ground = now.least_left < self.furthest_failure - LEAST_NEW_GROUND;
        if is_new_ground {
            self.furthest_failure = now.least_left;
            self.setbacks = 0;
        } else {
            self.setbacks += 1;
        }
        let finding = Finding {
            stuck: inquest::explain(&now.game, &mut self.navigator, &now.pilot, &craft, why),
            cost_left: now.least_direct,
        };
        let wrap = now.game.world().planet().wrap();
        self.findings.note(finding, is_new_ground, wrap);
    }

    /// A door or a neck that keeps stopping it may not be the only way.
    fn has_found_a_way_round(&mut self) -> bool {
        let is_for_fuel = match &self.planning {
            Some((_, plan)) => plan.orders(&self.now.log).berth.is_some(),
            None => self.now.pilot.is_fetching,
        };
        let Some((stuck, start)) = self.findings.obstacle().zip(self.start) else {
            return false;
        };
        let is_passage = matches!(
            stuck.why,
            Failure::TooNarrow | Failure::NoSwitchInReach | Failure::DoorNotPassed
        );
        is_passage && !is_for_fuel && self.navigator.go_round(stuck.at, stuck.load(), &start)
    }

    /// Forgets all that was measured along the old routes.
    fn start_afresh(&mut self) {
        self.planning = None;
        self.findings = Findings::default();
        self.least_left = f32::INFINITY;
        self.restart();
    }

    /// Starts again with a new plan. `craft` is as the old one failed.
    fn replan(&mut self, start: Craft, craft: &Craft, was_beaten: bool) {
        let mut planner = match self.planning.take() {
            Some((mut planner, plan)) => {
                let shortfall = Shortfall {
                    cost_left: self.now.least_left - plan.cost_after(&self.now.log),
                    speed: craft.velocity.length(),
                    was_beaten,
                };
                planner.learn(&plan, &self.now.log, shortfall);
                planner
            }
            None => Planner::new(&self.trail[0].game, start, &mut self.navigator),
        };
        let plan = planner.plan(&mut self.navigator, &mut self.random);
        self.planning = Some((planner, plan));
        self.setbacks_allowed += MORE_SETBACKS_PER_PLAN * usize::from(was_beaten);
        self.restart();
    }

    fn restart(&mut self) {
        self.furthest_failure = f32::INFINITY;
        self.setbacks = 0;
        self.trail.truncate(1);
        self.trail[0].pilot = Pilot::new();
        self.now = self.trail[0].clone();
        self.inputs.clear();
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
        moment.pilot.style = Style::random(&mut self.random, moment.game.ticks());
        moment.pilot.is_thirsty = self.now.pilot.is_thirsty || why == Failure::OutOfFuel;
        self.now = moment.clone();
        self.inputs.truncate(self.now.inputs);
    }

    fn random_retreat(&mut self) -> usize {
        let spread = RANDOM_RETREAT + self.setbacks / SETBACKS_PER_MOMENT;
        LEAST_RETREAT + self.random.below(spread)
    }
}

fn save(trail: &mut VecDeque<Moment>, now: &Moment) {
    let last_saved = trail.back().map(|last| last.inputs);
    if last_saved.is_some_and(|inputs| inputs < now.inputs) {
        trail.push_back(now.clone());
    }
    if trail.len() > longest_trail(&now.game) {
        trail.remove(1);
    }
}

/// How many saved moments of a game there is room for.
pub(super) fn longest_trail(game: &Game) -> usize {
    (TRAIL_BUDGET / game.state().weight()).clamp(MIN_TRAIL, MAX_TRAIL)
}
