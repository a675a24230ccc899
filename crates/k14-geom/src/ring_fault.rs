use core::fmt;

use glam::Vec2;

use crate::Crossing;
use crate::scalar::COORDINATE_RULE;

/// What is wrong with one of a region's rings. Points count from 0 in their own ring as it was given,
/// and an edge goes by the point that it starts from.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum RingFault {
    /// A point is NaN, infinite or beyond [`MAX_COORDINATE`](crate::MAX_COORDINATE).
    #[non_exhaustive]
    BadPoint {
        /// Which point.
        index: usize,
        /// Its value.
        point: Vec2,
    },
    /// Fewer than three points remain once repeats are dropped.
    #[non_exhaustive]
    TooFewPoints {
        /// How many do.
        found: usize,
    },
    /// Its points lie on one line.
    Collinear,
    /// It crosses, touches or doubles back over itself.
    MeetsItself(Crossing),
    /// It crosses another ring.
    #[non_exhaustive]
    Crosses {
        /// Which ring.
        other: usize,
        /// Where.
        point: Vec2,
        /// Its own edge there, and the other ring's.
        edges: [usize; 2],
    },
    /// It runs along another ring.
    #[non_exhaustive]
    SharesEdge {
        /// Which ring.
        other: usize,
        /// One end of the part that they share.
        point: Vec2,
        /// Its own edge there, and the other ring's.
        edges: [usize; 2],
    },
    /// It is a hole, and is not inside its polygon's rim.
    #[non_exhaustive]
    OutsideRim {
        /// The rim's ring.
        rim: usize,
    },
    /// It is a rim within another polygon, or a hole within another hole or polygon.
    #[non_exhaustive]
    Inside {
        /// The innermost ring that surrounds it.
        other: usize,
    },
}

/// The rest of a sentence that starts "ring 3".
impl fmt::Display for RingFault {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadPoint { index, point } => {
                write!(f, "has {point} as point {index}, but {COORDINATE_RULE}")
            }
            Self::TooFewPoints { found } => write!(f, "needs 3 distinct points, but has {found}"),
            Self::Collinear => write!(f, "has all its points on one line, so it encloses no area"),
            Self::MeetsItself(Crossing {
                point,
                edges: [first, second],
            }) => write!(
                f,
                "meets itself at {point}, on the edges from points {first} and {second}"
            ),
            Self::Crosses {
                other,
                point,
                edges: [own, others],
            } => write!(
                f,
                "crosses ring {other} at {point}, on their edges from points {own} and {others}"
            ),
            Self::SharesEdge {
                other,
                point,
                edges: [own, others],
            } => write!(
                f,
                "runs along ring {other} from {point}, on their edges from points {own} and {others}"
            ),
            Self::OutsideRim { rim } => {
                write!(f, "is a hole, but lies outside its rim, ring {rim}")
            }
            Self::Inside { other } => write!(f, "lies inside ring {other}, so the two overlap"),
        }
    }
}
