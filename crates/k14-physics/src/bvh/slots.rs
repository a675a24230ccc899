//! Ids, and where in the tree each one's box is now.

use super::node::Place;
use super::scratch::make_room;
use crate::error::Error;

/// Ends the list of free slots.
const NO_SLOT: u32 = u32::MAX;

/// Names a box in a [`Bvh`](super::Bvh). It goes stale when the box is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BoxId {
    pub(super) index: u32,
    generation: u32,
}

/// What ids point at. Boxes move from lane to lane, and a box's slot follows it.
#[derive(Debug)]
pub(super) struct Slots {
    /// For each slot a [`Place`], or while it is free the next free slot.
    places: Vec<u32>,
    /// Odd while the slot is free.
    generations: Vec<u32>,
    first_free: u32,
}

crate::clone::clone_by_field!(Slots {
    places,
    generations,
    first_free
});

impl Slots {
    pub const fn new() -> Self {
        Self {
            places: Vec::new(),
            generations: Vec::new(),
            first_free: NO_SLOT,
        }
    }

    #[inline]
    pub fn reserve(&mut self, total: usize) {
        make_room(&mut self.places, total);
        make_room(&mut self.generations, total);
    }

    #[inline]
    pub fn place_of(&self, id: BoxId) -> Result<Place, Error> {
        let index = id.index as usize;
        if self.generations.get(index) == Some(&id.generation) {
            Ok(Place::from_bits(self.places[index]))
        } else {
            Err(Error::Stale("box"))
        }
    }

    #[inline(always)]
    pub fn set_place(&mut self, slot: u32, place: Place) {
        self.places[slot as usize] = place.to_bits();
    }

    /// Finds a slot for a new box. The caller then gives it a place.
    #[inline]
    pub fn claim(&mut self) -> BoxId {
        let index = self.first_free;
        if index == NO_SLOT {
            self.places.push(0);
            self.generations.push(0);
            return BoxId {
                index: self.places.len() as u32 - 1,
                generation: 0,
            };
        }
        self.first_free = self.places[index as usize];
        let generation = &mut self.generations[index as usize];
        *generation = generation.wrapping_add(1);
        BoxId {
            index,
            generation: *generation,
        }
    }

    /// The same for many.
    pub fn claim_many(&mut self, count: usize) -> Vec<BoxId> {
        let mut ids = Vec::with_capacity(count);
        while ids.len() < count && self.first_free != NO_SLOT {
            ids.push(self.claim());
        }
        let fresh = self.places.len()..self.places.len() + count - ids.len();
        self.places.resize(fresh.end, 0);
        self.generations.resize(fresh.end, 0);
        ids.extend(fresh.map(|index| BoxId {
            index: index as u32,
            generation: 0,
        }));
        ids
    }

    /// Makes an id stale.
    pub fn free(&mut self, id: BoxId) {
        self.places[id.index as usize] = self.first_free;
        self.generations[id.index as usize] = id.generation.wrapping_add(1);
        self.first_free = id.index;
    }

    /// Lends the places of `len` boxes as working space, to a rebuild that is about to change them
    /// all. It must then set each box's place anew.
    pub fn lend<T>(&mut self, len: usize, borrower: impl FnOnce(&mut [u32]) -> T) -> T {
        let result = borrower(&mut self.places[..len]);
        // The list of free slots ran through that space.
        if self.first_free != NO_SLOT {
            self.first_free = NO_SLOT;
            for (index, generation) in self.generations.iter().enumerate().rev() {
                if generation % 2 == 1 {
                    self.places[index] = std::mem::replace(&mut self.first_free, index as u32);
                }
            }
        }
        result
    }
}
