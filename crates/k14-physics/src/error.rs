//! The crate's error, and the checks on numbers that callers supply.

use k14_geom::{Aabb, Pose, Vec2};

/// The largest size that any position, speed, force or other quantity may have. A product of three
/// still fits an `f32`.
const LIMIT: f32 = 1e12;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN or out of range.
    #[error("{name} is {value}, but must be {expected}")]
    #[non_exhaustive]
    BadNumber {
        /// The field or argument.
        name: &'static str,
        /// Its value, or the offending component.
        value: f32,
        /// What it should be.
        expected: &'static str,
    },
    /// A box is not finite, or is inside out.
    #[error("the box from {} to {} must be finite, with its minimum nowhere above its maximum", .0.min, .0.max)]
    BadBox(Aabb),
    /// Something is too large for a world that wraps.
    #[error("{what} spans {width}, but must stay under {limit} in a world of this period")]
    #[non_exhaustive]
    TooWide {
        /// Which thing.
        what: &'static str,
        /// Its size.
        width: f32,
        /// The size that it must stay under.
        limit: f32,
    },
    /// An id names something that has been removed.
    #[error("that {0} has been removed")]
    Stale(&'static str),
    /// Both ends of a joint are on one body, or one body was given as both of a pair.
    #[error("a joint or a pair needs two different bodies")]
    SameBody,
    /// A static body was asked to move.
    #[error("a static body cannot be given a velocity; make it kinematic")]
    StaticBody,
    /// A joint was asked for what only another kind of joint has.
    #[error("that joint is not a {0}")]
    WrongKind(&'static str),
    /// A joint's definition was changed to one between other bodies.
    #[error("a joint cannot be moved to other bodies; remove it and add another")]
    OtherBodies,
    /// The tree holds 2²⁸ boxes already.
    #[error("the tree is full")]
    Full,
}

/// Refuses `value` unless it is `valid`. `expected` completes "but must be".
pub(crate) fn check(
    name: &'static str,
    value: f32,
    valid: bool,
    expected: &'static str,
) -> Result<(), Error> {
    if valid {
        Ok(())
    } else {
        Err(Error::BadNumber {
            name,
            value,
            expected,
        })
    }
}

pub(crate) fn check_finite(name: &'static str, value: f32) -> Result<(), Error> {
    check(name, value, value.abs() <= LIMIT, "finite and within ±1e12")
}

pub(crate) fn check_vector(name: &'static str, vector: Vec2) -> Result<(), Error> {
    check_finite(name, vector.x)?;
    check_finite(name, vector.y)
}

pub(crate) fn check_pose(pose: Pose) -> Result<(), Error> {
    check_vector("position", pose.position)?;
    // A rotation that was made from a finite angle has unit length.
    let length = pose.rotation.x_axis().length();
    check("angle", length, (length - 1.0).abs() < 0.01, "finite")
}

pub(crate) fn check_not_negative(name: &'static str, value: f32) -> Result<(), Error> {
    check(
        name,
        value,
        (0.0..=LIMIT).contains(&value),
        "from 0 to 1e12",
    )
}

pub(crate) fn check_positive(name: &'static str, value: f32) -> Result<(), Error> {
    check(
        name,
        value,
        (1.0 / LIMIT..=LIMIT).contains(&value),
        "from 1e-12 to 1e12",
    )
}
