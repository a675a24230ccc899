//! How long steps take.

use std::collections::VecDeque;
use std::time::Duration;

/// How many steps count as recent.
pub const RECENT: usize = 120;

#[derive(Default)]
pub struct Timings {
    /// Oldest first.
    pub recent: VecDeque<Duration>,
    /// Since the scene began.
    pub worst: Duration,
    pub steps: usize,
}

impl Timings {
    pub fn record(&mut self, time: Duration) {
        if self.recent.len() == RECENT {
            self.recent.pop_front();
        }
        self.recent.push_back(time);
        self.worst = self.worst.max(time);
        self.steps += 1;
    }

    pub fn last(&self) -> Duration {
        self.recent.back().copied().unwrap_or_default()
    }

    /// Of the recent steps.
    pub fn mean(&self) -> Duration {
        self.recent.iter().sum::<Duration>() / self.recent.len().max(1) as u32
    }
}
