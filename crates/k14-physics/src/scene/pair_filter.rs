//! Single pairs of bodies, or of colliders, that pass through each other.
//!
//! An entry is found by its two indices and holds the two whole keys. So it is void as soon as
//! either thing is removed, and a removal has nothing to look for. Void entries are dropped each
//! time that the set has doubled.

use super::pair_map::{PairKey, PairMap};
use crate::arena::{Arena, Key};
use crate::clone::clone_by_field;

/// Fewer entries than this are not worth looking through.
const LEAST_PURGED: usize = 32;

/// Unordered pairs of things in one arena.
#[derive(Debug, Default)]
pub(crate) struct IgnoredPairs {
    /// The keys' bits, the lesser first.
    pub pairs: PairMap<[u64; 2]>,
    /// How many the last purge left.
    pub kept: usize,
}

clone_by_field!(IgnoredPairs { pairs, kept });

fn entry_for([a, b]: [Key; 2]) -> (PairKey, [u64; 2]) {
    let keys = [a.min(b), a.max(b)];
    (PairKey::new([a.index, b.index]), keys.map(Key::to_bits))
}

impl IgnoredPairs {
    /// Whether it has the two things that are at these indices now.
    #[inline]
    pub fn contains<T, A>(&self, arena: &Arena<T, A>, indices: [u32; 2]) -> bool {
        if self.pairs.len() == 0 || indices[0] == indices[1] {
            return false;
        }
        let (key, bits) = entry_for(indices.map(|index| arena.key(index)));
        self.pairs.get(key) == Some(bits)
    }

    /// Adds or removes a pair of different things. Returns whether that changed anything.
    pub fn set<T, A>(&mut self, arena: &Arena<T, A>, indices: [u32; 2], is_ignored: bool) -> bool {
        if self.contains(arena, indices) == is_ignored {
            return false;
        }
        let (key, bits) = entry_for(indices.map(|index| arena.key(index)));
        self.pairs.remove(key);
        if is_ignored {
            self.pairs.get_or_insert_with(key, || bits);
        }
        if self.pairs.len() >= LEAST_PURGED.max(2 * self.kept) {
            let exists = |&bits: &u64| arena.get(Key::from_bits(bits)).is_some();
            self.pairs.retain(|pair| pair.iter().all(exists));
            self.kept = self.pairs.len();
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pairs_of_removed_things_do_not_pile_up() {
        let (mut arena, mut ignored) = (Arena::<()>::default(), IgnoredPairs::default());
        let things: Vec<u32> = (0..1000).map(|_| arena.insert(()).index).collect();
        ignored.set(&arena, [things[0], things[1]], true);
        for &thing in &things[2..] {
            ignored.set(&arena, [things[0], thing], true);
            arena.remove(thing);
            assert!(ignored.pairs.len() <= LEAST_PURGED);
        }
        assert!(ignored.contains(&arena, [things[1], things[0]]));
    }
}
