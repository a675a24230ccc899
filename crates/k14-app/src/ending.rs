//! Why a planet ended, in words.

use k14_game::Frame;

/// The reason that a script gave for a win or a loss, or else what the planet was lost to.
pub fn cause_of_ending(frame: &Frame) -> Option<String> {
    let given = frame.reason.as_deref().filter(|it| !it.is_empty());
    given
        .map(String::from)
        .or_else(|| Some(frame.loss()?.to_string()))
}
