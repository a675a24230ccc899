//! Putting the boxes in order along the curve: counting passes on the keys' top bits, until the runs are short
//! enough to rank in a few vectors.

use k14_geom::{Aabb, greater};

use super::Bvh;
use super::curve::Curve;
use super::node::{Node, Place};
use super::scratch::{BOXES_PER_TASK, Scratch, join_bits};
use crate::simd::*;

/// Runs up to this long are ranked directly.
const RANKED: usize = 32;
/// Runs up to this long are counted into buckets by way of the stack. Longer ones are halved in place first.
const COUNTED: usize = 1024;
const MAX_BUCKET_BITS: u32 = 12;
/// How often a long run of equal keys is given a finer curve of its own. One far-off box causes such runs.
const MAX_REFINEMENTS: u32 = 10;

/// The top bits of those in which some keys differ: enough for about four keys a bucket.
#[derive(Clone, Copy)]
struct Digit {
    shift: u32,
    buckets: usize,
}

impl Digit {
    fn new(varying: u32, keys: usize) -> Self {
        let width = u32::BITS - varying.leading_zeros();
        let bits = (keys / 4).max(2).ilog2().min(MAX_BUCKET_BITS).min(width);
        Self {
            shift: width - bits,
            buckets: 1 << bits,
        }
    }

    #[inline(always)]
    fn of(self, key: u32) -> usize {
        (key >> self.shift) as usize & (self.buckets - 1)
    }

    /// Leaves in `starts`, which must be zeros, where each bucket starts.
    #[inline(always)]
    fn count(self, keys: impl Iterator<Item = u32>, starts: &mut [u32]) {
        keys.for_each(|key| starts[self.of(key)] += 1);
        let mut total = 0;
        starts
            .iter_mut()
            .for_each(|start| total += std::mem::replace(start, total));
    }

    /// Puts an entry in its bucket. After the last, `starts` holds where each ends.
    #[inline(always)]
    fn deal(self, entry: u64, starts: &mut [u32], into: &mut [u64]) {
        let next = &mut starts[self.of(key_of(entry))];
        into[*next as usize] = entry;
        *next += 1;
    }
}

/// An entry is a key and then a place.
#[inline(always)]
fn key_of(entry: u64) -> u32 {
    (entry >> 32) as u32
}

impl Bvh {
    /// Leaves the boxes' places in `scratch.narrow`, in order along the curve.
    pub(super) fn sort(&self, scratch: &mut Scratch) {
        vectorized!(self.state.level, simd => self.fill_buckets(simd, scratch));
        self.share_buckets(
            &mut scratch.wide,
            &mut scratch.narrow,
            &scratch.bucket_ends,
            0,
        );
    }

    #[inline(always)]
    fn leaves(&self) -> impl Iterator<Item = (usize, &Node)> {
        self.nodes
            .iter()
            .enumerate()
            .zip(&self.kin)
            .filter(|(_, kin)| kin.is_leaf)
            .map(|(leaf, _)| leaf)
    }

    #[inline(always)]
    fn fit_curve<S: Simd>(&self, simd: S) -> Curve {
        let (mut extremes, mut girth_bits) = (Node::EMPTY, 0u64);
        for (_, leaf) in self.leaves() {
            // An unused lane's centre is NaN, which the comparisons pass over.
            let (min_x, max_x) = (load(simd, &leaf.min_x), load(simd, &leaf.max_x));
            let (min_y, max_y) = (load(simd, &leaf.min_y), load(simd, &leaf.max_y));
            let (x, y) = (min_x * 0.5 + max_x * 0.5, min_y * 0.5 + max_y * 0.5);
            extremes.min_x = wide_min(load(simd, &extremes.min_x), x).to_array();
            extremes.min_y = wide_min(load(simd, &extremes.min_y), y).to_array();
            extremes.max_x = wide_max(load(simd, &extremes.max_x), x).to_array();
            extremes.max_y = wide_max(load(simd, &extremes.max_y), y).to_array();
            let girths = wide_max(f32x8::splat(simd, 0.0), (max_x - min_x) + (max_y - min_y));
            girth_bits += u64::from((girths.to_bits() >> 3).reduce_sum()) << 3;
        }
        let centers = extremes.summary(self.state.root).bounds;
        let count = self.state.len.max(1);
        let geometric_mean = f32::from_bits((girth_bits / count as u64) as u32);
        // Size matters only against the gaps between boxes.
        let spacing = (centers.size().x * centers.size().y / count as f32).sqrt();
        Curve::new(centers, greater(geometric_mean, 0.25 * spacing))
    }

    /// The first counting pass leaves buckets small enough to sort in cache, on any thread.
    #[inline(always)]
    fn fill_buckets<S: Simd>(
        &self,
        simd: S,
        Scratch {
            narrow,
            wide,
            bucket_ends,
        }: &mut Scratch,
    ) {
        let (curve, mut count) = (self.fit_curve(simd), 0);
        for (_, leaf) in self.leaves() {
            match (curve.keys(simd, leaf), leaf.used_wide(simd)) {
                (keys, ALL_LANES) => {
                    narrow[count..][..LANES].copy_from_slice(&keys);
                    count += LANES;
                }
                (keys, used) => {
                    for lane in set_bits(used) {
                        narrow[count] = keys[lane];
                        count += 1;
                    }
                }
            }
        }
        let digit = Digit::new(
            narrow
                .iter()
                .fold(0, |varying, key| varying | (key ^ narrow[0])),
            count,
        );
        bucket_ends.clear();
        bucket_ends.reserve_exact(Digit::new(u32::MAX, count).buckets);
        bucket_ends.resize(digit.buckets, 0);
        digit.count(narrow.iter().copied(), bucket_ends);
        let mut keys = narrow.iter();
        for (index, leaf) in self.leaves() {
            for (lane, &key) in set_bits(leaf.used_wide(simd)).zip(keys.by_ref()) {
                digit.deal(join_bits(key, Place::new(index, lane).0), bucket_ends, wide);
            }
        }
    }

    fn share_buckets(&self, entries: &mut [u64], places: &mut [u32], ends: &[u32], start: u32) {
        if entries.len() <= BOXES_PER_TASK || ends.len() == 1 {
            let mut sorter = Sorter {
                tree: self,
                spare: [0; COUNTED],
            };
            return sorter.sort_buckets(
                entries,
                places,
                ends.iter().map(|end| end - start),
                MAX_REFINEMENTS,
            );
        }
        let (low_ends, high_ends) = ends.split_at(ends.len() / 2);
        let middle = low_ends[low_ends.len() - 1];
        let (low, high) = entries.split_at_mut((middle - start) as usize);
        let (low_places, high_places) = places.split_at_mut(low.len());
        let mut sort_low = || self.share_buckets(low, low_places, low_ends, start);
        let mut sort_high = || self.share_buckets(high, high_places, high_ends, middle);
        // The work is cut the same way on one thread, so that ties fall the same way.
        if self.is_parallel() {
            rayon::join(sort_low, sort_high)
        } else {
            (sort_low(), sort_high())
        };
    }
}

struct Sorter<'a> {
    tree: &'a Bvh,
    spare: [u64; COUNTED],
}

impl Sorter<'_> {
    /// Neighbouring small buckets are ranked together.
    fn sort_buckets(
        &mut self,
        entries: &mut [u64],
        places: &mut [u32],
        ends: impl Iterator<Item = u32>,
        refinements: u32,
    ) {
        let (mut from, mut to) = (0, 0);
        for end in ends.map(|end| end as usize) {
            if end - from > RANKED {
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
        let varying = key_of(
            entries
                .iter()
                .fold(0, |varying, entry| varying | (entry ^ first)),
        );
        if varying == 0 {
            if entries.len() > RANKED / 2 && refinements > 0 && self.refine(entries) {
                return self.sort_run(entries, places, refinements - 1);
            }
            places
                .iter_mut()
                .zip(entries)
                .for_each(|(place, entry)| *place = *entry as u32);
        } else if entries.len() <= RANKED {
            vectorized!(self.tree.state.level, simd => rank(simd, entries, places, varying));
        } else if entries.len() <= COUNTED {
            let (digit, mut ends) = (Digit::new(varying, entries.len()), [0; COUNTED / 4]);
            let ends = &mut ends[..digit.buckets];
            digit.count(entries.iter().map(|&entry| key_of(entry)), ends);
            entries
                .iter()
                .for_each(|&entry| digit.deal(entry, ends, &mut self.spare));
            entries.copy_from_slice(&self.spare[..entries.len()]);
            self.sort_buckets(entries, places, ends.iter().copied(), refinements);
        } else {
            let (top_bit, mut low) = (1 << varying.ilog2(), 0);
            for index in 0..entries.len() {
                entries.swap(index, low);
                low += usize::from(key_of(entries[low]) & top_bit == 0);
            }
            let ends = [low as u32, entries.len() as u32];
            self.sort_buckets(entries, places, ends[..].iter().copied(), refinements);
        }
    }

    /// Gives the entries keys on a curve that just holds them. Returns false if they all have one centre.
    fn refine(&self, entries: &mut [u64]) -> bool {
        let bounds_of = |entry: u64| {
            self.tree.nodes[Place(entry as u32).node()].bounds(Place(entry as u32).lane())
        };
        let centers = Aabb::of_points(entries.iter().map(|&entry| bounds_of(entry).center()));
        let curve = Curve::new(centers, f32::INFINITY);
        for group in entries.chunks_mut(LANES) {
            let mut node = Node::EMPTY;
            group
                .iter()
                .enumerate()
                .for_each(|(lane, &entry)| node.set_bounds(lane, bounds_of(entry)));
            let keys = vectorized!(self.tree.state.level, simd => curve.keys(simd, &node));
            group
                .iter_mut()
                .zip(keys)
                .for_each(|(entry, key)| *entry = join_bits(key, *entry as u32));
        }
        centers.min != centers.max
    }
}

/// Sorts with no branch on the data: an entry's rank is the number of keys below its own.
#[inline(always)]
fn rank<S: Simd>(simd: S, entries: &[u64], places: &mut [u32], varying: u32) {
    // The index replaces the lowest bits, so that no two keys are equal.
    let mut keys = [[0; LANES]; RANKED / LANES];
    for ((key, &entry), index) in keys.as_flattened_mut().iter_mut().zip(entries).zip(0..) {
        *key =
            (key_of(entry) << varying.leading_zeros() >> 1 & !(RANKED as u32 - 1) | index) as i32;
    }
    let (zero, one) = (i32x8::splat(simd, 0), i32x8::splat(simd, 1));
    let mut ranks = [zero; RANKED / LANES];
    for &key in &keys.as_flattened()[..entries.len()] {
        for (ranks, others) in ranks.iter_mut().zip(&keys) {
            *ranks += i32x8::load_array_ref(simd, others)
                .simd_gt(key)
                .select(one, zero);
        }
    }
    let ranks = [
        ranks[0].to_array(),
        ranks[1].to_array(),
        ranks[2].to_array(),
        ranks[3].to_array(),
    ];
    for (&rank, &entry) in ranks.as_flattened().iter().zip(entries) {
        places[rank as usize] = entry as u32;
    }
}
