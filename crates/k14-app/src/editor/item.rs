//! One table of a draft, as something that has a place. Lengths are in metres.

use k14_game::{Kind, Model};
use k14_geom::{Aabb, Cone, Pose, Vec2};

use super::draft::{Part, Table};
use super::edges::Footing;

pub struct Item {
    pub part: Part,
    pub middle: Vec2,
    pub bounds: Aabb,
    pub body: Body,
}

pub enum Body {
    /// Its corners are its table's.
    Shape(Stuff),
    Thing(Box<Thing>),
    Joint {
        ends: [Vec2; 2],
    },
    Prompt {
        reach: f32,
    },
    Step {
        what: Option<Vec2>,
        to: Option<Vec2>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stuff {
    Ground,
    Rock,
    Brittle,
    Loose,
    Moving,
    Door,
    Wind,
}

pub struct Thing {
    /// `Kind::Custom(0)` for any of the level's own, and `Kind::Unknown` for a name that nothing has.
    pub kind: Kind,
    pub pose: Pose,
    pub model: Model,
    pub footing: Option<Footing>,
    pub coverage: Option<Cone>,
}

impl Stuff {
    pub(super) fn of_rock(rock: &Table) -> Self {
        let spins = rock.number("spin").is_some_and(|it| it != 0.0);
        if rock.is_on("loose") {
            Self::Loose
        } else if spins || !rock.points("path").is_empty() {
            Self::Moving
        } else if rock.is_on("brittle") {
            Self::Brittle
        } else {
            Self::Rock
        }
    }

    pub fn is_fixed_rock(self) -> bool {
        matches!(self, Self::Ground | Self::Rock | Self::Brittle)
    }
}
