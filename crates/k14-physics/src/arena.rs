//! Generational storage, so that an id that outlives its thing never reaches another.

use std::ops::{Index, IndexMut};

use crate::clone::clone_by_field;
use crate::work;

/// An index, and the generation that its slot had when it was handed out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key {
    pub index: u32,
    pub generation: u32,
}

impl Key {
    /// The generation in the high half, and the index in the low.
    pub const fn to_bits(self) -> u64 {
        (self.generation as u64) << u32::BITS | self.index as u64
    }

    /// Any number makes a key, which [`Arena::get`] refuses unless the arena handed it out.
    pub const fn from_bits(bits: u64) -> Self {
        Self {
            index: bits as u32,
            generation: (bits >> u32::BITS) as u32,
        }
    }
}

/// As an arena's `A`, it starts each value on a cache line. A public type cannot ask for that itself, since it could
/// then no longer be put in a packed struct.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct CacheLine;

/// A value, aligned at least as an `A` is.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
struct Slot<T, A> {
    value: T,
    alignment: [A; 0],
}

impl<T, A> Slot<T, A> {
    fn new(value: T) -> Self {
        Self {
            value,
            alignment: [],
        }
    }
}

/// Values in reusable slots. A removed value stays in its slot, so that plain indices never need an
/// `Option`.
#[derive(Debug)]
pub(crate) struct Arena<T, A = ()> {
    values: Vec<Slot<T, A>>,
    /// Odd while the slot is free.
    generations: Vec<u32>,
    free: Vec<u32>,
}

clone_by_field!(Arena<T, A> { values, generations, free });

impl<T, A> Default for Arena<T, A> {
    fn default() -> Self {
        Self {
            values: Vec::new(),
            generations: Vec::new(),
            free: Vec::new(),
        }
    }
}

impl<T, A> Arena<T, A> {
    pub fn insert(&mut self, value: T) -> Key {
        let Some(index) = self.free.pop() else {
            self.values.push(Slot::new(value));
            self.generations.push(0);
            return self.key(self.values.len() as u32 - 1);
        };
        self[index] = value;
        self.next_generation(index);
        self.key(index)
    }

    pub fn remove(&mut self, index: u32) {
        self.next_generation(index);
        self.free.push(index);
    }

    fn next_generation(&mut self, index: u32) {
        let generation = &mut self.generations[index as usize];
        *generation = generation.wrapping_add(1);
    }

    pub fn get(&self, key: Key) -> Option<&T> {
        let is_current = self.generations.get(key.index as usize) == Some(&key.generation);
        // A key that was made from a number may have the generation of a free slot.
        (is_current && key.generation.is_multiple_of(2)).then(|| &self[key.index])
    }

    pub fn is_in_use(&self, index: u32) -> bool {
        self.generations[index as usize].is_multiple_of(2)
    }

    /// The key of what is in a slot now.
    pub fn key(&self, index: u32) -> Key {
        Key {
            index,
            generation: self.generations[index as usize],
        }
    }

    /// How many slots there are, in use or free.
    pub fn slot_count(&self) -> u32 {
        self.values.len() as u32
    }

    /// The values in use, in order of index.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        work::count(self.values.len());
        (0..)
            .zip(self.values.iter().map(|slot| &slot.value))
            .zip(&self.generations)
            .filter(|(_, generation)| *generation % 2 == 0)
            .map(|(live, _)| live)
    }
}

#[cfg(feature = "serde")]
impl<T: Clone, A> Arena<T, A> {
    /// The last is the next to be used.
    pub fn free_keys(&self) -> impl Iterator<Item = Key> {
        self.free.iter().map(|&index| self.key(index))
    }

    /// The arena that has these values, and `blank` in these free slots. `None` unless they name
    /// each slot once, with a generation that fits.
    pub fn restore(mut used: Vec<(Key, T)>, free: &[Key], blank: T) -> Option<Self> {
        let is_even = |key: &Key| key.generation.is_multiple_of(2);
        if !used.iter().all(|(key, _)| is_even(key)) || free.iter().any(is_even) {
            return None;
        }
        used.extend(free.iter().map(|&key| (key, blank.clone())));
        used.sort_by_cached_key(|(key, _)| key.index);
        let is_whole = (0..).zip(&used).all(|(index, (key, _))| key.index == index);
        is_whole.then(|| Self {
            generations: used.iter().map(|(key, _)| key.generation).collect(),
            values: used
                .into_iter()
                .map(|(_, value)| Slot::new(value))
                .collect(),
            free: free.iter().map(|key| key.index).collect(),
        })
    }
}

impl<T, A> Index<u32> for Arena<T, A> {
    type Output = T;
    #[inline]
    fn index(&self, index: u32) -> &T {
        work::count(1);
        &self.values[index as usize].value
    }
}

impl<T, A> IndexMut<u32> for Arena<T, A> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        work::count(1);
        &mut self.values[index as usize].value
    }
}
