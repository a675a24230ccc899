//! Things that repeat: round the planet, and across a grid.

use k14_game::Scenery;
use k14_geom::{Aabb, Vec2, vec2};

/// However wide a view is, it shows at most this many laps of a planet, and cells each way.
const MAX_LAPS: usize = 64;
const MAX_CELLS: usize = 200;

/// The shifts, in whole periods, that bring something with these bounds into view.
pub fn laps(scenery: &Scenery, thing: Aabb, view: Aabb) -> impl Iterator<Item = Vec2> + use<> {
    let period = scenery.bounds.size().x;
    let first = ((view.min.x - thing.max.x) / period).ceil() as i32;
    let last = ((view.max.x - thing.min.x) / period).floor() as i32;
    let is_at_height = thing.min.y <= view.max.y && view.min.y <= thing.max.y;
    (first..=last)
        .take(if is_at_height { MAX_LAPS } else { 0 })
        .map(move |lap| vec2(lap as f32 * period, 0.0))
}

/// The column and row of each cell of this size that covers the area, and of one more to the left
/// and below.
pub fn cells(area: Aabb, size: Vec2) -> impl Iterator<Item = (i64, i64)> {
    let low = (area.min / size).floor() - 1.0;
    let high = (area.max / size).floor();
    let rows = move || (low.y as i64..=high.y as i64).take(MAX_CELLS);
    let columns = (low.x as i64..=high.x as i64).take(MAX_CELLS);
    columns.flat_map(move |column| rows().map(move |row| (column, row)))
}

/// Two numbers from 0 to 1 that depend only on the cell and the layer.
pub fn noise(column: i64, row: i64, layer: i64) -> Vec2 {
    let seed =
        column.wrapping_mul(0x9e37_79b9_7f4a) ^ row.wrapping_mul(0x85eb_ca6b_c2b3) ^ layer << 56;
    // SplitMix64's finaliser. A picture asks for thousands of these.
    let mut bits = (seed as u64).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    vec2(
        f32::from((bits >> 48) as u16),
        f32::from((bits >> 32) as u16),
    ) / 65536.0
}

/// From 0 to 1, passing smoothly through a value of the noise at each whole `x`.
pub fn swell(x: f32, layer: i64) -> f32 {
    let [from, to] = [0, 1].map(|step| noise(x.floor() as i64 + step, 0, layer).x);
    from + (to - from) * ease(x - x.floor())
}

/// An S from 0 at 0 to 1 at 1, and level outside that.
pub fn ease(part: f32) -> f32 {
    let part = part.clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

/// A column and a row.
pub type Cell = (i64, i64);

/// Cells with noise of their own.
#[derive(Clone, Copy)]
pub struct Grid {
    pub size: Vec2,
    /// The noise repeats after this many.
    columns: i64,
}

impl Grid {
    pub fn endless(size: Vec2) -> Self {
        Self {
            size,
            columns: i64::MAX,
        }
    }

    /// Of about this size. An even number of cells goes round the planet, so there is no seam.
    pub fn round(period: f32, size: Vec2) -> Self {
        let columns = 2.0 * (0.5 * period / size.x).round().max(1.0);
        Self {
            size: vec2(period / columns, size.y),
            columns: columns as i64,
        }
    }

    /// Those that cover the area, and one more on every side.
    pub fn cells(self, area: Aabb) -> impl Iterator<Item = Cell> {
        cells(Aabb::new(area.min, area.max + self.size), self.size)
    }

    pub fn columns(self, area: Aabb) -> impl Iterator<Item = i64> + Clone {
        span(area.min.x / self.size.x, area.max.x / self.size.x)
    }

    pub fn rows(self, area: Aabb) -> impl Iterator<Item = i64> + Clone {
        span(area.min.y / self.size.y, area.max.y / self.size.y)
    }

    pub fn noise(self, (column, row): Cell, layer: i64) -> Vec2 {
        noise(column.rem_euclid(self.columns), row, layer)
    }

    /// Its lower left corner.
    pub fn corner(self, (column, row): Cell) -> Vec2 {
        vec2(column as f32, row as f32) * self.size
    }

    /// Its corner, moved within a box that is this part of a cell.
    pub fn jittered(self, cell: Cell, part: Vec2) -> Vec2 {
        self.corner(cell) + (self.noise(cell, 0) - 0.5) * part * self.size
    }
}

fn span(low: f32, high: f32) -> impl Iterator<Item = i64> + Clone {
    ((low.floor() - 1.0) as i64..=(high.floor() + 2.0) as i64).take(MAX_CELLS)
}
