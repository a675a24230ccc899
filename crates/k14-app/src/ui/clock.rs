//! Turning real time, in frames of any length, into whole ticks.

use std::time::Duration;

const TICKS_A_SECOND: f64 = 60.0;
/// After a stall the game catches up by at most this many ticks, and lets the rest go.
const MAX_CATCH_UP: f64 = 6.0;

#[derive(Default)]
pub struct Clock {
    ticks_owed: f64,
}

impl Clock {
    /// Returns how many ticks are now due. `speed` is game seconds to a real second.
    pub fn advance(&mut self, elapsed: Duration, speed: f32) -> u32 {
        let ticks = (elapsed.as_secs_f64() * TICKS_A_SECOND).min(MAX_CATCH_UP);
        self.ticks_owed += ticks * f64::from(speed);
        let whole = self.ticks_owed.floor();
        self.ticks_owed -= whole;
        whole as u32
    }

    /// How far it is from the last tick to the next, from 0 to 1.
    pub fn between_ticks(&self) -> f32 {
        self.ticks_owed as f32
    }
}
