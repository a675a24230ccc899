//! Which ticks a film has. Nearly every film has them all. One that would be too large has the first,
//! every so many after it, and the last; its streams then count those samples as their ticks.

use super::sections::{Sections, Tag};
use crate::replay::recording::ReplayError;
use crate::time::Ticks;

/// The ticks from one sample to the next. Never zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::replay) struct Stride(u32);

impl Default for Stride {
    fn default() -> Self {
        Self::EVERY_TICK
    }
}

impl Stride {
    pub const EVERY_TICK: Self = Self(1);

    pub fn times(self, factor: u32) -> Self {
        Self(self.0.saturating_mul(factor))
    }

    pub fn takes(self, tick: Ticks) -> bool {
        tick.0.is_multiple_of(self.0)
    }

    /// The number of the sample at this tick, or else of the next.
    pub fn sample_at(self, tick: Ticks) -> Ticks {
        Ticks(tick.0.div_ceil(self.0))
    }

    pub(super) fn tick_of(self, sample: Ticks) -> Ticks {
        Ticks(sample.0.saturating_mul(self.0))
    }

    pub(super) fn write(self, sections: &mut Sections) {
        if self != Self::EVERY_TICK {
            sections.write(Tag::STRIDE, |out| out.put(self.0));
        }
    }

    pub(super) fn read(sections: &Sections) -> Result<Self, ReplayError> {
        if sections.bytes(Tag::STRIDE).is_err() {
            return Ok(Self::EVERY_TICK);
        }
        sections.read(Tag::STRIDE, |from| {
            from.take().filter(|&ticks| ticks > 0).map(Self)
        })
    }
}
