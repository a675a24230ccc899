//! Arcade's high scores, and whose they are.

use serde::{Deserialize, Serialize};

use super::saved::Merge;
use crate::terminal::plain;

const SCORES_KEPT: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct HighScores {
    /// The one that was last entered, to offer for the next score.
    pub last_name: Name,
    /// Highest first.
    pub arcade: Vec<HighScore>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct HighScore {
    /// Release 1's have none.
    pub name: Name,
    pub score: u32,
    pub planets_won: u32,
    pub assisted: bool,
    /// Seconds since 1970.
    pub when: u64,
}

/// A player's name: one short line, which may be empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Name([Option<char>; Name::MAX_CHARS]);

impl Name {
    pub const MAX_CHARS: usize = 16;
}

impl From<String> for Name {
    fn from(text: String) -> Self {
        // A save reads every kind of space as a plain one.
        let line = plain(&text.replace(char::is_whitespace, " "));
        let mut letters = line.chars();
        Self(std::array::from_fn(|_| letters.next()))
    }
}

impl From<Name> for String {
    fn from(name: Name) -> Self {
        name.0.into_iter().flatten().collect()
    }
}

impl HighScore {
    fn is_same_game(self, other: Self) -> bool {
        other
            == Self {
                name: other.name,
                ..self
            }
    }
}

impl HighScores {
    /// Adds a score if it is high enough.
    pub fn add(&mut self, entry: HighScore) {
        if entry.score > 0 {
            self.arcade.push(entry);
            self.arcade.sort_by_key(|it| std::cmp::Reverse(it.score));
            self.arcade.truncate(SCORES_KEPT);
        }
    }

    /// From 1.
    pub fn place_of(&self, entry: HighScore) -> Option<usize> {
        Some(1 + self.arcade.iter().position(|it| it.is_same_game(entry))?)
    }

    /// Puts a name to a score, and remembers it.
    pub fn sign(&mut self, entry: HighScore, name: Name) {
        self.last_name = name;
        if let Some(place) = self.place_of(entry) {
            self.arcade[place - 1].name = name;
        }
    }
}

impl Merge for HighScores {
    fn merge(&mut self, base: &Self, saved: &Self) {
        let own = std::mem::replace(self, saved.clone());
        for &entry in own.arcade.iter().filter(|it| !base.arcade.contains(it)) {
            match base.place_of(entry).and(self.place_of(entry)) {
                Some(place) => self.arcade[place - 1].name = entry.name,
                None => self.add(entry),
            }
        }
        if own.last_name != base.last_name {
            self.last_name = own.last_name;
        }
    }
}
