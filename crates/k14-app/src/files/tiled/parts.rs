//! The parts of a level that every format has, and the objects that they come from.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use k14_game::Level;
use k14_geom::vec2;
use toml::{Table, Value};

use super::draft::{Entry, Keys};
use super::keys::{Owner, Surroundings};
use super::map::{Placed, Reading, Shape};
use super::moving;
use super::parameters::{follow_references, is_point};
use super::remarks::{Remarks, Weight};
use super::roles::{Cast, Role};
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
/// The built-in kinds that do not stand on the ground, and the format that brought each.
const UNGROUNDED_KINDS: [(&str, u8); 4] =
    [("ship", 1), ("checkpoint", 1), ("door", 1), ("drone", 2)];
/// These may be stacked or hung, so one that is drawn with a size starts where it is drawn.
const CARGO_KINDS: [&str; 2] = ["crate", "barrel"];
/// A part of a level.
pub enum Part {
    /// The surface's points.
    Surface(Value),
    /// One `[[name]]` table.
    Table { name: &'static str, keys: Keys },
    /// A `[[plan]]` table, and when it comes.
    Step { order: Option<f32>, keys: Keys },
}

pub struct Converter<'a> {
    pub surroundings: Surroundings<'a>,
    pub pixels_per_metre: f32,
    /// `None` in format 1.
    pub cast: Option<Cast>,
    /// What each parameter of each of the map's own kinds needs, going by its default.
    pub own_kinds: BTreeMap<String, BTreeMap<String, Need>>,
}

impl Converter<'_> {
    /// Whether a class, in lower case, is a kind of entity.
    pub fn is_kind(&self, class: &str) -> bool {
        is_built_in(self.surroundings.format, class) || self.own_kinds.contains_key(class)
    }

    /// Takes note of a kind, which must come before any entity of it is converted.
    pub fn learn_kind(&mut self, placed: &Placed<'_>) {
        let keys = self.keys_of(placed, "kind", &mut Remarks::default());
        let need = |(name, entry): (String, Entry)| match entry.value {
            Value::Array(ref items) if self.cast.is_some() && !is_point(items) => {
                (name, Need::List)
            }
            Value::Boolean(_) => (name, Need::LikelyFlag),
            Value::Integer(_) | Value::Float(_) | Value::Array(_) => (name, Need::LikelyNumber),
            _ => (name, Need::Anything),
        };
        let name = placed.object.name.trim().to_lowercase();
        (self.own_kinds).insert(name, keys.into_iter().map(need).collect());
    }

    /// The parts that every format has.
    pub fn plain_part_of(
        &self,
        placed: &Placed<'_>,
        remarks: &mut Remarks,
    ) -> Result<Option<Part>> {
        let (corners, center) = placed.in_metres(self.pixels_per_metre);
        let is_line = matches!(placed.object.shape, Shape::Polyline(_));
        let is_tile = placed.object.picture.is_some();
        let is_area = corners.iter().any(|&it| it != corners[0]) && !is_line && !is_tile;

        let class = placed.class();
        let is_shown_prompt = class == "prompt" && self.surroundings.reading == Reading::AsShown;
        let class = match class.as_str() {
            _ if matches!(placed.object.shape, Shape::Text(_)) && !is_shown_prompt => {
                return Ok(None);
            }
            "" | "surface" if is_line => return Ok(Some(Part::Surface(points(corners)))),
            "surface" => bail!("the surface must be a polyline, not a closed shape"),
            "" if is_area => "rock",
            "" if is_tile => return Ok(None),
            "" => bail!("it has no class; set one such as ship, orb, fuel or turret"),
            "kind" if placed.object.name.trim().is_empty() => {
                bail!("it has no name; give it the one that its entities have as a class");
            }
            class => class,
        };
        if class == "rock" {
            let keys = Keys::from([("outline".into(), points(corners).into())]);
            return Ok(Some(Part::Table { name: "rock", keys }));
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
                    bail!(
                        "it is drawn with a shape and has a `radius` too; remove that property, or make it a point"
                    );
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
                let is_drawn_cargo = CARGO_KINDS.contains(&kind) && (is_area || is_tile);
                let belongs_on_ground = Level::stands_on_ground(self.surroundings.format, kind);
                let stands = on.unwrap_or(belongs_on_ground && !is_drawn_cargo);
                if keys.contains_key("at") && stands {
                    bail!("its place is where it is drawn; remove its property `at`");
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
        Ok(Some(Part::Table { name, keys }))
    }

    pub fn keys_of(&self, placed: &Placed<'_>, class: &str, remarks: &mut Remarks) -> Keys {
        let parameters = self.own_kinds.get(class);
        let role = self.cast.as_ref().map(|cast| cast.role_of(placed));
        let new_role = role.filter(|&it| !matches!(it, Role::Entity | Role::Other));
        let need_of = |key: &str| match (class, key) {
            _ if new_role.is_some() && matches!(key, "id" | "kind") => Need::Word,
            _ if new_role.is_some() => new_role
                .and_then(|it| moving::need_of(it, key))
                .unwrap_or(Need::LikelyNumber),
            ("plate", "opens") if role.is_some() => Need::Word,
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
        let mut keys = (self.surroundings).keys_of(&owner, placed.object.properties(), remarks);
        if let Some(cast) = &self.cast {
            for (key, entry) in &mut keys {
                let is_default = class == "kind" && kind_key(key).is_none();
                if (is_default || parameters.is_some_and(|it| it.contains_key(key)))
                    && let Err(why) = follow_references(entry, need_of(key), cast)
                {
                    let origin = entry.origin.as_deref().unwrap_or(key);
                    remarks.add(
                        Weight::Refusal,
                        format_args!("{}: its {origin} {why}", placed.title()),
                    );
                }
            }
        }
        keys
    }
}

/// Whether a class is a built-in kind of entity in this format.
pub fn is_built_in(format: u8, class: &str) -> bool {
    let is_it = |&(name, since): &(&str, u8)| name == class && since <= format;
    Level::stands_on_ground(format, class) || UNGROUNDED_KINDS.iter().any(is_it)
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
