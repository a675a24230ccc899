//! Working out why a flight failed, or why there is no route to fly.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use k14_geom::{Vec2, greater};

use super::course::Course;
use super::grid::{Grid, Load};
use super::helm::Craft;
use super::navigator::{Goal, Navigator};
use super::pilot::Pilot;
use super::stuck::{Failure, Stuck};
use crate::frame::{Event, Happening, Outcome};
use crate::game::Game;
use crate::kind::{Kind, category};
use crate::kinds::ship::{REACH, THRUST};

// Lengths are in metres.
/// A crash is put down to a neck or a door this far ahead.
const JUST_AHEAD: f32 = 5.0;
/// A cell costs this much more to cross for each metre that it lies inside rock, where a cell that
/// is merely too tight costs 1. So a crack is preferred to a wall.
const COST_OF_DEPTH: f32 = 100.0;
/// A door or a laser is crossed in the open, and not by the crack where it meets the rock.
const COST_OF_ENTITY: f32 = 0.2;
/// Enough to keep the way through open cells short.
const COST_OF_OPEN_CELL: f32 = 0.01;

/// What went wrong in the tick just played, if anything did. `ships_lost` is from before it.
pub(super) fn mishap(game: &Game, ships_lost: u32) -> Option<Failure> {
    let state = game.state();
    let has = |happening| game.events().iter().any(|it| it.happening == happening);
    if state.ships_lost > ships_lost || game.outcome() == Outcome::Lost {
        Some(if state.reason.is_some() {
            Failure::LostToScript
        } else if state.meltdown_at.is_some_and(|at| at <= state.tick) {
            Failure::Meltdown
        } else if state.fuel == 0.0 {
            Failure::OutOfFuel
        } else {
            cause_of_death(game)
        })
    } else {
        has(Happening::Restarted).then_some(Failure::Drifted)
    }
}

fn cause_of_death(game: &Game) -> Failure {
    let hit = |event: &Event| match (event.kind, event.happening) {
        // Bullets do the orb no harm.
        (Kind::Orb, Happening::Hit(Some(Kind::Bullet))) => None,
        (Kind::Ship, Happening::Hit(Some(Kind::Bullet))) => Some(Failure::Shot),
        (Kind::Ship | Kind::Orb, Happening::Hit(kind)) => Some(Failure::Crashed(kind)),
        _ => None,
    };
    let is_burnt = |event: &Event| {
        let wrap = game.world().planet().wrap();
        let actors = game.state().actors.iter();
        let mut tips = actors
            .filter(|actor| actor.kind == Kind::Laser && actor.appearance.active)
            .map(|laser| laser.last_pose.position + laser.appearance.line);
        (event.kind, event.happening) == (Kind::Ship, Happening::Died)
            && tips.any(|tip| wrap.offset(tip, event.at).length() < 2.0 * REACH)
    };
    match game.events().iter().find_map(hit) {
        Some(failure) => failure,
        None if game.events().iter().any(is_burnt) => Failure::Burnt,
        None => Failure::Destroyed,
    }
}

/// Looks behind a crash or a stall for what made it certain. `craft` is from just before it.
pub(super) fn explain(
    game: &Game,
    navigator: &mut Navigator,
    pilot: &Pilot,
    craft: &Craft,
    why: Failure,
) -> Stuck {
    let wrap = game.world().planet().wrap();
    let stuck = |at, why| Stuck::new(wrap.normalize(at), craft.load, why);
    if !matches!(
        why,
        Failure::Crashed(_) | Failure::Stalled | Failure::Drifted
    ) {
        return stuck(craft.center, why);
    }
    if craft.gravity.abs() * craft.load.mass() >= THRUST {
        return stuck(craft.center, Failure::TooHeavy);
    }
    // Whether it fails to reach such an orb or breaks it, the orb is the cause.
    if let Some(stuck) = buried_orb(game)
        && wrap.offset(stuck.at, craft.center).length() < JUST_AHEAD
    {
        return stuck;
    }
    let is_held_up = matches!(why, Failure::Crashed(Some(Kind::Door)) | Failure::Stalled);
    if let Some(door) = pilot.shut_door.filter(|_| is_held_up) {
        let at = game.level().placement(door.placement).pose.position;
        let why = if door.has_switch_in_reach {
            Failure::DoorNotPassed
        } else {
            Failure::NoSwitchInReach
        };
        return stuck(at, why);
    }
    let course = Course::plot(game, navigator, craft, pilot.goal, JUST_AHEAD);
    let tightest = (0..=course.last()).min_by(|&a, &b| course.room(a).total_cmp(&course.room(b)));
    match tightest.filter(|&index| course.room(index) < craft.load.needed_room()) {
        Some(index) if matches!(why, Failure::Crashed(None) | Failure::Stalled) => {
            stuck(craft.center + course.offset(index), Failure::TooNarrow)
        }
        _ => stuck(craft.center, why),
    }
}

fn buried_orb(game: &Game) -> Option<Stuck> {
    Some(Stuck::new(
        game.level().buried_orb()?,
        Load::Ship,
        Failure::Buried,
    ))
}

/// Where the way is shut, for a craft that has no route to the orb or none from there to the sky.
pub(super) fn blockage(game: &Game, navigator: &mut Navigator, craft: &Craft) -> Stuck {
    if let Some(stuck) = buried_orb(game).filter(|_| craft.load == Load::Ship) {
        return stuck;
    }
    let to_orb = navigator.goal_at(navigator.pickup);
    let inward = navigator.routes(to_orb, Load::Ship);
    let is_shut_out =
        craft.load == Load::Ship && navigator.cost_from(&inward, craft.center).is_infinite();
    let (routes, load) = if is_shut_out {
        (inward, Load::Ship)
    } else {
        (
            navigator.routes(Goal::Sky, Load::ShipAndOrb),
            Load::ShipAndOrb,
        )
    };
    let grid = &navigator.grid;
    let path = least_blocked_path(game, grid, craft.center, |cell| routes.cost[cell] == 0.0);
    let (at, why) = first_obstacle(game, grid, &path);
    Stuck::new(game.world().planet().wrap().normalize(at), load, why)
}

/// Where the way from one point to another is shut, and by what. `None` if the trouble is the far point itself.
pub(super) fn obstacle_between(
    game: &Game,
    grid: &Grid,
    from: Vec2,
    to: Vec2,
) -> Option<(Vec2, Failure)> {
    let goal = grid.cell_at(to);
    if !grid.is_open(goal) || game.world().planet().is_solid(to) {
        return None;
    }
    let path = least_blocked_path(game, grid, from, |cell| cell == goal);
    let is_shut = path.iter().any(|&cell| !grid.is_open(cell));
    is_shut.then(|| first_obstacle(game, grid, &path))
}

fn first_obstacle(game: &Game, grid: &Grid, path: &[usize]) -> (Vec2, Failure) {
    // The first stretch that is shut, with the open cell on each side.
    let first = path.iter().position(|&cell| !grid.is_open(cell));
    let stretch = &path[first.unwrap_or(0).saturating_sub(1)..];
    let shut = stretch.iter().skip(1).take_while(|&&it| !grid.is_open(it));
    let stretch = &stretch[..stretch.len().min(shut.count() + 2)];

    let wrap = game.world().planet().wrap();
    let wall = stretch.windows(2).find_map(|pair| {
        let [from, to] = [pair[0], pair[1]].map(|cell| grid.center(cell));
        let end = from + wrap.offset(from, to);
        game.world().raycast(from, end, category::TERRAIN)
    });
    let tightest = (stretch.iter().copied())
        .min_by(|&a, &b| grid.clearance(a).total_cmp(&grid.clearance(b)))
        .unwrap_or(path[0]);
    match (grid.obstacle(tightest), wall) {
        (None, None) => (grid.center(tightest), Failure::TooNarrow),
        (None, Some(wall)) => (wall.point, Failure::NoRoute(None)),
        (kind, _) => (grid.center(tightest), Failure::NoRoute(kind)),
    }
}

/// Dijkstra's search again, but through rock where it must. The path starts at `from`'s cell.
fn least_blocked_path(
    game: &Game,
    grid: &Grid,
    from: Vec2,
    is_goal: impl Fn(usize) -> bool,
) -> Vec<usize> {
    let cost_of = |cell: usize, is_solid: bool| {
        if is_solid {
            1.0 + COST_OF_DEPTH * greater(0.0, grid.clearance(cell))
        } else if grid.is_open(cell) {
            COST_OF_OPEN_CELL
        } else if grid.obstacle(cell).is_some() {
            COST_OF_ENTITY
        } else {
            1.0
        }
    };
    let start = grid.cell_at(from);
    let mut is_solid = vec![false; grid.len()];
    let mut came_from = vec![None; grid.len()];
    came_from[start] = Some(start);
    let mut queue = BinaryHeap::from([Reverse((0f32.to_bits(), start))]);
    let mut end = start;
    while let Some(Reverse((cost_bits, cell))) = queue.pop() {
        if is_goal(cell) {
            end = cell;
            break;
        }
        // A cell costs the same from every side, so the first way to it is the best.
        // It takes no diagonal step, which could clip a corner and so make a gap look like a wall.
        for (other, cells_apart) in grid.neighbours(cell) {
            if cells_apart == 1.0 && came_from[other].is_none() {
                came_from[other] = Some(cell);
                // No edge lies between two open cells, so they are both in rock or both out of it.
                is_solid[other] = if grid.is_open(cell) && grid.is_open(other) {
                    is_solid[cell]
                } else {
                    game.world().planet().is_solid(grid.center(other))
                };
                let cost = f32::from_bits(cost_bits) + cost_of(other, is_solid[other]);
                queue.push(Reverse((cost.to_bits(), other)));
            }
        }
    }
    let back = |&cell: &usize| came_from[cell].filter(|_| cell != start);
    let mut path: Vec<_> = std::iter::successors(Some(end), back).collect();
    path.reverse();
    path
}
