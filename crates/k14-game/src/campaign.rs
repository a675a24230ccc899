//! The built-in planets.

use std::sync::LazyLock;

use crate::level::Level;

macro_rules! files {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("../levels/", $name)))),+] };
}

const SCRIPTS: [(&str, &str); 3] = files!["drone.rhai", "fuse.rhai", "mine.rhai"];
const PLANETS: [(&str, &str); 12] = files![
    "first-light.toml",
    "pendulum.toml",
    "crossfire.toml",
    "archipelago.toml",
    "metronome.toml",
    "the-vault.toml",
    "far-side.toml",
    "hive.toml",
    "updraught.toml",
    "short-fuse.toml",
    "lighthouse.toml",
    "the-long-dark.toml"
];

static CAMPAIGN: LazyLock<[Level; PLANETS.len()]> = LazyLock::new(|| {
    let script = |name: &str| {
        SCRIPTS
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(_, source)| (*source).into())
            .ok_or_else(String::new)
    };
    PLANETS.map(|(file, text)| {
        Level::parse_with(text, script).unwrap_or_else(|error| panic!("{file}: {error}"))
    })
});

impl Level {
    /// The built-in planets, in the order that they are played.
    pub fn campaign() -> &'static [Self] {
        &*CAMPAIGN
    }

    /// The built-in planet of this name. Case, spaces and punctuation do not matter.
    pub fn built_in(name: &str) -> Option<Self> {
        let plain = |name: &str| {
            name.to_lowercase()
                .replace(|c: char| !c.is_alphanumeric(), "")
        };
        Self::campaign()
            .iter()
            .find(|level| plain(level.name()) == plain(name))
            .cloned()
    }

    /// Its place in the campaign from 1, if it plays the same as a built-in planet.
    pub fn number(&self) -> Option<u16> {
        let identity = self.identity();
        (1..)
            .zip(Self::campaign())
            .find(|(_, level)| level.identity() == identity)
            .map(|(number, _)| number)
    }
}
