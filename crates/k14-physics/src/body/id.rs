//! How a body is named.

use crate::arena::Key;

/// Names a body. It goes stale when the body is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId(pub(crate) Key);

impl BodyId {
    /// The id as a number, to keep in a script, a file or a message.
    pub const fn to_bits(self) -> u64 {
        let Self(key) = self;
        key.to_bits()
    }

    /// The id that [`to_bits`](Self::to_bits) made a number of. Any number is safe to use: one
    /// that names no body is a stale id.
    pub const fn from_bits(bits: u64) -> Self {
        Self(Key::from_bits(bits))
    }

    #[inline]
    pub(crate) fn index(self) -> u32 {
        let Self(key) = self;
        key.index
    }
}
