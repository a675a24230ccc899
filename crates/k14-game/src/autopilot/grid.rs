//! The planet as cells that know how much room they have, and routes across them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use k14_geom::{Aabb, Segment, Vec2, Wrap, greater, lesser, vec2};

use crate::behaviours::LASER_REACH;
use crate::{Game, Kind, Ticks, category};

const FINEST_CELL: f32 = 0.5;
const MAX_CELLS: f32 = 600_000.0;
/// Room beyond this makes no difference, in metres.
const AMPLE: f32 = 4.0;
/// Cells this near a closed door count as in it.
const DOORWAY: f32 = 1.2;
const NEIGHBOURS: [(i32, i32); 8] = [
    (1, 0),
    (-1, 0),
    (0, 1),
    (0, -1),
    (1, 1),
    (-1, 1),
    (1, -1),
    (-1, -1),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Load {
    Ship,
    /// Routes are then for the middle of the rod.
    ShipAndOrb,
}

impl Load {
    /// The room that is needed, and the room beyond which more is no better.
    pub fn room(self) -> (f32, f32) {
        if self == Self::Ship {
            (0.95, 3.0)
        } else {
            (1.6, AMPLE)
        }
    }
}

#[derive(Debug)]
pub(super) struct Grid {
    origin: Vec2,
    pub cell: f32,
    columns: usize,
    rows: usize,
    wrap: Wrap,
    pub ceiling: f32,
    room: Vec<f32>,
    /// The placement of the door in each cell, for doors that a switch opens.
    doors: Vec<Option<u16>>,
}

/// For every cell, the cost of getting to a goal and the first step of the way.
#[derive(Debug)]
pub(super) struct Routes {
    pub cost: Vec<f32>,
    pub next: Vec<u32>,
}

impl Grid {
    pub fn new(game: &Game) -> Self {
        let (level, planet) = (game.level(), game.level().planet());
        let area = Aabb::new(planet.bounds().min + vec2(0.0, 13.0), planet.bounds().max);
        let columns = (area.size().x
            / greater(
                FINEST_CELL,
                (area.size().x * area.size().y / MAX_CELLS).sqrt(),
            ))
        .ceil() as usize;
        let cell = area.size().x / columns as f32;
        let rows = (area.size().y / cell) as usize + 8;
        let (room, doors) = (
            vec![AMPLE + cell; columns * rows],
            vec![None; columns * rows],
        );
        let mut grid = Self {
            origin: area.min,
            cell,
            columns,
            rows,
            wrap: planet.wrap(),
            ceiling: area.max.y,
            room,
            doors,
        };
        planet
            .rocks()
            .iter()
            .chain([planet.ground()])
            .flat_map(|chain| chain.segments())
            .for_each(|edge| grid.block(edge, 0.0));

        let switched: std::collections::BTreeSet<&str> = level
            .entities()
            .iter()
            .filter(|it| it.kind == Kind::Switch)
            .map(|it| &*it.link)
            .collect();
        for (index, placement) in (0..).zip(level.entities()) {
            let at = placement.pose.position;
            for edge in placement
                .outline
                .iter()
                .flat_map(|outline| outline.boundary().segments())
            {
                let edge = Segment::new(edge.a + at, edge.b + at);
                if switched.contains(&*placement.link) {
                    grid.around(edge, DOORWAY + grid.cell, |grid, cell, _| {
                        grid.doors[cell] = Some(index)
                    });
                } else {
                    grid.block(edge, 0.0);
                }
            }
            if placement.kind == Kind::Laser
                && placement.laser.off_for == Ticks(0)
                && placement.laser.sweep == Default::default()
            {
                let end = at + placement.pose.rotation.y_axis() * LASER_REACH;
                grid.block(
                    Segment::new(
                        at,
                        game.world()
                            .raycast(at, end, category::TERRAIN)
                            .map_or(end, |hit| hit.point),
                    ),
                    0.0,
                );
            }
        }
        for (id, shape, pose) in game.world().sketch().shapes {
            let is_fixed = game
                .world()
                .entity(id)
                .is_some_and(|entity| entity.movement == k14_world::Movement::Fixed);
            if is_fixed && game.state.orb != Some(id) {
                let corners = shape.points();
                let edges = corners.iter().zip(corners.iter().cycle().skip(1));
                edges.for_each(|(&a, &b)| {
                    grid.block(
                        Segment::new(pose.to_world(a), pose.to_world(b)),
                        shape.radius(),
                    )
                });
            }
        }
        grid
    }

    pub fn len(&self) -> usize {
        self.room.len()
    }

    pub fn cell_at(&self, point: Vec2) -> usize {
        let local = (self.wrap.normalize(point) - self.origin) / self.cell;
        (local.y as usize).min(self.rows - 1) * self.columns
            + (local.x as usize).min(self.columns - 1)
    }

    pub fn center(&self, cell: usize) -> Vec2 {
        self.origin
            + (vec2((cell % self.columns) as f32, (cell / self.columns) as f32) + 0.5) * self.cell
    }

    /// Without the orb, the top of the sky is as bad as rock.
    pub fn room(&self, cell: usize, load: Load) -> f32 {
        if load == Load::Ship {
            lesser(self.room[cell], self.ceiling - self.center(cell).y)
        } else {
            self.room[cell]
        }
    }

    pub fn door(&self, cell: usize) -> Option<u16> {
        self.doors[cell]
    }

    /// Dijkstra's search outward from the goals. Tight places cost far more, but only rock is impassable.
    pub fn routes(
        &self,
        goals: impl IntoIterator<Item = usize>,
        load: Load,
        through_doors: bool,
    ) -> Routes {
        let (needed, ample) = load.room();
        let mut routes = Routes {
            cost: vec![f32::INFINITY; self.len()],
            next: (0..self.len() as u32).collect(),
        };
        let mut queue: BinaryHeap<_> = goals
            .into_iter()
            .map(|goal| Reverse((0u32, goal as u32)))
            .collect();
        queue
            .iter()
            .for_each(|Reverse((_, goal))| routes.cost[*goal as usize] = 0.0);
        while let Some(Reverse((cost, cell))) = queue.pop() {
            let (cost, column, row) = (
                f32::from_bits(cost),
                cell as usize % self.columns,
                cell as usize / self.columns,
            );
            if cost > routes.cost[cell as usize] {
                continue;
            }
            for (across, up) in NEIGHBOURS {
                let Some(row) = row
                    .checked_add_signed(up as isize)
                    .filter(|&row| row < self.rows)
                else {
                    continue;
                };
                let other = row * self.columns
                    + (column as i32 + across).rem_euclid(self.columns as i32) as usize;
                // Two neighbours with this much room cannot have an edge between them.
                if self.room[other] < 0.75 * self.cell {
                    continue;
                }
                let room = self.room(other, load);
                let tightness = greater(0.0, ample - room) / (ample - needed);
                let door = if self.doors[other].is_none() {
                    0.0
                } else if through_doors {
                    5.0
                } else {
                    1e4
                };
                let rate = 1.0
                    + 4.0 * tightness * tightness
                    + door
                    + if room < needed { 40.0 * tightness } else { 0.0 };
                let total = cost
                    + rate
                        * self.cell
                        * if across * up == 0 {
                            1.0
                        } else {
                            std::f32::consts::SQRT_2
                        };
                if total < routes.cost[other] {
                    (routes.cost[other], routes.next[other]) = (total, cell);
                    queue.push(Reverse((total.to_bits(), other as u32)));
                }
            }
        }
        routes
    }

    fn block(&mut self, edge: Segment, thickness: f32) {
        self.around(
            edge,
            AMPLE + self.cell + thickness,
            |grid, cell, distance| grid.room[cell] = lesser(grid.room[cell], distance - thickness),
        );
    }

    /// Visits the cells within `reach` of an edge, with their distance.
    fn around(&mut self, edge: Segment, reach: f32, mut visit: impl FnMut(&mut Self, usize, f32)) {
        let area = Aabb::of_points([edge.a, edge.b])
            .inflated(reach)
            .translated(-self.origin);
        let (low, high) = ((area.min / self.cell).floor(), area.max / self.cell);
        for row in low.y as usize..self.rows.min(high.y as usize + 1) {
            for column in low.x as i32..=high.x as i32 {
                let center = self.origin + (vec2(column as f32, row as f32) + 0.5) * self.cell;
                let distance = (edge.nearest(center) - center).length();
                if distance <= reach {
                    visit(
                        self,
                        row * self.columns + column.rem_euclid(self.columns as i32) as usize,
                        distance,
                    );
                }
            }
        }
    }
}
