//! What the panel knows of a key.

use super::draft::Draft;

/// The level format that brought something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Since {
    One,
    Two,
}

impl Since {
    pub fn is_in(self, draft: &Draft) -> bool {
        self == Self::One || draft.format() != Some(1.0)
    }
}

/// What a key holds, and so how it is edited.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    Number,
    Flag,
    Text,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// Two numbers.
    Point,
    /// Two numbers, or an id.
    Place,
    /// Any TOML.
    Written,
}

#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub name: &'static str,
    pub label: &'static str,
    pub sort: Sort,
    pub since: Since,
    /// What is shown when it is left out; `None` if it may not be.
    pub default: Option<&'static str>,
    pub tip: &'static str,
}

/// An optional key of format 1.
pub(super) const fn key(sort: Sort, [name, label, default, tip]: [&'static str; 4]) -> Key {
    Key {
        name,
        label,
        sort,
        since: Since::One,
        default: Some(default),
        tip,
    }
}

impl Key {
    pub(super) const fn later(self) -> Self {
        Self {
            since: Since::Two,
            ..self
        }
    }

    pub(super) const fn required(self) -> Self {
        Self {
            default: None,
            ..self
        }
    }
}
