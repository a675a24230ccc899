use std::fmt;

use glam::Vec2;

use crate::Crossing;

/// The largest coordinate or size that a constructor accepts.
pub const MAX_COORDINATE: f32 = 1e9;

/// Why a constructor refused its input. An `index` counts in the points as they were given.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A point is NaN, infinite or beyond [`MAX_COORDINATE`].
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
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadPoint { index, point } => {
                write!(
                    f,
                    "point {index} is {point}, but coordinates must be finite and within ±{MAX_COORDINATE:e}"
                )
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
        }
    }
}

impl std::error::Error for Error {}
