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
    let mut rng = fastrand::Rng::with_seed(seed as u64);
    vec2(rng.f32(), rng.f32())
}
