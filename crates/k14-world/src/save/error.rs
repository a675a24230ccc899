//! Why a save was refused.

/// Why [`World::from_bytes`](crate::World::from_bytes) refused what it was given.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// It does not begin as a save does.
    #[error("this is not a saved world")]
    NotASave,
    /// It was written by a later release, or its version is damaged.
    #[error(
        "the save is in version {0} of the format, which this release cannot read; a newer release may have written it"
    )]
    UnknownVersion(u32),
    /// It has been cut short, added to or changed since it was written.
    #[error("the save is damaged: its checksum is wrong")]
    Damaged,
    /// The checksum is right, but this part of it does not agree with the rest.
    #[error("the save is inconsistent in {0}")]
    Inconsistent(&'static str),
    /// The engine refused its own part.
    #[error(transparent)]
    Physics(#[from] k14_physics::LoadError),
}

/// `part` completes "is inconsistent in".
pub(super) fn require(holds: bool, part: &'static str) -> Result<(), LoadError> {
    holds.then_some(()).ok_or(LoadError::Inconsistent(part))
}
