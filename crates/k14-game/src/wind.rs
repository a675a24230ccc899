//! Wind: a region that pushes all that is free.

use k14_geom::{Outline, Vec2, Wrap};

use crate::time::Ticks;

/// A region in which free things are pushed, whatever their mass.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wind {
    /// Where, in the world's frame. It may overhang the seam.
    pub outline: Outline,
    /// In m/s².
    pub push: Vec2,
    /// How long a gust lasts.
    pub on_for: Ticks,
    /// How long the calm after it lasts; zero for a wind that never drops.
    pub off_for: Ticks,
    /// When a gust begins.
    pub delay: Ticks,
}

impl Wind {
    /// Whether it blows in this tick.
    pub fn is_blowing(&self, now: Ticks) -> bool {
        let cycle = i64::from((self.on_for + self.off_for).0.max(1));
        let phase = (i64::from(now.0) - i64::from(self.delay.0)).rem_euclid(cycle);
        self.off_for == Ticks(0) || phase < self.on_for.0.into()
    }

    /// Whether a point is in it, on either side of the seam.
    pub fn covers(&self, point: Vec2, wrap: Wrap) -> bool {
        let bounds = self.outline.bounds();
        let point = point + wrap.shift(bounds.center(), point);
        bounds.contains(point) && self.outline.contains(point)
    }
}
