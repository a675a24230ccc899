//! What a key in a level may hold.

use std::fmt;

use k14_geom::{Vec2, vec2};
use toml::de::DeValue;
use toml_writer::{ToTomlValue, TomlStringBuilder};

/// In metres: ten times as far as a level may reach, so that a stray point can be seen and brought back.
const FARTHEST: f32 = 1e5;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f32),
    Flag(bool),
    Text(String),
    Point(Vec2),
    Points(Vec<Vec2>),
    /// Anything else, as its TOML.
    Other(String),
}

impl Value {
    /// `written` is its text in the file.
    pub(super) fn read(value: &DeValue<'_>, written: &str) -> Self {
        let known = match value {
            DeValue::String(text) => Some(Self::Text(text.to_string())),
            DeValue::Boolean(flag) => Some(Self::Flag(*flag)),
            DeValue::Array(items) => point(value).map(Self::Point).or_else(|| {
                let points = items.iter().map(|item| point(item.get_ref()));
                points.collect::<Option<_>>().map(Self::Points)
            }),
            _ => number(value).map(Self::Number),
        };
        known.unwrap_or_else(|| Self::Other(written.into()))
    }

    /// From a value's TOML, such as `[1, 2]`.
    pub fn parse(written: &str) -> Option<Self> {
        let written = written.trim();
        let value = DeValue::parse(written).ok()?;
        Some(Self::read(value.get_ref(), &written[value.span()]))
    }

    /// As the reader takes an id or a kind: in lower case, and perhaps a whole number.
    pub fn word(&self) -> Option<String> {
        match self {
            Self::Text(text) => Some(text.trim().to_lowercase()),
            Self::Number(number) => Some(number.to_string()),
            _ => None,
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

/// As TOML.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            // TOML's whole numbers have 64 bits.
            Self::Number(number) if number.abs() > 1e18 => write!(f, "{number:e}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Flag(flag) => write!(f, "{flag}"),
            Self::Text(text) => {
                f.write_str(&TomlStringBuilder::new(text).as_basic().to_toml_value())
            }
            Self::Point(Vec2 { x, y }) => write!(f, "[{x}, {y}]"),
            Self::Points(points) => {
                let points = points.iter().map(|&it| Self::Point(it).to_string());
                write!(f, "[{}]", Vec::from_iter(points).join(", "))
            }
            Self::Other(written) => f.write_str(written),
        }
    }
}

fn number(value: &DeValue<'_>) -> Option<f32> {
    let number = match value {
        DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix()).ok()? as f32,
        DeValue::Float(decimal) => decimal.as_str().parse().ok()?,
        _ => return None,
    };
    number.is_finite().then_some(number)
}

fn point(value: &DeValue<'_>) -> Option<Vec2> {
    let [x, y] = &value.as_array()?[..] else {
        return None;
    };
    let point = vec2(number(x.get_ref())?, number(y.get_ref())?);
    (point.abs().max_element() <= FARTHEST).then_some(point)
}

/// Rounds off what arithmetic leaves, so that 0.1 + 0.2 is written as 0.3. Larger numbers get fewer
/// places, since an `f32` has only seven digits.
pub fn tidy(number: f32) -> f32 {
    let scale = match number.abs() {
        ..128.0 => 1e4,
        ..1024.0 => 1e3,
        _ => 1e2,
    };
    // Adding zero turns -0 into 0.
    ((f64::from(number) * scale).round() / scale) as f32 + 0.0
}

/// Where a point that was at `old` is written once it is at `new`. A coordinate that has not moved keeps every digit.
pub fn moved(old: Vec2, new: Vec2) -> Vec2 {
    let settle = |old: f32, new: f32| match old == new {
        true => old,
        false => tidy(new).clamp(-FARTHEST, FARTHEST),
    };
    vec2(settle(old.x, new.x), settle(old.y, new.y))
}

/// To the centimetre, for a point that the mouse or a rotation has made.
pub fn to_centimetres(point: Vec2) -> Vec2 {
    moved(Vec2::NAN, (point * 100.0).round() / 100.0)
}
