//! A hash map whose keys are unordered pairs of indices.

use std::hash::{BuildHasherDefault, Hasher};

/// A map from a pair of indices. It is only ever looked up, never walked, so its order cannot reach
/// the simulation.
#[expect(clippy::disallowed_types, reason = "never iterated")]
pub(super) type PairMap<T> = std::collections::HashMap<PairKey, T, BuildHasherDefault<PairHasher>>;

/// The lower index and then the higher, so keys sort by the lower.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct PairKey(u64);

impl PairKey {
    #[inline]
    pub fn new([a, b]: [u32; 2]) -> Self {
        Self(u64::from(a.min(b)) << 32 | u64::from(a.max(b)))
    }

    #[inline]
    pub fn indices(self) -> [u32; 2] {
        [(self.0 >> 32) as u32, self.0 as u32]
    }
}

/// 2⁶⁴ over the golden ratio.
const MULTIPLIER: u128 = 0x9e37_79b9_7f4a_7c15;

/// One multiplication, with the halves of the product folded together. The keys are the engine's
/// own, so they need no defence against chosen collisions.
#[derive(Default)]
pub(super) struct PairHasher(u64);

impl Hasher for PairHasher {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.write_u64(byte.into());
        }
    }

    #[inline]
    fn write_u64(&mut self, value: u64) {
        let product = u128::from(value ^ self.0) * MULTIPLIER;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
