//! Dashes and arrowheads, to be stroked. They are the same size in pixels at any scale.

use k14_geom::Vec2;

use super::surface::Canvas;

const DASH: f32 = 6.0;
const ARROWHEAD: f32 = 7.0;
/// A longer line has longer dashes.
const MAX_DASHES: f32 = 300.0;

impl Canvas {
    pub fn add_arrowhead(&mut self, tip: Vec2, heading: Vec2) -> &mut Self {
        let back = -heading.normalize_or_zero() * ARROWHEAD * self.pixel();
        self.add([
            tip + back + 0.6 * back.perp(),
            tip,
            tip + back - 0.6 * back.perp(),
        ])
    }

    pub fn add_dashes(&mut self, line: &[Vec2]) -> &mut Self {
        let length: f32 = line.windows(2).map(|side| side[0].distance(side[1])).sum();
        let period = (2.0 * DASH * self.pixel()).max(length / MAX_DASHES);
        // How far along this side the next dash starts; less than zero if it started on an earlier one.
        let mut start = 0.0;
        for side in line.windows(2) {
            let (from, to) = (side[0], side[1]);
            let length = from.distance(to);
            while start < length {
                let end = start + 0.45 * period;
                self.add([start.max(0.0), end].map(|along| from.move_towards(to, along)));
                if end > length {
                    break;
                }
                start += period;
            }
            start -= length;
        }
        self
    }
}
