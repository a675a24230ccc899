use std::fmt;
use std::ops::{Add, Sub};

/// The length of a tick in seconds.
pub const TICK: f32 = 1.0 / 60.0;

/// A time or a duration, in sixtieths of a second. Arithmetic saturates, and it displays as
/// `1:07.25`.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
)]
pub struct Ticks(pub u32);

impl Ticks {
    /// The nearest whole number of ticks.
    pub const fn from_seconds(seconds: f32) -> Self {
        Self((seconds * 60.0 + 0.5) as u32)
    }

    /// In seconds.
    pub fn seconds(self) -> f32 {
        self.0 as f32 / 60.0
    }
}

impl Add for Ticks {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Ticks {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl fmt::Display for Ticks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}:{:02}.{:02}",
            self.0 / 3600,
            self.0 / 60 % 60,
            self.0 % 60 * 100 / 60
        )
    }
}
