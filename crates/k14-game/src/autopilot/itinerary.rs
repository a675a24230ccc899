//! Which pods to call at, and in what order.

use std::collections::BTreeMap;

use k14_geom::{Vec2, lesser};

use super::berth::Berth;
use super::grid::Load;
use super::helm::Craft;
use super::navigator::{Goal, Navigator};
use crate::game::Game;
use crate::kind::Kind;
use crate::kinds::fuel::NET_FUEL_IN_POD;

/// Only this many pods are considered: those nearest the direct way.
const MAX_PODS: usize = 256;
/// Of those, this many are weighed for each leg: the ones that lengthen it least.
const PODS_PER_LEG: usize = 4;
/// A cluster may be worth a trip that one pod is not, so this many are added in vain before it stops.
const MAX_FRUITLESS_PODS: usize = 3;
/// One itinerary searches about this many cells at most, to keep each step of the search short. What
/// it has found is kept, so the next gets further.
const MAX_CELLS_SEARCHED: usize = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stop {
    Start,
    /// A berth's index in the [`Chart`].
    Pod(usize),
    Orb,
    Sky,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Leg {
    pub from: Stop,
    pub to: Stop,
    pub load: Load,
}

/// The stops, and the costs of the routes between them.
#[derive(Debug)]
pub(super) struct Chart {
    start: Craft,
    berths: Vec<(Berth, Load)>,
    /// From a stop to each berth, worked out when first wanted. A route costs the same either way.
    costs_to_berths: BTreeMap<(Stop, Load), Vec<f32>>,
}

/// A leg, with the cost of its route.
pub(super) type CostedLeg = (Leg, f32);

impl Chart {
    /// `game` is as the search began.
    pub fn new(game: &Game, start: Craft, navigator: &mut Navigator) -> Self {
        let mut chart = Self {
            start,
            berths: Vec::new(),
            costs_to_berths: BTreeMap::new(),
        };
        let ends = [Stop::Start, Stop::Orb]
            .map(|stop| navigator.routes(chart.goal(stop, navigator), Load::Ship));
        let actors = game.state().actors.iter();
        let mut pods: Vec<_> = actors.filter(|actor| actor.kind == Kind::Fuel).collect();
        pods.sort_by_cached_key(|pod| {
            let above = pod.last_pose.to_world(Vec2::Y);
            let [there, back] = [0, 1].map(|end| navigator.cost_from(&ends[end], above));
            (there + back).to_bits()
        });
        for pod in pods.into_iter().take(MAX_PODS) {
            for load in [Load::Ship, Load::ShipAndOrb] {
                let berth = Berth::at(game, pod, load);
                chart.berths.extend(berth.map(|berth| (berth, load)));
            }
        }
        chart
    }

    pub fn berth(&self, stop: Stop) -> Option<Berth> {
        match stop {
            Stop::Pod(index) => Some(self.berths[index].0),
            _ => None,
        }
    }

    /// The legs that leave the most fuel to spare, or the first found that leave `ample_ratio`. It
    /// starts from the direct way, and adds one pod at a time where that helps most.
    pub fn itinerary(
        &mut self,
        navigator: &mut Navigator,
        tank: f32,
        ample_ratio: f32,
        mut fuel_for: impl FnMut(CostedLeg) -> f32,
    ) -> Vec<CostedLeg> {
        let cells_before = navigator.cells_searched;
        let mut legs = self.direct_way(navigator);
        let mut best = (spare_ratio(tank, &legs, &mut fuel_for), legs.clone());
        while best.0 < ample_ratio
            && legs.len() < best.1.len() + MAX_FRUITLESS_PODS
            && navigator.cells_searched - cells_before < MAX_CELLS_SEARCHED
        {
            let longer = self.with_one_more_pod(navigator, &legs).into_iter();
            let rated = longer.map(|legs| (spare_ratio(tank, &legs, &mut fuel_for), legs));
            let Some(next) = rated.min_by(|a, b| b.0.total_cmp(&a.0)) else {
                break;
            };
            legs.clone_from(&next.1);
            if next.0 > best.0 {
                best = next;
            }
        }
        best.1
    }

    fn direct_way(&self, navigator: &mut Navigator) -> Vec<CostedLeg> {
        let leg = |from, to, load| Leg { from, to, load };
        let legs = match self.start.load {
            Load::Ship => vec![
                leg(Stop::Start, Stop::Orb, Load::Ship),
                leg(Stop::Orb, Stop::Sky, Load::ShipAndOrb),
            ],
            Load::ShipAndOrb => vec![leg(Stop::Start, Stop::Sky, Load::ShipAndOrb)],
        };
        let costed = |leg: Leg| {
            let routes = navigator.routes(self.goal(leg.to, navigator), leg.load);
            let from = self.place(leg.from, navigator);
            (leg, navigator.cost_from(&routes, from))
        };
        legs.into_iter().map(costed).collect()
    }

    /// The likely ways of calling at a pod that these legs do not.
    fn with_one_more_pod(
        &mut self,
        navigator: &mut Navigator,
        legs: &[CostedLeg],
    ) -> Vec<Vec<CostedLeg>> {
        let berths = legs.iter().filter_map(|(leg, _)| self.berth(leg.to));
        let drained: Vec<_> = berths.map(|berth| berth.pod).collect();
        let mut choices = Vec::new();
        for (index, &(leg, _)) in legs.iter().enumerate() {
            let [there, on] = [leg.from, leg.to].map(|end| self.costs(navigator, end, leg.load));
            navigator.cells_searched += self.berths.len() + PODS_PER_LEG * legs.len();
            let is_usable = |&pod: &usize| {
                let (berth, load) = self.berths[pod];
                load == leg.load
                    && (there[pod] + on[pod]).is_finite()
                    && !drained.contains(&berth.pod)
            };
            let mut pods: Vec<_> = (0..self.berths.len()).filter(is_usable).collect();
            // The nearest is weighed too, since it may be the only one that the tank will reach.
            let nearest = pods.iter().copied().min_by_key(|&pod| there[pod].to_bits());
            pods.sort_by_key(|&pod| (there[pod] + on[pod]).to_bits());
            pods.truncate(PODS_PER_LEG);
            pods.extend(nearest.filter(|pod| !pods.contains(pod)));
            for pod in pods {
                let stop = Stop::Pod(pod);
                let halves = [
                    (Leg { to: stop, ..leg }, there[pod]),
                    (Leg { from: stop, ..leg }, on[pod]),
                ];
                choices.push([&legs[..index], &halves, &legs[index + 1..]].concat());
            }
        }
        choices
    }

    fn costs(&mut self, navigator: &mut Navigator, stop: Stop, load: Load) -> Vec<f32> {
        let goal = self.goal(stop, navigator);
        let survey = || {
            let routes = navigator.routes(goal, load);
            let entrances = self.berths.iter().map(|(berth, _)| berth.entrance());
            let costs = entrances.map(|at| navigator.cost_from(&routes, at));
            costs.collect()
        };
        let known = self.costs_to_berths.entry((stop, load));
        known.or_insert_with(survey).clone()
    }

    fn goal(&self, stop: Stop, navigator: &Navigator) -> Goal {
        match stop {
            Stop::Sky => Goal::Sky,
            _ => navigator.goal_at(self.place(stop, navigator)),
        }
    }

    /// The sky is no one place, and is given as the orb's.
    fn place(&self, stop: Stop, navigator: &Navigator) -> Vec2 {
        match stop {
            Stop::Start => self.start.center,
            Stop::Pod(index) => self.berths[index].0.entrance(),
            Stop::Orb | Stop::Sky => navigator.pickup,
        }
    }
}

/// The fuel taken on over the fuel burnt, at the stop where that is least. Under 1, it runs dry.
fn spare_ratio(tank: f32, legs: &[CostedLeg], mut fuel_for: impl FnMut(CostedLeg) -> f32) -> f32 {
    let (mut taken, mut burnt, mut least) = (tank, 0.0, f32::INFINITY);
    for &(leg, cost) in legs {
        burnt += fuel_for((leg, cost));
        least = lesser(least, taken / burnt);
        if matches!(leg.to, Stop::Pod(_)) {
            taken += NET_FUEL_IN_POD;
        }
    }
    least
}
