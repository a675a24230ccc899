/// A sound that a behaviour can [play](crate::Context::play).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sound {
    /// A siren, twice.
    Alarm,
    /// One short note.
    Beep,
    /// A blast that breaks rock.
    Blast,
    /// A whine that rises for a second.
    Charge,
    /// Two bright notes.
    Chime,
    /// Metal knocks on metal.
    Clank,
    /// Rock splits.
    Crack,
    /// Something is destroyed.
    Explosion,
    /// A triumph.
    Fanfare,
    /// A deep, long stroke.
    Gong,
    /// Steam escapes.
    Hiss,
    /// A machine is wounded.
    Hurt,
    /// A great machine is angry.
    Roar,
    /// A heavy gun.
    Shot,
    /// Something heavy lands.
    Thud,
    /// Something appears from nowhere.
    Warp,
    /// A spark jumps.
    Zap,
}

impl Sound {
    /// Scripts and stored films have these names, so none may change.
    pub(crate) const NAMES: &[(&str, Self)] = &[
        ("alarm", Self::Alarm),
        ("beep", Self::Beep),
        ("blast", Self::Blast),
        ("charge", Self::Charge),
        ("chime", Self::Chime),
        ("clank", Self::Clank),
        ("crack", Self::Crack),
        ("explosion", Self::Explosion),
        ("fanfare", Self::Fanfare),
        ("gong", Self::Gong),
        ("hiss", Self::Hiss),
        ("hurt", Self::Hurt),
        ("roar", Self::Roar),
        ("shot", Self::Shot),
        ("thud", Self::Thud),
        ("warp", Self::Warp),
        ("zap", Self::Zap),
    ];

    /// Every one.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::NAMES.iter().map(|&(_, sound)| sound)
    }

    /// What scripts call it.
    pub fn name(self) -> &'static str {
        let known = Self::NAMES.iter().find(|(_, sound)| *sound == self);
        known.map_or("sound", |(name, _)| name)
    }
}
