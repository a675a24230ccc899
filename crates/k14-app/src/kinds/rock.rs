use k14_game::Kind;

use super::look::{Look, loose_effect};

/// A frame has rock among its rocks and not its sprites, so only its events come here.
pub const LOOK: Look = Look {
    effect: loose_effect,
    ..Look::new(Kind::Rock, |_, _| {})
};
