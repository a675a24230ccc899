//! A property as the value of a level's key.

use anyhow::{Context, Result, bail};
use k14_geom::Vec2;
use toml::{Table, Value};

use super::map::{Classes, Property};

/// Numbers are written to four decimal places, which is a tenth of a millimetre.
const ROUNDING: f64 = 1e4;
/// A property below this keeps all its digits, since rounding would leave it fewer than three.
const SMALL: f32 = 0.01;

/// What a key is for. A new property in Tiled is a string until its type is changed, so its text
/// is read as whatever its key needs.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    /// Words, even when they look like something else.
    Text,
    /// A name, which may have been put in quotes.
    Word,
    Colour,
    Flag,
    /// A number, or a point such as `[3, 0]`.
    Number,
    /// A number if it can be one. Any other text is left for the level's reader to judge.
    LikelyNumber,
    /// The same, for true or false.
    LikelyFlag,
    /// A script's parameter, which is whatever it looks like in TOML.
    Anything,
    /// A parameter whose default is a list.
    List,
}

/// `None` if it is unset. An object reference gives its number. An error completes the sentence
/// "its property NAME ...".
pub fn value_of(property: &Property, need: Need, classes: &Classes) -> Result<Option<Value>> {
    let (text, trimmed) = (property.text.as_str(), property.text.trim());
    let or_zero = if trimmed.is_empty() { "0" } else { trimmed };
    Ok(Some(match (property.type_name.as_str(), need) {
        ("class" | "list", _) => point_of(property, classes).context(
            "is a class or a list, which serves only as a point: members `x` and `y`, or two numbers",
        )?,
        ("string" | "color" | "file", Need::Anything) if trimmed.is_empty() => text.into(),
        ("string" | "color" | "file", _) if trimmed.is_empty() => return Ok(None),
        ("int", Need::Word) if !property.custom_type.is_empty() => bail!("is an enum that is saved as a number; in the Custom Types Editor, save it as a string"),
        ("color", Need::LikelyNumber) if property.name == "sky" => bail!("is the sky's height; its colour goes in `sky_colour`"),
                ("color", _) | ("string", Need::Colour) => colour_of(&unquoted(trimmed))?.into(),
("file", _) | (_, Need::Text) => text.into(),
        (_, Need::Word) => unquoted(text).into(),
        ("bool", _) | (_, Need::Flag) => flag_of(or_zero)
            .with_context(|| format!("is `{trimmed:.40}`, not true or false; make it a bool"))?
            .into(),
        ("int" | "object", _) => match or_zero.parse::<i64>() {
            Ok(whole) => whole.into(),
            Err(_) => number_in(or_zero)?.into(),
        },
        ("float", _) => match number_in(or_zero)? {
            small if small != 0.0 && small.abs() < SMALL.into() => small.into(),
            number => rounded(number as f32),
        },
        ("string", Need::LikelyFlag) => flag_of(text).map_or(looks_like(text), Value::from),
        ("string", Need::Anything) => looks_like(text),
        ("string", _) => match looks_like(text) {
            Value::String(_) => match number_in(trimmed) {
                Err(_) if matches!(need, Need::LikelyNumber | Need::List) && !is_number_with_comma(text) => text.into(),
                number => number?.into(),
            },
            value => value,
        },
        (other, _) => bail!("has the type `{other:.40}`, which is not one of Tiled's"),
    }))
}

/// In format 2, a list's items. Two numbers are a point, as they are in a level. A reference to an object gives its
/// number.
pub fn list_of(property: &Property, classes: &Classes) -> Result<Value> {
    let has_references = property.members.iter().any(|it| it.object().is_some());
    if !has_references && let Some(point) = point_of(property, classes) {
        return Ok(point);
    }
    let item = |(place, item): (usize, &Property)| match value_of(item, Need::Anything, classes) {
        Ok(value) => Ok(value.unwrap_or("".into())),
        Err(error) => bail!("has an item, number {}, that {error}", place + 1),
    };
    let items = property.members.iter().enumerate().map(item);
    items.collect::<Result<_>>().map(Value::Array)
}

/// As release 1 had it: by the property's own type alone.
pub fn value_by_type(property: &Property, need: Need) -> Result<Option<Value>> {
    match property.type_name.as_str() {
        "class" | "list" => Ok(Some(Table::new().into())),
        "string" if need == Need::Text => Ok(Some(property.text.as_str().into())),
        _ => value_of(property, Need::Anything, &Classes::default()),
    }
}

fn looks_like(text: &str) -> Value {
    match text.trim().parse() {
        Ok(Value::Datetime(_)) | Err(_) => text.into(),
        Ok(value) => value,
    }
}

fn unquoted(text: &str) -> String {
    match looks_like(text) {
        Value::String(inner) => inner,
        _ => text.into(),
    }
}

pub fn flag_of(text: &str) -> Option<bool> {
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" | "1" => Some(true),
        "false" | "no" | "0" => Some(false),
        _ => None,
    }
}

/// Whether it would be a number but for its commas.
pub fn is_number_with_comma(text: &str) -> bool {
    let digits = text.trim().replace([',', '.'], "");
    text.contains(',') && digits.parse::<i64>().is_ok()
}

/// A comma is refused, since `1,500` could mean two things.
fn number_in(text: &str) -> Result<f64> {
    // A word processor's minus sign comes along with what is pasted.
    match text.replace('\u{2212}', "-").parse() {
        Ok(number) => Ok(number),
        Err(_) if is_number_with_comma(text) => bail!(
            "is `{text:.40}`, which has a comma; write a number as 1.5 or 1500, and a point as [3, 0]"
        ),
        Err(_) => bail!("is `{text:.40}`, not a number; make it a float, with no unit"),
    }
}

/// Tiled writes the opacity first, which a planet has no use for.
fn colour_of(text: &str) -> Result<String> {
    let digits = text.trim().trim_start_matches('#');
    if !matches!(digits.len(), 6 | 8) || !digits.bytes().all(|it| it.is_ascii_hexdigit()) {
        bail!("is `{text:.40}`, not a colour; give it the type color, and pick one");
    }
    Ok(format!("#{}", digits[digits.len() - 6..].to_lowercase()))
}

fn point_of(property: &Property, classes: &Classes) -> Option<Value> {
    let read = |member: &Property| number_in(member.text.trim()).ok().map(|it| it as f32);
    let members = &property.members;
    if property.type_name == "list" {
        let [x, y] = &members[..] else { return None };
        return Some(point(Vec2::new(read(x)?, read(y)?)));
    }
    // A member that was left at its default is not saved with the map.
    let defaults = classes.members(&property.custom_type);
    let mut place = None;
    for member in defaults.iter().take(3).chain(members) {
        let place = place.get_or_insert(Vec2::ZERO);
        match member.name.as_str() {
            "x" => place.x = read(member)?,
            "y" => place.y = read(member)?,
            _ => return None,
        }
    }
    place.map(point)
}

pub fn number(value: &Value) -> Option<f32> {
    match *value {
        Value::Float(number) => Some(number as f32),
        Value::Integer(number) => Some(number as f32),
        _ => None,
    }
}

pub fn rounded(number: f32) -> Value {
    // Adding zero turns -0.0 into 0.0.
    ((f64::from(number) * ROUNDING).round() / ROUNDING + 0.0).into()
}

pub fn point(point: Vec2) -> Value {
    Value::Array(vec![rounded(point.x), rounded(point.y)])
}

pub fn points(points: impl IntoIterator<Item = Vec2>) -> Value {
    Value::Array(points.into_iter().map(point).collect())
}
