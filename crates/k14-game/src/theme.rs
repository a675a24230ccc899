/// The character of a planet's rock, sky and music.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// Cratered grey dust under plain stars.
    #[default]
    Moon,
    /// Heavy stone in layers.
    Quarry,
    /// Faceted and fractured.
    Crystal,
    /// Riveted plate, in bad weather.
    Foundry,
    /// Black, with living lights.
    Abyss,
}

impl Theme {
    /// What levels and films call each.
    pub(crate) const NAMES: &[(&str, Self)] = &[
        ("moon", Self::Moon),
        ("quarry", Self::Quarry),
        ("crystal", Self::Crystal),
        ("foundry", Self::Foundry),
        ("abyss", Self::Abyss),
    ];
}
