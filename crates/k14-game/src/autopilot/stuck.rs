use std::fmt;

use k14_geom::Vec2;

use super::grid::Load;
use super::helm::Craft;

/// Where the furthest attempt ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stuck {
    /// Where the ship was.
    pub at: Vec2,
    /// Whether it had the orb.
    pub carrying: bool,
    why: Failure,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Failure {
    NoRoute,
    OutOfFuel,
    Crashed,
    Destroyed,
    Drifted,
    Stalled,
}

impl Stuck {
    pub(super) fn new(craft: &Craft, why: Failure) -> Self {
        Self {
            at: craft.center,
            carrying: craft.load == Load::ShipAndOrb,
            why,
        }
    }
}

impl fmt::Display for Stuck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let why = match self.why {
            Failure::NoRoute => "it found no way through the rock",
            Failure::OutOfFuel => "it ran out of fuel",
            Failure::Crashed => "it hit something",
            Failure::Destroyed => "it was destroyed",
            Failure::Drifted => "it drifted out of the atmosphere",
            Failure::Stalled => "it made no headway",
        };
        let leg = if self.carrying {
            "carrying the orb"
        } else {
            "on the way to the orb"
        };
        write!(f, "{why} at {:.1}, {leg}", self.at)
    }
}
