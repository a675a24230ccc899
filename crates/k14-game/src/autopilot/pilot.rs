//! Deciding, tick by tick, what to do next.

use k14_geom::{Vec2, lesser};
use k14_world::EntityId;

use super::course::{Course, DoorAhead, LOOK_AHEAD};
use super::grid::Load;
use super::helm::{Craft, Helm, at_most};
use super::lookout::{actors_of, enemy_in_sight, is_under_fire, offset};
use super::navigator::{FiringSpot, Goal, Navigator};
use super::plan::Orders;
use super::style::Style;
use super::thrift::Thrift;
use crate::frame::OrbState;
use crate::game::Game;
use crate::input::Input;
use crate::kind::{Kind, category};

use crate::kinds::tractor::ROD_LENGTH;
use crate::time::{TICK, Ticks};

// Lengths are in metres, speeds in m/s and times in seconds.

/// Near enough, and slow enough, for what it came to do.
#[derive(Clone, Copy)]
struct Hover {
    distance: f32,
    speed: f32,
}

const HOVER_TO_BEAM: Hover = Hover {
    distance: 0.8,
    speed: 1.8,
};
const HOVER_TO_START_AIMING: Hover = Hover {
    distance: 0.9,
    speed: 1.0,
};
/// Looser, because the ship falls while it aims.
const HOVER_TO_KEEP_AIMING: Hover = Hover {
    distance: 2.2,
    speed: 3.0,
};

/// With the orb attached and within this of the pickup point, it pulls away at this speed.
const LIFTING_RANGE: f32 = 1.6;
const LIFTING_SPEED: f32 = 1.3;

/// To save fuel it turns back as soon as the orb is within the beam's reach by this much, and the
/// cosine of its angle from the best side is above this. It beams this long before it is out again.
const SNATCH_DEPTH: f32 = 0.03;
const SNATCH_ALIGNMENT: f32 = 0.8;
const SNATCH_LEAD: f32 = 3.0 * TICK;

/// How near the middle a shot must pass.
const SWITCH_TOLERANCE: f32 = 0.24;
const ENEMY_TOLERANCE: f32 = 0.35;
/// It waits for a shot to arrive, supposing this speed, and this long more.
const SLOWEST_SHOT: f32 = 8.0;
const PAUSE_AFTER_SHOT: f32 = 0.3;

/// It goes aside this far for fuel, and hovers this high over a pod.
const FUEL_DETOUR: f32 = 13.0;
const REFUELLING_HEIGHT: f32 = 2.2;
/// This near, it drains a pod whether it needs to or not.
const FUEL_AT_HAND: f32 = 1.0;
/// The way out takes, for each unit of its cost, this much fuel plus 1 for each m/s² of gravity.
const FUEL_FOR_STEERING: f32 = 0.7;
const FUEL_RESERVE: f32 = 100.0;

/// A switch may lie behind another door, and so on, this many deep.
const MAX_DOORS_IN_A_ROW: usize = 3;
/// It allows this long for each metre to a door.
const SECONDS_PER_METRE: f32 = 0.6;
/// This near a door it goes on, even this long after the door has begun to close.
const POINT_OF_NO_RETURN: f32 = 1.0;
const CLOSING_GRACE: f32 = 1.0;

/// A door that it has found shut, and not yet got through.
#[derive(Clone, Copy, Debug)]
pub(super) struct ShutDoor {
    pub placement: u16,
    pub has_switch_in_reach: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pilot {
    pub style: Style,
    /// Takes all fuel that it passes, once fuel has run out on some attempt.
    pub is_thirsty: bool,
    /// Whether it has turned aside for a pod that was in no plan.
    pub is_fetching: bool,
    /// Where it is going, doors apart.
    pub goal: Goal,
    pub shut_door: Option<ShutDoor>,
    pub helm: Helm,
    /// A shot is on its way until then.
    holds_fire_until: Ticks,
    is_aiming: bool,
}

impl Pilot {
    pub fn new() -> Self {
        Self {
            style: Style::PLAIN,
            is_thirsty: false,
            is_fetching: false,
            goal: Goal::Sky,
            shut_door: None,
            helm: Helm::default(),
            holds_fire_until: Ticks(0),
            is_aiming: false,
        }
    }

    /// With no orders, it takes the direct way and any fuel in sight that it may need.
    pub fn decide(
        &mut self,
        game: &Game,
        navigator: &mut Navigator,
        orders: Option<&Orders>,
    ) -> Input {
        let Some(craft) = Craft::of(game) else {
            return Input::NONE;
        };
        if game.ticks() > self.style.until {
            self.style = Style::PLAIN;
        }
        let berth = orders.and_then(|orders| orders.berth);
        let beams = is_under_fire(game, &craft.ship)
            || berth.is_some_and(|berth| berth.is_in_reach(game, &craft));
        self.fly(game, navigator, &craft, orders) | Input::BEAM.when(beams)
    }

    fn fly(
        &mut self,
        game: &Game,
        navigator: &mut Navigator,
        craft: &Craft,
        orders: Option<&Orders>,
    ) -> Input {
        let Style { pace, lean, .. } = self.style;
        let berth = orders.and_then(|orders| orders.berth);
        let thrift = orders.and_then(|orders| orders.thrift);
        if berth.is_none()
            && let Some(beam) = lifting(game, navigator, craft, thrift.is_some())
        {
            let away = navigator.pickup_side * LIFTING_SPEED * pace;
            return self.helm.push(craft, craft.force_for(away + lean)) | beam;
        }
        if self.style.fights
            && let Some(enemy) = enemy_in_sight(game, craft)
            && let Some(input) = self.shoot(game, craft, enemy, ENEMY_TOLERANCE)
        {
            return input;
        }

        let pod = match orders {
            Some(_) => None,
            None => self.fuel_to_fetch(game, navigator, craft),
        };
        self.is_fetching = pod.is_some();
        let place_to_beam = pod.unwrap_or(navigator.pickup);
        let goal = match (berth, craft.load) {
            (Some(berth), _) => navigator.goal_at(berth.entrance()),
            (None, Load::Ship) => navigator.goal_at(place_to_beam),
            (None, Load::ShipAndOrb) => Goal::Sky,
        };
        if std::mem::replace(&mut self.goal, goal) != goal {
            self.shut_door = None;
        }
        let look_ahead = thrift.map_or(LOOK_AHEAD, |_| Thrift::look_ahead(craft));
        let (course, firing_spot) = self.plot_past_doors(game, navigator, craft, look_ahead);

        if let Some(input) = self.shoot_switch(game, navigator, craft, firing_spot) {
            return input;
        }

        let approach = berth
            .filter(|_| firing_spot.is_none() && course.arrives)
            .and_then(|berth| berth.approach(game, craft));
        let wanted = match (approach, thrift) {
            _ if game.ticks() < self.style.waits_until => Vec2::ZERO,
            (Some(velocity), _) => velocity * pace,
            (None, Some(thrift)) => thrift.velocity(&course, craft, pace),
            (None, None) => course.velocity(craft, pace * navigator.haste),
        };
        let force = match thrift.filter(|_| approach.is_none()) {
            Some(thrift) => thrift.force(craft, wanted + lean),
            None => craft.force_for(wanted + lean),
        };
        let is_there = craft.load == Load::Ship
            && berth.is_none()
            && thrift.is_none()
            && HOVER_TO_BEAM.is_held(game, craft, place_to_beam);
        self.helm.push(craft, force) | Input::BEAM.when(is_there)
    }

    /// Flies towards a goal, at no more than `fastest` in m/s, opening any door on the way that has a switch.
    pub fn travel(
        &mut self,
        game: &Game,
        navigator: &mut Navigator,
        craft: &Craft,
        goal: Goal,
        fastest: f32,
    ) -> Input {
        if std::mem::replace(&mut self.goal, goal) != goal {
            self.shut_door = None;
        }
        let (course, firing_spot) = self.plot_past_doors(game, navigator, craft, LOOK_AHEAD);
        if let Some(input) = self.shoot_switch(game, navigator, craft, firing_spot) {
            return input;
        }
        let is_waiting = game.ticks() < self.style.waits_until;
        let wanted = course.velocity(craft, self.style.pace * navigator.haste);
        let wanted = at_most(wanted, if is_waiting { 0.0 } else { fastest });
        self.helm
            .push(craft, craft.force_for(wanted + self.style.lean))
    }

    /// `None` unless it is in place to shoot.
    fn shoot_switch(
        &mut self,
        game: &Game,
        navigator: &Navigator,
        craft: &Craft,
        spot: Option<FiringSpot>,
    ) -> Option<Input> {
        let hover = if self.is_aiming {
            HOVER_TO_KEEP_AIMING
        } else {
            HOVER_TO_START_AIMING
        };
        let shot = spot
            .filter(|spot| hover.is_held(game, craft, navigator.grid.center(spot.cell)))
            .and_then(|spot| self.shoot(game, craft, spot.switch, SWITCH_TOLERANCE));
        self.is_aiming = shot.is_some();
        shot
    }

    /// The course to its goal; or, if a door on it will be shut, to a place to shoot its switch from.
    fn plot_past_doors(
        &mut self,
        game: &Game,
        navigator: &mut Navigator,
        craft: &Craft,
        look_ahead: f32,
    ) -> (Course, Option<FiringSpot>) {
        let mut course = Course::plot(game, navigator, craft, self.goal, look_ahead);
        if course
            .first_door
            .is_some_and(|door| door.distance == 0.0 && will_be_open(game, door))
        {
            self.shut_door = None;
        }
        let mut firing_spot = None;
        for _ in 0..MAX_DOORS_IN_A_ROW {
            let Some(door) = course.first_door.filter(|&door| !will_be_open(game, door)) else {
                break;
            };
            let spot =
                navigator.firing_spot(game, door.placement, self.goal, craft.center, craft.load);
            self.shut_door = Some(ShutDoor {
                placement: door.placement,
                has_switch_in_reach: spot.is_some(),
            });
            let Some(spot) = spot else {
                break;
            };
            course = Course::plot(game, navigator, craft, Goal::Cell(spot.cell), look_ahead);
            firing_spot = Some(spot);
        }
        (course, firing_spot)
    }

    /// Turns to a target and fires when it is in line. `None` while the last shot is on its way.
    fn shoot(
        &mut self,
        game: &Game,
        craft: &Craft,
        target: EntityId,
        tolerance: f32,
    ) -> Option<Input> {
        if game.ticks() < self.holds_fire_until {
            return None;
        }
        let target = game.world().entity(target)?;
        let offset = offset(game, craft.ship.pose.position, target.pose.position);
        let aim = craft.aim(offset, target.velocity, tolerance);
        if aim.is_on_target {
            let wait = PAUSE_AFTER_SHOT + offset.length() / SLOWEST_SHOT;
            self.holds_fire_until = game.ticks() + Ticks::from_seconds(wait);
        }
        Some(aim.turn | Input::FIRE.when(aim.is_on_target))
    }

    /// Where to hover over a pod in sight, if the fuel may not last the trip.
    fn fuel_to_fetch(&self, game: &Game, navigator: &mut Navigator, craft: &Craft) -> Option<Vec2> {
        if craft.load != Load::Ship {
            return None;
        }
        let here = craft.center;
        let is_clear = |&way: &Vec2| {
            !game
                .world()
                .raycast_any(here, here + way, category::TERRAIN)
        };
        let nearest = actors_of(game, Kind::Fuel)
            .map(|pod| pod.last_pose.to_world(Vec2::Y * REFUELLING_HEIGHT))
            .map(|spot| offset(game, here, spot))
            .filter(|way| way.length() < FUEL_DETOUR)
            .filter(is_clear)
            .min_by_key(|way| way.length().to_bits())?;

        let outward = navigator.routes(Goal::Sky, Load::ShipAndOrb);
        let way_out = outward.cost[navigator.grid.cell_at(navigator.pickup)];
        let needed = FUEL_RESERVE + way_out * (craft.gravity.abs() + FUEL_FOR_STEERING);
        let is_wanted =
            self.is_thirsty || game.state().fuel < needed || nearest.length() < FUEL_AT_HAND;
        is_wanted.then_some(here + nearest)
    }
}

impl Hover {
    fn is_held(self, game: &Game, craft: &Craft, place: Vec2) -> bool {
        offset(game, craft.center, place).length() < self.distance
            && craft.velocity.length() < self.speed
    }
}

/// If it is time to pull away from the orb, the beam's button as it should be.
fn lifting(game: &Game, navigator: &Navigator, craft: &Craft, is_thrifty: bool) -> Option<Input> {
    let is_at_pickup = offset(game, craft.center, navigator.pickup).length() < LIFTING_RANGE;
    if game.state().orb_state() == OrbState::Attached && is_at_pickup {
        return Some(Input::BEAM);
    }
    if !is_thrifty || craft.load != Load::Ship {
        return None;
    }
    // The beam burns more than the engine, and need only be on as the ship leaves its reach.
    let orb = game.world().entity(game.state().orb?)?;
    let from_orb = offset(game, orb.pose.position, craft.center);
    let distance = from_orb.length();
    let outward_speed = craft.velocity.dot(from_orb) / distance;
    let is_within = distance < ROD_LENGTH - SNATCH_DEPTH * f32::from(outward_speed <= 0.0);
    let is_on_its_side = from_orb.dot(navigator.pickup_side) > SNATCH_ALIGNMENT * distance;
    let is_leaving = distance + outward_speed * SNATCH_LEAD >= ROD_LENGTH;
    (is_within && is_on_its_side).then_some(Input::BEAM.when(is_leaving))
}

fn will_be_open(game: &Game, door: DoorAhead) -> bool {
    let link = game.level().placement(door.placement).link_id;
    let closes = game.state().signals.door_closes(link);
    let seconds_left = closes.ticks_left(game.ticks()) / Ticks::from_seconds(1.0).0 as f32;
    // A switch shot afresh gives the whole open time, so it never asks for more than half of that.
    let whole = game.level().links().open_time(link);
    let needed = lesser(0.5 * whole.seconds(), SECONDS_PER_METRE * door.distance);
    seconds_left > needed || (door.distance < POINT_OF_NO_RETURN && seconds_left > -CLOSING_GRACE)
}
