//! What each object of a map becomes in the level.

use std::collections::BTreeMap;

use k14_game::Level;
use k14_geom::{Vec2, vec2};
use toml::{Table, Value};

use super::draft::{Entry, Keys};
use super::keys::{Owner, Surroundings};
use super::map::{Placed, Reading, Shape};
use super::remarks::{Remarks, Weight};
use super::values::{Need, number, point, points, rounded};

/// The keys of a scripted kind. Its other properties are parameters for its script.
const KIND_KEYS: [(&str, Need); 11] = [
    ("script", Need::Word),
    ("source", Need::Word),
    ("radius", Need::Number),
    ("category", Need::Number),
    ("mask", Need::Number),
    ("movement", Need::Word),
    ("solid", Need::Flag),
    ("mass", Need::Number),
    ("gravity_scale", Need::Number),
    ("look", Need::Word),
    ("colour", Need::Colour),
];
/// The built-in kinds that do not stand on the ground.
const UNGROUNDED_KINDS: [&str; 3] = ["ship", "checkpoint", "door"];

/// A part of a level.
pub enum Part {
    /// The surface's points.
    Surface(Value),
    /// One `[[name]]` table.
    Table { name: &'static str, keys: Keys },
}

pub struct Converter<'a> {
    pub surroundings: Surroundings<'a>,
    pub pixels_per_metre: f32,
    pub format: u8,
    /// What each parameter of each of the map's own kinds needs, going by its default.
    pub own_kinds: BTreeMap<String, BTreeMap<String, Need>>,
}

impl Converter<'_> {
    /// Whether a class, in lower case, is a kind of entity.
    pub fn is_kind(&self, class: &str) -> bool {
        Level::stands_on_ground(self.format, class)
            || UNGROUNDED_KINDS.contains(&class)
            || self.own_kinds.contains_key(class)
    }

    /// Takes note of a kind, which must come before any entity of it is converted.
    pub fn learn_kind(&mut self, placed: &Placed<'_>) {
        let keys = self.keys_of(placed, "kind", &mut Remarks::default());
        let need = |(name, entry): (String, Entry)| match entry.value {
            Value::Boolean(_) => (name, Need::LikelyFlag),
            Value::Integer(_) | Value::Float(_) | Value::Array(_) => (name, Need::LikelyNumber),
            _ => (name, Need::Anything),
        };
        let name = placed.object.name.trim().to_lowercase();
        (self.own_kinds).insert(name, keys.into_iter().map(need).collect());
    }

    /// `None` for decoration, and for an object that is refused.
    pub fn part_of(&self, placed: &Placed<'_>, remarks: &mut Remarks) -> Option<Part> {
        // In metres, with y up.
        let corners: Vec<Vec2> = (placed.corners())
            .map(|corner| corner * vec2(1.0, -1.0) / self.pixels_per_metre)
            .collect();
        let center = corners.iter().sum::<Vec2>() / corners.len() as f32;
        let is_line = matches!(placed.object.shape, Shape::Polyline(_));
        let is_tile = placed.object.picture.is_some();
        let is_area = corners.iter().any(|&it| it != corners[0]) && !is_line && !is_tile;
        let mut refuse = |words| {
            remarks.add(Weight::Refusal, format_args!("{}: {words}", placed.title()));
            None
        };

        let class = placed.class();
        let is_shown_prompt = class == "prompt" && self.surroundings.reading == Reading::AsShown;
        let class = match class.as_str() {
            _ if matches!(placed.object.shape, Shape::Text(_)) && !is_shown_prompt => return None,
            "" | "surface" if is_line => return Some(Part::Surface(points(corners))),
            "surface" => return refuse("the surface must be a polyline, not a closed shape"),
            "" if is_area => "rock",
            "" if is_tile => return None,
            "" => return refuse("it has no class; set one such as ship, orb, fuel or turret"),
            "kind" if placed.object.name.trim().is_empty() => {
                return refuse("it has no name; give it the one that its entities have as a class");
            }
            class => class,
        };
        if class == "rock" {
            let keys = Keys::from([("outline".into(), points(corners).into())]);
            return Some(Part::Table { name: "rock", keys });
        }

        let mut keys = self.keys_of(placed, class, remarks);
        let mut own: Vec<(&str, Value)> = Vec::new();
        let name = match class {
            "kind" => {
                own.push(("parameters", take_parameters(&mut keys).into()));
                own.push(("name", placed.object.name.as_str().into()));
                let is_shown_tile = is_tile
                    && self.surroundings.reading == Reading::AsShown
                    && !keys.contains_key("radius");
                if is_area && keys.contains_key("radius") {
                    let words = "it is drawn with a shape and has a `radius` too; remove that property, or make it a point";
                    remarks.add(Weight::Refusal, format_args!("{}: {words}", placed.title()));
                    return None;
                }
                if is_area || is_shown_tile {
                    own.push(("outline", points(corners.iter().map(|&it| it - center))));
                }
                "kind"
            }
            "prompt" => {
                if let Shape::Text(text) = &placed.object.shape {
                    keys.entry("text".into()).or_insert(text.as_str().into());
                }
                own.push(("at", point(center)));
                "prompt"
            }
            "door" => {
                keys.remove("id");
                own.extend(take_slide(&mut keys).map(|slide| ("slide", slide)));
                own.push(("kind", "door".into()));
                own.push(("id", self.surroundings.doors.id_of(placed).into()));
                own.push(("outline", points(corners)));
                "entity"
            }
            kind => {
                let on = keys.remove("on").and_then(|entry| entry.value.as_bool());
                let stands = on.unwrap_or(Level::stands_on_ground(self.format, kind));
                if keys.contains_key("at") && stands {
                    let words = "its place is where it is drawn; remove its property `at`";
                    remarks.add(Weight::Refusal, format_args!("{}: {words}", placed.title()));
                    return None;
                }
                own.push((if stands { "on" } else { "at" }, point(center)));
                own.push(("kind", kind.into()));
                if let Some(heading) = placed.object.heading() {
                    // Tiled turns clockwise.
                    let drawn = rounded(-heading);
                    let given = keys.entry("angle".into()).or_insert(drawn.clone().into());
                    if let Some(origin) = given
                        .origin
                        .as_ref()
                        .filter(|_| number(&given.value) != number(&drawn))
                    {
                        let words =
                            "overrides its rotation; remove the property, or make the two agree";
                        remarks.add(
                            Weight::Note,
                            format_args!("{}: its {origin} {words}", placed.title()),
                        );
                    }
                }
                "entity"
            }
        };
        for (key, value) in own {
            if let Some(origin) = keys
                .insert(key.into(), value.into())
                .and_then(|it| it.origin)
            {
                let words = "is not used, since the object itself gives that; remove it";
                let remark = format_args!("{}: its {origin} {words}", placed.title());
                remarks.add(Weight::Note, remark);
            }
        }
        Some(Part::Table { name, keys })
    }

    fn keys_of(&self, placed: &Placed<'_>, class: &str, remarks: &mut Remarks) -> Keys {
        let parameters = self.own_kinds.get(class);
        let need_of = |key: &str| match (class, key) {
            ("kind", _) => kind_key(key).unwrap_or(Need::Anything),
            ("prompt", "carrying") | (_, "on") => Need::Flag,
            ("switch", "opens") | ("door", "id") | (_, "kind") => Need::Word,
            ("door", "slide_x" | "slide_y") => Need::Number,
            _ => (parameters.and_then(|it| it.get(key).copied())).unwrap_or(Need::LikelyNumber),
        };
        let owner = Owner {
            title: &placed.title(),
            class: placed.object.class(),
            need_of: &need_of,
        };
        (self.surroundings).keys_of(&owner, placed.object.properties(), remarks)
    }
}

fn kind_key(key: &str) -> Option<Need> {
    let found = KIND_KEYS.into_iter().find(|(name, _)| *name == key);
    found.map(|(_, need)| need)
}

/// Takes out all but a kind's own keys.
fn take_parameters(keys: &mut Keys) -> Table {
    let parameters = keys.extract_if(.., |key, _| kind_key(key).is_none());
    parameters.map(|(key, entry)| (key, entry.value)).collect()
}

/// Makes a point of `slide_x` and `slide_y`, since Tiled has no type for one.
fn take_slide(keys: &mut Keys) -> Option<Value> {
    // What is not a number becomes NaN, for the level's reader to refuse.
    let mut take = |key: &str| Some(number(&keys.remove(key)?.value).unwrap_or(f32::NAN));
    let (x, y) = (take("slide_x"), take("slide_y"));
    (x.is_some() || y.is_some()).then(|| point(vec2(x.unwrap_or(0.0), y.unwrap_or(0.0))))
}
