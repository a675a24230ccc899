//! A level's tables, as they are written.

use std::collections::BTreeSet;

use super::tile::Tile;

#[derive(Default)]
pub(super) struct Tables {
    pub text: String,
    /// The tiles whose floors have something on them.
    pub taken: BTreeSet<Tile>,
    /// The fuel that its jobs take, beyond flying.
    pub extra_fuel: f32,
}

impl Tables {
    pub fn add(&mut self, table: &str, keys: &str) {
        self.text += &format!("\n[[{table}]]\n{keys}\n");
    }

    pub fn entity(&mut self, kind: &str, keys: &str) {
        self.add("entity", &format!("kind = \"{kind}\"\n{keys}"));
    }

    pub fn step(&mut self, verb: &str, keys: &str) {
        self.add("plan", &format!("do = \"{verb}\"\n{keys}"));
    }
}
