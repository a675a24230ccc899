//! What follows from a planet's place among the built-in ones.

use k14_game::{Chapter, Level, Options};

/// The options under which a win counts for a record: a built-in planet has its own number.
pub fn usual_options(level: &Level) -> Options {
    Options::default().planet_number(level.number().unwrap_or(1))
}

/// The built-in planet that is played after this one.
pub fn next_planet(level: &Level) -> Option<&'static Level> {
    let identity = level.identity();
    let mut onwards = Level::in_order_of_play().skip_while(|it| it.identity() != identity);
    onwards.nth(1)
}

/// The chapter that a win of this planet finishes.
pub fn chapter_ended_by(level: &Level) -> Option<&'static Chapter> {
    let is_last = |chapter: &&Chapter| {
        let last = chapter.planets().last();
        last.is_some_and(|last| last.identity() == level.identity())
    };
    level.chapter().filter(is_last)
}
