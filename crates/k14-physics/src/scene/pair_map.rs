//! A hash map whose keys are unordered pairs of indices.
//!
//! The standard map leaves a tombstone for each entry that is removed, and now and then rehashes
//! them all to be rid of those. One bullet's contacts could thus bring on a pass over those of
//! every sleeper. This one probes linearly, and closes each gap as it is made.

use crate::clone::clone_by_field;
use crate::simd::prefetch;
use crate::work;

/// 2⁶⁴ over the golden ratio.
const MULTIPLIER: u128 = 0x9e37_79b9_7f4a_7c15;
/// At most one slot in this many is full, which keeps the runs short.
const SLOTS_PER_ENTRY: usize = 2;
const LEAST_SLOTS: usize = 64;

/// The lower index and then the higher, so keys sort by the lower.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C, packed(4))]
pub(crate) struct PairKey(u64);

impl PairKey {
    /// No pair is of one index twice.
    const NONE: Self = Self(0);

    #[inline]
    pub fn new([a, b]: [u32; 2]) -> Self {
        Self(u64::from(a.min(b)) << 32 | u64::from(a.max(b)))
    }

    #[inline]
    pub fn indices(self) -> [u32; 2] {
        [(self.0 >> 32) as u32, self.0 as u32]
    }

    /// One multiplication, with the halves of the product folded together. The keys are the
    /// engine's own, so they need no defence against chosen collisions.
    #[inline]
    fn hash(self) -> usize {
        let product = u128::from(self.0) * MULTIPLIER;
        ((product >> 32) ^ (product >> 64)) as usize
    }
}

/// A step never lists its entries, so their order cannot reach a result.
#[derive(Debug)]
pub(crate) struct PairMap<T> {
    /// As many as a power of two.
    slots: Vec<(PairKey, T)>,
    len: usize,
}

clone_by_field!(PairMap<T> { slots, len });

impl<T: Copy + Default> Default for PairMap<T> {
    fn default() -> Self {
        Self::with_slots(LEAST_SLOTS)
    }
}

impl<T: Copy + Default> PairMap<T> {
    fn with_slots(count: usize) -> Self {
        Self {
            slots: vec![(PairKey::NONE, T::default()); count],
            len: 0,
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// In no set order.
    #[cfg(feature = "serde")]
    pub fn keys(&self) -> impl Iterator<Item = PairKey> {
        let keys = self.slots.iter().map(|&(key, _)| key);
        keys.filter(|&key| key != PairKey::NONE)
    }

    /// Drops the entries that fail a test, and the room that they took.
    pub fn retain(&mut self, keep: impl Fn(&T) -> bool) {
        for (key, value) in std::mem::take(self).slots {
            if key != PairKey::NONE && keep(&value) {
                self.get_or_insert_with(key, || value);
            }
        }
    }

    #[inline]
    pub fn get(&self, key: PairKey) -> Option<T> {
        let (found, value) = self.slots[self.slot_for(key)];
        (found == key).then_some(value)
    }

    #[inline]
    pub fn get_or_insert_with(&mut self, key: PairKey, make: impl FnOnce() -> T) -> T {
        if self.len * SLOTS_PER_ENTRY >= self.slots.len() {
            self.grow();
        }
        let slot = self.slot_for(key);
        if self.slots[slot].0 != key {
            self.slots[slot] = (key, make());
            self.len += 1;
        }
        self.slots[slot].1
    }

    /// Each later entry of the run moves back into the gap, unless that would put it before the
    /// slot where a search for it starts.
    #[inline]
    pub fn remove(&mut self, key: PairKey) {
        let mask = self.slots.len() - 1;
        let mut gap = self.slot_for(key);
        self.len -= usize::from(self.slots[gap].0 == key);
        let mut slot = gap;
        while self.slots[slot].0 != PairKey::NONE {
            let past_home = slot.wrapping_sub(self.slots[slot].0.hash()) & mask;
            if past_home >= slot.wrapping_sub(gap) & mask {
                self.slots[gap] = self.slots[slot];
                gap = slot;
            }
            slot = (slot + 1) & mask;
        }
        self.slots[gap].0 = PairKey::NONE;
    }

    /// Has the slot where a search for this key starts brought into the cache.
    #[inline]
    pub fn prefetch(&self, key: PairKey) {
        prefetch(&self.slots[key.hash() & (self.slots.len() - 1)], 1);
    }

    /// The slot that has the key, or else the empty one where it would go.
    #[inline]
    fn slot_for(&self, key: PairKey) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = key.hash() & mask;
        while (self.slots[slot].0 != key) & (self.slots[slot].0 != PairKey::NONE) {
            slot = (slot + 1) & mask;
        }
        slot
    }

    #[cold]
    fn grow(&mut self) {
        work::count(self.len);
        let old = std::mem::replace(self, Self::with_slots(2 * self.slots.len()));
        self.len = old.len;
        for entry in old.slots.into_iter().filter(|it| it.0 != PairKey::NONE) {
            let slot = self.slot_for(entry.0);
            self.slots[slot] = entry;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn it_matches_a_plain_map() {
        let mut rng = fastrand::Rng::with_seed(1);
        for reach in [4, 9, 30] {
            let (mut map, mut plain) = (PairMap::default(), BTreeMap::new());
            for value in 0..20_000 {
                let key = PairKey::new([rng.u32(..reach), rng.u32(reach..2 * reach)]);
                assert_eq!(map.get(key), plain.get(&key).copied());
                if rng.bool() {
                    let expected = *plain.entry(key).or_insert(value);
                    assert_eq!(map.get_or_insert_with(key, || value), expected);
                } else {
                    map.remove(key);
                    plain.remove(&key);
                }
                assert_eq!(map.len, plain.len());
            }
        }
    }
}
