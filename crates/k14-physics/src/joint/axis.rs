//! The direction along which a joint slides.

use k14_geom::{Vec2, greater};

use crate::error::{Error, check};

/// A unit vector, or else the unusable one that was given, for [`check`](Self::check) to refuse.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Axis(pub Vec2);

impl Axis {
    pub fn new(direction: Vec2) -> Self {
        // Scaling first keeps the square from overflowing or vanishing.
        let scaled = direction / greater(direction.x.abs(), direction.y.abs());
        let unit = scaled / scaled.length();
        Self(if unit.is_finite() { unit } else { direction })
    }

    pub fn check(self) -> Result<(), Error> {
        let length = self.0.length();
        check(
            "the axis's length",
            length,
            (length - 1.0).abs() < 0.01,
            "finite and above 0",
        )
    }
}
