//! The values that a level gives to its scripts: a kind's `parameters`, and an entity's own.

use toml::de::DeValue;

use crate::program::{Parameter, Parameters};
use crate::schema::{Fields, Format, Key, Value};
use crate::text::printable;

const MAX_PARAMETERS: usize = 64;
/// In all the lists of one table. A kind's and an entity's together then leave room in `this`.
const MAX_ITEMS: usize = 256;
const LARGEST: f32 = 1e9;

/// From the table under `key`.
pub(super) fn read_defaults(kind: &Fields<'_>, key: Key<'_>) -> Parameters {
    let Some(given) = kind.tables(key).pop() else {
        return Parameters::new();
    };
    if given.table.len() > MAX_PARAMETERS {
        kind.report(key, "there are too many parameters", "use at most 64");
        return Parameters::new();
    }
    read_all(
        &given,
        given.table.keys().map(|name| (&**name.get_ref(), None)),
    )
}

/// Those of its kind's that an entity gives.
pub(super) fn read_overrides(entity: &Fields<'_>, defaults: &Parameters) -> Parameters {
    read_all(
        entity,
        defaults
            .iter()
            .map(|(name, default)| (name.as_str(), Some(default))),
    )
}

fn read_all<'a>(
    fields: &Fields<'_>,
    names: impl Iterator<Item = (&'a str, Option<&'a Parameter>)>,
) -> Parameters {
    let (mut all, mut room) = (Parameters::new(), MAX_ITEMS);
    for (name, default) in names {
        if let Some(value) = read(fields, Key::own(name), default, room) {
            room -= value.items().len();
            all.insert(name.to_lowercase(), value);
        }
    }
    all
}

/// Two numbers are a point, unless the kind's default is a list.
fn read(
    fields: &Fields<'_>,
    key: Key<'_>,
    default: Option<&Parameter>,
    room: usize,
) -> Option<Parameter> {
    let value = fields.get(key)?;
    let Some(items) = value.get_ref().as_array() else {
        if let Some(Parameter::List(_)) = default {
            return fields.refuse(
                key,
                format!("{key} is not a list, and its kind's is"),
                "put it in brackets, even if there is only one",
            );
        }
        return read_item(fields, &key.to_string(), value);
    };
    let is_number =
        |item: &Value<'_>| matches!(item.get_ref(), DeValue::Integer(_) | DeValue::Float(_));
    let is_point = items.len() == 2 && items.iter().all(is_number);
    let as_point = "write two numbers in brackets, such as [12, -3.5]";
    let remedy = match default {
        Some(Parameter::List(_)) => None,
        _ if is_point => return fields.point(key).map(Parameter::Point),
        _ if fields.format < Format::TWO => Some(format!(
            "{as_point}; or for a list, {}",
            Format::TWO.advice_to_raise()
        )),
        Some(Parameter::Point(_)) => Some(format!(
            "{as_point}; or for a list, make its kind's one too, such as []"
        )),
        _ => None,
    };
    if let Some(remedy) = remedy {
        return fields.refuse(key, format!("{key} is not a point"), remedy);
    }
    if items.len() > room {
        let cause = format!("the lists here have more than {MAX_ITEMS} items in all");
        return fields.refuse(key, cause, "make them shorter");
    }
    // All are read before any is given up on, so that each bad one gets its fault.
    let what = format!("an item of {key}");
    let items = Vec::from_iter(items.iter().map(|item| read_item(fields, &what, item)));
    items
        .into_iter()
        .collect::<Option<_>>()
        .map(Parameter::List)
}

fn read_item(fields: &Fields<'_>, what: &str, value: &Value<'_>) -> Option<Parameter> {
    match value.get_ref() {
        DeValue::Boolean(flag) => Some(Parameter::Flag(*flag)),
        DeValue::String(text) => Some(Parameter::Text(printable(text))),
        DeValue::Array(_) => fields.document.point(what, value).map(Parameter::Point),
        _ => fields
            .document
            .number(what, value, -LARGEST..=LARGEST)
            .map(Parameter::Number),
    }
}
