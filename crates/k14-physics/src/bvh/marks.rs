//! Which boxes were added or moved since pairs were last listed.

use std::ops::Range;

use super::node::Place;
use super::scratch::make_room;
use crate::simd::{LANES, set_bits};
use crate::work;

/// How many nodes' marks are read as one word.
const NODES_PER_WORD: usize = u64::BITS as usize / LANES;
/// How many things one word of an index has a bit for.
const FAN_OUT: usize = u64::BITS as usize;

/// A bit for each lane of each node, under an index two levels deep, so that finding and clearing a
/// few marks costs the same in any tree. A word at the top covers some 200,000 boxes.
///
/// The index may point at a word that has since been cleared, but never misses one that is set.
#[derive(Debug, Default)]
pub(super) struct Marks {
    /// A byte for each node, and zeros up to a whole word. Zero in a branch.
    lanes: Vec<u8>,
    /// A bit for each word of `lanes`.
    middle: Vec<u64>,
    /// A bit for each word of `middle`.
    top: Vec<u64>,
}

crate::clone::clone_by_field!(Marks { lanes, middle, top });

impl Marks {
    /// Makes room for this many nodes.
    pub fn cover(&mut self, nodes: usize) {
        fn lengthen<T: Copy + Default>(values: &mut Vec<T>, len: usize) {
            make_room(values, len);
            values.resize(len.max(values.len()), T::default());
        }
        let words = nodes.div_ceil(NODES_PER_WORD);
        lengthen(&mut self.lanes, words * NODES_PER_WORD);
        lengthen(&mut self.middle, words.div_ceil(FAN_OUT));
        lengthen(&mut self.top, words.div_ceil(FAN_OUT * FAN_OUT));
    }

    /// A bit for each of a node's lanes that is marked.
    #[inline(always)]
    pub fn of(&self, node: usize) -> u8 {
        self.lanes[node]
    }

    /// Marks more of a node's lanes.
    #[inline(always)]
    pub fn add(&mut self, node: usize, lanes: u8) {
        self.lanes[node] |= lanes;
        let word = node / NODES_PER_WORD;
        let is_marked = u64::from(lanes != 0);
        self.middle[word / FAN_OUT] |= is_marked << (word % FAN_OUT);
        self.top[word / (FAN_OUT * FAN_OUT)] |= is_marked << (word / FAN_OUT % FAN_OUT);
    }

    #[inline(always)]
    pub fn remove(&mut self, node: usize, lanes: u8) {
        self.lanes[node] &= !lanes;
    }

    /// The marks of the first `nodes` nodes, for a pass that may set any of them.
    pub fn all_mut(&mut self, nodes: usize) -> &mut [u8] {
        fn set_first(bits: &mut [u64], count: usize) {
            bits[..count / FAN_OUT].fill(u64::MAX);
            if !count.is_multiple_of(FAN_OUT) {
                bits[count / FAN_OUT] |= (1 << (count % FAN_OUT)) - 1;
            }
        }
        let words = nodes.div_ceil(NODES_PER_WORD);
        set_first(&mut self.middle, words);
        set_first(&mut self.top, words.div_ceil(FAN_OUT));
        &mut self.lanes[..nodes]
    }

    /// Calls `visit` with the number and the bits of each word that may have a mark, in order.
    #[inline(always)]
    fn for_each_word(&self, groups: Range<usize>, mut visit: impl FnMut(usize, u64)) {
        let (words, _) = self.lanes.as_chunks::<NODES_PER_WORD>();
        for top in groups.start / FAN_OUT..groups.end.div_ceil(FAN_OUT) {
            for group in set_bits(self.top[top]).map(|bit| top * FAN_OUT + bit) {
                if groups.contains(&group) {
                    for word in set_bits(self.middle[group]).map(|bit| group * FAN_OUT + bit) {
                        work::count_nodes(1);
                        visit(word, u64::from_le_bytes(words[word]));
                    }
                }
            }
        }
    }

    /// How many groups this many nodes make. Work on marks is shared out by the group.
    pub fn groups(nodes: usize) -> usize {
        nodes.div_ceil(NODES_PER_WORD * FAN_OUT)
    }

    /// Visits the marked places in these groups, in order.
    #[inline(always)]
    pub fn for_each(&self, groups: Range<usize>, mut visit: impl FnMut(Place)) {
        self.for_each_word(
            groups,
            #[inline(always)]
            |word, bits| {
                for bit in set_bits(bits) {
                    visit(Place::new(word * NODES_PER_WORD, bit));
                }
            },
        );
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        let mut count = 0;
        self.for_each_word(
            0..self.middle.len(),
            #[inline(always)]
            |_, bits| count += bits.count_ones() as usize,
        );
        count
    }

    pub fn clear(&mut self) {
        let (words, _) = self.lanes.as_chunks_mut::<NODES_PER_WORD>();
        for (top, bits) in self.top.iter_mut().enumerate() {
            for group in set_bits(std::mem::take(bits)).map(|bit| top * FAN_OUT + bit) {
                for bit in set_bits(std::mem::take(&mut self.middle[group])) {
                    work::count_nodes(1);
                    words[group * FAN_OUT + bit] = [0; NODES_PER_WORD];
                }
            }
        }
    }
}
