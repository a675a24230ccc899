//! What the ship's lamp has shown of a dark planet, for its map. Each cell keeps the tick when it was first seen,
//! so that going back in time can forget exactly what came later.

use k14_game::{Frame, Kind, Ticks};
use k14_geom::{Aabb, Angle, Cone, Pose, Segment, Vec2, vec2, visibility_polygon};

use super::outlines::{edges, rock_outlines};
use super::pattern::laps;

/// In metres, unless that would put more than this many along a side of the map.
const CELL: f32 = 0.5;
const MAX_CELLS: f32 = 320.0;
/// It looks round once in this many ticks.
const INTERVAL: u32 = 6;
const NEVER: Ticks = Ticks(u32::MAX);

/// Empty until it is shown a dark planet.
#[derive(Clone, Default)]
pub struct Survey(Option<Grid>);

#[derive(Clone)]
struct Grid {
    area: Aabb,
    /// A cell's side, in metres.
    cell: f32,
    columns: usize,
    /// Row by row, from the bottom.
    first_seen: Vec<Ticks>,
    /// The latest tick that it has been shown, if any.
    latest: Option<Ticks>,
    /// Each run of seen cells in a row.
    strips: Vec<Aabb>,
}

impl Survey {
    /// Boxes that cover what has been seen; `None` if the planet is not dark.
    pub fn seen(&self) -> Option<&[Aabb]> {
        self.0.as_ref().map(|grid| &grid.strips[..])
    }

    /// Makes this frame the present, whether it is later than the last or earlier.
    pub fn move_to(&mut self, frame: &Frame) {
        self.pass(frame);
        if let Some(grid) = &mut self.0
            && grid.latest > Some(frame.tick)
        {
            for seen in grid
                .first_seen
                .iter_mut()
                .filter(|seen| **seen > frame.tick)
            {
                *seen = NEVER;
            }
            grid.latest = Some(frame.tick);
            grid.find_strips();
        }
    }

    /// Takes in a frame, unless it has already been past that time.
    pub fn pass(&mut self, frame: &Frame) {
        let area = frame.scenery.focus;
        self.0
            .take_if(|grid| grid.area != area || frame.scenery.dark.is_none());
        let Some(reach) = frame.scenery.dark else {
            return;
        };
        let grid = self.0.get_or_insert_with(|| Grid::new(area));
        let is_due = grid
            .latest
            .is_none_or(|latest| latest.0 / INTERVAL < frame.tick.0 / INTERVAL);
        grid.latest = grid.latest.max(Some(frame.tick));
        if is_due && let Some(sight) = sight(frame, reach) {
            let mut is_new = false;
            for lap in laps(&frame.scenery, Aabb::of_points(sight.iter().copied()), area) {
                is_new |= grid.mark(&sight, lap, frame.tick);
            }
            if is_new {
                grid.find_strips();
            }
        }
    }
}

/// What the ship can see past rock and doors.
fn sight(frame: &Frame, reach: f32) -> Option<Vec<Vec2>> {
    let eye = frame.find(Kind::Ship)?.position;
    let cone = Cone::new(eye, Angle::ZERO, Angle::FULL_TURN, reach).ok()?;
    let mut outlines = rock_outlines(frame, cone.bounds());
    for door in frame.sprites.iter().filter(|it| it.kind == Kind::Door) {
        let pose = Pose::new(
            eye + frame.scenery.wrap.offset(eye, door.position),
            door.angle,
        );
        let corners = frame.model_of(door).into_iter().flat_map(|it| &it.outline);
        outlines.push(corners.map(|&corner| pose.to_world(corner)).collect());
    }
    let walls = (outlines.iter().flat_map(|outline| edges(outline)))
        .filter(|&(a, b)| a != b && Aabb::of_points([a, b]).overlaps(cone.bounds()))
        .map(|(a, b)| Segment::new(a, b));
    visibility_polygon(&cone, &Vec::from_iter(walls), 0.01 * reach).ok()
}

impl Grid {
    fn new(area: Aabb) -> Self {
        let cell = CELL.max(area.size().max_element() / MAX_CELLS);
        let [columns, rows] = (area.size() / cell)
            .to_array()
            .map(|it| (it.ceil().min(MAX_CELLS) as usize).max(1));
        Self {
            area,
            cell,
            columns,
            first_seen: vec![NEVER; columns * rows],
            latest: None,
            strips: Vec::new(),
        }
    }

    /// Marks each cell that a polygon covers or that its edge comes near, so that the walls which bound it are
    /// on the map. Returns whether any was new.
    fn mark(&mut self, polygon: &[Vec2], lap: Vec2, now: Ticks) -> bool {
        /// In cells.
        const NEAR: f32 = 0.5;
        let rows = self.first_seen.len() / self.columns;
        let polygon = Vec::from_iter(
            polygon
                .iter()
                .map(|&it| (it + lap - self.area.min) / self.cell),
        );
        let cells = |low: f32, high: f32, count: usize| {
            (low as usize).min(count)..(high.ceil() as usize).min(count)
        };
        let mut is_new = false;
        let mut mark = |row: usize, xs: [f32; 2]| {
            for column in cells(
                xs[0].min(xs[1]) - NEAR,
                xs[0].max(xs[1]) + NEAR,
                self.columns,
            ) {
                let seen = &mut self.first_seen[row * self.columns + column];
                is_new |= *seen == NEVER;
                *seen = now.min(*seen);
            }
        };
        // Where the edges cross the middle of each row.
        let mut crossings = Vec::new();
        for (a, b) in edges(&polygon) {
            let x_at = |y: f32| a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y)).clamp(0.0, 1.0);
            for row in cells(a.y.min(b.y) - NEAR, a.y.max(b.y) + NEAR, rows) {
                let middle = row as f32 + 0.5;
                let band = [middle - 0.5 - NEAR, middle + 0.5 + NEAR];
                mark(
                    row,
                    if a.y == b.y {
                        [a.x, b.x]
                    } else {
                        band.map(x_at)
                    },
                );
                if (a.y < middle) != (b.y < middle) {
                    crossings.push((row, x_at(middle)));
                }
            }
        }
        crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for &[(row, left), (_, right)] in crossings.as_chunks().0 {
            mark(row, [left, right]);
        }
        is_new
    }

    fn find_strips(&mut self) {
        self.strips.clear();
        for (row, cells) in self.first_seen.chunks(self.columns).enumerate() {
            let mut corner = self.area.min + vec2(0.0, row as f32 * self.cell);
            for run in cells.chunk_by(|a, b| (*a == NEVER) == (*b == NEVER)) {
                let size = vec2(run.len() as f32, 1.0) * self.cell;
                if run[0] != NEVER {
                    self.strips.push(Aabb::new(corner, corner + size));
                }
                corner.x += size.x;
            }
        }
    }
}
