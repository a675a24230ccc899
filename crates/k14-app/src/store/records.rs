//! The best results on each planet, and Arcade's high scores.

use std::collections::BTreeMap;

use k14_game::{Level, Ticks};
use serde::{Deserialize, Serialize};

const SCORES_KEPT: usize = 10;

/// The best results on each planet, by its [key](Self::key).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub planets: BTreeMap<String, Best>,
    /// Wins that had an assist or a rewind are kept apart, so that they never displace one that did
    /// not.
    pub helped: BTreeMap<String, Best>,
}

/// The least time, the most fuel left and the highest score, perhaps from three different wins.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Best {
    pub ticks: Ticks,
    pub fuel: u32,
    pub score: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Record {
    pub best: Best,
    /// By an assist or a rewind.
    pub was_helped: bool,
}

impl Progress {
    /// A planet's name, marked if it is the player's own, since it may be that of a built-in one.
    pub fn key(level: &Level) -> String {
        match level.number() {
            Some(_) => level.name().into(),
            None => format!("own/{}", level.name()),
        }
    }

    /// Adds a win. Returns whether its time is a new best.
    pub fn add(&mut self, level: &Level, win: Record) -> bool {
        let table = if win.was_helped {
            &mut self.helped
        } else {
            &mut self.planets
        };
        let key = Self::key(level);
        let Some(best) = table.get_mut(&key) else {
            table.insert(key, win.best);
            return true;
        };
        let is_quicker = win.best.ticks < best.ticks;
        best.ticks = best.ticks.min(win.best.ticks);
        best.fuel = best.fuel.max(win.best.fuel);
        best.score = best.score.max(win.best.score);
        is_quicker
    }

    /// The record without help, if there is one, and otherwise the one with.
    pub fn record(&self, level: &Level) -> Option<Record> {
        let key = Self::key(level);
        let unhelped = self.planets.get(&key);
        Some(Record {
            best: *unhelped.or(self.helped.get(&key))?,
            was_helped: unhelped.is_none(),
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct HighScores {
    /// Highest first.
    pub arcade: Vec<HighScore>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HighScore {
    pub score: u32,
    pub planets_won: u32,
    pub assisted: bool,
    /// Seconds since 1970.
    pub when: u64,
}

impl HighScores {
    /// Adds a score if it is high enough, and returns its place from 1.
    pub fn add(&mut self, entry: HighScore) -> Option<usize> {
        let index = self
            .arcade
            .partition_point(|kept| kept.score >= entry.score);
        if index >= SCORES_KEPT || entry.score == 0 {
            return None;
        }
        self.arcade.insert(index, entry);
        self.arcade.truncate(SCORES_KEPT);
        Some(index + 1)
    }
}
