//! Sweep and prune along one strip: the second half of finding pairs without the hierarchy.
//!
//! A counting sort puts the strip's boxes in cells by their left sides. Each box is then tested
//! against those after it, eight at a time, as far as the cell of its right side. Strips are low
//! enough that for most boxes the first eight are all.

use super::found::{Found, Room};
use super::layout::{Layout, X_BITS};
use super::strips::{Record, SIDES, transpose};
use crate::simd::*;
use crate::work;

const X_MASK: u32 = (1 << X_BITS) - 1;
/// More cells than this for each box would cost more to count than they save in tests.
const MAX_CELLS_PER_BOX: usize = 4;
/// A vector of boxes is tested against the two vectors after it before any length is checked.
const PADDING: usize = 4 * LANES;
/// The sweep gives up once it has made this many vector tests for each box, over and above one for
/// each pair that it has found. The hierarchy would be quicker.
const FRUITLESS_TESTS_ALLOWED: usize = 16;
/// How many tests are made between checks that there is room for their pairs.
const TESTS_AT_ONCE: usize = 64;

/// The layout is so poor for these boxes that the sweep was abandoned.
#[derive(Clone, Copy, Debug)]
pub(super) struct TooCrowded;

/// Working space for one strip at a time.
#[derive(Clone, Debug, Default)]
pub(super) struct Sweep {
    /// The columns of [`Sorted`], end to end.
    sides: Vec<f32>,
    words: Vec<u32>,
    cell_ends: Vec<u32>,
}

/// A strip's boxes in order of their cells, and then [`PADDING`] that meets nothing.
#[derive(Clone, Copy)]
struct Sorted<'a> {
    min_x: &'a [f32],
    min_y: &'a [f32],
    max_x: &'a [f32],
    max_y: &'a [f32],
    tags: &'a [u32],
    /// Only the flags that matter.
    flags: &'a [u32],
}

/// The first `N` runs of `len` in a buffer, which grows to have them.
#[inline(always)]
fn columns<T: Copy + Default, const N: usize>(buffer: &mut Vec<T>, len: usize) -> [&mut [T]; N] {
    if buffer.len() < N * len {
        // With room to spare, since the fullest strip differs from frame to frame.
        buffer.resize(2 * N * len, T::default());
    }
    let mut rest = &mut buffer[..];
    std::array::from_fn(|_| {
        let column;
        (column, rest) = std::mem::take(&mut rest).split_at_mut(len);
        column
    })
}

impl Sweep {
    /// Lists the pairs that belong to a strip. If `FLAGGED`, it leaves out those that share one of
    /// the flags in `flag_mask`.
    #[inline(always)]
    pub fn run<S: Simd, const FLAGGED: bool>(
        &mut self,
        simd: S,
        records: &[Record],
        layout: Layout,
        flag_mask: u32,
        found: &mut Found,
    ) -> Result<(), TooCrowded> {
        let len = records.len();
        if len < 2 {
            return Ok(());
        }
        work::count_nodes(len);
        let wanted_cells = layout.useful_cells.clamp(len / 2, MAX_CELLS_PER_BOX * len);
        let cell_bits = (wanted_cells + wanted_cells / 2).ilog2().min(X_BITS);
        let shift = X_BITS - cell_bits;
        let cell_of = |record: &Record| ((record.key & X_MASK) >> shift) as usize;

        let [cell_ends] = columns(&mut self.cell_ends, 1 << cell_bits);
        cell_ends.fill(0);
        for record in records {
            cell_ends[cell_of(record)] += 1;
        }
        let mut total = 0;
        for start in &mut *cell_ends {
            total += std::mem::replace(start, total);
        }
        let [min_x, min_y, max_x, max_y] = columns(&mut self.sides, len + PADDING);
        let [tags, flags, unfinished, ends] = columns(&mut self.words, len + PADDING);
        // Scattering each box's number, and then gathering the boxes, makes far fewer stores.
        let order = &mut *unfinished;
        for (index, record) in (0..).zip(records) {
            let next = &mut cell_ends[cell_of(record)];
            order[*next as usize] = index;
            *next += 1;
        }
        order[len..].fill(0);
        for first in (0..len).step_by(SIDES) {
            let run = first..first + SIDES;
            let mut boxes = [f32x4::splat(simd, 0.0); SIDES];
            let (tags, flags) = (&mut tags[run.clone()], &mut flags[run.clone()]);
            for (lane, &index) in order[run.clone()].iter().enumerate() {
                let record = &records[index as usize];
                boxes[lane] = f32x4::load_array_ref(simd, &record.sides);
                tags[lane] = record.tag;
                if FLAGGED {
                    flags[lane] = record.key & flag_mask;
                }
            }
            let [left, bottom, right, top] = transpose(boxes);
            left.store_slice(&mut min_x[run.clone()]);
            bottom.store_slice(&mut min_y[run.clone()]);
            right.store_slice(&mut max_x[run.clone()]);
            top.store_slice(&mut max_y[run]);
        }
        min_x[len..].fill(f32::INFINITY);
        max_x[len..].fill(f32::NEG_INFINITY);
        let sorted = Sorted {
            min_x,
            min_y,
            max_x,
            max_y,
            tags,
            flags,
        };

        // Every box against the next eight. Those that reach further are listed with their last
        // cells.
        let found_before = found.len();
        let lane_numbers = u32x8::load_array_ref(simd, &[0, 1, 2, 3, 4, 5, 6, 7]);
        let mut count = 0;
        for first in (0..len).step_by(LANES) {
            let window = sorted.window(first, 2 * LANES + 1);
            found.append(
                LANES * LANES,
                #[inline(always)]
                |room| {
                    for own in 0..LANES {
                        window.test::<S, FLAGGED>(simd, own, own + 1, room);
                    }
                },
            );
            let last_cells = layout.x.steps(vector_at(simd, window.max_x, 0)) >> shift;
            let untested = layout.x.steps(vector_at(simd, window.min_x, LANES + 1)) >> shift;
            let goes_on = untested.simd_le(last_cells);
            let ranks = (lane_numbers + first as u32).compress(goes_on);
            ranks.store_slice(&mut unfinished[count..][..LANES]);
            last_cells
                .compress(goes_on)
                .store_slice(&mut ends[count..][..LANES]);
            count += goes_on.to_bitmask().count_ones() as usize;
        }
        for end in &mut ends[..count] {
            *end = cell_ends[*end as usize];
        }

        // Then eight more for each of those, round after round. A loop for each box would end in a
        // mispredicted branch.
        let mut offset = LANES + 1;
        let mut tests = 0;
        while count > 0 {
            tests += count;
            if tests > FRUITLESS_TESTS_ALLOWED * len + (found.len() - found_before) {
                return Err(TooCrowded);
            }
            let mut kept = 0;
            for first in (0..count).step_by(TESTS_AT_ONCE) {
                found.append(
                    TESTS_AT_ONCE * LANES,
                    #[inline(always)]
                    |room| {
                        for index in first..count.min(first + TESTS_AT_ONCE) {
                            let (own, end) = (unfinished[index], ends[index]);
                            let others = own as usize + offset;
                            sorted.test::<S, FLAGGED>(simd, own as usize, others, room);
                            unfinished[kept] = own;
                            ends[kept] = end;
                            kept += usize::from(others + LANES < end as usize);
                        }
                    },
                );
            }
            count = kept;
            offset += LANES;
        }
        work::count_nodes(tests);
        Ok(())
    }
}

#[inline(always)]
fn vector_at<S: Simd>(simd: S, column: &[f32], first: usize) -> f32x8<S> {
    f32x8::from_slice(simd, &column[first..first + LANES])
}

impl Sorted<'_> {
    /// Part of it, within which fixed indices need no checks.
    #[inline(always)]
    fn window(self, first: usize, len: usize) -> Self {
        Self {
            min_x: &self.min_x[first..first + len],
            min_y: &self.min_y[first..first + len],
            max_x: &self.max_x[first..first + len],
            max_y: &self.max_y[first..first + len],
            tags: &self.tags[first..first + len],
            flags: &self.flags[first..first + len],
        }
    }

    /// Tests one box against the eight from `others` on.
    #[inline(always)]
    fn test<S: Simd, const FLAGGED: bool>(
        self,
        simd: S,
        own: usize,
        others: usize,
        room: &mut Room<'_>,
    ) {
        let others = self.window(others, LANES);
        let bottom = vector_at(simd, others.min_y, 0).max(self.min_y[own]);
        let top = vector_at(simd, others.max_y, 0).min(self.max_y[own]);
        // If both came up from a lower strip, the pair was found there.
        let mut is_pair = vector_at(simd, others.min_x, 0).simd_le(self.max_x[own])
            & vector_at(simd, others.max_x, 0).simd_ge(self.min_x[own])
            & bottom.simd_le(top)
            & bottom.simd_gt(f32::NEG_INFINITY);
        if FLAGGED {
            is_pair &= (u32x8::from_slice(simd, others.flags) & self.flags[own]).simd_eq(0);
        }
        room.push_lanes(
            self.tags[own],
            u32x8::from_slice(simd, others.tags),
            is_pair,
        );
    }
}
