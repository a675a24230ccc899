//! Tiled's JSON files, `.tmj`, `.tsj`, `.tj` and `.tiled-project`, as the trees of their XML twins.

use anyhow::{Result, anyhow, ensure};
use serde_json::Value;

use super::element::Element;

/// No error quotes the text.
pub fn parse(text: &str) -> Result<Element> {
    let root: Value = serde_json::from_str(text).map_err(|error| {
        if error.is_eof() {
            anyhow!("it has been cut short")
        } else {
            anyhow!("its JSON is damaged: {error}")
        }
    })?;
    let name = match root["type"].as_str() {
        Some("map") => "map",
        Some("tileset") => "tileset",
        Some("template") => "template",
        None if root["layers"].is_array() => "map",
        None if root["folders"].is_array() || root["propertyTypes"].is_array() => "project",
        _ => "",
    };
    element_of(name, &root)
}

fn element_of(name: &'static str, value: &Value) -> Result<Element> {
    let mut element = Element::new(name);
    for (key, field) in value.as_object().into_iter().flatten() {
        let children = &mut element.children;
        match (key.as_str(), field) {
            ("properties" | "members", _) => children.push(properties_of(field)),
            ("polygon", Value::Array(points)) => children.push(line_of("polygon", points)),
            ("polyline", Value::Array(points)) => children.push(line_of("polyline", points)),
            ("ellipse", Value::Bool(true)) => children.push(Element::new("ellipse")),
            ("capsule", Value::Bool(true)) => children.push(Element::new("capsule")),
            ("point", Value::Bool(true)) => children.push(Element::new("point")),
            ("text", _) => children.push(holding("text", &field["text"])),
            ("data", _) => children.push(holding("data", field)),
            ("image", _) => children.push(
                Element::new("image")
                    .with("width", text_of(&value["imagewidth"]))
                    .with("height", text_of(&value["imageheight"])),
            ),
            (_, Value::Array(items)) => {
                for item in items {
                    children.extend(item_of(key, item)?);
                }
            }
            (_, Value::Object(_)) => {
                ensure!(
                    !matches!(key.as_str(), "tiles" | "tileproperties"),
                    "it is in the JSON of Tiled 1.1; save it again with a later Tiled"
                );
                let nested = ["object", "objectgroup", "tileoffset", "tileset"];
                if let Some(name) = nested.into_iter().find(|name| name == key) {
                    children.push(element_of(name, field)?);
                }
            }
            (_, &Value::Bool(flag)) => element = element.with(key, u8::from(flag).to_string()),
            _ => element = element.with(key, text_of(field)),
        }
    }
    Ok(element)
}

/// What an item becomes, by the key of its list.
fn item_of(list: &str, item: &Value) -> Result<Option<Element>> {
    let name = match (list, item["type"].as_str()) {
        ("layers", Some("objectgroup")) => "objectgroup",
        ("layers", Some("group")) => "group",
        ("layers", Some("tilelayer")) => "layer",
        ("objects", _) => "object",
        ("tilesets", _) => "tileset",
        ("tiles", _) => "tile",
        ("chunks", _) => return Ok(Some(holding("chunk", &item["data"]))),
        ("propertyTypes", Some("class")) => "objecttype",
        ("folders", _) => return Ok(Some(holding("folder", item))),
        _ => return Ok(None),
    };
    element_of(name, item).map(Some)
}

fn line_of(name: &'static str, points: &[Value]) -> Element {
    let pair = |point: &Value| format!("{},{} ", point["x"], point["y"]);
    Element::new(name).with("points", points.iter().map(pair).collect::<String>())
}

/// They are a list of typed entries, except in a class's value, where they are a plain object.
fn properties_of(value: &Value) -> Element {
    let typed = value
        .as_array()
        .into_iter()
        .flatten()
        .map(|entry| typed_value("property", entry).with("name", text_of(&entry["name"])));
    let plain = value
        .as_object()
        .into_iter()
        .flatten()
        .map(|(name, value)| {
            let kind = match value {
                Value::Bool(_) => "bool",
                Value::Number(_) => "float",
                Value::Array(_) => "list",
                Value::Object(_) => "class",
                _ => "string",
            };
            (value_of("property", value).with("type", kind)).with("name", name)
        });
    Element {
        children: typed.chain(plain).collect(),
        ..Element::new("properties")
    }
}

fn typed_value(name: &'static str, entry: &Value) -> Element {
    // A project spells it with a capital.
    let class = entry.get("propertytype").unwrap_or(&entry["propertyType"]);
    value_of(name, &entry["value"])
        .with("type", text_of(&entry["type"]))
        .with("propertytype", text_of(class))
}

fn value_of(name: &'static str, value: &Value) -> Element {
    let children = match value {
        Value::Object(_) => vec![properties_of(value)],
        Value::Array(items) => items.iter().map(|it| typed_value("item", it)).collect(),
        _ => return holding(name, value),
    };
    Element {
        children,
        ..Element::new(name)
    }
}

fn holding(name: &'static str, value: &Value) -> Element {
    Element {
        text: text_of(value),
        ..Element::new(name)
    }
}

fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
