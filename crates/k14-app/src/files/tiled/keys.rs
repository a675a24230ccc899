//! The properties of a map or an object, as the keys of a table.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, bail};
use toml::Value;

use super::doors::Doors;
use super::draft::{Entry, Keys};
use super::map::{Classes, Links, Property, Reading};
use super::remarks::{Remarks, Weight};
use super::values::{Need, flag_of, is_number_with_comma, list_of, value_by_type, value_of};
use crate::files::disk::folder_of;

/// Keys that hold words wherever they are.
const TEXT_KEYS: [&str; 3] = ["name", "about", "text"];

/// What a property may refer to.
pub struct Surroundings<'a> {
    pub map: &'a Path,
    pub reading: Reading,
    /// That of the level that is being made.
    pub format: u8,
    pub classes: &'a Classes,
    pub doors: &'a Doors,
}

/// Whose properties they are.
pub struct Owner<'a> {
    /// How a message names it.
    pub title: &'a str,
    /// As Tiled spells it.
    pub class: &'a str,
    pub need_of: &'a dyn Fn(&str) -> Need,
}

impl Surroundings<'_> {
    /// Later properties override earlier ones, and all override the members of the owner's class.
    pub fn keys_of<'a>(
        &'a self,
        owner: &Owner<'_>,
        properties: impl Iterator<Item = &'a Property>,
        remarks: &mut Remarks,
    ) -> Keys {
        let mut say = |weight, property: &Property, words: &str| {
            remarks.add(
                weight,
                format_args!("{}: its {property} {words}", owner.title),
            );
        };
        let mut in_force = BTreeMap::new();
        for property in self.classes.members(owner.class).iter().chain(properties) {
            let earlier = in_force.insert(&property.name, property);
            if earlier.is_some_and(|it| it.source == property.source && it.text != property.text) {
                let words = "is given twice, since capitals make no difference; remove one";
                say(Weight::Fault, property, words);
            }
        }
        let mut keys = Keys::new();
        for (name, property) in in_force {
            let is_text = TEXT_KEYS.contains(&name.as_str());
            let need = if is_text {
                Need::Text
            } else {
                (owner.need_of)(name)
            };
            match self.value(property, need) {
                Ok(None) => {}
                Ok(Some(value)) => {
                    let looks_typed = |text: &str| {
                        let is_word = text.trim().len() > "yes".len();
                        is_number_with_comma(text) || (is_word && flag_of(text).is_some())
                    };
                    if need == Need::Anything && value.as_str().is_some_and(looks_typed) {
                        let words = "reaches the script as text; if it is meant as a number with \
                                     a comma, or as true or false, make it a float or a bool";
                        say(Weight::Note, property, words);
                    }
                    let points_to = property.object();
                    if self.format == 1
                        && name != "opens"
                        && points_to.is_some_and(|it| self.doors.objection(it).is_some())
                    {
                        let words = "does not point to a door, and only doors have names that a script can use";
                        say(Weight::Note, property, words);
                    }
                    let origin = Some(property.to_string());
                    keys.insert(
                        name.clone(),
                        Entry {
                            value,
                            origin,
                            points_to,
                            items_point_to: property.items().map(Property::object).collect(),
                        },
                    );
                }
                Err(error) => say(Weight::Refusal, property, &error.to_string()),
            }
        }
        keys
    }

    fn value(&self, property: &Property, need: Need) -> Result<Option<Value>> {
        let is_opens = property.name == "opens" && need == Need::Word;
        let as_shown = self.reading == Reading::AsShown;
        if let Some(number) = property.object() {
            if is_opens
                && as_shown
                && let Some(why) = self.doors.objection(number)
            {
                match number {
                    0 => bail!("points to no object; pick the door"),
                    _ => bail!("points to object {number}, which {why}; pick a door"),
                }
            }
            return Ok(Some(self.doors.reference(number).into()));
        }
        if !as_shown {
            return value_by_type(property, need);
        }
        if is_opens && self.doors.has_one_named(&property.text) {
            return Ok(Some(property.text.as_str().into()));
        }
        if property.type_name == "list" && self.format > 1 {
            return list_of(property, self.classes).map(Some);
        }
        let value = value_of(property, need, self.classes)?;
        Ok(match (value, property.source.file()) {
            (Some(_), Some(file)) if property.type_name == "file" && property.name == "script" => {
                Some(self.as_seen_from_map(file, &property.text).into())
            }
            (value, _) => value,
        })
    }

    /// A file property is relative to the file that holds it, and a script's name to the level.
    fn as_seen_from_map(&self, holder: &Path, link: &str) -> String {
        let path = Links::resolve(folder_of(holder), link);
        let inside = || {
            let (path, home) = (path.canonicalize(), folder_of(self.map).canonicalize());
            Some(path.ok()?.strip_prefix(home.ok()?).ok()?.to_owned())
        };
        let as_linked = path.strip_prefix(folder_of(self.map)).unwrap_or(&path);
        let seen = inside().unwrap_or(as_linked.into());
        seen.to_string_lossy().replace('\\', "/")
    }
}
