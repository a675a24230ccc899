use k14_game::Theme;

/// A piece of music.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Piece {
    Title,
    Planet(Theme),
    Ending,
}

/// What a screen wants played. A piece that is asked for again plays on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Music {
    pub piece: Piece,
    /// Brings in the parts that are kept for danger.
    pub is_tense: bool,
    /// Quieter, as behind a menu.
    pub is_hushed: bool,
}

impl From<Piece> for Music {
    fn from(piece: Piece) -> Self {
        Self {
            piece,
            is_tense: false,
            is_hushed: false,
        }
    }
}
