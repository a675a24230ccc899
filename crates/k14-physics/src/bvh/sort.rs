//! Putting the boxes in order along the curve, by a radix sort from the most significant digit.
//!
//! Counting passes deal the entries into buckets by the top bits in which their keys differ, until
//! the runs are short enough to rank in a few vectors. An entry is a `u64`: the box's key, and then
//! its place in the old tree.

use k14_geom::{Aabb, greater};

use super::curve::Curve;
use super::node::{Node, Place};
use super::scratch::{BOXES_PER_TASK, Scratch, high_bits, join_bits, low_bits};
use super::tree::Tree;
use crate::simd::*;

/// Runs up to this long are ranked directly.
const MAX_RANKED: usize = 32;
/// Runs up to this long are counted into buckets by way of the stack. Longer ones are halved in
/// place first.
const MAX_COUNTED: usize = 1024;
/// What a counting pass aims for.
const KEYS_PER_BUCKET: usize = 4;
const MAX_BUCKET_BITS: u32 = 12;
/// How often a long run of equal keys is given a finer curve of its own. One far-off box causes
/// such runs, by stretching the curve's grid until all the others share a cell.
const MAX_REFINEMENTS: u32 = 10;
/// Boxes whose half perimeter is under this part of the mean distance between boxes all count as
/// small.
const SMALL_AGAINST_SPACING: f32 = 0.25;

#[inline(always)]
fn make_entry(key: u32, place: Place) -> u64 {
    join_bits(key, place.to_bits())
}

#[inline(always)]
fn key_of(entry: u64) -> u32 {
    high_bits(entry)
}

#[inline(always)]
fn place_of(entry: u64) -> Place {
    Place::from_bits(low_bits(entry))
}

/// The bits of a key that one counting pass goes by.
#[derive(Clone, Copy)]
struct Digit {
    shift: u32,
    buckets: usize,
}

impl Digit {
    /// The digit for this many keys, which differ in the `varying` bits.
    fn new(varying: u32, keys: usize) -> Self {
        let width = u32::BITS - varying.leading_zeros();
        let bits_wanted = (keys / KEYS_PER_BUCKET).max(2).ilog2();
        let bits = bits_wanted.min(MAX_BUCKET_BITS).min(width);
        Self {
            shift: width - bits,
            buckets: 1 << bits,
        }
    }

    #[inline(always)]
    fn bucket_of(self, key: u32) -> usize {
        (key >> self.shift) as usize & (self.buckets - 1)
    }

    /// Leaves in `starts`, which must be zeros, where each bucket starts.
    #[inline(always)]
    fn count(self, keys: impl Iterator<Item = u32>, starts: &mut [u32]) {
        for key in keys {
            starts[self.bucket_of(key)] += 1;
        }
        let mut total = 0;
        for start in starts {
            let count = *start;
            *start = total;
            total += count;
        }
    }

    /// Puts an entry in its bucket. After the last, `starts` holds where each ends.
    #[inline(always)]
    fn deal(self, entry: u64, starts: &mut [u32], into: &mut [u64]) {
        let next = &mut starts[self.bucket_of(key_of(entry))];
        into[*next as usize] = entry;
        *next += 1;
    }
}

impl Tree {
    /// Leaves the boxes' places in `order`, in order along the curve.
    pub(super) fn sort(&self, scratch: &mut Scratch, order: &mut [u32], parallel: bool) {
        vectorized!(self.state.level, simd => self.fill_buckets(simd, scratch, order));
        self.sort_in_tasks(
            &mut scratch.entries,
            order,
            &scratch.bucket_ends,
            0,
            parallel,
        );
    }

    /// The curve that just holds the boxes' centres, with size classes to suit them.
    #[inline(always)]
    fn fit_curve<S: Simd>(&self, simd: S) -> Curve {
        /// Low bits to drop so that the sum of eight lanes cannot overflow.
        const HEADROOM: u32 = LANES.ilog2();
        let mut extremes = Node::EMPTY;
        let mut size_bits = 0u64;
        for (_, leaf) in self.leaves() {
            let min_x = load(simd, &leaf.min_x);
            let min_y = load(simd, &leaf.min_y);
            let max_x = load(simd, &leaf.max_x);
            let max_y = load(simd, &leaf.max_y);
            // An unused lane's centre is NaN, which the comparisons pass over.
            let x = min_x * 0.5 + max_x * 0.5;
            let y = min_y * 0.5 + max_y * 0.5;
            extremes.min_x = wide_min(load(simd, &extremes.min_x), x).to_array();
            extremes.min_y = wide_min(load(simd, &extremes.min_y), y).to_array();
            extremes.max_x = wide_max(load(simd, &extremes.max_x), x).to_array();
            extremes.max_y = wide_max(load(simd, &extremes.max_y), y).to_array();
            let sizes = wide_max(f32x8::splat(simd, 0.0), (max_x - min_x) + (max_y - min_y));
            size_bits += u64::from((sizes.to_bits() >> HEADROOM).reduce_sum()) << HEADROOM;
        }
        let centers = extremes.total_bounds();
        let count = self.state.len.max(1);
        // A positive float's bits rise with its logarithm.
        let geometric_mean = f32::from_bits((size_bits / count as u64) as u32);
        let spacing = (centers.size().x * centers.size().y / count as f32).sqrt();
        let typical_size = greater(geometric_mean, SMALL_AGAINST_SPACING * spacing);
        Curve::new(centers, typical_size)
    }

    /// The first counting pass, which leaves buckets small enough to sort in cache, on any thread.
    #[inline(always)]
    fn fill_buckets<S: Simd>(&self, simd: S, scratch: &mut Scratch, keys: &mut [u32]) {
        let Scratch {
            entries,
            bucket_ends,
        } = scratch;
        let curve = self.fit_curve(simd);
        let mut count = 0;
        for (_, leaf) in self.leaves() {
            let leaf_keys = curve.keys(simd, leaf);
            let used = leaf.used_wide(simd);
            if used == ALL_LANES {
                keys[count..][..LANES].copy_from_slice(&leaf_keys);
                count += LANES;
            } else {
                for lane in set_bits(used) {
                    keys[count] = leaf_keys[lane];
                    count += 1;
                }
            }
        }

        let varying = keys.iter().fold(0, |bits, key| bits | (key ^ keys[0]));
        let digit = Digit::new(varying, count);
        bucket_ends.clear();
        // Room for the most buckets that this many boxes could need, so that a later rebuild does
        // not allocate.
        bucket_ends.reserve_exact(Digit::new(u32::MAX, count).buckets);
        bucket_ends.resize(digit.buckets, 0);
        digit.count(keys.iter().copied(), bucket_ends);
        let (starts, entries) = (&mut bucket_ends[..], &mut entries[..]);
        let mut keys = keys.iter();
        for (index, leaf) in self.leaves() {
            for (lane, &key) in set_bits(leaf.used_wide(simd)).zip(keys.by_ref()) {
                let entry = make_entry(key, Place::new(index, lane));
                digit.deal(entry, starts, entries);
            }
        }
    }

    /// Sorts each bucket, halving the list of them until it is one task's worth. `entries` and
    /// `places` are the part of the whole that begins at `start`, and `ends` are counted in the
    /// whole.
    fn sort_in_tasks(
        &self,
        entries: &mut [u64],
        places: &mut [u32],
        ends: &[u32],
        start: u32,
        parallel: bool,
    ) {
        if entries.len() <= BOXES_PER_TASK || ends.len() == 1 {
            let mut sorter = Sorter {
                tree: self,
                spare: [0; MAX_COUNTED],
            };
            let ends = ends.iter().map(|end| end - start);
            sorter.sort_buckets(entries, places, ends, MAX_REFINEMENTS);
            return;
        }
        let (low_ends, high_ends) = ends.split_at(ends.len() / 2);
        let middle = low_ends[low_ends.len() - 1];
        let (low, high) = entries.split_at_mut((middle - start) as usize);
        let (low_places, high_places) = places.split_at_mut(low.len());
        let mut sort_low = || self.sort_in_tasks(low, low_places, low_ends, start, parallel);
        let mut sort_high = || self.sort_in_tasks(high, high_places, high_ends, middle, parallel);
        // The work is cut the same way on one thread, so that ties fall the same way.
        if parallel {
            rayon::join(sort_low, sort_high);
        } else {
            sort_low();
            sort_high();
        }
    }
}

/// One task's sort. Its methods shuffle `entries`, and write the entries' places to `places` in
/// sorted order.
struct Sorter<'a> {
    tree: &'a Tree,
    spare: [u64; MAX_COUNTED],
}

impl Sorter<'_> {
    /// Sorts entries that are in buckets already. Neighbouring small buckets are ranked together.
    fn sort_buckets(
        &mut self,
        entries: &mut [u64],
        places: &mut [u32],
        ends: impl Iterator<Item = u32>,
        refinements: u32,
    ) {
        let mut from = 0;
        let mut to = 0;
        for end in ends.map(|end| end as usize) {
            if end - from > MAX_RANKED {
                self.sort_run(&mut entries[from..to], &mut places[from..to], refinements);
                from = to;
            }
            to = end;
        }
        self.sort_run(&mut entries[from..], &mut places[from..], refinements);
    }

    fn sort_run(&mut self, entries: &mut [u64], places: &mut [u32], refinements: u32) {
        let Some(&first) = entries.first() else {
            return;
        };
        let varying = key_of(entries.iter().fold(0, |bits, entry| bits | (entry ^ first)));
        if varying == 0 {
            // Order hardly matters within a leaf or two.
            if entries.len() > 2 * LANES && refinements > 0 && self.refine(entries) {
                self.sort_run(entries, places, refinements - 1);
                return;
            }
            for (place, &entry) in places.iter_mut().zip(&*entries) {
                *place = place_of(entry).to_bits();
            }
        } else if entries.len() <= MAX_RANKED {
            vectorized!(self.tree.state.level, simd => rank(simd, entries, places, varying));
        } else if entries.len() <= MAX_COUNTED {
            let digit = Digit::new(varying, entries.len());
            let mut ends = [0; MAX_COUNTED / KEYS_PER_BUCKET];
            let ends = &mut ends[..digit.buckets];
            digit.count(entries.iter().map(|&entry| key_of(entry)), ends);
            for &entry in &*entries {
                digit.deal(entry, ends, &mut self.spare);
            }
            entries.copy_from_slice(&self.spare[..entries.len()]);
            self.sort_buckets(entries, places, ends.iter().copied(), refinements);
        } else {
            // Partition on the top varying bit, with no branch on the data.
            let top_bit = 1 << varying.ilog2();
            let mut low = 0;
            for index in 0..entries.len() {
                entries.swap(index, low);
                low += usize::from(key_of(entries[low]) & top_bit == 0);
            }
            let ends = [low as u32, entries.len() as u32];
            self.sort_buckets(entries, places, ends.iter().copied(), refinements);
        }
    }

    /// Gives the entries keys on a curve that just holds them. Returns false if they all have one
    /// centre.
    fn refine(&self, entries: &mut [u64]) -> bool {
        let bounds_of = |entry: u64| self.tree.bounds_at(place_of(entry));
        let centers = Aabb::of_points(entries.iter().map(|&entry| bounds_of(entry).center()));
        // They are all of one size class already.
        let curve = Curve::new(centers, f32::INFINITY);
        for group in entries.chunks_mut(LANES) {
            let mut node = Node::EMPTY;
            for (lane, &entry) in group.iter().enumerate() {
                node.set_bounds(lane, bounds_of(entry));
            }
            let keys = vectorized!(self.tree.state.level, simd => curve.keys(simd, &node));
            for (entry, key) in group.iter_mut().zip(keys) {
                *entry = make_entry(key, place_of(*entry));
            }
        }
        centers.min != centers.max
    }
}

/// Sorts a short run with no branch on the data: an entry's rank is the number of keys below its
/// own.
#[inline(always)]
fn rank<S: Simd>(simd: S, entries: &[u64], places: &mut [u32], varying: u32) {
    const VECTORS: usize = MAX_RANKED / LANES;
    const INDEX_BITS: u32 = MAX_RANKED as u32 - 1;
    // The bits that vary go to the top, short of the sign, since signed comparison is the quick
    // one. The index replaces the lowest bits, so that no two keys are equal.
    let mut keys = [[0; LANES]; VECTORS];
    for ((key, &entry), index) in keys.as_flattened_mut().iter_mut().zip(entries).zip(0..) {
        let raised = key_of(entry) << varying.leading_zeros() >> 1;
        *key = (raised & !INDEX_BITS | index) as i32;
    }
    let zero = i32x8::splat(simd, 0);
    let one = i32x8::splat(simd, 1);
    let mut counts = [zero; VECTORS];
    for &key in &keys.as_flattened()[..entries.len()] {
        for (counts, others) in counts.iter_mut().zip(&keys) {
            let is_above = i32x8::load_array_ref(simd, others).simd_gt(key);
            *counts += is_above.select(one, zero);
        }
    }
    let mut ranks = [[0; LANES]; VECTORS];
    for (ranks, counts) in ranks.iter_mut().zip(counts) {
        *ranks = counts.to_array();
    }
    for (&rank, &entry) in ranks.as_flattened().iter().zip(entries) {
        places[rank as usize] = place_of(entry).to_bits();
    }
}
