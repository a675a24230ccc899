//! What each object is in format 2, and what a reference to it means.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};
use k14_geom::{Aabb, Vec2};

use super::doors::{Doors, MAX_STEM_CHARS, compared, given_name};
use super::map::{Placed, Property, Shape};

pub const JOINT_KINDS: [&str; 6] = ["hinge", "slider", "weld", "rod", "rope", "spring"];
pub const VERBS: [&str; 6] = ["fly", "shoot", "carry", "throw", "wait", "lift"];
/// Classes of rock, each of which stands for the flag of its name.
pub const ROCK_FLAGS: [&str; 2] = ["loose", "brittle"];

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Surface,
    Rock,
    Entity,
    Joint,
    Wind,
    Step,
    /// A path or a place, which is drawn only to be pointed to.
    Guide,
    /// A kind, a prompt or decoration.
    Other,
}

impl Role {
    /// For the classes that format 2 brought, other than kinds of entity.
    pub fn of_new_class(class: &str) -> Option<Self> {
        Some(match class {
            "wind" => Self::Wind,
            "path" | "place" => Self::Guide,
            _ if ROCK_FLAGS.contains(&class) => Self::Rock,
            _ if class == "joint" || JOINT_KINDS.contains(&class) => Self::Joint,
            _ if class == "plan" || VERBS.contains(&class) => Self::Step,
            _ => return None,
        })
    }

    fn takes_an_id(self) -> bool {
        matches!(self, Self::Rock | Self::Entity | Self::Joint)
    }
}

/// An object that a property points to.
pub struct Target {
    pub title: String,
    pub role: Role,
    pub id: Option<String>,
    /// In metres, with y up, as are the rest.
    pub center: Vec2,
    pub bounds: Aabb,
    /// A polyline's points, or a polygon's with its first again. Empty for any other shape.
    pub route: Vec<Vec2>,
}

/// The objects of a map in format 2.
#[derive(Default)]
pub struct Cast {
    own_kinds: BTreeSet<String>,
    /// The numbers of the objects that any property points to, and of those that a `path` does.
    pointed_to: BTreeSet<u32>,
    paths: BTreeSet<u32>,
    /// How many things have each name, as ids are compared.
    names: BTreeMap<String, usize>,
    targets: BTreeMap<u32, Target>,
}

impl Cast {
    pub fn of(objects: &[Placed<'_>], doors: &Doors, pixels_per_metre: f32) -> Self {
        let mut cast = Self::default();
        for placed in objects {
            cast.note_references(placed);
            if placed.class() == "kind" {
                let name = placed.object.name.trim().to_lowercase();
                cast.own_kinds.insert(name);
            }
        }
        for placed in objects {
            if cast.role_of(placed).takes_an_id()
                && let Some(name) = given_name(placed)
            {
                *cast.names.entry(compared(&name)).or_default() += 1;
            }
        }
        for placed in objects {
            if cast.is_pointed_to(placed) {
                let target = cast.as_target(placed, doors, pixels_per_metre);
                cast.targets.insert(placed.id, target);
            }
        }
        cast
    }

    pub fn role_of(&self, placed: &Placed<'_>) -> Role {
        let is_line = matches!(placed.object.shape, Shape::Polyline(_));
        match placed.class().as_str() {
            _ if matches!(placed.object.shape, Shape::Text(_)) => Role::Other,
            "" if self.paths.contains(&placed.id) => Role::Guide,
            "" if is_line => Role::Surface,
            "" if placed.is_area() => Role::Rock,
            "" if self.is_pointed_to(placed) => Role::Guide,
            "" | "kind" | "prompt" => Role::Other,
            "surface" => Role::Surface,
            "rock" => Role::Rock,
            class if self.own_kinds.contains(class) => Role::Entity,
            class => Role::of_new_class(class).unwrap_or(Role::Entity),
        }
    }

    /// Its name, with its number if it has a namesake, since copies in Tiled keep their name. Doors
    /// have rules of their own.
    pub fn id_of(&self, placed: &Placed<'_>) -> Option<String> {
        if !self.role_of(placed).takes_an_id() {
            return None;
        }
        let number = placed.id;
        match given_name(placed) {
            Some(name) if self.is_shared(&name) => {
                Some(format!("{name:.MAX_STEM_CHARS$} #{number}"))
            }
            None if self.is_pointed_to(placed) => Some(format!("object {number}")),
            name => name,
        }
    }

    pub fn is_shared(&self, name: &str) -> bool {
        self.names
            .get(&compared(name))
            .is_some_and(|&count| count > 1)
    }

    pub fn is_pointed_to(&self, placed: &Placed<'_>) -> bool {
        self.pointed_to.contains(&placed.id)
    }

    /// An error completes the sentence "its property NAME ...".
    pub fn target(&self, number: u32) -> Result<&Target> {
        match self.targets.get(&number) {
            Some(target) => Ok(target),
            None => bail!(
                "points to object {number}, which is hidden or has been deleted; pick another"
            ),
        }
    }

    fn note_references(&mut self, placed: &Placed<'_>) {
        let in_force: BTreeMap<_, _> = placed
            .properties_in_use()
            .map(|it| (it.name.as_str(), it))
            .collect();
        for (name, property) in in_force {
            let number = property.object().filter(|&number| number != 0);
            self.pointed_to.extend(number);
            let items = property.items().filter_map(Property::object);
            self.pointed_to.extend(items.filter(|&number| number != 0));
            self.paths.extend(number.filter(|_| name == "path"));
        }
    }

    fn as_target(&self, placed: &Placed<'_>, doors: &Doors, pixels_per_metre: f32) -> Target {
        let (corners, center) = placed.in_metres(pixels_per_metre);
        let least = corners.iter().copied().fold(center, Vec2::min);
        let most = corners.iter().copied().fold(center, Vec2::max);
        Target {
            title: placed.title(),
            role: self.role_of(placed),
            id: match placed.class().as_str() {
                "door" => Some(doors.id_of(placed)),
                _ => self.id_of(placed),
            },
            center,
            bounds: Aabb {
                min: least,
                max: most,
            },
            route: match placed.object.shape {
                Shape::Polyline(_) => corners,
                Shape::Polygon(_) => [&corners[..], &corners[..1]].concat(),
                _ => Vec::new(),
            },
        }
    }
}
