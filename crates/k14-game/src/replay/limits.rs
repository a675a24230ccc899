//! How much a film may hold. Rows that rest cost no bytes, so its size alone does not bound the time
//! that it takes to play.

use super::recording::ReplayError;
use crate::time::Ticks;

/// A day.
pub(super) const LONGEST: Ticks = Ticks(24 * 60 * 60 * 60);
/// The most entities at once. A game has at most 12,000 of its own making.
const MOST_SPRITES: usize = 16_000;
/// Things in play, times the ticks that each is there for: 10,000 for an hour.
const MOST_WORK: u64 = 2_200_000_000;

/// A count of the things that a film shows, tick by tick.
#[derive(Clone, Copy, Default)]
pub(super) struct Work(u64);

impl Work {
    pub fn add(&mut self, things: usize, ticks: u32) -> Result<(), ReplayError> {
        self.0 += things as u64 * u64::from(ticks);
        if self.0 > MOST_WORK {
            return Err(past(
                "more than 10,000 things in play for an hour, or fewer for longer",
            ));
        }
        Ok(())
    }

    /// Whether a recorder should stop, while a player still has a little to spare.
    pub fn is_nearly_full(self) -> bool {
        self.0 > MOST_WORK - MOST_WORK / 100
    }
}

pub(super) fn check_sprites(count: usize) -> Result<(), ReplayError> {
    if count > MOST_SPRITES {
        return Err(past("more than 16,000 entities at once"));
    }
    Ok(())
}

pub(super) fn check_length(ticks: usize) -> Result<(), ReplayError> {
    if ticks > LONGEST.0 as usize {
        return Err(past("more than 24 hours of play"));
    }
    Ok(())
}

fn past(limit: &'static str) -> ReplayError {
    ReplayError::PastLimit(limit)
}
