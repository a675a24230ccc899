//! The checks that constructors make of their input. Each is written so that NaN fails it.

use glam::Vec2;

use crate::{Error, MAX_COORDINATE};

#[inline]
pub(crate) fn check_points(points: &[Vec2]) -> Result<(), Error> {
    for (index, &point) in points.iter().enumerate() {
        if !(point.x.abs() <= MAX_COORDINATE && point.y.abs() <= MAX_COORDINATE) {
            return Err(Error::BadPoint { index, point });
        }
    }
    Ok(())
}

/// Indices are 32 bits, and some count several things for each point.
pub(crate) fn check_count(points: usize) -> Result<(), Error> {
    let (name, is_valid) = ("the number of points", points <= 200_000_000);
    check_number(name, points as f32, is_valid, "at most 2e8").map(drop)
}

/// Gives `value` back if it is `valid`. Otherwise the error reads "`name` is `value`, but must be
/// `expected`".
pub(crate) fn check_number(
    name: &'static str,
    value: f32,
    valid: bool,
    expected: &'static str,
) -> Result<f32, Error> {
    if valid {
        Ok(value)
    } else {
        Err(Error::BadNumber {
            name,
            value,
            expected,
        })
    }
}

pub(crate) fn check_positive(name: &'static str, value: f32) -> Result<f32, Error> {
    let valid = value > 0.0 && value <= MAX_COORDINATE;
    check_number(name, value, valid, "above 0 and at most 1e9")
}

pub(crate) fn check_not_negative(name: &'static str, value: f32) -> Result<f32, Error> {
    let valid = (0.0..=MAX_COORDINATE).contains(&value);
    check_number(name, value, valid, "from 0 to 1e9")
}
