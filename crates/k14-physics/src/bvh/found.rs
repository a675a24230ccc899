//! A list of pairs that can be added to a vector at a time.

use crate::simd::*;

/// Pairs of tags, as two columns. Both are kept filled to their capacity, so that eight tags can be
/// written past the end and only some of them counted.
#[derive(Clone, Debug, Default)]
pub(super) struct Found {
    firsts: Vec<u32>,
    seconds: Vec<u32>,
    len: usize,
}

/// Room at the end of a [`Found`].
pub(super) struct Room<'a> {
    firsts: &'a mut [u32],
    seconds: &'a mut [u32],
    len: usize,
}

impl Found {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    pub fn iter(&self) -> impl Iterator<Item = [u32; 2]> + '_ {
        let pairs = self.firsts[..self.len].iter().zip(&self.seconds);
        pairs.map(|(&first, &second)| [first, second])
    }

    /// Lets `fill` add up to `most` pairs.
    #[inline(always)]
    pub fn append(&mut self, most: usize, fill: impl FnOnce(&mut Room<'_>)) {
        if self.firsts.len() < self.len + most {
            self.grow(self.len + most);
        }
        let mut room = Room {
            seconds: &mut self.seconds[..self.firsts.len()],
            firsts: &mut self.firsts,
            len: self.len,
        };
        fill(&mut room);
        self.len = room.len;
    }

    #[cold]
    fn grow(&mut self, least: usize) {
        let len = least.next_power_of_two();
        self.firsts.resize(len, 0);
        self.seconds.resize(len, 0);
    }
}

impl Room<'_> {
    #[inline(always)]
    pub fn push(&mut self, first: u32, second: u32) {
        self.firsts[self.len] = first;
        self.seconds[self.len] = second;
        self.len += 1;
    }

    /// Pairs `first` with each of the `chosen` lanes, with no branch. It needs room for all eight.
    #[inline(always)]
    pub fn push_lanes<S: Simd>(&mut self, first: u32, seconds: u32x8<S>, chosen: mask32x8<S>) {
        let next = self.len..self.len + LANES;
        u32x8::splat(seconds.token(), first).store_slice(&mut self.firsts[next.clone()]);
        seconds
            .compress(chosen)
            .store_slice(&mut self.seconds[next]);
        self.len += chosen.to_bitmask().count_ones() as usize;
    }
}
