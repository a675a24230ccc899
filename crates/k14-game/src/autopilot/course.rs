//! The next stretch of a route, and how fast to fly it.

use k14_geom::{Segment, Vec2, greater, lesser};

use super::grid::Load;
use super::helm::Craft;
use super::navigator::{Goal, Navigator};
use crate::game::Game;

/// How far along a route it looks for corners and doors, in metres, and some cells more so that a
/// coarse grid still gives a few.
pub(super) const LOOK_AHEAD: f32 = 14.0;
const EXTRA_CELLS: usize = 4;
/// It heads for a point this many metres ahead, plus this many seconds of travel.
const LEAD_DISTANCE: f32 = 1.6;
const LEAD_TIME: f32 = 0.3;

/// The speed limit in m/s is this, per second, times the room in metres plus the allowance.
const CRUISE_ALONE: f32 = 1.25;
const CRUISE_WITH_ORB: f32 = 0.85;
const ROOM_ALLOWANCE: f32 = 0.5;
/// A bend is measured between the points this many cells before and after, and not within this many
/// of the stretch's ends.
const BEND_CELLS: usize = 5;
const END_CELLS: usize = 2;
/// The sharpest bend is taken at this part of the speed limit.
const SLOWEST_BEND: f32 = 0.45;
/// Near its goal it flies at most this many m/s for each metre left.
const ARRIVAL_GAIN: f32 = 1.3;

pub(super) struct Course {
    /// Never empty.
    waypoints: Vec<Waypoint>,
    /// Whether it ends at a place to stop.
    pub arrives: bool,
    cell_size: f32,
    /// How far the top of the atmosphere is above the craft.
    headroom: f32,
    pub first_door: Option<DoorAhead>,
}

#[derive(Clone, Copy)]
struct Waypoint {
    /// From the craft.
    offset: Vec2,
    /// The distance to the nearest obstacle.
    room: f32,
}

#[derive(Clone, Copy)]
pub(super) struct DoorAhead {
    pub placement: u16,
    /// Along the route, in metres.
    pub distance: f32,
}

impl Course {
    /// The next `look_ahead` metres of the route to a goal.
    pub fn plot(
        game: &Game,
        navigator: &mut Navigator,
        craft: &Craft,
        goal: Goal,
        look_ahead: f32,
    ) -> Self {
        let routes = navigator.routes(goal, craft.load);
        let grid = &navigator.grid;
        let wrap = game.world().planet().wrap();
        let mut course = Self {
            waypoints: Vec::new(),
            arrives: false,
            cell_size: grid.cell_size,
            headroom: grid.ceiling - craft.center.y,
            first_door: None,
        };
        let mut cell = navigator.start_cell(&routes, craft.center);
        for step in 0..(look_ahead / grid.cell_size) as usize + EXTRA_CELLS {
            let nearest = wrap.offset(craft.center, grid.center(cell));
            // A long course may go more than half way round the planet.
            let offset = match course.waypoints.last() {
                Some(last) if (nearest.x - last.offset.x).abs() > 2.0 * grid.cell_size => {
                    last.offset + wrap.offset(last.offset, nearest)
                }
                _ => nearest,
            };
            course.waypoints.push(Waypoint {
                offset,
                room: grid.room(cell, craft.load),
            });
            if let Some(placement) = grid.door(cell) {
                course.first_door.get_or_insert(DoorAhead {
                    placement,
                    distance: step as f32 * grid.cell_size,
                });
            }
            let next = routes.next[cell] as usize;
            if next == cell {
                course.arrives = goal != Goal::Sky;
                break;
            }
            cell = next;
        }
        course
    }

    /// Heads for a point a little way along, at the safe speed. `pace` is 1 for the usual.
    pub fn velocity(&self, craft: &Craft, pace: f32) -> Vec2 {
        let lead = LEAD_DISTANCE + LEAD_TIME * craft.velocity.length();
        let mut offsets = self.waypoints.iter().map(|waypoint| waypoint.offset);
        let aim = offsets
            .find(|offset| offset.length() >= lead)
            .unwrap_or(self.offset(self.last()));
        if aim == Vec2::ZERO {
            return aim;
        }
        aim * (self.safe_speed(craft, pace) / aim.length())
    }

    /// The fastest that still lets it slow for every corner, squeeze and stop.
    fn safe_speed(&self, craft: &Craft, pace: f32) -> f32 {
        let cruise = match craft.load {
            Load::Ship => pace * CRUISE_ALONE,
            Load::ShipAndOrb => pace * CRUISE_WITH_ORB,
        };
        let mut speed = f32::INFINITY;
        let mut distance = self.offset(0).length();
        for (index, waypoint) in self.waypoints.iter().enumerate() {
            let limit = if index == self.last() && self.arrives {
                0.0
            } else {
                let cosine = self.straightness(index);
                let for_bend = greater(SLOWEST_BEND, cosine * cosine.abs());
                cruise * (ROOM_ALLOWANCE + waypoint.room) * for_bend
            };
            // Braking at a over a distance d comes down to the limit from v² = limit² + 2 a d.
            let entry_squared = limit * limit + 2.0 * craft.braking() * pace * distance;
            speed = lesser(speed, entry_squared.sqrt());
            distance += (self.offset(index + 1) - waypoint.offset).length();
        }
        if self.arrives {
            speed = lesser(speed, ARRIVAL_GAIN * distance);
        }
        speed
    }

    /// The cosine of the bend at a waypoint.
    fn straightness(&self, index: usize) -> f32 {
        if index < END_CELLS || index + END_CELLS > self.last() {
            return 1.0;
        }
        let before = self.offset(index) - self.offset(index.saturating_sub(BEND_CELLS));
        let after = self.offset(index + BEND_CELLS) - self.offset(index);
        before.dot(after) / (before.length() * after.length())
    }

    /// The furthest point within `lead` metres that it can fly straight for, cutting no corner by
    /// more than the room there allows.
    pub fn point_in_view(&self, lead: f32, load: Load) -> Vec2 {
        let is_in_view = |index: usize| {
            let line = Segment::new(Vec2::ZERO, self.offset(index));
            // The first few are beside the craft, however far it has strayed.
            self.waypoints[..index]
                .iter()
                .skip(END_CELLS)
                .all(|passed| {
                    let cut = (line.nearest(passed.offset) - passed.offset).length();
                    cut < greater(self.cell_size, passed.room - load.needed_room())
                })
        };
        let furthest = self.cells_in(lead).min(self.last());
        let mut nearer = (BEND_CELLS..=furthest).rev().step_by(END_CELLS);
        let index = nearer.find(|&index| is_in_view(index));
        self.offset(index.unwrap_or(furthest.min(BEND_CELLS)))
    }

    /// How many waypoints span a distance; at least one.
    pub fn cells_in(&self, distance: f32) -> usize {
        1 + (distance / self.cell_size) as usize
    }

    pub fn room(&self, index: usize) -> f32 {
        self.waypoints[index].room
    }

    pub fn is_in_space(&self, index: usize) -> bool {
        self.offset(index).y > self.headroom
    }

    pub fn last(&self) -> usize {
        self.waypoints.len() - 1
    }

    /// An index past the end gives the last.
    pub fn offset(&self, index: usize) -> Vec2 {
        self.waypoints[index.min(self.last())].offset
    }
}
