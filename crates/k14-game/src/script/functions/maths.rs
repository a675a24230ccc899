//! Numbers and vectors, with the same bits everywhere. Angles are degrees, anticlockwise from up.

use k14_geom::{Angle, Vec2, greater, lesser};
use rhai::{Dynamic, INT};

use super::table::{Function, function};
use super::values::{to_angle, to_number};
use crate::script::call::Answer;

pub(super) const FUNCTIONS: &[Function] = &[
    function!(ONE, "vec", vec),
    function!(ONE, "direction", direction),
    function!(ONE, "dot", |a: Vec2, b: Vec2| a.dot(b)),
    function!(ONE, "sin", sin),
    function!(ONE, "cos", cos),
    function!(ONE, "turn", turn),
    function!(ONE, "sqrt", |x: Dynamic| to_number(&x).map(f32::sqrt)),
    function!(ONE, "floor", |x: Dynamic| to_number(&x).map(f32::floor)),
    function!(ONE, "round", |x: Dynamic| to_number(&x).map(f32::round)),
    function!(ONE, "clamp", clamp),
    function!(ONE, "to_int", |x: Dynamic| to_number(&x).map(|x| x as INT)),
    function!(ONE, "to_float", |x: Dynamic| to_number(&x)),
];

fn vec(x: Dynamic, y: Dynamic) -> Answer<Vec2> {
    Ok(Vec2::new(to_number(&x)?, to_number(&y)?))
}

fn direction(heading: Dynamic) -> Answer<Vec2> {
    Ok(to_angle(&heading)?.direction().perp())
}

fn sin(degrees: Dynamic) -> Answer<f32> {
    let (sine, _) = Angle::degrees(to_number(&degrees)?).sin_cos();
    Ok(sine)
}

fn cos(degrees: Dynamic) -> Answer<f32> {
    let (_, cosine) = Angle::degrees(to_number(&degrees)?).sin_cos();
    Ok(cosine)
}

/// The same angle, within ±180.
fn turn(degrees: Dynamic) -> Answer<f32> {
    let angle = Angle::degrees(to_number(&degrees)?);
    Ok(angle.normalized().to_degrees())
}

fn clamp(x: Dynamic, low: Dynamic, high: Dynamic) -> Answer<f32> {
    let raised = greater(to_number(&x)?, to_number(&low)?);
    Ok(lesser(raised, to_number(&high)?))
}
