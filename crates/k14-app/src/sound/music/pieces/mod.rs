//! The scores, one to a file.

mod abyss;
mod crystal;
mod ending;
mod foundry;
mod moon;
mod quarry;
mod title;

use k14_game::Theme;

use super::request::Piece;
use super::score::Score;

impl Piece {
    pub const ALL: [Self; 7] = [
        Self::Title,
        Self::Planet(Theme::Moon),
        Self::Planet(Theme::Quarry),
        Self::Planet(Theme::Crystal),
        Self::Planet(Theme::Foundry),
        Self::Planet(Theme::Abyss),
        Self::Ending,
    ];

    /// How long it plays before it comes round again.
    pub fn seconds(self) -> f32 {
        self.score().steps() as f32 * self.score().seconds_a_step()
    }

    pub(super) fn score(self) -> &'static Score {
        match self {
            Self::Title => &title::SCORE,
            Self::Planet(Theme::Quarry) => &quarry::SCORE,
            Self::Planet(Theme::Crystal) => &crystal::SCORE,
            Self::Planet(Theme::Foundry) => &foundry::SCORE,
            Self::Planet(Theme::Abyss) => &abyss::SCORE,
            Self::Planet(_) => &moon::SCORE,
            Self::Ending => &ending::SCORE,
        }
    }
}
