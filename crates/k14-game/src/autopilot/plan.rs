//! One attempt's stops, and how far a flight has got through them.

use k14_geom::greater;

use super::berth::Berth;
use super::grid::Load;
use super::helm::Craft;
use super::itinerary::{Leg, Stop};
use super::navigator::{COST_OF_STOPPING, Goal, Navigator};
use super::thrift::Thrift;
use crate::game::Game;

/// How to fly one leg.
#[derive(Clone, Copy, Debug)]
pub(super) struct Orders {
    pub leg: Leg,
    /// The cost of its route.
    pub cost: f32,
    /// Where it ends, if that is at a pod.
    pub berth: Option<Berth>,
    /// `None` to fly as it does with fuel to spare.
    pub thrift: Option<Thrift>,
}

/// Never empty, and the last leg is to the sky.
#[derive(Clone, Debug)]
pub(super) struct Plan(pub Vec<Orders>);

/// The fuel burnt on each leg so far. The last is the one being flown.
#[derive(Clone, Debug)]
pub(super) struct Log(pub Vec<f32>);

impl Orders {
    fn are_done(&self, game: &Game) -> bool {
        let is_drained = |berth: Berth| game.state().living(berth.pod).is_none();
        // Once it has the orb, even by chance, it gives up any pod that it meant to drain first.
        (self.leg.load == Load::Ship && game.state().is_carrying())
            || self.berth.is_some_and(is_drained)
    }

    fn goal(&self, navigator: &Navigator) -> Goal {
        match (self.berth, self.leg.to) {
            (Some(berth), _) => navigator.goal_at(berth.entrance()),
            (None, Stop::Sky) => Goal::Sky,
            (None, _) => navigator.goal_at(navigator.pickup),
        }
    }
}

impl Plan {
    pub fn orders(&self, log: &Log) -> &Orders {
        &self.0[log.leg()]
    }

    /// The cost of the rest of the way, by every stop.
    pub fn cost_left(&self, log: &Log, navigator: &mut Navigator, craft: &Craft) -> f32 {
        let orders = self.orders(log);
        let routes = navigator.routes(orders.goal(navigator), orders.leg.load);
        navigator.cost_from(&routes, craft.center) + self.cost_after(log)
    }

    /// The same from the end of the present leg.
    pub fn cost_after(&self, log: &Log) -> f32 {
        let later = self.0[log.leg() + 1..].iter();
        later.map(|orders| COST_OF_STOPPING + orders.cost).sum()
    }
}

impl Log {
    pub fn new() -> Self {
        Self(vec![0.0])
    }

    /// The index of the leg being flown.
    pub fn leg(&self) -> usize {
        self.0.len() - 1
    }

    /// Enters a tick, before which the tank held `fuel_before`.
    pub fn enter(&mut self, plan: &Plan, game: &Game, fuel_before: f32) {
        let leg = self.leg();
        self.0[leg] += greater(0.0, fuel_before - game.state().fuel);
        while plan.orders(self).are_done(game) {
            self.0.push(0.0);
        }
    }
}
