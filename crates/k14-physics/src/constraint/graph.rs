//! Graph colouring: sorting constraints into batches that can be solved at once.
//!
//! Sequential impulses are sequential because each constraint reads the velocities that the one
//! before wrote. But two that share no dynamic body cannot tell which went first. So each
//! constraint is given a colour, such that no dynamic body appears twice in one. The colours are
//! solved in turn, and within a colour any lanes and any threads give the same bits. Static and
//! kinematic bodies are only read, and may appear any number of times.
//!
//! The colouring is greedy: a constraint takes the first colour that neither of its bodies is in. A
//! body with more constraints than there are colours sends the rest to the overflow, which has one
//! constraint to a batch and is solved in order on one thread. Unlike Box2D's graph, this one is
//! made afresh each step, so it depends only on the order of the constraints and need not be saved.
//!
//! **The solver's unsafe code relies on what [`Graph::batches`] and [`Graph::colour`] promise.**

use std::ops::Range;

use super::wide::Ends;
use crate::pace::Refinement;
use crate::simd::{LANES, set_bits};

const COLOURS: usize = 24;
const ALL_COLOURS: u32 = (1 << COLOURS) - 1;
/// One more colour, after the others.
const OVERFLOW: usize = COLOURS;

/// Where a constraint is: its group's refinement, its colour, and its rank within that colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GraphSlot(u32);

impl GraphSlot {
    pub const NONE: Self = Self(u32::MAX);
    const COLOUR_BITS: u32 = OVERFLOW.ilog2() + 1;
    /// The refinement has the bits from this one up.
    const REFINEMENT_SHIFT: u32 = 29;

    #[inline]
    fn new(colour: usize, rank: usize) -> Self {
        Self((rank as u32) << Self::COLOUR_BITS | colour as u32)
    }

    #[inline]
    fn colour(self) -> usize {
        self.0 as usize & ((1 << Self::COLOUR_BITS) - 1)
    }

    #[inline]
    fn rank(self) -> usize {
        (self.0 as usize & ((1 << Self::REFINEMENT_SHIFT) - 1)) >> Self::COLOUR_BITS
    }

    #[inline]
    pub fn in_group(self, refinement: Refinement) -> Self {
        Self(self.0 | u32::from(refinement.0) << Self::REFINEMENT_SHIFT)
    }

    #[inline]
    pub fn refinement(self) -> Refinement {
        Refinement((self.0 >> Self::REFINEMENT_SHIFT) as u8)
    }
}

/// The index of the contact or joint in each lane of a batch. Lanes fill from the first, which is
/// never empty.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Members([u32; LANES]);

impl Members {
    /// It is beyond the end of any list.
    const EMPTY_LANE: u32 = u32::MAX;

    /// A lane's member in `list`; `None` for an empty lane.
    #[inline(always)]
    pub fn get<'a, T>(&self, lane: usize, list: &'a [T]) -> Option<&'a T> {
        list.get(self.0[lane] as usize)
    }

    /// The lanes in use, each with its member.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (usize, u32)> {
        self.0
            .iter()
            .copied()
            .enumerate()
            .filter(|&(_, member)| member != Self::EMPTY_LANE)
    }
}

/// What is in each lane of a batch.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(crate) struct BatchIndices {
    /// The solver's rows for the two bodies. An empty lane has row 0, which stands for all that
    /// does not move.
    pub rows: Ends<[u32; LANES]>,
    pub members: Members,
}

impl BatchIndices {
    const EMPTY: Self = Self {
        rows: Ends {
            a: [0; LANES],
            b: [0; LANES],
        },
        members: Members([Members::EMPTY_LANE; LANES]),
    };
}

#[derive(Debug, Default)]
struct Colour {
    batches: Vec<BatchIndices>,
    next_rank: usize,
    /// Where its batches are among all, once the graph is finished.
    range: Range<usize>,
}

/// The colouring of one type of constraint. Use it by `reset`, `add` for each constraint, and
/// `finish`.
#[derive(Debug, Default)]
pub(crate) struct Graph {
    /// For each row, a bit for each colour that it is in. Always zero for a row that is not
    /// dynamic.
    colours_of_row: Vec<u32>,
    first_dynamic: u32,
    /// A bit for each colour that has a constraint.
    colours_used: u32,
    colours: [Colour; COLOURS + 1],
    /// All the colours' batches, end to end.
    batches: Vec<BatchIndices>,
}

impl Graph {
    /// Empties the graph, for this many rows of which those from `first_dynamic` on are dynamic.
    /// This costs next to nothing if it was empty, so a kind of joint that is not in use is free.
    pub fn reset(&mut self, row_count: usize, first_dynamic: u32) {
        assert!(first_dynamic > 0, "empty lanes share row 0");
        for colour in self.colours() {
            let colour = &mut self.colours[colour];
            colour.batches.clear();
            colour.next_rank = 0;
            colour.range = 0..0;
        }
        if self.colours_used != 0 {
            self.colours_of_row.clear();
        }
        self.colours_of_row.resize(row_count, 0);
        self.first_dynamic = first_dynamic;
        self.colours_used = 0;
        self.batches.clear();
    }

    /// Colours the constraint with index `member`, between two rows.
    #[inline(always)]
    pub fn add(&mut self, member: u32, [a, b]: [u32; 2]) -> GraphSlot {
        let is_a_dynamic = a >= self.first_dynamic;
        let is_b_dynamic = b >= self.first_dynamic;
        let taken = self.colours_of_row[a as usize] | self.colours_of_row[b as usize];
        let free = !taken & ALL_COLOURS;
        let index = if free == 0 {
            OVERFLOW
        } else if a.min(b) >= self.first_dynamic {
            free.trailing_zeros() as usize
        } else {
            // Constraints with the ground take the last colours, and so have the last word against
            // a heavy pile.
            free.ilog2() as usize
        };
        self.colours_of_row[a as usize] |= u32::from(is_a_dynamic) << index;
        self.colours_of_row[b as usize] |= u32::from(is_b_dynamic) << index;

        let colour = &mut self.colours[index];
        let rank = colour.next_rank;
        colour.next_rank += if index == OVERFLOW { LANES } else { 1 };
        let lane = rank % LANES;
        if lane == 0 {
            self.colours_used |= 1 << index;
            colour.batches.push(BatchIndices::EMPTY);
        }
        let batch = &mut colour.batches[rank / LANES];
        batch.rows.a[lane] = a;
        batch.rows.b[lane] = b;
        batch.members.0[lane] = member;
        GraphSlot::new(index, rank)
    }

    pub fn finish(&mut self) {
        self.batches.clear();
        for colour in self.colours() {
            let colour = &mut self.colours[colour];
            let start = self.batches.len();
            self.batches.extend_from_slice(&colour.batches);
            colour.range = start..self.batches.len();
        }
    }

    pub fn row_count(&self) -> usize {
        self.colours_of_row.len()
    }

    #[inline]
    pub fn first_dynamic(&self) -> u32 {
        self.first_dynamic
    }

    /// Every batch. All their rows are under [`row_count`](Self::row_count), since `add` indexed a
    /// list of that length by each.
    #[inline]
    pub fn batches(&self) -> &[BatchIndices] {
        &self.batches
    }

    /// The colours in use, in the order in which to solve them.
    pub fn colours(&self) -> impl Iterator<Item = usize> + use<> {
        set_bits(self.colours_used.into())
    }

    /// A colour's batches, and whether they are independent: whether no dynamic row is in two of
    /// them.
    #[inline]
    pub fn colour(&self, colour: usize) -> (Range<usize>, bool) {
        (self.colours[colour].range.clone(), colour != OVERFLOW)
    }

    /// The batch and the lane of a slot.
    #[inline]
    pub fn locate(&self, slot: GraphSlot) -> (usize, usize) {
        let start = self.colours[slot.colour()].range.start;
        (start + slot.rank() / LANES, slot.rank() % LANES)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// The promises that the unsafe code relies on, with one graph reused as the solver reuses it.
    #[test]
    fn no_dynamic_row_is_in_a_colour_twice() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut graph = Graph::default();
        let mut overflows = 0;
        for round in 0..200 {
            let row_count = rng.u32(3..60);
            let first_dynamic = rng.u32(1..row_count);
            graph.reset(row_count as usize, first_dynamic);
            let mut added = Vec::new();
            for member in 0..if round % 5 == 0 { 0 } else { rng.u32(..400) } {
                let mut rows = [rng.u32(first_dynamic..row_count), rng.u32(..row_count)];
                rng.shuffle(&mut rows);
                if rows[0] != rows[1] {
                    added.push((member, rows, graph.add(member, rows)));
                }
            }
            graph.finish();

            for &(member, rows, slot) in &added {
                let (batch, lane) = graph.locate(slot);
                let batch = &graph.batches()[batch];
                assert_eq!([batch.rows.a[lane], batch.rows.b[lane]], rows);
                assert!(batch.members.iter().any(|found| found == (lane, member)));
            }
            let mut members = 0;
            for colour in graph.colours() {
                let (range, is_independent) = graph.colour(colour);
                let mut seen = BTreeSet::new();
                for batch in &graph.batches()[range] {
                    members += batch.members.iter().count();
                    for row in batch.rows.a.into_iter().chain(batch.rows.b) {
                        assert!(row < first_dynamic || seen.insert(row), "round {round}");
                    }
                    if !is_independent {
                        seen.clear();
                        overflows += 1;
                    }
                }
            }
            assert_eq!(members, added.len());
        }
        assert!(overflows > 0);
    }
}
