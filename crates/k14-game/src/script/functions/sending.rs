//! Messages from one entity to another.

use k14_geom::Vec2;
use k14_world::EntityId;
use rhai::{Dynamic, Map};

use super::table::{Function, function};
use super::values::map;
use crate::fastener::JointHandle;
use crate::message::{Message, Value};
use crate::script::call::{Answer, ask_game, spend, spend_on, weigh};

pub(in crate::script) const MESSAGE_FIELDS: [&str; 3] = ["name", "value", "from"];

const MAX_NAME_BYTES: usize = 80;
const MAX_VALUES: u32 = 256;
const MAX_DEPTH: u32 = 8;
// Costs are in operations.
const SEND_COST: u32 = 50;
const VALUE_COST: u32 = 10;

pub(super) const FUNCTIONS: &[Function] = &[
    function!(TWO, "send", send),
    function!(TWO, "send", |to: EntityId, name: &str| send(
        to,
        name,
        Dynamic::UNIT
    )),
];

fn send(to: EntityId, name: &str, value: Dynamic) -> Answer<bool> {
    spend(SEND_COST)?;
    if name.len() > MAX_NAME_BYTES {
        return Err(format!(
            "a message's name is more than {MAX_NAME_BYTES} bytes long; put the rest in its value"
        )
        .into());
    }
    let size = weigh(&value)?;
    if size.values > MAX_VALUES || size.depth > MAX_DEPTH {
        return Err(format!(
            "a message holds too much; send at most {MAX_VALUES} values, {MAX_DEPTH} deep"
        )
        .into());
    }
    spend_on(size.values as usize, VALUE_COST)?;
    let value = to_value(&value)?;
    ask_game(|cx| cx.send(to, name, value))
}

fn to_value(value: &Dynamic) -> Answer<Value> {
    Ok(if value.is_unit() {
        Value::Nothing
    } else if let Ok(flag) = value.as_bool() {
        Value::Flag(flag)
    } else if let Ok(whole) = value.as_int() {
        Value::Whole(whole)
    } else if let Ok(number) = value.as_float() {
        Value::Number(number)
    } else if value.is_string() || value.is_char() {
        Value::Text(value.to_string())
    } else if let Some(point) = value.read_lock::<Vec2>() {
        Value::Point(*point)
    } else if let Some(id) = value.read_lock::<EntityId>() {
        Value::Entity(*id)
    } else if let Some(joint) = value.read_lock::<JointHandle>() {
        Value::Joint(*joint)
    } else if let Ok(items) = value.as_array_ref() {
        Value::List(items.iter().map(to_value).collect::<Answer<_>>()?)
    } else if let Ok(fields) = value.as_map_ref() {
        let fields = fields
            .iter()
            .map(|(name, it)| Ok((name.to_string(), to_value(it)?)));
        Value::Map(fields.collect::<Answer<_>>()?)
    } else {
        return Err("a function or a range cannot be sent; send numbers, texts, vectors, entities or joints, or lists or maps of them".into());
    })
}

fn from_value(value: &Value) -> Dynamic {
    match value {
        Value::Nothing => Dynamic::UNIT,
        Value::Flag(flag) => (*flag).into(),
        Value::Whole(whole) => (*whole).into(),
        Value::Number(number) => (*number).into(),
        Value::Text(text) => text.clone().into(),
        Value::Point(point) => Dynamic::from(*point),
        Value::Entity(id) => Dynamic::from(*id),
        Value::Joint(joint) => Dynamic::from(*joint),
        Value::List(items) => Dynamic::from_array(items.iter().map(from_value).collect()),
        Value::Map(fields) => Map::from_iter(
            fields
                .iter()
                .map(|(name, it)| (name.into(), from_value(it))),
        )
        .into(),
    }
}

/// The `message` that `hear` is given.
pub(in crate::script) fn describe_message(message: &Message) -> Dynamic {
    let [name, value, from] = MESSAGE_FIELDS;
    map([
        (name, message.name.clone().into()),
        (value, from_value(&message.value)),
        (from, Dynamic::from(message.from)),
    ])
}
