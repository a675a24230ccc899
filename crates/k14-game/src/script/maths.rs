//! Numbers and vectors for scripts, with the same bits everywhere. Angles are degrees, anticlockwise from up.

use k14_geom::{Angle, Vec2, greater, lesser};
use rhai::{Dynamic, Engine};

use super::engine::Outcome;

/// Whole numbers serve wherever decimals do.
pub(super) fn number(value: &Dynamic) -> Outcome<f32> {
    value
        .as_float()
        .or_else(|_| value.as_int().map(|whole| whole as f32))
        .map_err(|found| format!("expected a number, but found {found}").into())
}

/// A vector serves as its own heading.
pub(super) fn angle(value: &Dynamic) -> Outcome<Angle> {
    value.read_lock::<Vec2>().map_or_else(
        || number(value).map(Angle::degrees),
        |direction| Ok(Angle::of(-direction.perp())),
    )
}

pub(super) fn register(engine: &mut Engine) {
    type Unary = fn(f32) -> f32;
    let unary: [(&str, Unary); 7] = [
        ("sin", |degrees| Angle::degrees(degrees).sin_cos().0),
        ("cos", |degrees| Angle::degrees(degrees).sin_cos().1),
        ("sqrt", f32::sqrt),
        ("floor", f32::floor),
        ("round", f32::round),
        ("to_float", |x| x),
        ("turn", |degrees| {
            Angle::degrees(degrees).normalized().to_degrees()
        }),
    ];
    for (name, function) in unary {
        engine.register_fn(name, move |x: Dynamic| number(&x).map(function));
    }
    engine
        .register_fn("to_int", |x: Dynamic| number(&x).map(|x| x as rhai::INT))
        .register_fn(
            "clamp",
            |x: Dynamic, low: Dynamic, high: Dynamic| -> Outcome<f32> {
                Ok(lesser(greater(number(&x)?, number(&low)?), number(&high)?))
            },
        )
        .register_type_with_name::<Vec2>("vec")
        .register_fn("vec", |x: Dynamic, y: Dynamic| -> Outcome<Vec2> {
            Ok(Vec2::new(number(&x)?, number(&y)?))
        })
        .register_fn("direction", |degrees: Dynamic| {
            angle(&degrees).map(|heading| heading.direction().perp())
        })
        .register_get("x", |v: &mut Vec2| v.x)
        .register_get("y", |v: &mut Vec2| v.y)
        .register_get("length", |v: &mut Vec2| v.length())
        .register_get("heading", |v: &mut Vec2| Angle::of(-v.perp()).to_degrees())
        .register_get("unit", |v: &mut Vec2| {
            if v.length() > 0.0 {
                *v / v.length()
            } else {
                Vec2::ZERO
            }
        })
        .register_fn("dot", |a: Vec2, b: Vec2| a.dot(b))
        .register_fn("+", |a: Vec2, b: Vec2| a + b)
        .register_fn("-", |a: Vec2, b: Vec2| a - b)
        .register_fn("-", |v: Vec2| -v)
        .register_fn("*", |v: Vec2, scale: Dynamic| {
            number(&scale).map(|scale| v * scale)
        })
        .register_fn("*", |scale: Dynamic, v: Vec2| {
            number(&scale).map(|scale| v * scale)
        })
        .register_fn("/", |v: Vec2, scale: Dynamic| {
            number(&scale).map(|scale| v / scale)
        })
        .register_fn("==", |a: Vec2, b: Vec2| a == b)
        .register_fn("!=", |a: Vec2, b: Vec2| a != b)
        .register_fn("to_string", |v: &mut Vec2| v.to_string());
}
