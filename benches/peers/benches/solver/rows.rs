//! The table of timed scenes.

use k14_benches::scenes::{Gun, Scene, Script, Variety};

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

    /// Against rapier too. Its limits suit one size, so it does not vary.
    fn classic(name: &'static str, scene: Scene, steps: usize, judge: Judge) -> Self {
        Self {
            engines: 3,
            ..Self::new(name, Script::new(scene, 0..steps), judge)
        }
    }
}

pub fn all(variety: Variety) -> Vec<Row> {
    let sleeping = |sleepers, gun| {
        let script = Script::sleeping(sleepers, gun, variety);
        match gun {
            Gun::Off => Row::short("sleeping", script, judges::sleeping),
            Gun::On => Row::short("sleeping_gun", script, judges::sleeping_gun),
        }
    };
    vec![
        Row::classic("pyramid", Scene::pyramid(100), 200, judges::pyramid),
        Row::classic("tumbler", Scene::tumbler(), 300, judges::tumbler),
        Row::classic("net", Scene::net(50), 200, judges::net),
        Row::classic("bullets", Scene::bullets(false), 100, judges::bullets),
        Row::classic(
            "bullets_colliding",
            Scene::bullets(true),
            100,
            judges::bullets,
        ),
        Row {
            threads: 2,
            ..Row::classic(
                "pyramid_2_threads",
                Scene::pyramid(100),
                200,
                judges::pyramid,
            )
        },
        Row::classic("small_pyramid", Scene::pyramid(7), 2000, judges::pyramid),
        sleeping(2000, Gun::Off),
        sleeping(22_000, Gun::Off),
        sleeping(2000, Gun::On),
        sleeping(22_000, Gun::On),
        Row::level("level", Script::level(Gun::Off, variety)),
        Row::level("level_gun", Script::level(Gun::On, variety)),
        Row::level("level_dig", Script::level_dig(variety)),
        Row::short("add", Script::add(variety), judges::standing),
        Row::short("remove", Script::remove(variety), judges::standing),
        Row::long("spinner", Script::spinner(variety), judges::spinner),
        Row::new("smash", Script::smash(variety), judges::smash),
        Row::long("rain", Script::rain(variety), judges::falling),
        Row::long("heap", Script::heap(variety), judges::heap),
        Row::new(
            "many_pyramids",
            Script::many_pyramids(variety),
            judges::standing,
        ),
    ]
}
