//! Making the fuel last: a new plan for each attempt, from what the earlier ones burnt.

use std::collections::BTreeMap;
use std::ops::Range;

use k14_geom::{greater, lesser};

use super::grid::Load;
use super::helm::Craft;
use super::itinerary::{Chart, CostedLeg, Leg, Stop};
use super::navigator::Navigator;
use super::plan::{Log, Orders, Plan};
use super::thrift::Thrift;
use crate::game::Game;
use crate::kinds::ship::{THRUST, THRUST_BURN};
use crate::random::Random;

/// The fuel that a newton-second takes.
const FUEL_PER_IMPULSE: f32 = THRUST_BURN / THRUST;
// A leg that has not been flown is supposed to be flown thriftily.
/// In units of cost a second.
const LIKELY_SPEED: f32 = 5.0;
/// The time lost at its ends, in seconds.
const LIKELY_DELAY: f32 = 2.5;
/// The m/s spent on steering for each unit of cost.
const LIKELY_STEERING: f32 = 0.2;
/// The rest of an unfinished leg is supposed to take at most this many times as much.
const MOST_UNLIKELY: f32 = 2.0;

/// The first plan seeks this many times the fuel that it is likely to need, and later ones less.
const FIRST_AMPLE_RATIO: f32 = 2.5;
const AMPLE_RATIOS: Range<f32> = 1.2..2.5;
/// Later plans misjudge each leg by up to a factor in this range, and so differ.
const MISJUDGEMENTS: Range<f32> = 1.0..1.8;
const CHANCE_OF_VARYING_A_FINISHED_LEG: f32 = 0.6;
/// A leg on which it was beaten, and which it has never finished, is flown plainly this often.
const CHANCE_OF_CAUTION: f32 = 0.5;

/// How an attempt ended, on the last leg in its log.
#[derive(Clone, Copy)]
pub(super) struct Shortfall {
    /// The cost of the rest of that leg.
    pub cost_left: f32,
    /// In m/s.
    pub speed: f32,
    /// Whether something other than fuel stopped it.
    pub was_beaten: bool,
}

/// The thriftiest flight of a leg so far.
#[derive(Clone, Copy, Debug)]
struct Best {
    thrift: Option<Thrift>,
    /// What it burnt, or would have by the end at the same rate.
    fuel: f32,
    /// The same for planning, which does not trust the rate of a short start.
    estimate: f32,
    is_finished: bool,
}

#[derive(Debug)]
pub(super) struct Planner {
    chart: Chart,
    tank: f32,
    gravity: f32,
    best: BTreeMap<Leg, Best>,
    /// How often it has been beaten on the way to each stop since it last got there.
    defeats: BTreeMap<Stop, u16>,
}

impl Planner {
    /// `game` is as the search began.
    pub fn new(game: &Game, start: Craft, navigator: &mut Navigator) -> Self {
        Self {
            chart: Chart::new(game, start, navigator),
            tank: game.state().fuel,
            gravity: start.gravity,
            best: BTreeMap::new(),
            defeats: BTreeMap::new(),
        }
    }

    pub fn plan(&mut self, navigator: &mut Navigator, random: &mut Random) -> Plan {
        let is_first = self.best.is_empty();
        let (ample_ratio, misjudgement) = if is_first {
            (FIRST_AMPLE_RATIO, 1.0)
        } else {
            (random.within(AMPLE_RATIOS), random.within(MISJUDGEMENTS))
        };
        let mut guesses = BTreeMap::new();
        let fuel_for = |(leg, cost): CostedLeg| {
            *guesses.entry(leg).or_insert_with(|| {
                let flown = self.best.get(&leg).map(|best| best.estimate);
                let fuel = flown.unwrap_or_else(|| likely_fuel(self.gravity, leg.load, cost));
                // A pod behind a locked door looks near, so each defeat makes it seem further.
                let defeats = self.defeats.get(&leg.to).map_or(0.0, |&it| f32::from(it));
                let is_optional = matches!(leg.to, Stop::Pod(_));
                let doubt = defeats * defeats * f32::from(is_optional) * (self.tank + fuel);
                fuel * random.within(1.0 / misjudgement..misjudgement) + doubt
            })
        };
        let legs = (self.chart).itinerary(navigator, self.tank, ample_ratio, fuel_for);

        // Pods alone are often enough, and plain flying is the safest.
        let is_plain = is_first && legs.iter().any(|(leg, _)| matches!(leg.to, Stop::Pod(_)));
        let orders = legs.into_iter().map(|(leg, cost)| Orders {
            leg,
            cost,
            berth: self.chart.berth(leg.to),
            thrift: self.thrift_for(leg, random).filter(|_| !is_plain),
        });
        Plan(orders.collect())
    }

    fn thrift_for(&self, leg: Leg, random: &mut Random) -> Option<Thrift> {
        let first_guess = Thrift::suiting(self.gravity);
        let Some(best) = self.best.get(&leg) else {
            return Some(first_guess);
        };
        if best.is_finished && !random.chance(CHANCE_OF_VARYING_A_FINISHED_LEG) {
            return best.thrift.or(Some(first_guess));
        }
        if self.defeats.contains_key(&leg.to) && random.chance(CHANCE_OF_CAUTION) {
            return None;
        }
        Some(best.thrift.unwrap_or(first_guess).varied(random))
    }

    /// Each leg is judged alone, so that one attempt can improve them all.
    pub fn learn(&mut self, plan: &Plan, log: &Log, shortfall: Shortfall) {
        for (index, (orders, &burnt)) in plan.0.iter().zip(&log.0).enumerate() {
            let flown = if index < log.leg() {
                self.defeats.remove(&orders.leg.to);
                Best {
                    thrift: orders.thrift,
                    fuel: burnt,
                    estimate: burnt,
                    is_finished: true,
                }
            } else {
                self.unfinished(orders, burnt, shortfall)
            };
            let best = self.best.entry(orders.leg).or_insert(flown);
            if (!flown.is_finished, flown.fuel) < (!best.is_finished, best.fuel) {
                *best = flown;
            }
        }
        if shortfall.was_beaten {
            let defeats = self.defeats.entry(plan.orders(log).leg.to).or_default();
            *defeats = defeats.saturating_add(1);
        }
    }

    fn unfinished(&self, orders: &Orders, burnt: f32, shortfall: Shortfall) -> Best {
        let Leg { to, load, .. } = orders.leg;
        let left = shortfall.cost_left.clamp(0.0, orders.cost);
        let rest = burnt * left / greater(1.0, orders.cost - left);
        let likely = likely_fuel(self.gravity, load, left);
        // A dive gets far on nothing, but has yet to be stopped.
        let braking = FUEL_PER_IMPULSE * load.mass() * shortfall.speed * f32::from(to != Stop::Sky);
        let is_telling = left < 0.5 * orders.cost && !shortfall.was_beaten;
        let rest = if is_telling {
            rest
        } else {
            greater(rest, likely)
        };
        Best {
            thrift: orders.thrift,
            fuel: burnt + braking + rest,
            estimate: burnt + braking + lesser(rest, MOST_UNLIKELY * likely),
            is_finished: false,
        }
    }
}

/// What a route of this cost is likely to take.
fn likely_fuel(gravity: f32, load: Load, cost: f32) -> f32 {
    let seconds = LIKELY_DELAY + cost / LIKELY_SPEED;
    FUEL_PER_IMPULSE * load.mass() * (gravity.abs() * seconds + LIKELY_STEERING * (1.0 + cost))
}
