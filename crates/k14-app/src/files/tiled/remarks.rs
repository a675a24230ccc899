//! What there is to tell a map's author.

use std::fmt::Display;
use std::path::Path;

use crate::terminal::plain;

/// Past this many of one weight, more would only bury the first.
const MAX_REMARKS: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Weight {
    /// The planet may not be what was meant.
    Note,
    /// The planet is not what Tiled shows, but it can be played.
    Fault,
    /// There is no planet.
    Refusal,
}

/// Lines that each start with the map's name.
#[derive(Clone, Debug, Default)]
pub struct Remarks {
    file: String,
    lines: Vec<(Weight, String)>,
}

impl Remarks {
    pub(super) fn about(map: &Path) -> Self {
        Self {
            file: map.display().to_string(),
            lines: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, weight: Weight, remark: impl Display) {
        if self.of(weight).count() < MAX_REMARKS {
            // A name with a line break in it must not pass for a message of its own.
            let line = plain(&format!("{}: {remark:#}", self.file)).replace('\n', " ");
            if self.of(weight).all(|earlier| earlier != line) {
                self.lines.push((weight, line));
            }
        }
    }

    pub fn of(&self, weight: Weight) -> impl Iterator<Item = &str> {
        let lines = self.lines.iter().filter(move |line| line.0 == weight);
        lines.map(|(_, line)| line.as_str())
    }

    pub(super) fn any_ends_with(&self, words: &str) -> bool {
        self.lines.iter().any(|(_, line)| line.ends_with(words))
    }

    /// An error that lists every fault and refusal, if there is any.
    pub fn require_no_faults(&self) -> anyhow::Result<()> {
        let all: Vec<_> = (self.of(Weight::Refusal).chain(self.of(Weight::Fault))).collect();
        anyhow::ensure!(all.is_empty(), all.join("\nerror: "));
        Ok(())
    }

    /// For when another reading has given a planet after all.
    pub(super) fn forgive(&mut self) {
        for (weight, _) in &mut self.lines {
            if *weight == Weight::Refusal {
                *weight = Weight::Fault;
            }
        }
    }
}
