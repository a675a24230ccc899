//! The planet as cells that know how much room they have, and routes across them.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::f32::consts::SQRT_2;

use k14_geom::{Aabb, Outline, Pose, Segment, Shape, Vec2, Wrap, greater, lesser, vec2};
use k14_world::Movement;

use crate::game::Game;
use crate::kind::Kind;
use crate::kinds;
use crate::level::Level;

// Lengths are in metres.
const FINEST_CELL: f32 = 0.5;
/// A larger planet gets larger cells.
const MAX_CELLS: f32 = 600_000.0;
/// A planet's bounds reach 14 m under its lowest ground, of which this much is left out.
const BEDROCK_SKIPPED: f32 = 13.0;
/// Rows above the atmosphere, for the way out to end in.
const ROWS_IN_SPACE: usize = 8;
/// Room beyond this makes no difference.
const AMPLE: f32 = 4.0;
/// Cells this near a closed door count as in it.
const DOORWAY: f32 = 1.2;
/// Cells this near brittle rock count as in it.
const DIGGING_MARGIN: f32 = 1.3;
/// Neighbours are at most √2 cells apart, so two with this many cells of room each cannot have an
/// edge between them.
const LEAST_ROOM_IN_CELLS: f32 = 0.75;

// A metre of open flight costs 1, and these are added.
/// Times the square of the tightness, which is 0 with ample room and 1 with just enough.
const COST_OF_TIGHTNESS: f32 = 4.0;
/// Times the tightness, where there is not enough room.
const COST_OF_SQUEEZING: f32 = 40.0;
const COST_OF_DIGGING: f32 = 8.0;
const COST_OF_OPENING_DOOR: f32 = 5.0;
const COST_OF_SHUT_DOOR: f32 = 1e4;
const COST_OF_SHUNNED_CELL: f32 = 1e3;

/// Steps across and up.
const NEIGHBOURS: [(isize, isize); 8] = [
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
    /// In kilograms.
    pub fn mass(self) -> f32 {
        match self {
            Self::Ship => 1.0,
            Self::ShipAndOrb => 2.0,
        }
    }

    /// The least distance from rock at which it is safe.
    pub fn needed_room(self) -> f32 {
        match self {
            Self::Ship => 0.95,
            Self::ShipAndOrb => 1.6,
        }
    }

    /// The room beyond which more is no better.
    pub fn ample_room(self) -> f32 {
        match self {
            Self::Ship => 3.0,
            Self::ShipAndOrb => AMPLE,
        }
    }
}

/// How a route treats doors that a switch opens.
#[derive(Clone, Copy)]
pub(super) enum Doors {
    WillOpen,
    StayShut,
}

#[derive(Clone, Debug)]
pub(super) struct Grid {
    origin: Vec2,
    pub cell_size: f32,
    columns: usize,
    rows: usize,
    wrap: Wrap,
    /// The top of the atmosphere.
    pub ceiling: f32,
    /// Each cell's distance from the nearest obstacle, row by row from the bottom.
    room: Vec<f32>,
    /// What that obstacle is, unless it is rock.
    obstacles: Vec<Option<Kind>>,
    /// The placement of the door in each cell, for doors that a switch opens.
    doors: Vec<Option<u16>>,
    /// Whether each cell would have to be dug out. Empty if none would.
    needs_digging: Vec<bool>,
    /// Cells that a load has tried and failed to get through.
    pub shunned: BTreeSet<(usize, Load)>,
}

/// For every cell, the cost of getting to a goal and the first step of the way.
#[derive(Debug)]
pub(super) struct Routes {
    pub cost: Vec<f32>,
    /// A goal's is itself.
    pub next: Vec<u32>,
}

impl Grid {
    /// For a planet on which nothing moves or breaks but its doors.
    pub fn new(game: &Game) -> Self {
        let mut grid = Self::of_bedrock(game.level());
        grid.add_doors_and_barriers(game);
        grid.add_fixed_entities(game);
        grid
    }

    /// With only the ground and plain rock in it.
    pub fn of_bedrock(level: &Level) -> Self {
        let planet = level.planet();
        let bounds = planet.bounds();
        let area = Aabb::new(bounds.min + vec2(0.0, BEDROCK_SKIPPED), bounds.max);
        let size = area.size();
        // A whole number of cells goes round the planet.
        let wanted_size = greater(FINEST_CELL, (size.x * size.y / MAX_CELLS).sqrt());
        let columns = (size.x / wanted_size).ceil() as usize;
        let cell_size = size.x / columns as f32;
        let rows = (size.y / cell_size) as usize + ROWS_IN_SPACE;
        let mut grid = Self {
            origin: area.min,
            cell_size,
            columns,
            rows,
            wrap: planet.wrap(),
            ceiling: area.max.y,
            room: vec![AMPLE + cell_size; columns * rows],
            obstacles: vec![None; columns * rows],
            doors: vec![None; columns * rows],
            needs_digging: Vec::new(),
            shunned: BTreeSet::new(),
        };
        let bedrock = level.bedrock();
        for chain in bedrock.rocks().iter().chain([bedrock.ground()]) {
            for edge in chain.segments() {
                grid.block(edge, 0.0, None);
            }
        }
        grid
    }

    fn add_doors_and_barriers(&mut self, game: &Game) {
        let placements = game.level().entities();
        let switches = placements.iter().filter(|it| it.kind == Kind::Switch);
        let openable: BTreeSet<_> = switches.map(|switch| switch.link_id).collect();
        for (index, placement) in (0..).zip(placements) {
            if let Some(outline) = &placement.outline {
                let at = placement.pose.position;
                for edge in outline.boundary().segments() {
                    let edge = Segment::new(edge.a + at, edge.b + at);
                    if openable.contains(&placement.link_id) {
                        self.mark_doorway(edge, index);
                    } else {
                        self.block(edge, 0.0, Some(placement.kind));
                    }
                }
            }
            if let Some(def) = kinds::def_of(placement.kind)
                && let Some(barrier) = (def.barrier)(placement, game.world())
            {
                self.block(barrier, 0.0, Some(placement.kind));
            }
        }
    }

    fn add_fixed_entities(&mut self, game: &Game) {
        for (id, shape, pose) in game.world().sketch().shapes {
            let movement = game.world().entity(id).map(|entity| entity.movement);
            if movement != Some(Movement::Fixed) || game.state().orb == Some(id) {
                continue;
            }
            let kind = game.state().living(id).map(|actor| actor.kind);
            self.block_shape(&shape, pose, kind);
        }
    }

    pub fn block_shape(&mut self, shape: &Shape, pose: Pose, kind: Option<Kind>) {
        let corners = shape.points();
        for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let edge = Segment::new(pose.to_world(a), pose.to_world(b));
            self.block(edge, shape.radius(), kind);
        }
    }

    /// Makes routes pay for going through a brittle rock, or close by it.
    pub fn mark_for_digging(&mut self, outline: &Outline, pose: Pose) {
        self.needs_digging.resize(self.len(), false);
        let placed = outline.at(pose);
        let area = placed.bounds().inflated(DIGGING_MARGIN);
        self.visit_in(area, |grid, cell, center| {
            grid.needs_digging[cell] |= placed
                .project(center)
                .is_some_and(|it| it.distance < DIGGING_MARGIN);
        });
    }

    pub fn needs_digging(&self, cell: usize) -> bool {
        self.needs_digging.get(cell) == Some(&true)
    }

    pub fn len(&self) -> usize {
        self.room.len()
    }

    pub fn cell_at(&self, point: Vec2) -> usize {
        let local = (self.wrap.normalize(point) - self.origin) / self.cell_size;
        let row = (local.y as usize).min(self.rows - 1);
        let column = (local.x as usize).min(self.columns - 1);
        row * self.columns + column
    }

    pub fn center(&self, cell: usize) -> Vec2 {
        self.center_at((cell % self.columns) as isize, cell / self.columns)
    }

    pub fn distance(&self, a: usize, b: usize) -> f32 {
        self.wrap.offset(self.center(a), self.center(b)).length()
    }

    /// Without the orb, the top of the sky is as bad as rock.
    pub fn room(&self, cell: usize, load: Load) -> f32 {
        match load {
            Load::Ship => lesser(self.room[cell], self.ceiling - self.center(cell).y),
            Load::ShipAndOrb => self.room[cell],
        }
    }

    /// The distance to the nearest obstacle's edge, from outside or in.
    pub fn clearance(&self, cell: usize) -> f32 {
        self.room[cell]
    }

    /// What is nearest, unless it is rock.
    pub fn obstacle(&self, cell: usize) -> Option<Kind> {
        self.obstacles[cell]
    }

    /// Whether a route may pass through it.
    pub fn is_open(&self, cell: usize) -> bool {
        self.room[cell] >= LEAST_ROOM_IN_CELLS * self.cell_size
    }

    /// The cells round one, and how many cells away each is.
    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = (usize, f32)> {
        let (column, row) = (cell % self.columns, cell / self.columns);
        NEIGHBOURS.into_iter().filter_map(move |(across, up)| {
            let row = row.checked_add_signed(up).filter(|&row| row < self.rows)?;
            let cells_apart = if across * up == 0 { 1.0 } else { SQRT_2 };
            Some((self.index(column as isize + across, row), cells_apart))
        })
    }

    pub fn door(&self, cell: usize) -> Option<u16> {
        self.doors[cell]
    }

    /// Dijkstra's search outward from the goals. Tight places cost far more, but only rock is
    /// impassable.
    pub fn routes(
        &self,
        goals: impl IntoIterator<Item = usize>,
        load: Load,
        doors: Doors,
    ) -> Routes {
        let mut routes = Routes {
            cost: vec![f32::INFINITY; self.len()],
            next: (0..self.len() as u32).collect(),
        };
        // Costs are queued as their bits, which sort as positive floats do. Ties go to the lower
        // cell.
        let mut queue = BinaryHeap::new();
        for goal in goals {
            routes.cost[goal] = 0.0;
            queue.push(Reverse((0f32.to_bits(), goal as u32)));
        }
        while let Some(Reverse((cost_bits, cell))) = queue.pop() {
            let cost = f32::from_bits(cost_bits);
            if cost > routes.cost[cell as usize] {
                continue;
            }
            for (other, cells_apart) in self.neighbours(cell as usize) {
                if !self.is_open(other) {
                    continue;
                }
                let rate = self.cost_per_metre(other, load, doors);
                let total = cost + rate * self.cell_size * cells_apart;
                if total < routes.cost[other] {
                    routes.cost[other] = total;
                    routes.next[other] = cell;
                    queue.push(Reverse((total.to_bits(), other as u32)));
                }
            }
        }
        routes
    }

    fn cost_per_metre(&self, cell: usize, load: Load, doors: Doors) -> f32 {
        let (needed, ample) = (load.needed_room(), load.ample_room());
        let room = self.room(cell, load);
        let tightness = greater(0.0, ample - room) / (ample - needed);
        let door = match (self.doors[cell], doors) {
            (None, _) => 0.0,
            (Some(_), Doors::WillOpen) => COST_OF_OPENING_DOOR,
            (Some(_), Doors::StayShut) => COST_OF_SHUT_DOOR,
        };
        let squeeze = if room < needed {
            COST_OF_SQUEEZING * tightness
        } else {
            0.0
        };
        let shunned = COST_OF_SHUNNED_CELL * f32::from(self.shunned.contains(&(cell, load)));
        1.0 + COST_OF_TIGHTNESS * tightness * tightness
            + door
            + squeeze
            + shunned
            + COST_OF_DIGGING * f32::from(self.needs_digging(cell))
    }

    /// The column may be past the seam.
    fn index(&self, column: isize, row: usize) -> usize {
        row * self.columns + (column as i32).rem_euclid(self.columns as i32) as usize
    }

    fn center_at(&self, column: isize, row: usize) -> Vec2 {
        self.origin + (vec2(column as f32, row as f32) + 0.5) * self.cell_size
    }

    pub fn block(&mut self, edge: Segment, thickness: f32, kind: Option<Kind>) {
        let reach = AMPLE + self.cell_size + thickness;
        self.visit_near(edge, reach, |grid, cell, distance| {
            if distance - thickness < grid.room[cell] {
                grid.room[cell] = distance - thickness;
                grid.obstacles[cell] = kind;
            }
        });
    }

    pub fn mark_doorway(&mut self, edge: Segment, door: u16) {
        self.visit_near(edge, DOORWAY + self.cell_size, |grid, cell, _| {
            grid.doors[cell] = Some(door);
        });
    }

    /// Visits the cells within `reach` of an edge, with their distance.
    fn visit_near(
        &mut self,
        edge: Segment,
        reach: f32,
        mut visit: impl FnMut(&mut Self, usize, f32),
    ) {
        self.visit_in(
            Aabb::of_points([edge.a, edge.b]).inflated(reach),
            |grid, cell, center| {
                let distance = (edge.nearest(center) - center).length();
                if distance <= reach {
                    visit(grid, cell, distance);
                }
            },
        );
    }

    /// Visits the cells in an area, with their centres on its side of the seam.
    fn visit_in(&mut self, area: Aabb, mut visit: impl FnMut(&mut Self, usize, Vec2)) {
        let area = area.translated(-self.origin);
        let low = (area.min / self.cell_size).floor();
        let high = area.max / self.cell_size;
        for row in low.y as usize..self.rows.min((high.y as usize).saturating_add(1)) {
            for column in low.x as isize..=high.x as isize {
                visit(self, self.index(column, row), self.center_at(column, row));
            }
        }
    }
}
