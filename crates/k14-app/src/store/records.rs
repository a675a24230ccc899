use std::collections::BTreeMap;

use k14_game::Ticks;
use serde::{Deserialize, Serialize};

const SCORES_KEPT: usize = 10;

/// The best results on each planet, by its name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub planets: BTreeMap<String, Best>,
    /// Wins that had an assist or a rewind are kept apart, so that they never displace one that did not.
    pub helped: BTreeMap<String, Best>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Best {
    pub ticks: Ticks,
    pub fuel: u32,
    pub score: u32,
}

impl Progress {
    /// Returns whether the time is a new best.
    pub fn record(&mut self, planet: &str, result: Best, was_helped: bool) -> bool {
        let table = if was_helped {
            &mut self.helped
        } else {
            &mut self.planets
        };
        let old = table.get(planet).copied();
        let best = old.map_or(result, |old| Best {
            ticks: old.ticks.min(result.ticks),
            fuel: old.fuel.max(result.fuel),
            score: old.score.max(result.score),
        });
        table.insert(planet.into(), best);
        old.is_none_or(|old| result.ticks < old.ticks)
    }

    /// The best result, and whether it was helped.
    pub fn best(&self, planet: &str) -> Option<(Best, bool)> {
        self.planets
            .get(planet)
            .map(|&best| (best, false))
            .or(self.helped.get(planet).map(|&best| (best, true)))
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
    /// Returns its place from 1, if it has one.
    pub fn record(&mut self, entry: HighScore) -> Option<usize> {
        let place = self
            .arcade
            .partition_point(|kept| kept.score >= entry.score);
        (place < SCORES_KEPT && entry.score > 0).then(|| {
            self.arcade.insert(place, entry);
            self.arcade.truncate(SCORES_KEPT);
            place + 1
        })
    }
}
