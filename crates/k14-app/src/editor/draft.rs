//! A level as plain tables of values. It need not make a planet, so it can hold every state on the way to one.

use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use k14_geom::Vec2;
use toml::Spanned;
use toml::de::{DeString, DeValue};

use super::value::Value;

/// The sorts of table that a level has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    /// The keys before any heading, which include the surface.
    Top,
    Palette,
    Kind,
    Rock,
    Entity,
    Joint,
    Wind,
    Prompt,
    Plan,
}

impl Group {
    pub const ALL: [Self; 9] = [
        Self::Top,
        Self::Palette,
        Self::Kind,
        Self::Rock,
        Self::Entity,
        Self::Joint,
        Self::Wind,
        Self::Prompt,
        Self::Plan,
    ];

    /// Its key in the file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Top => "",
            Self::Palette => "palette",
            Self::Kind => "kind",
            Self::Rock => "rock",
            Self::Entity => "entity",
            Self::Joint => "joint",
            Self::Wind => "wind",
            Self::Prompt => "prompt",
            Self::Plan => "plan",
        }
    }

    /// The keys by which its tables name others.
    pub fn references(self) -> &'static [&'static str] {
        match self {
            Self::Entity => &["opens"],
            Self::Joint => &["a", "b"],
            Self::Plan => &["what", "to"],
            _ => &[],
        }
    }
}

/// One table of a draft. Removing a table renumbers those after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Part {
    pub group: Group,
    pub index: usize,
}

impl Part {
    /// The top keys. To the mouse, they are the ground.
    pub const TOP: Self = Self {
        group: Group::Top,
        index: 0,
    };

    /// The key that holds its corners, if it has any.
    pub fn corners_key(self) -> &'static str {
        if self == Self::TOP {
            "surface"
        } else {
            "outline"
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    /// In the order written, with their keys in lower case.
    pub(super) fields: Vec<(String, Value)>,
    /// Its index in the text that the draft was read from; `None` if it is new.
    pub(super) origin: Option<usize>,
}

impl Table {
    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.set(key, value);
        self
    }

    pub fn fields(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.fields.iter().map(|(key, value)| (key.as_str(), value))
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.fields().find(|it| it.0 == key).map(|it| it.1)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Value> {
        let field = self.fields.iter_mut().find(|it| it.0 == key);
        field.map(|it| &mut it.1)
    }

    pub fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        match self.get_mut(key) {
            Some(old) => *old = value.into(),
            None => self.fields.push((key.into(), value.into())),
        }
    }

    pub fn remove(&mut self, key: &str) -> Option<Value> {
        let index = self.fields.iter().position(|it| it.0 == key)?;
        Some(self.fields.remove(index).1)
    }

    pub fn number(&self, key: &str) -> Option<f32> {
        match self.get(key)? {
            Value::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub fn is_on(&self, key: &str) -> bool {
        self.get(key) == Some(&Value::Flag(true))
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        match self.get(key)? {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn word(&self, key: &str) -> Option<String> {
        self.get(key)?.word()
    }

    pub fn point(&self, key: &str) -> Option<Vec2> {
        match self.get(key)? {
            Value::Point(point) => Some(*point),
            _ => None,
        }
    }

    /// None, if the key holds anything else.
    pub fn points(&self, key: &str) -> &[Vec2] {
        match self.get(key) {
            Some(Value::Points(points)) => points,
            _ => &[],
        }
    }

    /// An own kind's parameters, with their defaults.
    pub fn parameters(&self) -> Vec<(String, Value)> {
        let Some(Value::Other(written)) = self.get("parameters") else {
            return Vec::new();
        };
        let parsed = DeValue::parse(written).ok();
        let table = parsed.as_ref().and_then(|it| it.get_ref().as_table());
        let read = |(key, value): (&Spanned<DeString<'_>>, &Spanned<DeValue<'_>>)| {
            (
                key.get_ref().to_lowercase(),
                Value::read(value.get_ref(), &written[value.span()]),
            )
        };
        table.into_iter().flatten().map(read).collect()
    }

    /// An entity's or a joint's kind, or what a step does.
    pub fn kind(&self) -> String {
        self.word("kind").or(self.word("do")).unwrap_or_default()
    }
}

/// The order of keys means nothing.
impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.fields.len() == other.fields.len()
            && self
                .fields()
                .all(|(key, value)| other.get(key) == Some(value))
    }
}

/// Clones share every table that neither has changed.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft(pub(super) [Vec<Arc<Table>>; Group::ALL.len()]);

impl Draft {
    pub fn count(&self, group: Group) -> usize {
        self.0[group as usize].len()
    }

    pub fn get(&self, part: Part) -> Option<&Table> {
        self.0[part.group as usize].get(part.index).map(Arc::as_ref)
    }

    pub fn of(&self, group: Group) -> impl Iterator<Item = (Part, &Table)> {
        let tables = self.0[group as usize].iter().enumerate();
        tables.map(move |(index, table)| (Part { group, index }, &**table))
    }

    pub fn all(&self) -> impl Iterator<Item = (Part, &Table)> {
        Group::ALL.into_iter().flat_map(|group| self.of(group))
    }

    pub fn add(&mut self, group: Group, table: Table) -> Part {
        let index = self.count(group);
        self.0[group as usize].push(Arc::new(Table {
            origin: None,
            ..table
        }));
        Part { group, index }
    }

    /// The top keys always stay.
    pub fn remove(&mut self, parts: &BTreeSet<Part>) {
        for group in Group::ALL.into_iter().filter(|&it| it != Group::Top) {
            let mut indices = 0..;
            self.0[group as usize].retain(|_| {
                let part = indices.next().map(|index| Part { group, index });
                !part.is_some_and(|it| parts.contains(&it))
            });
        }
    }

    /// Every id, with what has it. Doors may share one.
    pub fn ids(&self) -> impl Iterator<Item = (String, Part)> {
        let named = [Group::Rock, Group::Entity, Group::Joint].into_iter();
        (named.flat_map(|group| self.of(group)))
            .filter_map(|(part, table)| Some((table.word("id")?, part)))
    }

    /// The level's own kind of this name.
    pub fn own_kind(&self, name: &str) -> Option<&Table> {
        let mut kinds = self.of(Group::Kind).map(|(_, table)| table);
        kinds.find(|kind| kind.word("name").as_deref() == Some(name))
    }

    /// The first entity of a kind.
    pub fn first(&self, kind: &str) -> Option<Part> {
        let mut entities = self.of(Group::Entity);
        entities.find(|(_, it)| it.kind() == kind).map(|it| it.0)
    }

    pub fn format(&self) -> Option<f32> {
        self[Part::TOP].number("format")
    }

    pub fn name(&self) -> &str {
        self[Part::TOP].text("name").unwrap_or("Planet")
    }
}

impl Index<Part> for Draft {
    type Output = Table;

    fn index(&self, part: Part) -> &Table {
        &self.0[part.group as usize][part.index]
    }
}

impl IndexMut<Part> for Draft {
    fn index_mut(&mut self, part: Part) -> &mut Table {
        Arc::make_mut(&mut self.0[part.group as usize][part.index])
    }
}
