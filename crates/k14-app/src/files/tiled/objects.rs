//! What each object of a map becomes in the level.

use anyhow::{Result, bail};
use k14_game::Level;
use k14_geom::{Angle, Pose, Vec2, vec2};
use tiled::{Layer, LayerType, Map, Object, ObjectShape, PropertyValue};
use toml::Value;

use super::keys::{DoorIds, Keys, keys_of, number, point, points, rounded};

/// The keys of a scripted kind. Its other properties are parameters for its script.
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
const ELLIPSE_CORNERS: u8 = 24;
/// Each switch gets a copy of its door's id, so a long one would be multiplied.
const MAX_ID_CHARS: usize = 1024;

/// A part of a level.
pub enum Part {
    /// The surface's points.
    Surface(Value),
    /// One `[[name]]` table.
    Table { name: &'static str, keys: Keys },
    /// Nothing: text, or a tile with no class.
    Decoration,
}

/// A visible object, and its pose in the map's pixels with y down.
pub struct Placed<'map> {
    object: Object<'map>,
    pose: Pose,
}

pub fn visible_in(map: &Map) -> Vec<Placed<'_>> {
    let mut placed = Vec::new();
    for layer in map.layers() {
        collect(layer, Vec2::ZERO, &mut placed);
    }
    placed
}

fn collect<'map>(layer: Layer<'map>, outer_offset: Vec2, placed: &mut Vec<Placed<'map>>) {
    if !layer.visible {
        return;
    }
    let offset = outer_offset + vec2(layer.offset_x, layer.offset_y);
    match layer.layer_type() {
        LayerType::Group(group) => {
            for inner in group.layers() {
                collect(inner, offset, placed);
            }
        }
        LayerType::Objects(layer) => {
            for object in layer.objects().filter(|object| object.visible) {
                let position = offset + vec2(object.x, object.y);
                let pose = Pose::new(position, Angle::degrees(object.rotation));
                placed.push(Placed { object, pose });
            }
        }
        _ => {}
    }
}

impl Placed<'_> {
    pub fn id(&self) -> u32 {
        self.object.id()
    }

    /// Its id in the level, if it is a door.
    pub fn door_id(&self) -> String {
        match self.object.properties.get("id") {
            Some(PropertyValue::StringValue(id)) => id.chars().take(MAX_ID_CHARS).collect(),
            _ if self.object.name.is_empty() => format!("door {}", self.id()),
            _ => self.object.name.clone(),
        }
    }

    pub fn to_part(&self, door_ids: &DoorIds, pixels_per_metre: f32, format: u8) -> Result<Part> {
        let Some(local_corners) = self.local_corners() else {
            return Ok(Part::Decoration);
        };
        // In metres, with y up.
        let corners: Vec<Vec2> = local_corners
            .into_iter()
            .map(|corner| self.pose.to_world(corner) * vec2(1.0, -1.0) / pixels_per_metre)
            .collect();
        let center = corners.iter().sum::<Vec2>() / corners.len() as f32;
        let is_line = matches!(self.object.shape, ObjectShape::Polyline { .. });
        let has_extent = corners.iter().any(|&corner| corner != corners[0]);
        let is_area = has_extent && !is_line && !self.is_tile();

        let mut keys = keys_of(&self.object.properties, door_ids);
        let class = self.class();
        let class = match class.as_str() {
            "" if is_line => "surface",
            "" if is_area => "rock",
            "" if self.is_tile() => return Ok(Part::Decoration),
            "" => bail!("it has no class; set one such as ship, orb, fuel or turret"),
            class => class,
        };
        let name = match class {
            "surface" if is_line => return Ok(Part::Surface(points(corners))),
            "surface" => bail!("the surface must be a polyline, not a closed shape"),
            "rock" => {
                keys = Keys::from([("outline".into(), points(corners))]);
                "rock"
            }
            "kind" => {
                gather_parameters(&mut keys);
                keys.insert("name".into(), self.object.name.as_str().into());
                if is_area {
                    let outline = corners.iter().map(|&corner| corner - center);
                    keys.insert("outline".into(), points(outline));
                }
                "kind"
            }
            "prompt" => {
                keys.insert("at".into(), point(center));
                "prompt"
            }
            "door" => {
                join_slide(&mut keys);
                keys.insert("kind".into(), "door".into());
                keys.insert("id".into(), self.door_id().into());
                keys.insert("outline".into(), points(corners));
                "entity"
            }
            kind => {
                self.place_entity(format, kind, center, &mut keys);
                "entity"
            }
        };
        Ok(Part::Table { name, keys })
    }

    fn is_tile(&self) -> bool {
        self.object.tile_data().is_some()
    }

    /// Its own class, or else its tile's, in lower case. Empty if it has none.
    fn class(&self) -> String {
        let tile = self.object.get_tile().and_then(|tile| tile.get_tile());
        let class = match &tile {
            Some(tile) if self.object.user_type.is_empty() => &tile.user_type,
            _ => &self.object.user_type,
        };
        class.trim().to_lowercase()
    }

    /// Its shape in its own frame, in pixels. Text has none.
    fn local_corners(&self) -> Option<Vec<Vec2>> {
        Some(match &self.object.shape {
            ObjectShape::Polyline { points } | ObjectShape::Polygon { points } => {
                points.iter().map(|&point| point.into()).collect()
            }
            &ObjectShape::Rect { width, height } => {
                // A tile stands up from its position, where other shapes hang down.
                let far_y = if self.is_tile() { -height } else { height };
                vec![
                    Vec2::ZERO,
                    vec2(width, 0.0),
                    vec2(width, far_y),
                    vec2(0.0, far_y),
                ]
            }
            &ObjectShape::Ellipse { width, height } | &ObjectShape::Capsule { width, height } => {
                // The position is the corner of the box round it, one radius from the centre each
                // way.
                let step = 360.0 / f32::from(ELLIPSE_CORNERS);
                (0..ELLIPSE_CORNERS)
                    .map(|index| Angle::degrees(step * f32::from(index)).direction())
                    .map(|direction| (direction + 1.0) * vec2(width, height) * 0.5)
                    .collect()
            }
            ObjectShape::Point(..) => vec![Vec2::ZERO],
            ObjectShape::Text { .. } => return None,
        })
    }

    /// A kind that belongs on the ground stands there, unless the object says `on = false`.
    fn place_entity(&self, format: u8, kind: &str, center: Vec2, keys: &mut Keys) {
        let stands = keys
            .remove("on")
            .and_then(|value| value.as_bool())
            .unwrap_or(Level::stands_on_ground(format, kind));
        keys.insert(if stands { "on" } else { "at" }.into(), point(center));
        keys.insert("kind".into(), kind.into());
        if self.object.rotation != 0.0 {
            // Tiled turns clockwise.
            keys.entry("angle".into())
                .or_insert(rounded(-self.object.rotation));
        }
    }
}

/// Moves all but a kind's own keys into its `parameters`.
fn gather_parameters(keys: &mut Keys) {
    let parameters = keys
        .extract_if(.., |key, _| !KIND_KEYS.contains(&key.as_str()))
        .collect();
    keys.insert("parameters".into(), Value::Table(parameters));
}

/// Makes `slide` of `slide_x` and `slide_y`, since Tiled has no property that is a vector.
fn join_slide(keys: &mut Keys) {
    // What is not a number becomes NaN, for the level's reader to refuse.
    let mut take = |key: &str| Some(number(&keys.remove(key)?).unwrap_or(f32::NAN));
    let (x, y) = (take("slide_x"), take("slide_y"));
    if x.is_some() || y.is_some() {
        let slide = vec2(x.unwrap_or(0.0), y.unwrap_or(0.0));
        keys.insert("slide".into(), point(slide));
    }
}
