use std::ops::{Index, IndexMut};

/// An index, and the generation that its slot had when it was handed out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key {
    pub index: u32,
    generation: u32,
}

/// Values in reusable slots. A removed value stays in its slot, so that plain indices never need an `Option`.
#[derive(Debug)]
pub(crate) struct Arena<T> {
    values: Vec<T>,
    /// Odd while the slot is free.
    generations: Vec<u32>,
    free: Vec<u32>,
}

/// Implements `Clone` field by field, so that `clone_from` reuses every buffer as a derived one would not. Fields
/// after the semicolon are scratch space, and are not copied.
macro_rules! clone_by_field {
    ($type:ident $(<$param:ident>)? { $($field:ident),+ $(; $($scratch:ident),+)? }) => {
        impl$(<$param: Clone>)? Clone for $type$(<$param>)? {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone(),)+ $($($scratch: Default::default(),)+)? }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)+
            }
        }
    };
}
pub(crate) use clone_by_field;

clone_by_field!(Arena<T> { values, generations, free });

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self {
            values: Vec::new(),
            generations: Vec::new(),
            free: Vec::new(),
        }
    }
}

impl<T> Arena<T> {
    pub fn insert(&mut self, value: T) -> Key {
        let Some(index) = self.free.pop() else {
            self.values.push(value);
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
        self.generations[index as usize] = self.generations[index as usize].wrapping_add(1);
    }

    pub fn get(&self, key: Key) -> Option<&T> {
        (self.generations.get(key.index as usize) == Some(&key.generation))
            .then(|| &self[key.index])
    }

    pub fn key(&self, index: u32) -> Key {
        Key {
            index,
            generation: self.generations[index as usize],
        }
    }

    /// One more than the highest index in use.
    pub fn slots(&self) -> u32 {
        self.values.len() as u32
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        (0..)
            .zip(&self.values)
            .zip(&self.generations)
            .filter(|(_, generation)| *generation % 2 == 0)
            .map(|(live, _)| live)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (u32, &mut T)> {
        (0..)
            .zip(&mut self.values)
            .zip(&self.generations)
            .filter(|(_, generation)| *generation % 2 == 0)
            .map(|(live, _)| live)
    }
}

impl<T> Index<u32> for Arena<T> {
    type Output = T;
    #[inline]
    fn index(&self, index: u32) -> &T {
        &self.values[index as usize]
    }
}

impl<T> IndexMut<u32> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        &mut self.values[index as usize]
    }
}
