//! What follows from a planet's place among the built-in ones.

use k14_game::{Level, Options};

/// The options under which a win counts for a record: a built-in planet has its own number.
pub fn usual_options(level: &Level) -> Options {
    Options::default().planet_number(level.number().unwrap_or(1))
}

/// The built-in planet that comes after this one.
pub fn next_planet(level: &Level) -> Option<&'static Level> {
    // Numbers count from 1, so a planet's number is the index of the next.
    Level::campaign().get(usize::from(level.number()?))
}
