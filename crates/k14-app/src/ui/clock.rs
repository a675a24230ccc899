use std::time::Duration;

/// After a stall the game catches up by at most this many ticks, and lets the rest go.
const MAX_CATCH_UP: f64 = 6.0;

/// Turns real time, in frames of any length, into whole ticks.
#[derive(Default)]
pub struct Clock {
    ticks_owed: f64,
}

impl Clock {
    pub fn advance(&mut self, elapsed: Duration, speed: f32) -> u32 {
        self.ticks_owed += (elapsed.as_secs_f64() * 60.0).min(MAX_CATCH_UP) * f64::from(speed);
        let whole = self.ticks_owed.floor();
        self.ticks_owed -= whole;
        whole as u32
    }

    /// How far it is from the last tick to the next.
    pub fn between_ticks(&self) -> f32 {
        self.ticks_owed as f32
    }
}
