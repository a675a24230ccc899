//! Converting a Tiled map to a level's text. docs/making-planets.md says how objects are read.

mod load;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail};
use k14_geom::{Angle, Pose, Vec2, vec2};
use tiled::{Layer, LayerType, Object, ObjectShape, Orientation, Properties, PropertyValue};
use toml::Value;

/// Kinds that stand on the ground unless the object says `on = false`.
const STANDING: [&str; 6] = ["orb", "fuel", "turret", "reactor", "switch", "laser"];
const KIND_KEYS: [&str; 11] = [
    "script",
    "source",
    "radius",
    "category",
    "mask",
    "movement",
    "solid",
    "mass",
    "gravity_scale",
    "look",
    "colour",
];

type Keys = BTreeMap<String, Value>;
/// What a switch must say to open each object, by the object's number.
type DoorIds = BTreeMap<u32, String>;

/// A visible object, and its pose in the map's pixels with y down.
struct Placed<'a> {
    object: Object<'a>,
    pose: Pose,
}

pub fn convert(path: &Path) -> Result<String> {
    let map = load::load(path)?;
    if map.orientation != Orientation::Orthogonal {
        bail!(
            "{} is {}, but only orthogonal maps can be used; change it under Map Properties",
            path.display(),
            map.orientation
        );
    }
    let mut placed = Vec::new();
    collect(map.layers(), Vec2::ZERO, &mut placed);
    let door_ids: DoorIds = placed
        .iter()
        .map(|one| (one.object.id(), door_id(&one.object)))
        .collect();
    let mut top = keys_of(&map.properties, &door_ids);
    let scale = top
        .remove("pixels_per_metre")
        .map_or(Some(map.tile_width as f32), |value| number(&value))
        .filter(|scale| *scale > 0.0);
    let scale = scale.with_context(|| {
        format!(
            "{}: `pixels_per_metre` must be a number above 0",
            path.display()
        )
    })?;
    let palette: Keys = ["rim", "rock", "sky_colour"]
        .into_iter()
        .filter_map(|key| Some((key.replace("_colour", ""), top.remove(key)?)))
        .collect();
    top.entry("name".into()).or_insert_with(|| {
        path.file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .as_ref()
            .into()
    });

    let mut tables = if palette.is_empty() {
        String::new()
    } else {
        format!("\n[palette]\n{}", lines(&palette))
    };
    for one in &placed {
        let place = || format!("{}: object {}", path.display(), one.object.id());
        match describe(one, &door_ids, scale).with_context(place)? {
            Some(("surface", _)) if top.contains_key("surface") => {
                bail!(
                    "{} is a second surface; keep one polyline, or hide the others",
                    place()
                )
            }
            Some(("surface", keys)) => top.extend(keys),
            Some((table, keys)) => {
                tables += &format!(
                    "\n[[{table}]] # object {}\n{}",
                    one.object.id(),
                    lines(&keys)
                )
            }
            None => {}
        }
    }
    if !top.contains_key("surface") {
        bail!(
            "{} has no surface; draw the ground as a polyline on a visible object layer",
            path.display()
        );
    }
    Ok(format!("format = 1\n{}{tables}", lines(&top)))
}

fn collect<'a>(
    layers: impl Iterator<Item = Layer<'a>>,
    offset: Vec2,
    placed: &mut Vec<Placed<'a>>,
) {
    for layer in layers.filter(|layer| layer.visible) {
        let offset = offset + vec2(layer.offset_x, layer.offset_y);
        match layer.layer_type() {
            LayerType::Group(group) => collect(group.layers(), offset, placed),
            LayerType::Objects(objects) => placed.extend(
                objects
                    .objects()
                    .filter(|object| object.visible)
                    .map(|object| Placed {
                        pose: Pose::new(
                            offset + vec2(object.x, object.y),
                            Angle::degrees(object.rotation),
                        ),
                        object,
                    }),
            ),
            _ => {}
        }
    }
}

/// The table that an object becomes, and its keys.
fn describe(
    Placed { object, pose }: &Placed<'_>,
    door_ids: &DoorIds,
    scale: f32,
) -> Result<Option<(&'static str, Keys)>> {
    let tile_class = object
        .get_tile()
        .and_then(|tile| tile.get_tile())
        .map(|tile| tile.user_type.clone());
    let class = Some(object.user_type.clone())
        .filter(|class| !class.is_empty())
        .or(tile_class)
        .unwrap_or_default()
        .trim()
        .to_lowercase();
    let local: Vec<Vec2> = match &object.shape {
        ObjectShape::Polyline { points } | ObjectShape::Polygon { points } => {
            points.iter().map(|&point| point.into()).collect()
        }
        // A tile hangs up from its position, where other shapes hang down.
        &ObjectShape::Rect { width, height } => {
            let height = if object.tile_data().is_some() {
                -height
            } else {
                height
            };
            vec![
                Vec2::ZERO,
                vec2(width, 0.0),
                vec2(width, height),
                vec2(0.0, height),
            ]
        }
        &ObjectShape::Ellipse { width, height } | &ObjectShape::Capsule { width, height } => (0
            ..24u8)
            .map(|i| {
                (Angle::degrees(15.0 * f32::from(i)).direction() + 1.0) * vec2(width, height) * 0.5
            })
            .collect(),
        ObjectShape::Text { .. } => return Ok(None),
        ObjectShape::Point(..) => vec![Vec2::ZERO],
    };
    let points: Vec<Vec2> = local
        .iter()
        .map(|&point| pose.to_world(point) * vec2(1.0, -1.0) / scale)
        .collect();
    let (center, mut keys) = (
        points.iter().sum::<Vec2>() / points.len() as f32,
        keys_of(&object.properties, door_ids),
    );
    let outline = |key: &str| {
        (
            key.to_owned(),
            Value::Array(points.iter().map(|&p| point(p)).collect()),
        )
    };
    let is_line = matches!(object.shape, ObjectShape::Polyline { .. });
    let is_area =
        !is_line && object.tile_data().is_none() && points.iter().any(|&p| p != points[0]);
    Ok(Some(match class.as_str() {
        "surface" | "" if is_line => ("surface", Keys::from([outline("surface")])),
        "rock" | "" if is_area || class == "rock" => ("rock", Keys::from([outline("outline")])),
        "surface" => bail!("the surface must be a polyline, not a closed shape"),
        "" if object.tile_data().is_some() => return Ok(None),
        "" => bail!("it has no class; set one such as ship, orb, fuel or turret"),
        "kind" => {
            let (mut own, parameters): (Keys, Keys) = keys
                .into_iter()
                .partition(|(key, _)| KIND_KEYS.contains(&key.as_str()));
            own.extend([
                ("name".into(), object.name.as_str().into()),
                (
                    "parameters".into(),
                    Value::Table(parameters.into_iter().collect()),
                ),
            ]);
            own.extend(is_area.then(|| {
                (
                    "outline".into(),
                    Value::Array(points.iter().map(|&p| point(p - center)).collect()),
                )
            }));
            ("kind", own)
        }
        "prompt" => (
            "prompt",
            keys.into_iter()
                .chain([("at".into(), point(center))])
                .collect(),
        ),
        "door" => {
            let slide = ["slide_x", "slide_y"].map(|key| {
                keys.remove(key)
                    .map(|value| number(&value).unwrap_or(f32::NAN))
            });
            keys.extend((slide != [None; 2]).then(|| {
                (
                    "slide".into(),
                    point(slide.map(|part| part.unwrap_or(0.0)).into()),
                )
            }));
            keys.extend([
                outline("outline"),
                ("kind".into(), "door".into()),
                ("id".into(), door_id(object).into()),
            ]);
            ("entity", keys)
        }
        _ => {
            let stands = keys
                .remove("on")
                .and_then(|value| value.as_bool())
                .unwrap_or(STANDING.contains(&class.as_str()));
            if object.rotation != 0.0 {
                keys.entry("angle".into())
                    .or_insert(rounded(-object.rotation));
            }
            keys.extend([
                ((if stands { "on" } else { "at" }).into(), point(center)),
                ("kind".into(), class.into()),
            ]);
            ("entity", keys)
        }
    }))
}

fn door_id(door: &Object<'_>) -> String {
    match door.properties.get("id") {
        Some(PropertyValue::StringValue(id)) => id.chars().take(1024).collect(),
        _ if door.name.is_empty() => format!("door {}", door.id()),
        _ => door.name.clone(),
    }
}

fn keys_of(properties: &Properties, door_ids: &DoorIds) -> Keys {
    let convert = |value: &PropertyValue| match value {
        &PropertyValue::BoolValue(flag) => flag.into(),
        &PropertyValue::FloatValue(number) => rounded(number),
        &PropertyValue::IntValue(number) => number.into(),
        PropertyValue::ColorValue(colour) => {
            format!("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue).into()
        }
        // A new property is a string unless its type is changed, so `1.5` and `[3, 0]` are read as what they look like.
        PropertyValue::StringValue(text) => text
            .trim()
            .parse()
            .ok()
            .filter(|value: &Value| !value.is_datetime())
            .unwrap_or(text.as_str().into()),
        PropertyValue::FileValue(path) => path.as_str().into(),
        PropertyValue::ObjectValue(id) => door_ids
            .get(id)
            .cloned()
            .unwrap_or(format!("object {id}"))
            .into(),
        _ => Value::Table(Default::default()),
    };
    let text_keys = ["name", "about", "text"];
    let entry = |(key, value): (&String, &PropertyValue)| match (key.trim().to_lowercase(), value) {
        (key, PropertyValue::StringValue(text)) if text_keys.contains(&key.as_str()) => {
            (key, text.as_str().into())
        }
        (key, value) => (key, convert(value)),
    };
    properties.iter().map(entry).collect()
}

fn number(value: &Value) -> Option<f32> {
    value
        .as_float()
        .map(|number| number as f32)
        .or(value.as_integer().map(|number| number as f32))
}

fn rounded(number: f32) -> Value {
    ((f64::from(number) * 1e4).round() / 1e4 + 0.0).into()
}

fn point(p: Vec2) -> Value {
    Value::Array(vec![rounded(p.x), rounded(p.y)])
}

/// `kind` and `name` come first, as a person would write them.
fn lines(keys: &Keys) -> String {
    let (first, rest): (Vec<_>, Vec<_>) = keys
        .iter()
        .partition(|(key, _)| *key == "kind" || *key == "name");
    let is_bare =
        |key: &str| !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let line = |(key, value): (&String, &Value)| {
        if is_bare(key) {
            format!("{key} = {value}\n")
        } else {
            format!("{key:?} = {value}\n")
        }
    };
    first.into_iter().chain(rest).map(line).collect()
}
