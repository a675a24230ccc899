//! Graph colouring. No two constraints of a colour share a dynamic body, so a colour can be solved in any order, in
//! any lanes and on any threads with the same result.

use std::ops::Range;

use crate::simd::LANES;

/// Constraints that fit no colour go in one more, a batch each, solved in order on one thread.
const COLOURS: usize = 24;
const OVERFLOW: usize = COLOURS;
pub(super) const NO_MEMBER: u32 = u32::MAX;

/// A constraint's colour, and its place within that colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Seat(u32);

impl Seat {
    pub const NONE: Self = Self(u32::MAX);
}

/// Who sits in each lane of a batch.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(super) struct Seating {
    /// The rows of the bodies at each end. Row 0 is the body that never moves.
    pub rows: [[u32; LANES]; 2],
    pub members: [u32; LANES],
}

impl Seating {
    const EMPTY: Self = Self {
        rows: [[0; LANES]; 2],
        members: [NO_MEMBER; LANES],
    };
}

#[derive(Debug, Default)]
pub(super) struct Graph {
    /// For each row, a bit for each colour that it is in.
    used: Vec<u32>,
    colours: [Vec<Seating>; COLOURS + 1],
    seats_taken: [usize; COLOURS + 1],
    /// All the colours' batches, end to end.
    pub batches: Vec<Seating>,
    starts: [usize; COLOURS + 1],
}

impl Graph {
    pub fn clear(&mut self, rows: usize) {
        self.used.clear();
        self.used.resize(rows, 0);
        self.colours.iter_mut().for_each(Vec::clear);
        self.seats_taken.fill(0);
    }

    /// Rows from `first_dynamic` on are the ones that constraints write to.
    #[inline]
    pub fn seat(&mut self, member: u32, rows: [u32; 2], first_dynamic: u32) -> Seat {
        let [a, b] = rows.map(|row| row as usize);
        let free = !(self.used[a] | self.used[b]) & ((1 << COLOURS) - 1);
        // Contacts with the ground take the last colours, and so have the last word against a heavy pile.
        let is_grounded = rows[0].min(rows[1]) < first_dynamic;
        let colour = match free {
            0 => OVERFLOW,
            _ if is_grounded => free.ilog2() as usize,
            _ => free.trailing_zeros() as usize,
        };
        self.used[a] |= u32::from(rows[0] >= first_dynamic) << colour;
        self.used[b] |= u32::from(rows[1] >= first_dynamic) << colour;

        let (place, batches) = (self.seats_taken[colour], &mut self.colours[colour]);
        self.seats_taken[colour] += if colour == OVERFLOW { LANES } else { 1 };
        if place % LANES == 0 {
            batches.push(Seating::EMPTY);
        }
        let (batch, lane) = (&mut batches[place / LANES], place % LANES);
        (
            batch.rows[0][lane],
            batch.rows[1][lane],
            batch.members[lane],
        ) = (rows[0], rows[1], member);
        Seat((place as u32) << 5 | colour as u32)
    }

    pub fn finish(&mut self) {
        self.batches.clear();
        for (colour, start) in self.colours.iter().zip(&mut self.starts) {
            *start = self.batches.len();
            self.batches.extend_from_slice(colour);
        }
    }

    /// The batch and lane of a seat.
    #[inline]
    pub fn locate(&self, seat: Seat) -> (usize, usize) {
        let (place, colour) = (seat.0 as usize >> 5, seat.0 as usize & 31);
        (self.starts[colour] + place / LANES, place % LANES)
    }

    /// Each colour's batches, and whether they may be shared among threads.
    pub fn colours(&self) -> impl Iterator<Item = (Range<usize>, bool)> + '_ {
        let ranges = self
            .colours
            .iter()
            .zip(self.starts)
            .map(|(batches, start)| start..start + batches.len());
        ranges
            .enumerate()
            .filter(|(_, range)| !range.is_empty())
            .map(|(colour, range)| (range, colour != OVERFLOW))
    }
}
