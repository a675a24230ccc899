//! Where to go: routes to each goal, worked out when first wanted.

use std::collections::BTreeMap;
use std::sync::Arc;

use k14_geom::{Angle, Vec2, lesser};
use k14_world::{EntityId, Target};

use super::grid::{Doors, Grid, Load, Routes};
use super::helm::Craft;
use crate::game::Game;
use crate::kind::{Kind, category};
use crate::kinds::tractor::ROD_LENGTH;
use crate::level::Placement;
use crate::state::Actor;

/// Added to the cost left for each stop still to be made, in metres of open flight. It keeps lifting
/// the orb a gain, though the rod's middle starts in a tighter place than the ship.
pub(super) const COST_OF_STOPPING: f32 = 30.0;

/// Routes are kept until they come to this many cells in all, but never fewer than this many.
const CACHED_CELLS: usize = 8_000_000;
const LEAST_CACHED_ROUTES: usize = 4;
/// The way out ends this many cells above the atmosphere, so that it does not slow for the edge.
const CELLS_INTO_SPACE: f32 = 5.0;

// Lengths are in metres. A side of the orb is judged by the room on it, plus these.
/// How far from the orb's centre the ship hovers to take hold, and how far out it pulls to lift.
pub(super) const PICKUP_DISTANCE: f32 = 2.0;
const LIFTING_DISTANCE: f32 = 3.2;
/// There must be no rock within this distance on that side.
const CLEAR_DISTANCE: f32 = 3.0;
const MERIT_OF_BEING_ABOVE: f32 = 0.3;
const DEMERIT_OF_ROCK_BETWEEN: f32 = 9.0;

// A firing spot is judged by how far it is from the best distance to the door, plus these.
const BEST_DISTANCE_TO_DOOR: f32 = 5.0;
const COST_PER_ROUTE_COST: f32 = 0.1;
const COST_PER_RANGE: f32 = 0.7;
const MERIT_PER_ROOM: f32 = 5.0;
const FIRING_RANGES: [f32; 5] = [2.5, 3.5, 4.5, 6.0, 8.0];
/// A neck is shunned for this many metres round its tightest place.
const NECK_RADIUS: f32 = 2.0;
/// A route that costs this much goes through a shut door.
const UNREACHABLE: f32 = 3000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Goal {
    Cell(usize),
    Sky,
}

/// A place to hover and a switch to shoot from it.
#[derive(Clone, Copy, Debug)]
pub(super) struct FiringSpot {
    pub cell: usize,
    pub switch: EntityId,
}

#[derive(Debug)]
pub(super) struct Navigator {
    pub grid: Grid,
    /// Where the ship takes hold of the orb, and the unit vector from the orb to there.
    pub pickup: Vec2,
    pub pickup_side: Vec2,
    /// Scales the speed at which routes are flown.
    pub haste: f32,
    routes: BTreeMap<(Goal, Load), Arc<Routes>>,
    /// By the door's placement and what lies beyond it, which tells its sides apart.
    spots: BTreeMap<(u16, Goal), Option<FiringSpot>>,
    /// Cells searched so far, which the autopilot counts as work done.
    pub cells_searched: usize,
}

impl Navigator {
    pub fn new(game: &Game, haste: f32) -> Self {
        let level = game.level();
        let orb = level.placement(level.index_of_only(Kind::Orb));
        Self::over(game, Grid::new(game), orb.pose.position, haste)
    }

    /// With the orb at this place.
    pub fn over(game: &Game, grid: Grid, orb: Vec2, haste: f32) -> Self {
        let pickup_side = best_side(game, &grid, orb);
        Self {
            grid,
            pickup: orb + pickup_side * PICKUP_DISTANCE,
            pickup_side,
            haste,
            routes: BTreeMap::new(),
            spots: BTreeMap::new(),
            cells_searched: 0,
        }
    }

    pub fn goal_at(&self, point: Vec2) -> Goal {
        Goal::Cell(self.grid.cell_at(point))
    }

    pub fn routes(&mut self, goal: Goal, load: Load) -> Arc<Routes> {
        let grid = &self.grid;
        if self.routes.len() > LEAST_CACHED_ROUTES.max(CACHED_CELLS / grid.len()) {
            self.routes.clear();
        }
        let search = || {
            self.cells_searched += grid.len();
            Arc::new(match goal {
                Goal::Cell(cell) => grid.routes([cell], load, Doors::WillOpen),
                Goal::Sky => {
                    let height = grid.ceiling + CELLS_INTO_SPACE * grid.cell_size;
                    let space = (0..grid.len()).filter(|&cell| grid.center(cell).y > height);
                    grid.routes(space, load, Doors::WillOpen)
                }
            })
        };
        let routes = self.routes.entry((goal, load)).or_insert_with(search);
        routes.clone()
    }

    /// The point's own cell, or the nearest with a route if it is hard against rock.
    pub fn start_cell(&self, routes: &Routes, point: Vec2) -> usize {
        [Vec2::ZERO, Vec2::Y, Vec2::X, Vec2::NEG_X, Vec2::NEG_Y]
            .into_iter()
            .map(|nudge| self.grid.cell_at(point + nudge * self.grid.cell_size))
            .find(|&cell| routes.cost[cell].is_finite())
            .unwrap_or_else(|| self.grid.cell_at(point))
    }

    pub fn cost_from(&self, routes: &Routes, point: Vec2) -> f32 {
        routes.cost[self.start_cell(routes, point)]
    }

    /// The cost of the rest of the trip, with no stops for fuel.
    pub fn direct_cost_left(&mut self, craft: &Craft) -> f32 {
        let outward = self.routes(Goal::Sky, Load::ShipAndOrb);
        if craft.load == Load::ShipAndOrb {
            return self.cost_from(&outward, craft.center);
        }
        let pickup = self.pickup;
        let inward = self.routes(self.goal_at(pickup), Load::Ship);
        self.cost_from(&inward, craft.center) + self.cost_from(&outward, pickup) + COST_OF_STOPPING
    }

    /// Keeps routes out of the door or the neck at a point, if the trip from `start` can be made
    /// without it. Returns whether it can.
    pub fn go_round(&mut self, point: Vec2, load: Load, start: &Craft) -> bool {
        let grid = &self.grid;
        let middle = grid.cell_at(point);
        let door = grid.door(middle);
        let is_in_it = |&cell: &usize| match door {
            Some(_) => grid.door(cell) == door,
            None => {
                grid.room(cell, load) < load.needed_room()
                    && grid.distance(cell, middle) < NECK_RADIUS
            }
        };
        let mut shunned = grid.shunned.clone();
        shunned.extend((0..grid.len()).filter(is_in_it).map(|cell| (cell, load)));
        if shunned.len() == grid.shunned.len() {
            return false;
        }
        let shunned_before = std::mem::replace(&mut self.grid.shunned, shunned);
        let routes_before = std::mem::take(&mut self.routes);

        let (from, goal) = match (load, start.load) {
            (Load::Ship, _) => (start.center, self.goal_at(self.pickup)),
            (Load::ShipAndOrb, Load::Ship) => (self.pickup, Goal::Sky),
            (Load::ShipAndOrb, Load::ShipAndOrb) => (start.center, Goal::Sky),
        };
        let routes = self.routes(goal, load);
        let step = |&cell: &usize| Some(routes.next[cell] as usize).filter(|&next| next != cell);
        let mut way = std::iter::successors(Some(self.start_cell(&routes, from)), step);
        let is_no_better = way.any(|cell| {
            let grid = &self.grid;
            // Through the same neck by its very edge is not a way round.
            grid.shunned.contains(&(cell, load)) || grid.distance(cell, middle) < NECK_RADIUS
        });
        if is_no_better {
            self.grid.shunned = shunned_before;
            self.routes = routes_before;
        } else {
            self.spots.clear();
        }
        !is_no_better
    }

    /// The best place on this side of a door from which to shoot one of its switches.
    pub fn firing_spot(
        &mut self,
        game: &Game,
        door: u16,
        beyond: Goal,
        from: Vec2,
        load: Load,
    ) -> Option<FiringSpot> {
        *self.spots.entry((door, beyond)).or_insert_with(|| {
            self.cells_searched += self.grid.len();
            best_firing_spot(game, &self.grid, game.level().placement(door), from, load)
        })
    }
}

/// Unit vectors all round, 15° apart.
pub(super) fn all_sides() -> impl Iterator<Item = Vec2> {
    (0..24u8).map(|side| Angle::degrees(15.0 * f32::from(side)).direction())
}

/// The side of the orb from which it is easiest to lift.
fn best_side(game: &Game, grid: &Grid, orb: Vec2) -> Vec2 {
    let up = -game.world().gravity().y.signum();
    let merit = |&side: &Vec2| {
        let room_at = |distance: f32| {
            let room = grid.room(grid.cell_at(orb + side * distance), Load::Ship);
            lesser(Load::Ship.ample_room(), room)
        };
        let end = orb + side * CLEAR_DISTANCE;
        let hit = game.world().raycast(orb, end, category::TERRAIN);

        let is_hidden = hit.is_some_and(|hit| hit.target == Target::Surface);
        room_at(PICKUP_DISTANCE) + room_at(LIFTING_DISTANCE) + MERIT_OF_BEING_ABOVE * up * side.y
            - DEMERIT_OF_ROCK_BETWEEN * f32::from(is_hidden)
    };
    all_sides()
        .max_by(|a, b| merit(a).total_cmp(&merit(b)))
        .unwrap_or(Vec2::Y)
}

fn best_firing_spot(
    game: &Game,
    grid: &Grid,
    door: &Placement,
    from: Vec2,
    load: Load,
) -> Option<FiringSpot> {
    let world = game.world();
    let routes = grid.routes([grid.cell_at(from)], load, Doors::StayShut);
    let opens_it = |actor: &&Actor| {
        let placement = actor.placement.map(|index| game.level().placement(index));
        actor.kind == Kind::Switch && placement.is_some_and(|it| it.link_id == door.link_id)
    };
    // With the orb, the gun is half a rod above the place that is steered.
    let gun_height = match load {
        Load::Ship => 0.0,
        Load::ShipAndOrb => 0.5 * ROD_LENGTH,
    };
    let down = Vec2::Y * world.gravity().y.signum();

    let mut best = None;
    let mut least_cost = f32::INFINITY;
    for switch in game.state().actors.iter().filter(opens_it) {
        let is_riding = game.state().carrier_of(switch.id).is_some();
        let target = if is_riding {
            game.state().pose_of(switch)
        } else {
            switch.last_pose
        }
        .position;
        let can_hit_from = |place: Vec2| {
            let obstacles = !(category::SHIP | category::BULLET);
            let hit = world.raycast(place - down * gun_height, target, obstacles);
            hit.is_some_and(|hit| hit.target == Target::Entity(switch.id))
        };
        for side in all_sides() {
            for range in FIRING_RANGES {
                let place = target + side * range;
                let cell = grid.cell_at(place);
                let room = lesser(grid.room(cell, load), load.ample_room());
                let wrap = world.planet().wrap();
                let to_door = wrap.offset(grid.center(cell), door.pose.position).length();
                let cost = COST_PER_ROUTE_COST * routes.cost[cell]
                    + (to_door - BEST_DISTANCE_TO_DOOR).abs()
                    + COST_PER_RANGE * range
                    - MERIT_PER_ROOM * room;
                let is_usable = routes.cost[cell] < UNREACHABLE && room >= load.needed_room();
                if is_usable && cost < least_cost && can_hit_from(place) {
                    least_cost = cost;
                    best = Some(FiringSpot {
                        cell,
                        switch: switch.id,
                    });
                }
            }
        }
    }
    best
}
