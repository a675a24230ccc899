//! The table of scenes.

mod bridge;
mod broadphase;
mod car;
mod explosions;
mod joints;
mod kit;
mod platformer;
mod ragdolls;
mod solver;

use anyhow::{Context, Result, anyhow};
use k14_benches::boxes::Spread;
use k14_benches::frames::FrameRow;
use k14_benches::scenes::{CATALOG, Variety};

use crate::exhibit::Exhibit;

type Demo = fn() -> Result<Exhibit>;

const DEMOS: [(&str, Demo); 6] = [
    ("car", car::build),
    ("ragdolls", ragdolls::build),
    ("bridge", bridge::build),
    ("platformer", platformer::build),
    ("joints", joints::build),
    ("explosions", explosions::build),
];

/// A scene that can be chosen.
pub struct Entry {
    pub group: &'static str,
    pub name: String,
    source: Source,
}

enum Source {
    Demo(Demo),
    Solver(&'static k14_benches::scenes::Entry),
    Frames(FrameRow),
    DataSet(Spread),
}

impl Entry {
    pub fn full_name(&self) -> String {
        format!("{}/{}", self.group, self.name)
    }

    pub fn build(&self, variety: Variety) -> Result<Exhibit> {
        let exhibit = match self.source {
            Source::Demo(build) => build(),
            Source::Solver(entry) => solver::build(entry, variety),
            Source::Frames(row) => broadphase::frames(row, variety),
            Source::DataSet(spread) => broadphase::data_set(spread, variety),
        };
        exhibit.with_context(|| format!("cannot build {}", self.full_name()))
    }
}

/// The demos, and then all that the benchmarks' own tables list.
pub fn all() -> Vec<Entry> {
    let demos = DEMOS.map(|(name, build)| ("demos", name.into(), Source::Demo(build)));
    let solver = CATALOG.iter().map(|entry| {
        let size = entry.size.map(|size| format!("-{size}"));
        let name = format!("{}{}", entry.row, size.unwrap_or_default());
        ("solver", name, Source::Solver(entry))
    });
    let data_sets = Spread::ALL.map(|spread| {
        let name = format!("{spread:?}").to_lowercase();
        ("broadphase", name, Source::DataSet(spread))
    });
    let frames = FrameRow::ALL.map(|row| ("broadphase", row.name.into(), Source::Frames(row)));
    (demos
        .into_iter()
        .chain(solver)
        .chain(data_sets)
        .chain(frames))
    .map(|(group, name, source)| Entry {
        group,
        name,
        source,
    })
    .collect()
}

/// The first scene that has this name, with its group or without.
pub fn find(entries: &[Entry], name: &str) -> Result<usize> {
    let is_it = |entry: &Entry| entry.name == name || entry.full_name() == name;
    entries.iter().position(is_it).ok_or_else(|| {
        let names = Vec::from_iter(entries.iter().map(Entry::full_name)).join("\n  ");
        anyhow!("no scene is called {name:?}; these are the scenes:\n  {names}")
    })
}
