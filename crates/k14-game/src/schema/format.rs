//! Level formats.
//!
//! A level may name its own kinds, parameters and script functions as it likes, so any name that
//! k14 adds could be in use already. Each built-in name therefore records the format that brought
//! it, and does not exist for a level in an earlier one.

use std::fmt;

/// The number that a level gives as its `format`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Format(u8);

impl Format {
    pub const ONE: Self = Self(1);
    pub const TWO: Self = Self(2);
    /// Every format that this release reads, oldest first.
    pub const ALL: [Self; 2] = [Self::ONE, Self::TWO];
    pub const NEWEST: Self = Self::ALL[Self::ALL.len() - 1];
    /// Stands for a format yet to come.
    #[cfg(test)]
    pub const FUTURE: Self = Self(Self::NEWEST.0 + 1);

    pub fn number(self) -> u8 {
        self.0
    }

    /// Its place in [`ALL`](Self::ALL).
    pub fn index(self) -> usize {
        usize::from(self.0 - 1)
    }

    /// The remedy for using one of this format's names in an older level.
    pub fn advice_to_raise(self) -> String {
        format!("raise the level's `format` to {self}")
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A key in one of a level's tables.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Key<'a> {
    pub name: &'a str,
    /// The format that brought it.
    pub since: Format,
}

impl<'a> Key<'a> {
    pub const fn new(name: &'a str, since: Format) -> Self {
        Self { name, since }
    }

    /// A key that the level itself made up, and so has in any format: a script's parameter.
    pub const fn own(name: &'a str) -> Self {
        Self::new(name, Format::ONE)
    }
}

/// As messages quote it.
impl fmt::Display for Key<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.name)
    }
}
