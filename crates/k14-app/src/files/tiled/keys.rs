//! Tiled's properties as a level's keys, and those keys as TOML.

use std::collections::BTreeMap;

use k14_geom::Vec2;
use tiled::{Color, Properties, PropertyValue};
use toml::{Table, Value};

/// Keys that hold words, even when the words look like a number.
const TEXT_KEYS: [&str; 3] = ["name", "about", "text"];
/// Numbers are written to four decimal places, which is a tenth of a millimetre.
const ROUNDING: f64 = 1e4;

pub type Keys = BTreeMap<String, Value>;
/// What a switch must say to open each object, by the object's number.
pub type DoorIds = BTreeMap<u32, String>;

pub fn keys_of(properties: &Properties, door_ids: &DoorIds) -> Keys {
    let mut keys = Keys::new();
    for (name, property) in properties {
        let key = name.trim().to_lowercase();
        let value = match property {
            PropertyValue::StringValue(text) if TEXT_KEYS.contains(&key.as_str()) => {
                text.as_str().into()
            }
            _ => value_of(property, door_ids),
        };
        keys.insert(key, value);
    }
    keys
}

fn value_of(property: &PropertyValue, door_ids: &DoorIds) -> Value {
    match property {
        &PropertyValue::BoolValue(flag) => flag.into(),
        &PropertyValue::FloatValue(number) => rounded(number),
        &PropertyValue::IntValue(number) => number.into(),
        PropertyValue::ColorValue(Color {
            red, green, blue, ..
        }) => format!("#{red:02x}{green:02x}{blue:02x}").into(),
        // A new property is a string unless its type is changed, so `1.5` and `[3, 0]` are read as
        // what they look like.
        PropertyValue::StringValue(text) => match text.trim().parse() {
            Ok(Value::Datetime(_)) | Err(_) => text.as_str().into(),
            Ok(value) => value,
        },
        PropertyValue::FileValue(path) => path.as_str().into(),
        PropertyValue::ObjectValue(id) => match door_ids.get(id) {
            Some(door_id) => door_id.as_str().into(),
            None => format!("object {id}").into(),
        },
        // No key takes a table, so the level's reader names the property that had one.
        _ => Table::new().into(),
    }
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

/// A line for each key. `kind` and `name` come first, as a person would write them.
pub fn write_keys(keys: &Keys) -> String {
    let mut entries: Vec<_> = keys.iter().collect();
    entries.sort_by_key(|(key, _)| !matches!(key.as_str(), "kind" | "name"));
    let mut text = String::new();
    for (key, value) in entries {
        let is_bare = !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        text += &if is_bare {
            format!("{key} = {value}\n")
        } else {
            format!("{key:?} = {value}\n")
        };
    }
    text
}
