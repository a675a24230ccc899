//! The best results on each planet.

use std::collections::BTreeMap;

use k14_game::{Frame, Level, Ticks};
use serde::{Deserialize, Serialize};

use super::saved::Merge;
use crate::files::Pack;

/// The best results on each planet. A built-in one is under its name, one in a pack under
/// `pack/PACK/AUTHOR/IDENTITY/NAME`, and any other under `planet/IDENTITY/NAME`. Release 1 put those
/// under `own/NAME`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    pub planets: Bests,
    /// Wins that had an assist or a rewind are kept apart, so that they never displace one that did
    /// not.
    pub helped: Bests,
}

type Bests = BTreeMap<String, Best>;

/// The least time, the most fuel left and the highest score, perhaps from three different wins.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Best {
    pub ticks: Ticks,
    pub fuel: u32,
    pub score: u32,
}

/// What any win beats, to stand in for a value that has been lost.
impl Default for Best {
    fn default() -> Self {
        Self {
            ticks: Ticks(u32::MAX),
            fuel: 0,
            score: 0,
        }
    }
}

impl Best {
    /// The result of a flight that ends with this frame.
    pub fn of(end: &Frame) -> Self {
        Self {
            ticks: end.tick,
            fuel: end.whole_fuel(),
            score: end.score,
        }
    }

    /// Its time, unless a damaged save has lost that.
    pub fn time(self) -> Option<Ticks> {
        (self.ticks != Self::default().ticks).then_some(self.ticks)
    }

    pub(super) fn or_better(self, other: Self) -> Self {
        Self {
            ticks: self.ticks.min(other.ticks),
            fuel: self.fuel.max(other.fuel),
            score: self.score.max(other.score),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Record {
    pub best: Best,
    /// By an assist or a rewind.
    pub was_helped: bool,
}

impl Record {
    /// Of the best without help and the best with, the first that there is.
    pub(super) fn choose(best: impl Fn(bool) -> Option<Best>) -> Option<Self> {
        let record = |was_helped| {
            Some(Self {
                best: best(was_helped)?,
                was_helped,
            })
        };
        record(false).or_else(|| record(true))
    }
}

impl Progress {
    pub fn add(&mut self, level: &Level, win: Record) {
        let key = match level.number() {
            Some(number) => Level::campaign()[usize::from(number) - 1].name().into(),
            None => identity_prefix(level) + level.name(),
        };
        self.add_under(key, win);
    }

    pub fn add_in_pack(&mut self, pack: &Pack, level: &Level, win: Record) {
        self.add_under(pack_prefix(pack, level) + level.name(), win);
    }

    fn add_under(&mut self, key: String, win: Record) {
        let table = if win.was_helped {
            &mut self.helped
        } else {
            &mut self.planets
        };
        let best = table.entry(key).or_default();
        *best = best.or_better(win.best);
    }

    fn table(&self, was_helped: bool) -> &Bests {
        if was_helped {
            &self.helped
        } else {
            &self.planets
        }
    }

    /// The best of one sort of win. A win of the same planet anywhere else does not count.
    pub fn best_in_pack(&self, pack: &Pack, level: &Level, was_helped: bool) -> Option<Best> {
        let under_any_name = starting_with(self.table(was_helped), pack_prefix(pack, level));
        under_any_name.copied().reduce(Best::or_better)
    }

    /// Whether release 1 kept anything under this planet's name.
    pub fn has_old_record_for(&self, level: &Level) -> bool {
        let is_kept =
            |key: &String| self.planets.contains_key(key) || self.helped.contains_key(key);
        release_1s_keys(level).iter().any(is_kept)
    }

    /// The best of one sort of win. With `inherits`, what release 1 kept under its name counts too.
    pub fn best(&self, level: &Level, was_helped: bool, inherits: bool) -> Option<Best> {
        let table = self.table(was_helped);
        let by_identity = starting_with(table, identity_prefix(level));
        let mut names = if inherits {
            release_1s_keys(level)
        } else {
            Vec::new()
        };
        names.extend(
            level
                .number()
                .map(|number| Level::campaign()[usize::from(number) - 1].name().into()),
        );
        let by_name = names.iter().filter_map(|name| table.get(name));
        by_name.chain(by_identity).copied().reduce(Best::or_better)
    }
}

fn starting_with(table: &Bests, prefix: String) -> impl Iterator<Item = &Best> {
    let onwards = table.range(prefix.clone()..);
    onwards.map_while(move |(key, best)| key.starts_with(&prefix).then_some(best))
}

/// A pack is known by its name and author, which stay the same when it is moved, reordered or added to.
fn pack_prefix(pack: &Pack, level: &Level) -> String {
    let escaped = |part: &str| part.replace('%', "%25").replace('/', "%2F");
    let (name, author) = (escaped(&pack.name()), escaped(pack.author()));
    format!("pack/{name}/{author}/{:016x}/", level.identity())
}

fn identity_prefix(level: &Level) -> String {
    format!("planet/{:016x}/", level.identity())
}

fn release_1s_keys(level: &Level) -> Vec<String> {
    // It read Windows-1252 as Latin-1, where these are control characters, and showed them so.
    let as_it_read = |c: char| match c {
        '…' => ' ',
        _ if "€‚ƒ„†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ".contains(c) => {
            '?'
        }
        _ => c,
    };
    let misread: String = level.name().chars().map(as_it_read).collect();
    // One line that was not UTF-8 had it read the whole file so, a byte at a time.
    let as_latin_1 = |byte: u8| match char::from(byte) {
        c if c.is_whitespace() => ' ',
        c if c.is_control() => '?',
        c => c,
    };
    let garbled: String = level.name().bytes().map(as_latin_1).collect();
    let mut keys = vec![
        format!("own/{}", garbled.trim()),
        format!("own/{}", level.name()),
        format!("own/{}", misread.trim()),
    ];
    // A built-in planet that had only been renamed went under its bare name.
    if level.number().is_some() && Level::campaign().iter().all(|it| it.name() != level.name()) {
        keys.push(level.name().into());
    }
    keys
}

impl Merge for Progress {
    fn merge(&mut self, _base: &Self, saved: &Self) {
        for (own, saved) in [
            (&mut self.planets, &saved.planets),
            (&mut self.helped, &saved.helped),
        ] {
            for (key, &saved) in saved {
                let best = own.entry(key.clone()).or_default();
                *best = best.or_better(saved);
            }
        }
    }
}
