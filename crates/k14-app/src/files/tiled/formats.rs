//! What an object becomes, according to the level's format.

use anyhow::{Result, bail};

use super::advice::RAISE_FORMAT;
use super::draft::{Entry, Keys};
use super::map::{Placed, Shape};
use super::moving::Drawn;
use super::parts::{Converter, Part, is_built_in};
use super::remarks::{Remarks, Weight};
use super::roles::{Cast, Role};
use super::values::{number, point};

/// What makes a rock more than plain in format 2. Format 1 takes no heed of a rock's properties.
const LIVELY_ROCK_KEYS: [&str; 4] = ["loose", "brittle", "path", "spin"];

impl Converter<'_> {
    /// `None` for decoration, and for an object that is refused.
    pub fn part_of(&self, placed: &Placed<'_>, remarks: &mut Remarks) -> Option<Part> {
        self.try_part_of(placed, remarks).unwrap_or_else(|why| {
            remarks.add(Weight::Refusal, format_args!("{}: {why}", placed.title()));
            None
        })
    }

    fn try_part_of(&self, placed: &Placed<'_>, remarks: &mut Remarks) -> Result<Option<Part>> {
        let Some(cast) = &self.cast else {
            self.check_format_1(placed, remarks)?;
            return self.plain_part_of(placed, remarks);
        };
        let (corners, center) = placed.in_metres(self.pixels_per_metre);
        let class = &placed.class();
        let drawn = Drawn {
            placed,
            class,
            corners: &corners,
            center,
            cast,
        };
        let role = cast.role_of(placed);
        let (name, fill): (_, fn(&_, &mut _) -> _) = match role {
            Role::Rock => ("rock", Drawn::rock),
            Role::Wind => ("wind", Drawn::wind),
            Role::Joint => ("joint", Drawn::joint),
            Role::Step => {
                let mut keys = self.keys_of(placed, class, remarks);
                let order = drawn.step(&mut keys)?;
                self.check_names(&keys, ["what", "to"], cast)?;
                return Ok(Some(Part::Step { order, keys }));
            }
            Role::Guide => return Ok(None),
            Role::Surface | Role::Entity | Role::Other => {
                let mut part = self.plain_part_of(placed, remarks)?;
                if let Some(Part::Table {
                    name: "entity",
                    keys,
                }) = &mut part
                {
                    self.add_to_entity(&drawn, keys)?;
                }
                return Ok(part);
            }
        };
        let mut keys = self.keys_of(placed, class, remarks);
        fill(&drawn, &mut keys)?;
        self.check_names(&keys, ["a", "b"], cast)?;
        set_id(&mut keys, cast.id_of(placed));
        Ok(Some(Part::Table { name, keys }))
    }

    /// Speaks of whatever would need format 2.
    fn check_format_1(&self, placed: &Placed<'_>, remarks: &mut Remarks) -> Result<()> {
        let class = placed.class();
        if matches!(placed.object.shape, Shape::Text(_)) || self.is_kind(&class) {
            return Ok(());
        }
        if Role::of_new_class(&class).is_some() || is_built_in(2, &class) {
            bail!("format 1 has no class `{class}`; {RAISE_FORMAT}");
        }
        if class == "rock" || class.is_empty() && placed.is_area() {
            let is_set = |entry: &&Entry| {
                entry.value.as_bool() != Some(false)
                    && number(&entry.value) != Some(0.0)
                    && entry.points_to != Some(0)
            };
            let keys = self.keys_of(placed, "rock", &mut Remarks::default());
            let lively = LIVELY_ROCK_KEYS
                .iter()
                .find_map(|&key| keys.get(key).filter(is_set));
            if let Some(origin) = lively.and_then(|it| it.origin.as_ref()) {
                let title = placed.title();
                let remark =
                    format_args!("{title}: its {origin} does nothing in format 1; {RAISE_FORMAT}");
                remarks.add(Weight::Note, remark);
            }
        }
        Ok(())
    }

    /// What format 2 adds: an id and a path.
    fn add_to_entity(&self, drawn: &Drawn<'_>, keys: &mut Keys) -> Result<()> {
        let parameters = self.own_kinds.get(drawn.class);
        let is_parameter = |key: &str| parameters.is_some_and(|it| it.contains_key(key));
        let mut for_script: Keys = keys.extract_if(.., |key, _| is_parameter(key)).collect();

        if drawn.class == "drone" && matches!(drawn.placed.object.shape, Shape::Polyline(_)) {
            drawn.patrol(keys)?;
            keys.entry("at".into())
                .and_modify(|it| it.value = point(drawn.corners[0]));
        }
        drawn.follow_references(keys)?;
        if drawn.class != "door" && !is_parameter("id") {
            set_id(keys, drawn.cast.id_of(drawn.placed));
        }
        keys.append(&mut for_script);
        Ok(())
    }

    /// Refuses a name, typed under one of these keys, that could mean several things.
    fn check_names(&self, keys: &Keys, naming: [&str; 2], cast: &Cast) -> Result<()> {
        for key in naming {
            if let Some(name) = keys.get(key).and_then(|it| it.value.as_str())
                && cast.is_shared(name)
                && !self.surroundings.doors.has_one_named(name)
                && !self.is_kind(&name.trim().to_lowercase())
            {
                bail!(
                    "its `{key}` could be any of the objects named \"{name:.40}\"; make it an object property, and pick one"
                );
            }
        }
        Ok(())
    }
}

/// In place of any `id` property, which the id has come from.
fn set_id(keys: &mut Keys, id: Option<String>) {
    keys.remove("id");
    keys.extend(id.map(|id| ("id".into(), id.into())));
}
