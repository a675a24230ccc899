//! The ways to play, and how Arcade goes from planet to planet.

use k14_game::{Frame, Level, Options, Outcome};

use crate::store::Destination;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Campaign,
    Arcade(Arcade),
    Expedition(Destination),
    /// A planet started from an odd place or with odd gravity. It sets no records.
    Practice,
}

/// How far a game of Arcade has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Arcade {
    pub planets_won: u32,
    /// Whether an assist has been on.
    pub assisted: bool,
}

/// What is different about one time round the planets.
#[derive(Clone, Copy, PartialEq)]
pub struct Twist {
    pub reverses_gravity: bool,
    /// Rock shows only by the beam's light.
    pub is_dark: bool,
    pub announcement: &'static str,
}

/// Each round has the next of these, and then they begin again.
const TWISTS: [Twist; 4] = [
    Twist {
        reverses_gravity: false,
        is_dark: false,
        announcement: "Round again, as it was.",
    },
    Twist {
        reverses_gravity: true,
        is_dark: false,
        announcement: "Round again, with gravity reversed.",
    },
    Twist {
        reverses_gravity: false,
        is_dark: true,
        announcement: "Now rock shows only while the beam is on.",
    },
    Twist {
        reverses_gravity: true,
        is_dark: true,
        announcement: "Now both: dark, and upside down.",
    },
];

impl Arcade {
    pub fn level(self) -> &'static Level {
        let planets = Vec::from_iter(Level::in_order_of_play());
        planets[self.planets_won as usize % planets.len()]
    }

    pub fn twist(self) -> Twist {
        let round = self.planets_won as usize / Level::campaign().len();
        TWISTS[round % TWISTS.len()]
    }

    /// The options for its planet, before anything is carried over.
    pub fn options(self) -> Options {
        let number = self.planets_won.saturating_add(1);
        Options::default()
            .planet_number(number.try_into().unwrap_or(u16::MAX))
            .reverse_gravity(self.twist().reverses_gravity)
    }

    /// The same, with what was left as the last planet ended. A planet that has work to be done has its fuel
    /// measured for that work, so it tops up a tank that holds less.
    pub fn options_after(self, end: &Frame) -> Options {
        let level = self.level();
        let least_fuel = if level.has_plan() { level.fuel() } else { 0.0 };
        self.options()
            .carrying_over(end.ships, end.score, end.fuel.max(least_fuel))
    }

    /// How it stands if its planet ends with this frame.
    pub fn after(self, end: &Frame, was_assisted: bool) -> Self {
        Self {
            planets_won: self.planets_won + u32::from(end.outcome == Outcome::Won),
            assisted: self.assisted || was_assisted,
        }
    }
}
