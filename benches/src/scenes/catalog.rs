//! The table of timed scenes, which the solver's benchmark and the testbed both read.

use super::quiet::Gun;
use super::scene::Scene;
use super::script::Script;
use super::variety::Variety;

/// A timed scene.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    /// Its row in the benchmark.
    pub row: &'static str,
    /// The usual number of sleepers, in a row that is run at more than one size.
    pub size: Option<usize>,
    /// Makes it.
    pub script: fn(Variety) -> Script,
}

const fn entry(row: &'static str, script: fn(Variety) -> Script) -> Entry {
    Entry {
        row,
        size: None,
        script,
    }
}

const fn sleeping<const SLEEPERS: usize>() -> Entry {
    Entry {
        size: Some(SLEEPERS),
        ..entry("sleeping", |it| Script::sleeping(SLEEPERS, Gun::Off, it))
    }
}

const fn sleeping_gun<const SLEEPERS: usize>() -> Entry {
    Entry {
        size: Some(SLEEPERS),
        ..entry("sleeping_gun", |it| Script::sleeping(SLEEPERS, Gun::On, it))
    }
}

/// Every timed scene. The first few are held to limits that suit one size, so they do not vary.
pub const CATALOG: &[Entry] = &[
    entry("pyramid", |_| Script::new(Scene::pyramid(100), 0..200)),
    entry("tumbler", |_| Script::new(Scene::tumbler(), 0..300)),
    entry("net", |_| Script::new(Scene::net(50), 0..200)),
    entry("bullets", |_| Script::new(Scene::bullets(false), 0..100)),
    entry("bullets_colliding", |_| {
        Script::new(Scene::bullets(true), 0..100)
    }),
    entry("small_pyramid", |_| Script::new(Scene::pyramid(7), 0..2000)),
    sleeping::<2000>(),
    sleeping::<22_000>(),
    sleeping_gun::<2000>(),
    sleeping_gun::<22_000>(),
    entry("level", |it| Script::level(Gun::Off, it)),
    entry("level_gun", |it| Script::level(Gun::On, it)),
    entry("level_dig", Script::level_dig),
    entry("add", Script::add),
    entry("remove", Script::remove),
    entry("spinner", Script::spinner),
    entry("smash", Script::smash),
    entry("rain", Script::rain),
    entry("heap", Script::heap),
    entry("many_pyramids", Script::many_pyramids),
    entry("joint_grid", Script::joint_grid),
    entry("ragdolls", Script::ragdolls),
    entry("cars", Script::cars),
];
