//! Choosing what collides, and what a query reports.

use std::ops::{BitAnd, BitOr, Not};

use crate::body::BodyId;

/// A set of up to 32 categories. It says both what a thing is and, as a mask, what a query wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Categories(u32);

impl Categories {
    /// The empty set, which matches nothing.
    pub const NONE: Self = Self(0);
    /// Every category.
    pub const ALL: Self = Self(u32::MAX);
    /// What a thing is unless it says otherwise: bit 0.
    pub const DEFAULT: Self = Self(1);

    /// The set with these bits.
    #[inline]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The set's bits.
    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// Whether the sets share a category.
    #[inline]
    pub const fn matches(self, mask: Self) -> bool {
        self.0 & mask.0 != 0
    }
}

impl BitOr for Categories {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Categories {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Categories {
    type Output = Self;
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// Which colliders a query may report. Plain [`Categories`] convert to one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct QueryFilter {
    pub(crate) mask: Categories,
    pub(crate) skipped: Option<BodyId>,
    pub(crate) sensors: bool,
}

impl QueryFilter {
    /// Colliders whose categories match `mask`, sensors included.
    pub fn new(mask: Categories) -> Self {
        Self {
            mask,
            skipped: None,
            sensors: true,
        }
    }

    /// Leaves out one body, such as the one that is asking.
    pub fn skip(self, body: BodyId) -> Self {
        Self {
            skipped: Some(body),
            ..self
        }
    }

    /// Leaves out sensors.
    pub fn solid_only(self) -> Self {
        Self {
            sensors: false,
            ..self
        }
    }
}

impl From<Categories> for QueryFilter {
    fn from(mask: Categories) -> Self {
        Self::new(mask)
    }
}
