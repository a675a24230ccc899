//! Where to go: routes to each goal, worked out when first wanted.

use std::collections::BTreeMap;
use std::sync::Arc;

use k14_geom::{Angle, Vec2, lesser};
use k14_world::{EntityId, Target};

use super::grid::{Grid, Load, Routes};
use crate::{Game, Kind, category};

/// How far from the orb's centre the ship hovers to take hold.
const PICKUP_DISTANCE: f32 = 2.0;
/// The fewest routes kept, and the most cells in all of them.
const CACHE: (usize, usize) = (4, 8_000_000);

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
    /// The unit vector from the orb to where the ship takes hold.
    pub pickup_side: Vec2,
    pub pickup: Vec2,
    routes: BTreeMap<(Goal, Load), Arc<Routes>>,
    spots: BTreeMap<(u16, Load), Option<FiringSpot>>,
    /// Cells searched so far, which the autopilot counts as work done.
    pub cells_searched: usize,
}

impl Navigator {
    pub fn new(game: &Game) -> Self {
        let (grid, orb) = (
            Grid::new(game),
            game.level().only(Kind::Orb).1.pose.position,
        );
        let up = -game.world().gravity().y.signum();
        let merit = |side: &Vec2| {
            let room = |distance: f32| {
                lesser(
                    3.0,
                    grid.room(grid.cell_at(orb + *side * distance), Load::Ship),
                )
            };
            let is_hidden = game
                .world()
                .raycast(orb, orb + *side * 3.0, category::TERRAIN)
                .is_some_and(|hit| hit.target == Target::Surface);
            room(PICKUP_DISTANCE) + room(3.2) + 0.3 * up * side.y - 9.0 * f32::from(is_hidden)
        };
        let sides = (0..24u8).map(|i| Angle::degrees(15.0 * f32::from(i)).direction());
        let pickup_side = sides
            .max_by(|a, b| merit(a).total_cmp(&merit(b)))
            .unwrap_or(Vec2::Y);
        Self {
            grid,
            pickup_side,
            pickup: orb + pickup_side * PICKUP_DISTANCE,
            routes: BTreeMap::new(),
            spots: BTreeMap::new(),
            cells_searched: 0,
        }
    }

    pub fn routes(&mut self, goal: Goal, load: Load) -> Arc<Routes> {
        let grid = &self.grid;
        if self.routes.len() > CACHE.0.max(CACHE.1 / grid.len()) {
            self.routes.clear();
        }
        let search = || {
            self.cells_searched += grid.len();
            Arc::new(match goal {
                Goal::Cell(cell) => grid.routes([cell], load, true),
                Goal::Sky => grid.routes(
                    (0..grid.len())
                        .filter(|&cell| grid.center(cell).y > grid.ceiling + 5.0 * grid.cell),
                    load,
                    true,
                ),
            })
        };
        self.routes
            .entry((goal, load))
            .or_insert_with(search)
            .clone()
    }

    /// The best place on this side of a door from which to shoot one of its switches.
    pub fn firing_spot(
        &mut self,
        game: &Game,
        door: u16,
        from: Vec2,
        load: Load,
    ) -> Option<FiringSpot> {
        let grid = &self.grid;
        *self.spots.entry((door, load)).or_insert_with(|| {
            self.cells_searched += grid.len();
            let (reach, door) = (
                grid.routes([grid.cell_at(from)], load, false),
                &game.level().entities()[usize::from(door)],
            );
            let opens_it =
                |index: u16| game.level().entities()[usize::from(index)].link == door.link;
            let switches = game.state.actors.iter().filter(|actor| {
                actor.kind == Kind::Switch && actor.placement.is_some_and(opens_it)
            });
            let mut best: Option<(f32, FiringSpot)> = None;
            for switch in switches {
                let target = switch.last_pose.position;
                let ring = (0..24u8).flat_map(|i| {
                    [2.5, 3.5, 4.5, 6.0, 8.0]
                        .map(|range| (Angle::degrees(15.0 * f32::from(i)).direction(), range))
                });
                for (side, range) in ring {
                    let cell = grid.cell_at(target + side * range);
                    let room = lesser(grid.room(cell, load), load.room().1);
                    let to_door = game
                        .world()
                        .planet()
                        .wrap()
                        .offset(grid.center(cell), door.pose.position)
                        .length();
                    let cost =
                        0.1 * reach.cost[cell] + (to_door - 5.0).abs() + 0.7 * range - 5.0 * room;
                    // With the orb, the gun is half a rod from the place that is steered.
                    let gun = target + side * range
                        - Vec2::Y
                            * game.world().gravity().y.signum()
                            * if load == Load::Ship { 0.0 } else { 1.25 };
                    let sees = || {
                        game.world()
                            .raycast(gun, target, !(category::SHIP | category::BULLET))
                            .is_some_and(|hit| hit.target == Target::Entity(switch.id))
                    };
                    if reach.cost[cell] < 3000.0
                        && room >= load.room().0
                        && best.is_none_or(|(least, _)| cost < least)
                        && sees()
                    {
                        best = Some((
                            cost,
                            FiringSpot {
                                cell,
                                switch: switch.id,
                            },
                        ));
                    }
                }
            }
            best.map(|(_, spot)| spot)
        })
    }
}
