//! Deciding, tick by tick, what to do next.

use k14_geom::{Segment, Vec2, lesser};
use k14_world::{Entity, EntityId, Movement, RayFilter, Target};

use super::course::{Course, DoorAhead};
use super::grid::Load;
use super::helm::{Craft, Helm};
use super::navigator::{FiringSpot, Goal, Navigator};
use crate::frame::OrbState;
use crate::game::Game;
use crate::input::Input;
use crate::kind::{Kind, category};
use crate::kinds::door::OPEN_FOR;
use crate::state::Actor;
use crate::time::Ticks;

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

/// It shoots at an enemy within this distance.
const FIGHT_RANGE: f32 = 8.0;
/// How near the middle a shot must pass.
const SWITCH_TOLERANCE: f32 = 0.24;
const ENEMY_TOLERANCE: f32 = 0.35;
/// It waits for a shot to arrive, supposing this speed, and this long more.
const SLOWEST_SHOT: f32 = 8.0;
const PAUSE_AFTER_SHOT: f32 = 0.3;
/// It shields against a bullet that will come within this distance within this time.
const SHIELD_RADIUS: f32 = 0.85;
const SHIELD_LEAD: f32 = 0.06;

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

/// What the search varies after a failure, for a while.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    /// Scales its speed.
    pub pace: f32,
    pub waits_until: Ticks,
    /// Added to the wanted velocity, to take another line.
    pub lean: Vec2,
    /// Whether it stops to shoot at enemies.
    pub fights: bool,
    pub until: Ticks,
}

impl Style {
    const PLAIN: Self = Self {
        pace: 1.0,
        waits_until: Ticks(0),
        lean: Vec2::ZERO,
        fights: false,
        until: Ticks(0),
    };
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pilot {
    pub style: Style,
    /// Takes all fuel that it passes, once fuel has run out on some attempt.
    pub is_thirsty: bool,
    helm: Helm,
    /// A shot is on its way until then.
    holds_fire_until: Ticks,
    is_aiming: bool,
}

impl Pilot {
    pub fn new() -> Self {
        Self {
            style: Style::PLAIN,
            is_thirsty: false,
            helm: Helm::default(),
            holds_fire_until: Ticks(0),
            is_aiming: false,
        }
    }

    pub fn decide(&mut self, game: &Game, navigator: &mut Navigator) -> Input {
        let Some(craft) = Craft::of(game) else {
            return Input::NONE;
        };
        if game.ticks() > self.style.until {
            self.style = Style::PLAIN;
        }
        self.fly(game, navigator, &craft) | Input::BEAM.when(is_under_fire(game, &craft.ship))
    }

    fn fly(&mut self, game: &Game, navigator: &mut Navigator, craft: &Craft) -> Input {
        let Style { pace, lean, .. } = self.style;
        if game.state().orb_state() == OrbState::Attached
            && offset(game, craft.center, navigator.pickup).length() < LIFTING_RANGE
        {
            let away = navigator.pickup_side * LIFTING_SPEED * pace;
            return self.helm.steer(craft, away + lean) | Input::BEAM;
        }
        if self.style.fights
            && let Some(enemy) = enemy_in_sight(game, craft)
            && let Some(input) = self.shoot(game, craft, enemy, ENEMY_TOLERANCE)
        {
            return input;
        }

        let pod = self.fuel_to_fetch(game, navigator, craft);
        let place_to_beam = pod.unwrap_or(navigator.pickup);
        let goal = match craft.load {
            Load::Ship => Goal::Cell(navigator.grid.cell_at(place_to_beam)),
            Load::ShipAndOrb => Goal::Sky,
        };
        let (course, firing_spot) = plot_past_doors(game, navigator, craft, goal);

        let hover = if self.is_aiming {
            HOVER_TO_KEEP_AIMING
        } else {
            HOVER_TO_START_AIMING
        };
        let shot = firing_spot
            .filter(|spot| hover.is_held(game, craft, navigator.grid.center(spot.cell)))
            .and_then(|spot| self.shoot(game, craft, spot.switch, SWITCH_TOLERANCE));
        self.is_aiming = shot.is_some();
        if let Some(input) = shot {
            return input;
        }

        let wanted = if game.ticks() < self.style.waits_until {
            Vec2::ZERO
        } else {
            course.velocity(craft, pace)
        };
        let is_there =
            craft.load == Load::Ship && HOVER_TO_BEAM.is_held(game, craft, place_to_beam);
        self.helm.steer(craft, wanted + lean) | Input::BEAM.when(is_there)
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

fn offset(game: &Game, from: Vec2, to: Vec2) -> Vec2 {
    game.world().planet().wrap().offset(from, to)
}

fn actors_of(game: &Game, kind: Kind) -> impl Iterator<Item = &Actor> {
    let actors = game.state().actors.iter();
    actors.filter(move |actor| actor.kind == kind)
}

/// The course to the goal; or, if a door on it will be shut, to a place to shoot its switch from.
fn plot_past_doors(
    game: &Game,
    navigator: &mut Navigator,
    craft: &Craft,
    goal: Goal,
) -> (Course, Option<FiringSpot>) {
    let mut course = Course::plot(game, navigator, craft, goal);
    let mut firing_spot = None;
    for _ in 0..MAX_DOORS_IN_A_ROW {
        let Some(door) = course.first_door.filter(|&door| !will_be_open(game, door)) else {
            break;
        };
        let Some(spot) = navigator.firing_spot(game, door.placement, craft.center, craft.load)
        else {
            break;
        };
        course = Course::plot(game, navigator, craft, Goal::Cell(spot.cell));
        firing_spot = Some(spot);
    }
    (course, firing_spot)
}

fn will_be_open(game: &Game, door: DoorAhead) -> bool {
    let link = game.level().placement(door.placement).link_id;
    let closes = game.state().signals.door_closes(link);
    let seconds_left = closes.ticks_left(game.ticks()) / Ticks::from_seconds(1.0).0 as f32;
    // A switch shot afresh gives the whole open time, so it never asks for more than half of that.
    let needed = lesser(0.5 * OPEN_FOR.seconds(), SECONDS_PER_METRE * door.distance);
    seconds_left > needed || (door.distance < POINT_OF_NO_RETURN && seconds_left > -CLOSING_GRACE)
}

/// The enemy to shoot first: one that moves before one that cannot, and then the nearest.
fn enemy_in_sight(game: &Game, craft: &Craft) -> Option<EntityId> {
    let here = craft.ship.pose.position;
    let filter = RayFilter::skipping(game.state().ship?, !category::BULLET);
    let rank = |actor: &Actor| {
        let enemy = game.world().entity(actor.id)?;
        let way = offset(game, here, enemy.pose.position);
        if !(enemy.categories.matches(category::ENEMY) && way.length() < FIGHT_RANGE) {
            return None;
        }
        let hit = game.world().raycast(here, here + way, filter)?;
        let is_fixed = enemy.movement == Movement::Fixed;
        (hit.target == Target::Entity(actor.id)).then_some((
            is_fixed,
            way.length().to_bits(),
            actor.id,
        ))
    };
    let actors = game.state().actors.iter();
    let mortal = actors.filter(|actor| matches!(actor.kind, Kind::Custom(_) | Kind::Turret));
    let (_, _, first) = mortal.filter_map(rank).min()?;
    Some(first)
}

/// Whether an enemy's bullet is about to reach the ship.
fn is_under_fire(game: &Game, ship: &Entity) -> bool {
    let is_close = |bullet: Entity| {
        let from = offset(game, ship.pose.position, bullet.pose.position);
        let path = Segment::new(from, from + (bullet.velocity - ship.velocity) * SHIELD_LEAD);
        path.nearest(Vec2::ZERO).length() < SHIELD_RADIUS
    };
    actors_of(game, Kind::Bullet)
        .filter(|bullet| bullet.appearance.active)
        .filter_map(|bullet| game.world().entity(bullet.id))
        .any(is_close)
}
