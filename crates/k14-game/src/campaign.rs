//! The built-in planets.

use std::sync::{Arc, LazyLock};

use crate::level::Level;
use crate::theme::Theme;
use crate::time::Ticks;

macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../levels/", $name)))),*] };
}

const SCRIPTS: &[(&str, &str)] = files![
    "barrel-store.rhai",
    "bullseye-bob.rhai",
    "bullseye-lock.rhai",
    "bullseye-target.rhai",
    "contraption-buffer.rhai",
    "contraption-striker.rhai",
    "dead-weight.rhai",
    "deep-winder-brake.rhai",
    "deep-winder.rhai",
    "downfall-core.rhai",
    "downfall-fault.rhai",
    "downfall-fuse.rhai",
    "drone.rhai",
    "forgemaster-eye.rhai",
    "forgemaster.rhai",
    "fuse.rhai",
    "geode.rhai",
    "hermit-eye.rhai",
    "hermit-gun.rhai",
    "hermit-limb.rhai",
    "hermit-limpet.rhai",
    "hermit.rhai",
    "leeward.rhai",
    "leviathan-larder.rhai",
    "leviathan-organ.rhai",
    "leviathan-valve.rhai",
    "leviathan.rhai",
    "millrace-governor.rhai",
    "millrace-miller.rhai",
    "mine.rhai",
    "powder-train-cap.rhai",
    "powder-train-charge.rhai",
    "rookery-nest.rhai",
    "rookery-roost.rhai",
    "rookery.rhai",
    "skittles-bunker.rhai",
    "skittles-crack.rhai",
    "the-foreman-weak-point.rhai",
    "the-foreman.rhai",
    "tipping-point.rhai",
    "weaver-spinneret.rhai",
    "weaver.rhai",
];

/// In order of number, which is never changed: bonuses and stored scores depend on it.
const PLANETS: &[(&str, &str)] = files![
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
    "the-long-dark.toml",
    "bullseye.toml",
    "hermit.toml",
    "dead-weight.toml",
    "skittles.toml",
    "tipping-point.toml",
    "the-foreman.toml",
    "geode.toml",
    "cats-cradle.toml",
    "powder-train.toml",
    "weaver.toml",
    "millrace.toml",
    "deep-winder.toml",
    "leeward.toml",
    "forgemaster.toml",
    "rookery.toml",
    "contraption.toml",
    "downfall.toml",
    "leviathan.toml",
];

/// The ace times, in seconds, of the planets that are in format 1 and so cannot give their own.
const FIRST_ACES: &[f32] = &[
    10.0, 28.0, 16.0, 26.0, 38.0, 38.0, 30.0, 33.0, 39.0, 25.0, 73.0, 87.0,
];

/// A part of the campaign, with a theme of its own and a guardian at its end.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chapter {
    /// From 1.
    pub number: u8,
    /// Its name.
    pub name: &'static str,
    /// A line about it.
    pub about: &'static str,
    /// That of all its planets.
    pub theme: Theme,
    /// Its planets' numbers, in the order of play.
    planets: &'static [u16],
}

static CHAPTERS: [Chapter; 5] = [
    Chapter {
        number: 1,
        name: "Flight",
        about: "The engine, the swing, the gun and the shield.",
        theme: Theme::Moon,
        planets: &[1, 2, 3, 4, 13, 14],
    },
    Chapter {
        number: 2,
        name: "Weight",
        about: "The beam is a crane, and whatever it lifts can be dropped.",
        theme: Theme::Quarry,
        planets: &[15, 6, 16, 7, 17, 18],
    },
    Chapter {
        number: 3,
        name: "Breaking",
        about: "Where there is no way through, make one.",
        theme: Theme::Crystal,
        planets: &[19, 8, 20, 10, 21, 22],
    },
    Chapter {
        number: 4,
        name: "Machines",
        about: "Nothing here stands still, not even the air.",
        theme: Theme::Foundry,
        planets: &[5, 23, 9, 24, 25, 26],
    },
    Chapter {
        number: 5,
        name: "The Dark",
        about: "All of it at once, by the light of one lamp.",
        theme: Theme::Abyss,
        planets: &[11, 27, 28, 12, 29, 30],
    },
];

static CAMPAIGN: LazyLock<Vec<Level>> = LazyLock::new(|| {
    let script = |name: &str| {
        let found = SCRIPTS.iter().find(|(known, _)| *known == name);
        found
            .map(|(_, source)| (*source).into())
            .ok_or_else(String::new)
    };
    let read = |(number, (file, text)): (u16, &(&str, &str))| {
        let level =
            Level::parse_with(text, script).unwrap_or_else(|error| panic!("{file}: {error}"));
        level.dressed(|contents| {
            let theme = Chapter::with_planet(number).map(|chapter| chapter.theme);
            Arc::make_mut(&mut contents.scenery).theme = theme.unwrap_or_default();
            let ace = FIRST_ACES.get(usize::from(number) - 1);
            contents.ace = contents.ace.or(ace.copied().map(Ticks::from_seconds));
        })
    };
    (1..).zip(PLANETS).map(read).collect()
});

impl Chapter {
    /// The chapters, in order.
    pub fn all() -> &'static [Self] {
        &CHAPTERS
    }

    /// Its planets, in the order of play. The last has its guardian.
    pub fn planets(&self) -> impl ExactSizeIterator<Item = &'static Level> + Clone + use<> {
        self.planets
            .iter()
            .map(|&number| &CAMPAIGN[usize::from(number) - 1])
    }

    fn with_planet(number: u16) -> Option<&'static Self> {
        CHAPTERS
            .iter()
            .find(|chapter| chapter.planets.contains(&number))
    }
}

impl Level {
    /// The built-in planets, in order of [`number`](Self::number).
    pub fn campaign() -> &'static [Self] {
        &CAMPAIGN
    }

    /// The built-in planets in the order of play, chapter by chapter.
    pub fn in_order_of_play() -> impl Iterator<Item = &'static Self> + Clone {
        CHAPTERS.iter().flat_map(Chapter::planets)
    }

    /// Its chapter, if it plays the same as a built-in planet.
    pub fn chapter(&self) -> Option<&'static Chapter> {
        Chapter::with_planet(self.number()?)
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

    /// Its place in [`campaign`](Self::campaign) from 1, if it plays the same as a built-in planet. A planet keeps
    /// its number in every release.
    pub fn number(&self) -> Option<u16> {
        let identity = self.identity();
        (1..)
            .zip(Self::campaign())
            .find(|(_, level)| level.identity() == identity)
            .map(|(number, _)| number)
    }
}
