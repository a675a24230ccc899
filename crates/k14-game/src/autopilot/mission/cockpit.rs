//! The ways of flying that every job shares.

use k14_geom::{Vec2, greater, lesser};

use super::digging::{face_ahead, is_diggable};
use super::gunner::{Call, Gunner, Sight};
use super::survey::Diggable;
use crate::autopilot::course::Course;
use crate::autopilot::grid::Load;
use crate::autopilot::helm::{Craft, LOAD_HOMING};
use crate::autopilot::lookout::offset;
use crate::autopilot::navigator::{Goal, Navigator, all_sides};
use crate::autopilot::pilot::Pilot;
use crate::autopilot::stuck::Failure;
use crate::game::Game;
use crate::input::Input;
use crate::kind::category;

// Lengths are in metres, and speeds in m/s.
/// Within this, and in plain sight, it flies straight for a place; and within this with a load, which is slow to settle.
const STRAIGHT_RANGE: f32 = 2.2;
const STRAIGHT_RANGE_WITH_LOAD: f32 = 7.0;
/// It has room for that if each point this far apart has this part of what it needs.
const SOUNDING_STEP: f32 = 0.5;
const ROOM_ENOUGH: f32 = 0.8;
/// With a load, it comes to a place this much faster than it could settle.
const SLOWEST_ARRIVAL: f32 = 0.6;
/// A route is kept until the place that it is for has moved this far.
const GOAL_SLACK: f32 = 1.2;
/// A place with no room is replaced by one of these distances from it.
const DETOURS: [f32; 6] = [0.5, 1.0, 1.6, 2.3, 3.0, 4.0];

/// It looks this far for rock to dig, stops once the way is clear for only this far, and moves on once it is
/// clear for this far again.
const DIGGING_LOOK_AHEAD: f32 = 6.0;
const STOP_TO_DIG: f32 = 1.5;
const DUG_ENOUGH: f32 = 3.5;
/// How near its aim a shot at rock must pass.
pub(super) const ROCK_TOLERANCE: f32 = 0.45;

/// How a job stands after a tick.
pub(super) enum Work {
    Busy(Input),
    Done,
    Failed(Failure, Vec2),
}

/// What lasts from one job to the next.
#[derive(Clone, Debug)]
pub(super) struct Hands {
    pub pilot: Pilot,
    pub gunner: Gunner,
    pub diggable: Diggable,
    /// Where it hovers to dig.
    digs_from: Option<Vec2>,
    /// The place that it last made for, its load, and the goal that stood for that.
    heading_for: Option<(Vec2, Load, Goal)>,
    /// The cost of the rest of the route, if it followed one in this tick; infinite if there was none.
    pub cost_left: Option<f32>,
    /// Where that route was to lead.
    pub destination: Vec2,
}

impl Hands {
    pub fn new() -> Self {
        Self {
            pilot: Pilot::new(),
            gunner: Gunner::default(),
            diggable: Diggable::new(),
            digs_from: None,
            heading_for: None,
            cost_left: None,
            destination: Vec2::ZERO,
        }
    }

    pub fn start_a_job(&mut self) {
        self.gunner.stand_down();
        (self.digs_from, self.heading_for) = (None, None);
    }
}

pub(super) struct Cockpit<'a> {
    pub game: &'a Game,
    pub navigator: &'a mut Navigator,
    pub hands: &'a mut Hands,
    /// With the orb, if it has that. A job with cargo puts that in its place.
    pub craft: Craft,
}

impl Cockpit<'_> {
    /// From the craft's centre.
    pub fn way_to(&self, place: Vec2) -> Vec2 {
        offset(self.game, self.craft.center, place)
    }

    pub fn room_at(&self, place: Vec2) -> f32 {
        let grid = &self.navigator.grid;
        grid.room(grid.cell_at(place), self.craft.load)
    }

    pub fn push(&mut self, force: Vec2) -> Input {
        self.hands.pilot.helm.push(&self.craft, force)
    }

    pub fn steer(&mut self, velocity: Vec2) -> Input {
        self.push(self.craft.force_for(velocity))
    }

    /// Flies straight to a place, which moves at this velocity, and stays there.
    pub fn home_in(&mut self, place: Vec2, velocity: Vec2) -> Input {
        self.push(self.craft.force_to_settle(self.way_to(place), velocity))
    }

    /// Flies to a place by whatever route there is, and stays there.
    pub fn go_to(&mut self, place: Vec2) -> Input {
        let goal = self.goal_for(place);
        self.hands.destination = place;
        match self.dig_towards(goal) {
            Err(input) => input,
            Ok(_)
                if self.can_home_in(place)
                    && self.game.ticks() >= self.hands.pilot.style.waits_until =>
            {
                self.home_in(place, Vec2::ZERO)
            }
            Ok(fastest) if self.craft.load == Load::Ship => self.follow_route(goal, fastest),
            Ok(fastest) => {
                let settling = SLOWEST_ARRIVAL + LOAD_HOMING * self.way_to(place).length();
                self.follow_route(goal, lesser(fastest, settling))
            }
        }
    }

    /// Flies through a place, on the way to another.
    pub fn go_past(&mut self, place: Vec2) -> Input {
        let goal = self.goal_for(place);
        self.hands.destination = place;
        self.dig_towards(goal)
            .map_or_else(|input| input, |fastest| self.follow_route(goal, fastest))
    }

    pub fn can_home_in(&self, place: Vec2) -> bool {
        let (here, way, load) = (self.craft.center, self.way_to(place), self.craft.load);
        let range = if load == Load::Ship {
            STRAIGHT_RANGE
        } else {
            STRAIGHT_RANGE_WITH_LOAD
        };
        let soundings = 1 + (way.length() / SOUNDING_STEP) as u16;
        let least = lesser(self.room_at(here), ROOM_ENOUGH * load.needed_room());
        let has_room = |step: u16| {
            self.room_at(here + way * (f32::from(step) / f32::from(soundings))) >= least
        };
        way.length() < range
            && (1..=soundings).all(has_room)
            && !self.game.state().is_walled_off(here, here + way)
    }

    pub fn go_to_the_sky(&mut self) -> Input {
        self.hands.destination = self.craft.center;
        match self.dig_towards(Goal::Sky) {
            Err(input) => input,
            Ok(fastest) => self.follow_route(Goal::Sky, fastest),
        }
    }

    /// Shoots in bursts from a post, which it is near.
    pub fn shoot_from(&mut self, post: Vec2, sight: &Sight<'_>) -> Option<Input> {
        let (grid, craft) = (&self.navigator.grid, &self.craft);
        match self
            .hands
            .gunner
            .work(self.game, grid, craft, Some(post), sight)
        {
            Call::Return => None,
            Call::Velocity(velocity) => Some(self.steer(velocity)),
            Call::Buttons(input) => Some(input),
        }
    }

    /// Shoots at a point of diggable rock, from a post that it is near.
    pub fn dig_at(&mut self, post: Vec2, point: Vec2) -> Input {
        let (game, diggable) = (self.game, self.hands.diggable.clone());
        let accepts = |hit: &_| is_diggable(game, &diggable, hit);
        let sight = Sight {
            point,
            velocity: Vec2::ZERO,
            tolerance: ROCK_TOLERANCE,
            is_rapid: true,
            accepts: &accepts,
        };
        self.shoot_from(post, &sight)
            .unwrap_or_else(|| self.home_in(post, Vec2::ZERO))
    }

    /// Whether the route to a place goes through rock that has to be dug.
    pub fn must_dig_to(&mut self, place: Vec2) -> bool {
        let goal = self.goal_for(place);
        let routes = self.navigator.routes(goal, self.craft.load);
        let start = self.navigator.start_cell(&routes, self.craft.center);
        let step = |&cell: &usize| Some(routes.next[cell] as usize).filter(|&next| next != cell);
        std::iter::successors(Some(start), step).any(|cell| self.navigator.grid.needs_digging(cell))
    }

    /// With no route it hovers, since a door may yet open.
    fn follow_route(&mut self, goal: Goal, fastest: f32) -> Input {
        let routes = self.navigator.routes(goal, self.craft.load);
        let cost = self.navigator.cost_from(&routes, self.craft.center);
        self.hands.cost_left = Some(cost);
        if cost.is_finite() {
            return self
                .hands
                .pilot
                .travel(self.game, self.navigator, &self.craft, goal, fastest);
        }
        // It may only be too close to something for the chart to know the way.
        let roomier = all_sides().max_by(|&a, &b| {
            let room = |side: Vec2| self.room_at(self.craft.center + 0.6 * side);
            room(a).total_cmp(&room(b))
        });
        let is_cramped = self.room_at(self.craft.center) < 1.5 * self.craft.load.needed_room();
        self.steer(roomier.filter(|_| is_cramped).unwrap_or_default())
    }

    /// The fastest that it may fly on; or else the buttons for digging.
    fn dig_towards(&mut self, goal: Goal) -> Result<f32, Input> {
        if self.hands.diggable.is_empty() || self.game.state().cargo.is_some() {
            return Ok(f32::INFINITY);
        }
        let start = self.hands.digs_from.unwrap_or(self.craft.center);
        let mut from_there = self.craft;
        from_there.center = start;
        let course = Course::plot(
            self.game,
            self.navigator,
            &from_there,
            goal,
            DIGGING_LOOK_AHEAD,
        );
        let reach = if self.hands.digs_from.is_some() {
            DUG_ENOUGH
        } else {
            STOP_TO_DIG
        };
        match face_ahead(self.game, &self.hands.diggable, &course, start) {
            Some(face) if face.clear_for < reach => {
                self.hands.digs_from = Some(start);
                Err(self.dig_at(start, face.point))
            }
            face => {
                if self.hands.digs_from.take().is_some() {
                    self.hands.gunner.stand_down();
                }
                // Braking at a over a distance d comes down from v² = 2 a d.
                let stoppable =
                    |d: f32| (2.0 * self.craft.braking() * greater(0.2, d - STOP_TO_DIG)).sqrt();
                Ok(face.map_or(f32::INFINITY, |face| stoppable(face.clear_for)))
            }
        }
    }

    /// The cell at a place, or the nearest that has room and a route.
    fn goal_for(&mut self, place: Vec2) -> Goal {
        let load = self.craft.load;
        if let Some((old, old_load, goal)) = self.hands.heading_for
            && old_load == load
            && offset(self.game, old, place).length() < GOAL_SLACK
        {
            return goal;
        }
        let is_usable = |&point: &Vec2| {
            let within =
                self.game
                    .world()
                    .raycast(point, point, !(category::SHIP | category::BULLET));
            self.room_at(point) > ROOM_ENOUGH * load.needed_room()
                && within.is_none_or(|hit| is_diggable(self.game, &self.hands.diggable, &hit))
        };
        let ring = |distance: f32| all_sides().map(move |side| place + side * distance);
        let roomiest = |distance| {
            ring(distance)
                .filter(is_usable)
                .max_by(|&a, &b| self.room_at(a).total_cmp(&self.room_at(b)))
        };
        let usable = Some(place)
            .filter(is_usable)
            .or_else(|| DETOURS.into_iter().find_map(roomiest));
        let goal = self.navigator.goal_at(usable.unwrap_or(place));
        self.hands.heading_for = Some((place, load, goal));
        goal
    }
}
