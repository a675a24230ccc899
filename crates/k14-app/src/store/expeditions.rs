//! The best results on generated planets.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use k14_game::Ticks;
use serde::{Deserialize, Serialize};

use super::records::{Best, Record};
use super::saved::Merge;

/// Which generated planet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Destination {
    pub seed: u64,
    pub difficulty: u8,
    /// Whether it is flown as the daily planet, whose seed is the day.
    pub is_daily: bool,
}

/// Each result is under `SEED/DIFFICULTY`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Expeditions {
    planets: Visits,
    /// Kept apart, as in [`Progress`](super::Progress).
    helped: Visits,
}

type Visits = BTreeMap<String, Visit>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Visit {
    ticks: Ticks,
    fuel: u32,
    score: u32,
    daily: bool,
    /// Of the latest win, in seconds since 1970.
    when: u64,
}

impl Default for Visit {
    fn default() -> Self {
        Self::new(Best::default(), false, 0)
    }
}

impl Visit {
    fn new(Best { ticks, fuel, score }: Best, daily: bool, when: u64) -> Self {
        Self {
            ticks,
            fuel,
            score,
            daily,
            when,
        }
    }

    fn best(self) -> Best {
        let Self {
            ticks, fuel, score, ..
        } = self;
        Best { ticks, fuel, score }
    }

    fn take_in(&mut self, other: Self) {
        let best = self.best().or_better(other.best());
        *self = Self::new(best, self.daily || other.daily, self.when.max(other.when));
    }
}

impl Destination {
    fn key(self) -> String {
        format!("{}/{}", self.seed, self.difficulty)
    }
}

impl Expeditions {
    pub fn add(&mut self, place: Destination, win: Record, when: u64) {
        let table = if win.was_helped {
            &mut self.helped
        } else {
            &mut self.planets
        };
        let visit = table.entry(place.key()).or_default();
        visit.take_in(Visit::new(win.best, place.is_daily, when));
    }

    /// The best of one sort of win.
    pub fn best(&self, place: Destination, was_helped: bool) -> Option<Best> {
        let table = if was_helped {
            &self.helped
        } else {
            &self.planets
        };
        Some(table.get(&place.key())?.best())
    }

    /// The record without help, if there is one, and otherwise the one with.
    pub fn record(&self, place: Destination) -> Option<Record> {
        Record::choose(|was_helped| self.best(place, was_helped))
    }

    /// Every planet that has been won, the latest first.
    pub fn log(&self) -> Vec<(Destination, Record)> {
        let mut visits = self.planets.clone();
        take_in(&mut visits, &self.helped);
        let mut visits = Vec::from_iter(visits);
        visits.sort_by_key(|(_, visit)| Reverse(visit.when));
        let entry = |(key, visit): (String, Visit)| {
            let (seed, difficulty) = key.split_once('/')?;
            let place = Destination {
                seed: seed.parse().ok()?,
                difficulty: difficulty.parse().ok()?,
                is_daily: visit.daily,
            };
            Some((place, self.record(place)?))
        };
        visits.into_iter().filter_map(entry).collect()
    }
}

fn take_in(own: &mut Visits, others: &Visits) {
    for (key, &visit) in others {
        own.entry(key.clone()).or_default().take_in(visit);
    }
}

impl Merge for Expeditions {
    fn merge(&mut self, _base: &Self, saved: &Self) {
        take_in(&mut self.planets, &saved.planets);
        take_in(&mut self.helped, &saved.helped);
    }
}
