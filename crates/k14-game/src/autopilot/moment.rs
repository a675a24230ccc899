//! A flight at one tick, with all that is needed to fly on from there.

use k14_geom::lesser;

use super::helm::Craft;
use super::inquest;
use super::navigator::Navigator;
use super::pilot::Pilot;
use super::plan::{Log, Plan};
use super::stuck::Failure;
use crate::game::Game;
use crate::input::Input;
use crate::time::Ticks;

/// The least that counts as getting nearer, in metres of open flight.
const LEAST_GAIN: f32 = 1.0;
/// Getting no nearer for this long is a failure.
pub(super) const PATIENCE: Ticks = Ticks::from_seconds(30.0);
/// Shooting a switch and getting back to its door takes less than this.
const LONGEST_AT_A_DOOR: Ticks = Ticks::from_seconds(15.0);

#[derive(Clone, Debug)]
pub(super) struct Moment {
    pub game: Game,
    pub pilot: Pilot,
    /// How many inputs led here.
    pub inputs: usize,
    /// The least cost that has been left in this flight, and when that was.
    pub least_left: f32,
    gained_at: Ticks,
    /// The same by the direct way, so that different plans can be compared.
    pub least_direct: f32,
    pub log: Log,
    /// The craft as its tank ran dry, if it is dry.
    pub ran_dry: Option<Craft>,
}

impl Moment {
    pub fn new(game: &Game) -> Self {
        let mut game = game.clone();
        game.set_tracing(false);
        Self {
            gained_at: game.ticks(),
            game,
            pilot: Pilot::new(),
            inputs: 0,
            least_left: f32::INFINITY,
            least_direct: f32::INFINITY,
            log: Log::new(),
            ran_dry: None,
        }
    }

    /// Notes how far it has got, given the cost of the direct way from here.
    pub fn measure(
        &mut self,
        craft: &Craft,
        direct: f32,
        plan: Option<&Plan>,
        navigator: &mut Navigator,
    ) {
        // Passing the orb on the way to a pod is not getting that far.
        let is_for_fuel = plan.is_some_and(|plan| plan.orders(&self.log).berth.is_some());
        self.least_direct = if is_for_fuel {
            direct
        } else {
            lesser(self.least_direct, direct)
        };

        let cost_left = plan.map_or(direct, |plan| plan.cost_left(&self.log, navigator, craft));
        if cost_left < self.least_left - LEAST_GAIN {
            self.least_left = cost_left;
            self.gained_at = self.game.ticks();
        }
    }

    /// Whether a door has held it up for so long that a dry tank is the door's doing.
    pub fn is_kept_waiting(&self) -> bool {
        self.pilot.shut_door.is_some() && self.game.ticks() - self.gained_at > LONGEST_AT_A_DOOR
    }

    /// Returns what the pilot pressed, and what went wrong if anything did.
    pub fn fly_a_tick(
        &mut self,
        craft: Option<Craft>,
        plan: Option<&Plan>,
        navigator: &mut Navigator,
    ) -> (Input, Option<Failure>) {
        let orders = plan.map(|plan| plan.orders(&self.log));
        let input = self.pilot.decide(&self.game, navigator, orders);
        let (fuel, ships_lost) = (self.game.state().fuel, self.game.state().ships_lost);
        self.game.tick(input);
        self.inputs += 1;

        let has_stalled = self.game.ticks() - self.gained_at > PATIENCE;
        let mishap = inquest::mishap(&self.game, ships_lost);
        let failure = match mishap.or(has_stalled.then_some(Failure::Stalled)) {
            // Drifting out starts the planet again, so it is the fuel from before that counts.
            Some(Failure::Drifted | Failure::Stalled) if fuel == 0.0 => Some(Failure::OutOfFuel),
            failure => failure,
        };
        let is_dry = self.game.state().fuel == 0.0 || failure == Some(Failure::OutOfFuel);
        self.ran_dry = self.ran_dry.or(craft).filter(|_| is_dry);
        if let Some(plan) = plan.filter(|_| failure.is_none()) {
            self.log.enter(plan, &self.game, fuel);
        }
        (input, failure)
    }
}
