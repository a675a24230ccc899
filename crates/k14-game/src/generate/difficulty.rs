/// How hard a generated planet is, from 1 to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Difficulty(u8);

impl Difficulty {
    /// `None` unless `level` is from 1 to 5.
    pub fn new(level: u8) -> Option<Self> {
        (1..=5).contains(&level).then_some(Self(level))
    }

    /// From 1 to 5.
    pub fn level(self) -> u8 {
        self.0
    }

    /// From 0 for the easiest to 1 for the hardest.
    pub(super) fn hardness(self) -> f32 {
        f32::from(self.0 - 1) / 4.0
    }
}

/// A figure on the easiest planets, and what the hardest add to it.
pub(super) struct ByHardness {
    pub easiest: f32,
    pub added: f32,
}

impl ByHardness {
    pub fn at(&self, difficulty: Difficulty) -> f32 {
        self.easiest + self.added * difficulty.hardness()
    }
}
