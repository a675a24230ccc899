//! How each timed scene is played and judged.

use k14_benches::scenes::{CATALOG, Script, Variety};

use crate::joint_judges;
use crate::judges::{self, Judge};

const ROUNDS: usize = 3;
/// A short row can afford more, and its worst step needs them to be clear of the machine's noise.
const SHORT_ROUNDS: usize = 7;
const LONG_ROUNDS: usize = 2;

pub struct Row {
    pub name: &'static str,
    pub data: String,
    pub script: Script,
    pub judge: Judge,
    /// Steps between judgements.
    pub judge_every: usize,
    /// How many of the engines play, from the first.
    pub engines: usize,
    pub threads: usize,
    pub rounds: usize,
}

impl Row {
    /// Against Box2D alone.
    fn new(name: &'static str, script: Script, judge: Judge) -> Self {
        let data = match script.sleepers.len() {
            0 => format!("{} bodies", script.scene.bodies.len()),
            sleepers => format!("{sleepers} asleep"),
        };
        Self {
            name,
            data,
            script,
            judge,
            judge_every: 10,
            engines: 2,
            threads: 1,
            rounds: ROUNDS,
        }
    }

    fn short(name: &'static str, script: Script, judge: Judge) -> Self {
        Self {
            rounds: SHORT_ROUNDS,
            ..Self::new(name, script, judge)
        }
    }

    fn long(name: &'static str, script: Script, judge: Judge) -> Self {
        Self {
            rounds: LONG_ROUNDS,
            ..Self::new(name, script, judge)
        }
    }

    /// So few bodies move that their figures are steady only if they are taken at every step.
    fn level(name: &'static str, script: Script) -> Self {
        let at_first = script.scene.bodies.iter().filter(|plan| !plan.is_late);
        let colliders: usize = at_first.map(|plan| plan.parts.len()).sum();
        Self {
            data: format!("{colliders} colliders"),
            judge_every: 1,
            ..Self::short(name, script, judges::falling)
        }
    }

    /// Against rapier too.
    fn with_rapier(self) -> Self {
        Self { engines: 3, ..self }
    }

    /// A joint gives most in the step of an impact, so few steps go unjudged.
    fn jointed(name: &'static str, script: Script, judge: Judge, judge_every: usize) -> Self {
        Self {
            data: format!("{} joints", script.scene.joints.len()),
            judge_every,
            ..Self::new(name, script, judge).with_rapier()
        }
    }

    /// How a scene of the catalog is played and judged.
    fn of(name: &'static str, script: Script) -> Self {
        match name {
            "pyramid" | "small_pyramid" => Self::new(name, script, judges::pyramid).with_rapier(),
            "tumbler" => Self::new(name, script, judges::tumbler).with_rapier(),
            "net" => Self::new(name, script, judges::net).with_rapier(),
            "bullets" | "bullets_colliding" => {
                Self::new(name, script, judges::bullets).with_rapier()
            }
            "sleeping" => Self::short(name, script, judges::sleeping),
            "sleeping_gun" => Self::short(name, script, judges::sleeping_gun),
            "level" | "level_gun" | "level_dig" => Self::level(name, script),
            "add" | "remove" => Self::short(name, script, judges::standing),
            "spinner" => Self::long(name, script, judges::spinner),
            "smash" => Self::new(name, script, judges::smash),
            "rain" => Self::long(name, script, judges::falling),
            "heap" => Self::long(name, script, judges::heap),
            "many_pyramids" => Self::new(name, script, judges::standing),
            "joint_grid" => Self::jointed(name, script, joint_judges::joint_grid, 5),
            "ragdolls" => Self::jointed(name, script, joint_judges::ragdolls, 1),
            "cars" => Self::jointed(name, script, joint_judges::cars, 1),
            _ => panic!("the catalog's {name} needs a judge here"),
        }
    }
}

pub fn all(variety: Variety) -> Vec<Row> {
    let mut rows = Vec::new();
    for entry in CATALOG {
        let row = || Row::of(entry.row, (entry.script)(variety));
        rows.push(row());
        if entry.row == "pyramid" {
            rows.push(Row {
                name: "pyramid_2_threads",
                threads: 2,
                ..row()
            });
        }
    }
    rows
}
