//! Why a save was refused.

use crate::error::Error;

/// Why [`Simulation::from_bytes`](crate::Simulation::from_bytes) refused what it was given.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// It does not begin as a save does.
    #[error("this is not a saved simulation")]
    NotASave,
    /// It was written by a later release, or its version is damaged.
    #[error(
        "the save is in version {version} of the format, but this release reads none after \
        {newest}; a newer release may have written it"
    )]
    #[non_exhaustive]
    UnknownVersion {
        /// The one that it claims.
        version: u32,
        /// The one that this release writes.
        newest: u32,
    },
    /// It has been cut short, or has more after its end.
    #[error("the save is damaged: it has {found} bytes, but should have {expected}")]
    #[non_exhaustive]
    WrongLength {
        /// How many bytes it has.
        found: u64,
        /// How many its header calls for, or those of a header if it has not even that.
        expected: u64,
    },
    /// Some of it has changed since it was written.
    #[error("the save is damaged: its checksum is wrong")]
    WrongChecksum,
    /// The checksum is right, but this part of it does not agree with the rest.
    #[error("the save is inconsistent in {0}")]
    Inconsistent(&'static str),
    /// The checksum is right, but it has a number that a simulation refuses.
    #[error("the save is invalid: {0}")]
    BadValue(Error),
    /// The checksum is right, but it has a shape, a rotation or a period that cannot be made.
    #[error("the save is invalid: {0}")]
    BadGeometry(k14_geom::Error),
}

impl From<Error> for LoadError {
    fn from(error: Error) -> Self {
        Self::BadValue(error)
    }
}

impl From<k14_geom::Error> for LoadError {
    fn from(error: k14_geom::Error) -> Self {
        Self::BadGeometry(error)
    }
}

/// `part` completes "is inconsistent in".
pub(super) fn require(holds: bool, part: &'static str) -> Result<(), LoadError> {
    holds.then_some(()).ok_or(LoadError::Inconsistent(part))
}
