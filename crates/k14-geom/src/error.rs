use core::fmt;

use glam::Vec2;

use crate::scalar::COORDINATE_RULE;
use crate::{Crossing, RingFault};

/// Why a constructor refused its input. An `index` counts in the points as they were given.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A point is NaN, infinite or beyond [`MAX_COORDINATE`](crate::MAX_COORDINATE).
    #[non_exhaustive]
    BadPoint {
        /// Which point.
        index: usize,
        /// Its value.
        point: Vec2,
    },
    /// A number is NaN or out of range.
    #[non_exhaustive]
    BadNumber {
        /// The argument's name.
        name: &'static str,
        /// Its value.
        value: f32,
        /// What it should be.
        expected: &'static str,
    },
    /// Too few points remain once repeats are dropped.
    #[non_exhaustive]
    TooFewPoints {
        /// How many distinct points there are.
        found: usize,
        /// How many there must be.
        needed: usize,
    },
    /// The points lie on one line, so they enclose nothing.
    Collinear,
    /// A point is in a dent, or out of order round the polygon.
    #[non_exhaustive]
    NotConvex {
        /// Which point.
        index: usize,
        /// Its value.
        point: Vec2,
    },
    /// An outline crosses or touches itself.
    SelfIntersection(Crossing),
    /// One of a region's rings is at fault.
    #[non_exhaustive]
    BadRing {
        /// Which, counting from 0 through all the rings as they were given.
        ring: usize,
        /// What is wrong with it.
        fault: RingFault,
    },
    /// Nothing is left of some rings once they are repaired.
    NoArea,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadPoint { index, point } => {
                write!(f, "point {index} is {point}, but {COORDINATE_RULE}")
            }
            Self::BadNumber {
                name,
                value,
                expected,
            } => write!(f, "{name} is {value}, but must be {expected}"),
            Self::TooFewPoints { found, needed } => {
                write!(f, "{needed} distinct points are needed; found {found}")
            }
            Self::Collinear => write!(f, "the points all lie on one line, so they enclose no area"),
            Self::NotConvex { index, point } => write!(
                f,
                "point {index} at {point} makes the polygon concave or tangled; use `Shape::hull` or `Outline`"
            ),
            Self::SelfIntersection(Crossing {
                point,
                edges: [first, second],
            }) => {
                write!(
                    f,
                    "the edges from points {first} and {second} meet at {point}"
                )
            }
            Self::BadRing { ring, fault } => write!(f, "ring {ring} {fault}"),
            Self::NoArea => write!(f, "the rings enclose no area"),
        }
    }
}

impl core::error::Error for Error {}
