use std::fmt;

use k14_geom::Vec2;

use super::grid::Load;
use crate::kind::Kind;
use crate::kinds;

/// What stopped the autopilot, and where.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stuck {
    /// Where the ship was lost or ran dry, or the place that it could not get past.
    pub at: Vec2,
    /// Whether that is on the way out, with the orb.
    pub carrying: bool,
    pub(super) why: Failure,
    /// The step of the level's plan that it was on, from 1.
    pub step: Option<usize>,
}

/// Where a kind is optional, `None` is rock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Failure {
    NoRoute(Option<Kind>),
    TooNarrow,
    Buried,
    NoSwitchInReach,
    DoorNotPassed,
    OutOfFuel,
    Crashed(Option<Kind>),
    Shot,
    Burnt,
    Meltdown,
    LostToScript,
    Destroyed,
    Drifted,
    Stalled,
    TooHeavy,
    /// It had no route to where a step of the plan leads.
    Unreachable,
    NoShot,
    Missed,
    NothingToCarry,
}

impl Stuck {
    pub(super) fn new(at: Vec2, load: Load, why: Failure) -> Self {
        Self {
            at,
            carrying: load == Load::ShipAndOrb,
            why,
            step: None,
        }
    }

    pub(super) fn load(&self) -> Load {
        if self.carrying {
            Load::ShipAndOrb
        } else {
            Load::Ship
        }
    }
}

impl fmt::Display for Stuck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |kind| kinds::def_of(kind).map_or("scripted entity", |def| def.name);
        match self.why {
            Failure::NoRoute(None) => write!(f, "it found no way through the rock"),
            Failure::NoRoute(Some(Kind::Door)) => {
                write!(f, "it found no way through the door, which has no switch,")
            }
            Failure::NoRoute(Some(kind)) => write!(f, "it found no way past the {}", name(kind)),
            Failure::TooNarrow if self.carrying => {
                write!(f, "it found the gap too narrow for the ship and the orb")
            }
            Failure::TooNarrow => write!(f, "it found the gap too narrow for the ship"),
            Failure::Buried => write!(f, "it could not lift the orb, which is stuck in the rock"),
            Failure::NoSwitchInReach => write!(f, "it could reach no switch for the door"),
            Failure::DoorNotPassed => write!(f, "it could not open and get through the door"),
            Failure::OutOfFuel => write!(f, "it ran out of fuel"),
            Failure::Crashed(None) => write!(f, "it hit the rock"),
            Failure::Crashed(Some(kind)) => write!(f, "it hit the {}", name(kind)),
            Failure::Shot => write!(f, "it was shot"),
            Failure::Burnt => write!(f, "it was destroyed by a laser"),
            Failure::Meltdown => write!(f, "it was caught by the meltdown"),
            Failure::LostToScript => write!(f, "a script ended the planet as lost"),
            Failure::Destroyed => write!(f, "it was destroyed"),
            Failure::Drifted => write!(f, "it drifted out of the atmosphere"),
            Failure::Stalled => write!(f, "it made no headway"),
            Failure::TooHeavy => write!(f, "gravity was too strong for its engine"),
            Failure::Unreachable => write!(f, "it found no way to the place"),
            Failure::NoShot => write!(f, "it found nowhere to shoot from at the target"),
            Failure::Missed => write!(f, "it missed with its throw"),
            Failure::NothingToCarry => write!(f, "it could not take hold of the cargo"),
        }?;
        if let Some(step) = self.step {
            return write!(f, " at {:.1}, in step {step} of the plan", self.at);
        }
        let leg = match (self.carrying, self.why) {
            (_, Failure::Buried) => return write!(f, " at {:.1}", self.at),
            (true, Failure::NoRoute(_) | Failure::TooNarrow) => "on the way out",
            (true, _) => "carrying the orb",
            (false, _) => "on the way to the orb",
        };
        write!(f, " at {:.1}, {leg}", self.at)
    }
}
