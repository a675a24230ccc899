//! The game's values as a script's, and back.

use k14_geom::{Angle, Vec2};
use k14_world::{Categories, Collision, EntityId, Target};
use rhai::{Dynamic, Engine, EvalAltResult, INT, Map, Position};

use crate::behaviour::Context;
use crate::fastener::JointHandle;
use crate::schema::Format;
use crate::script::call::Answer;
use crate::time::Ticks;

/// How far a script may look, and how long a line it may show, in metres.
pub(super) const MAX_REACH: f32 = 1000.0;

/// Entities and vectors, with their fields and operators.
pub(in crate::script) fn register_types(engine: &mut Engine) {
    engine
        .register_type_with_name::<EntityId>("entity")
        .register_fn("==", |a: EntityId, b: EntityId| a == b)
        .register_fn("!=", |a: EntityId, b: EntityId| a != b)
        .register_fn("to_string", |id: &mut EntityId| {
            format!("entity {}", id.number())
        });

    engine
        .register_type_with_name::<JointHandle>("joint")
        .register_fn("==", |a: JointHandle, b: JointHandle| a == b)
        .register_fn("!=", |a: JointHandle, b: JointHandle| a != b)
        .register_fn("to_string", |it: &mut JointHandle| {
            format!("joint {}", it.number())
        });

    let times = |v: Vec2, scale: Dynamic| to_number(&scale).map(|scale| v * scale);
    let divided = |v: Vec2, scale: Dynamic| to_number(&scale).map(|scale| v / scale);
    let unit = |v: &mut Vec2| match v.length() {
        length if length > 0.0 => *v / length,
        _ => Vec2::ZERO,
    };
    engine
        .register_type_with_name::<Vec2>("vec")
        .register_get("x", |v: &mut Vec2| v.x)
        .register_get("y", |v: &mut Vec2| v.y)
        .register_get("length", |v: &mut Vec2| v.length())
        .register_get("heading", |v: &mut Vec2| heading_of(*v).to_degrees())
        .register_get("unit", unit)
        .register_fn("+", |a: Vec2, b: Vec2| a + b)
        .register_fn("-", |a: Vec2, b: Vec2| a - b)
        .register_fn("-", |v: Vec2| -v)
        .register_fn("*", times)
        .register_fn("*", move |scale: Dynamic, v: Vec2| times(v, scale))
        .register_fn("/", divided)
        .register_fn("*=", move |v: &mut Vec2, by: Dynamic| {
            times(*v, by).map(|it| *v = it)
        })
        .register_fn("/=", move |v: &mut Vec2, by: Dynamic| {
            divided(*v, by).map(|it| *v = it)
        })
        .register_fn("==", |a: Vec2, b: Vec2| a == b)
        .register_fn("!=", |a: Vec2, b: Vec2| a != b)
        .register_fn("to_string", |v: &mut Vec2| v.to_string());
}

/// From a vector, or from a list of two numbers.
pub(in crate::script) fn to_point(value: &Dynamic) -> Answer<Vec2> {
    if let Some(point) = value.read_lock::<Vec2>() {
        return Ok(*point);
    }
    match value.as_array_ref().as_deref().map(Vec::as_slice) {
        Ok([x, y]) => Ok(Vec2::new(to_number(x)?, to_number(y)?)),
        Ok(other) => Err(format!(
            "a point has two numbers, not {}; write it as `vec(x, y)` or `[x, y]`",
            other.len()
        )
        .into()),
        Err(_) => Err(mismatch("vec", value.type_name())),
    }
}

/// Whole numbers serve wherever decimals do.
pub(super) fn to_number(value: &Dynamic) -> Answer<f32> {
    value
        .as_float()
        .or_else(|_| value.as_int().map(|whole| whole as f32))
        .map_err(|found| mismatch("number", found))
}

/// For what would otherwise be clamped, and so take NaN for 0. `what` is as in "the health".
pub(super) fn to_amount(value: &Dynamic, what: &str) -> Answer<f32> {
    let number = to_number(value)?;
    if number.is_nan() {
        return Err(format!("{what} is NaN; see how it is worked out").into());
    }
    Ok(number)
}

/// From seconds.
pub(super) fn to_time(seconds: &Dynamic) -> Answer<Ticks> {
    to_amount(seconds, "the time").map(Ticks::from_seconds)
}

/// And a decimal serves for a whole number, if it is one.
pub(super) fn to_whole(value: &Dynamic) -> Answer<INT> {
    match value.as_float() {
        Ok(decimal) if decimal.fract() == 0.0 => Ok(decimal as INT),
        _ => value.as_int().map_err(|found| mismatch("i64", found)),
    }
}

pub(super) fn to_mask(value: &Dynamic) -> Answer<Categories> {
    to_whole(value).map(|bits| Categories::from_bits(bits as u32))
}

pub(super) fn mismatch(wanted: &str, found: &str) -> Box<EvalAltResult> {
    EvalAltResult::ErrorMismatchDataType(wanted.into(), found.into(), Position::NONE).into()
}

/// From degrees, or from a vector, which serves as its own heading.
pub(in crate::script) fn to_angle(value: &Dynamic) -> Answer<Angle> {
    match value.read_lock::<Vec2>() {
        Some(direction) => Ok(heading_of(*direction)),
        None => to_number(value).map(Angle::degrees),
    }
}

/// Anticlockwise from up.
fn heading_of(direction: Vec2) -> Angle {
    Angle::of(-direction.perp())
}

pub(super) fn map<const N: usize>(fields: [(&str, Dynamic); N]) -> Dynamic {
    let named = fields.map(|(name, value)| (name.into(), value));
    Map::from(named).into()
}

/// Scripts have `()` for no answer.
pub(super) fn optional<T: Clone + Send + Sync + 'static>(value: Option<T>) -> Dynamic {
    value.map_or(Dynamic::UNIT, Dynamic::from)
}

pub(super) fn kind_name(cx: &Context<'_>, target: Target) -> Dynamic {
    let level = &cx.scene.state.level;
    let name = match target {
        Target::Surface => Some("surface"),
        Target::Entity(id) => cx.kind_of(id).map(|kind| level.name_of(kind)),
    };
    optional(name.map(String::from))
}

pub(super) fn bits(categories: Categories) -> Dynamic {
    INT::from(categories.bits()).into()
}

/// The `hit` that a hook is given.
pub(in crate::script) fn describe_collision(cx: &Context<'_>, hit: &Collision) -> Dynamic {
    let name_of = |kind| cx.scene.state.level.name_of(kind).to_owned();
    let mut described = map([
        ("entity", optional(hit.other.entity())),
        ("kind", kind_name(cx, hit.other)),
        ("category", bits(hit.other_categories)),
        ("fired_by", optional(cx.fired_by(hit).map(name_of))),
        ("point", Dynamic::from(hit.point)),
        ("normal", Dynamic::from(hit.normal)),
        ("solid", hit.is_solid.into()),
    ]);
    if cx.scene.state.level.format() >= Format::TWO
        && let Ok(mut fields) = described.as_map_mut()
    {
        fields.insert("speed".into(), hit.approach_speed.into());
    }
    described
}
