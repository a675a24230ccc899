//! The player's records on some planets, added up.

use k14_game::{Level, Ticks};

use super::medals::{Medal, Medals};
use super::services::Services;
use crate::store::Record;

#[derive(Default)]
pub struct Tally {
    pub planets: usize,
    /// For each that has been won; `None` while they are pending.
    pub medals: Vec<Option<Medals>>,
    /// How many of those have been won only with help.
    pub helped: usize,
    pub time: Ticks,
    pub score: u64,
}

impl Tally {
    pub fn of<'a>(levels: impl Iterator<Item = &'a Level>, services: &Services) -> Self {
        Self::of_records(levels.map(|it| (it, services.store.record(it))), services)
    }

    pub fn of_records<'a>(
        records: impl Iterator<Item = (&'a Level, Option<Record>)>,
        services: &Services,
    ) -> Self {
        let mut tally = Self::default();
        for (level, record) in records {
            tally.planets += 1;
            if let Some(record) = record {
                tally.medals.push(services.medals(level, record.best));
                tally.helped += usize::from(record.was_helped);
                tally.time = tally.time + record.best.time().unwrap_or_default();
                tally.score += u64::from(record.best.score);
            }
        }
        tally
    }

    /// A planet counts towards only the best of its medals for time.
    pub fn count(&self, medal: Medal) -> usize {
        let has_it = |it: &&Medals| it.for_time == medal || (medal == Medal::Fuel && it.for_fuel);
        self.medals.iter().flatten().filter(has_it).count()
    }

    /// As in `4 of 6`.
    pub fn won(&self) -> String {
        format!("{} of {}", self.medals.len(), self.planets)
    }
}
