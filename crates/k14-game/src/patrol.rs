//! A path that something goes along and back, as moving rock and drones do.

use std::sync::Arc;

use k14_geom::Vec2;

use crate::schema::{Fields, Format, Key};
use crate::time::Ticks;

pub(crate) const PATH: Key<'_> = Key::new("path", Format::TWO);
pub(crate) const SPEED: Key<'_> = Key::new("speed", Format::TWO);
pub(crate) const PAUSE: Key<'_> = Key::new("pause", Format::TWO);
pub(crate) const DELAY: Key<'_> = Key::new("delay", Format::TWO);

/// In m/s.
const DEFAULT_SPEED: f32 = 2.0;
const MAX_POINTS: usize = 256;

#[derive(Clone, Debug)]
pub(crate) struct Patrol {
    /// Each offset from the start, with how far along the path it is. The first is the start itself, and
    /// no two in a row are the same.
    pub stops: Arc<[(Vec2, f32)]>,
    /// In m/s.
    pub speed: f32,
    /// How long it rests at each end.
    pub pause: Ticks,
    /// How long it waits before it first sets off.
    pub delay: Ticks,
}

impl Default for Patrol {
    fn default() -> Self {
        Self {
            stops: Arc::new([(Vec2::ZERO, 0.0)]),
            speed: DEFAULT_SPEED,
            pause: Ticks(0),
            delay: Ticks(0),
        }
    }
}

impl Patrol {
    /// With no `path`, it stays where it is.
    pub fn read(fields: &Fields<'_>) -> Self {
        let mut offsets = fields.points(PATH).unwrap_or_default();
        if offsets.len() > MAX_POINTS {
            fields.report(PATH, "the path has too many points", "use at most 256");
            offsets.clear();
        }
        let mut stops = vec![(Vec2::ZERO, 0.0)];
        for offset in offsets {
            let (last, so_far) = stops[stops.len() - 1];
            let along = so_far + (offset - last).length();
            if along > so_far {
                stops.push((offset, along));
            }
        }
        let time = |key| Ticks::from_seconds(fields.number(key, 0.0..=3600.0).unwrap_or(0.0));
        Self {
            stops: stops.into(),
            speed: fields.number(SPEED, 0.01..=50.0).unwrap_or(DEFAULT_SPEED),
            pause: time(PAUSE),
            delay: time(DELAY),
        }
    }

    pub fn is_still(&self) -> bool {
        self.stops.len() == 1
    }

    /// Where it is after so long, from the start.
    pub fn offset_after(&self, time: Ticks) -> Vec2 {
        if self.is_still() {
            return Vec2::ZERO;
        }
        // In f64, so that it is as smooth after a day as at first.
        let seconds = |ticks: Ticks| f64::from(ticks.0) / 60.0;
        let length = f64::from(self.stops[self.stops.len() - 1].1);
        let speed = f64::from(self.speed);
        let half_cycle = length / speed + seconds(self.pause);
        let phase = seconds(time - self.delay) % (2.0 * half_cycle);
        let along = if phase < half_cycle {
            phase * speed
        } else {
            length - (phase - half_cycle) * speed
        };
        let along = along.clamp(0.0, length) as f32;

        let next = self.stops.partition_point(|&(_, at)| at < along).max(1);
        let ((from, start), (to, end)) = (self.stops[next - 1], self.stops[next]);
        from + (to - from) * ((along - start) / (end - start))
    }
}
