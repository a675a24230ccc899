//! A level's text as it is written, with a record of which part of the map each line came from.

use std::collections::BTreeMap;

use toml::Value;
use toml_writer::{ToTomlKey, TomlKeyBuilder};

/// A key's value, and where it came from.
pub struct Entry {
    pub value: Value,
    /// Such as "property `sweep`". `None` for what comes from the object itself.
    pub origin: Option<String>,
    /// The number of the object that it refers to, which is 0 if none has been picked.
    pub points_to: Option<u32>,
    /// The same, for each item of a list.
    pub items_point_to: Vec<Option<u32>>,
}

pub type Keys = BTreeMap<String, Entry>;

impl Entry {
    pub fn from_part(value: Value, origin: String) -> Self {
        Self {
            origin: Some(origin),
            ..value.into()
        }
    }
}

impl<T: Into<Value>> From<T> for Entry {
    fn from(value: T) -> Self {
        Self {
            value: value.into(),
            origin: None,
            points_to: None,
            items_point_to: Vec::new(),
        }
    }
}

#[derive(Default)]
pub struct Draft {
    pub text: String,
    /// The byte at which each line starts, and what it came from. Empty for the whole map.
    origins: Vec<(usize, String)>,
}

impl Draft {
    /// `heading` is the importer's own, and has nothing from the map in it but numbers.
    pub fn write_table(&mut self, heading: &str, owner: &str, keys: &Keys) {
        self.write(owner.into(), heading);
        let mut entries: Vec<_> = keys.iter().collect();
        // As a person would write them.
        entries.sort_by_key(|(key, _)| !matches!(key.as_str(), "kind" | "name" | "do"));
        for (key, Entry { value, origin, .. }) in entries {
            let origin = match origin {
                Some(origin) if owner.is_empty() => origin.clone(),
                Some(origin) => format!("{owner}, {origin}"),
                None => owner.into(),
            };
            let key = TomlKeyBuilder::new(key).as_default().to_toml_key();
            self.write(origin, &format!("{key} = {value}\n"));
        }
    }

    pub fn append(&mut self, later: Self) {
        let moved = |(start, origin)| (self.text.len() + start, origin);
        self.origins.extend(later.origins.into_iter().map(moved));
        self.text += &later.text;
    }

    pub fn origin_at(&self, byte: usize) -> &str {
        let begun = self.origins.partition_point(|(start, _)| *start <= byte);
        self.origins[..begun].last().map_or("", |(_, it)| it)
    }

    fn write(&mut self, origin: String, text: &str) {
        self.origins.push((self.text.len(), origin));
        self.text += text;
    }
}
