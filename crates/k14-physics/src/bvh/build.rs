//! Rebuilding in place: sort the boxes along a curve, then pack them eight to a node, level on level.

use std::sync::atomic::Ordering::Relaxed;

use k14_geom::{Aabb, greater, vec2};
use rayon::prelude::*;

use super::Bvh;
use super::curve::Curve;
use super::node::{Kin, Lane, Node, NodeRef, Place, girth};
use crate::simd::*;

const MAX_BUCKET_BITS: u32 = 12;
/// A run of equal keys longer than this is sorted again on a finer curve. One far-off box causes such runs.
const LONGEST_TIE: usize = 16;
const MAX_REFINEMENTS: u32 = 10;
const LEAVES_PER_TASK: usize = 512;
const MOVED: u32 = 1 << 31;

/// Twelve bytes a box, used twice over.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// First each box's key; then, in sorted order, its old place.
    narrow: Vec<u32>,
    /// First key and old place, for sorting; then two fields of each box on their way to the new place.
    wide: Vec<u64>,
    bucket_ends: Vec<u32>,
}

fn resize_exactly<T: Copy + Default>(values: &mut Vec<T>, len: usize) {
    if len > values.capacity() {
        values.reserve_exact(len + len / 64 - values.len());
    }
    values.resize(len, T::default());
}

fn join_bits(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

impl Bvh {
    pub(super) fn rebuild(&mut self) {
        let mut scratch = std::mem::take(&mut self.scratch);
        self.reserve_for(self.state.len);
        resize_exactly(&mut scratch.narrow, self.state.len);
        resize_exactly(&mut scratch.wide, self.state.len);
        vectorized!(self.state.level, simd => self.fill_buckets(simd, &mut scratch));
        self.sort_buckets(&mut scratch.wide, &mut scratch.narrow, &scratch.bucket_ends, 0);
        self.pack_leaves(&mut scratch);
        self.stack_branches();
        self.scratch = scratch;
    }

    #[inline(always)]
    fn leaves(&self) -> impl Iterator<Item = (usize, &Node)> {
        self.nodes.iter().enumerate().zip(&self.kin).filter(|(_, kin)| kin.is_leaf).map(|(leaf, _)| leaf)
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

    /// One counting pass on the keys' top bits leaves buckets small enough to sort in cache, on any thread.
    #[inline(always)]
    fn fill_buckets<S: Simd>(&self, simd: S, Scratch { narrow, wide, bucket_ends }: &mut Scratch) {
        let curve = self.fit_curve(simd);
        let bits = self.state.len.max(4).ilog2().min(MAX_BUCKET_BITS + 1) - 1;
        let bucket_of = |key: u32| (key >> (32 - bits)) as usize;
        bucket_ends.clear();
        bucket_ends.resize(1 << bits, 0);
        let mut count = 0;
        for (_, leaf) in self.leaves() {
            let keys = curve.keys(simd, leaf);
            for lane in set_bits(leaf.used()) {
                narrow[count] = keys[lane];
                bucket_ends[bucket_of(keys[lane])] += 1;
                count += 1;
            }
        }
        let mut total = 0;
        for end in bucket_ends.iter_mut() {
            total += std::mem::replace(end, total);
        }
        let mut keys = narrow.iter();
        for (index, leaf) in self.leaves() {
            for (lane, &key) in set_bits(leaf.used()).zip(keys.by_ref()) {
                let end = &mut bucket_ends[bucket_of(key)];
                wide[*end as usize] = join_bits(key, Place::new(index, lane).0);
                *end += 1;
            }
        }
    }

    fn sort_buckets(&self, entries: &mut [u64], places: &mut [u32], ends: &[u32], start: u32) {
        if entries.len() > LEAVES_PER_TASK * LANES && ends.len() > 1 && self.is_parallel() {
            let (low_ends, high_ends) = ends.split_at(ends.len() / 2);
            let middle = low_ends[low_ends.len() - 1];
            let (low, high) = entries.split_at_mut((middle - start) as usize);
            let (low_places, high_places) = places.split_at_mut(low.len());
            rayon::join(
                || self.sort_buckets(low, low_places, low_ends, start),
                || self.sort_buckets(high, high_places, high_ends, middle),
            );
            return;
        }
        let mut from = 0;
        for to in ends.iter().map(|end| (end - start) as usize) {
            self.sort_run(&mut entries[from..to], MAX_REFINEMENTS);
            from = to;
        }
        places.iter_mut().zip(entries).for_each(|(place, entry)| *place = *entry as u32);
    }

    fn sort_run(&self, entries: &mut [u64], refinements: u32) {
        entries.sort_unstable();
        let tied = |a: &u64, b: &u64| a >> 32 == b >> 32;
        if refinements == 0 || !entries.iter().zip(entries.iter().skip(LONGEST_TIE)).any(|(a, b)| tied(a, b)) {
            return;
        }
        let bounds_of = |entry: u64| self.nodes[Place(entry as u32).node()].bounds(Place(entry as u32).lane());
        for tie in entries.chunk_by_mut(tied).filter(|tie| tie.len() > LONGEST_TIE) {
            let centers = Aabb::of_points(tie.iter().map(|&entry| bounds_of(entry).center()));
            if centers.min == centers.max {
                continue;
            }
            let curve = Curve::new(centers, f32::INFINITY);
            for group in tie.chunks_mut(LANES) {
                let mut node = Node::EMPTY;
                group.iter().enumerate().for_each(|(lane, &entry)| node.set_bounds(lane, bounds_of(entry)));
                let keys = vectorized!(self.state.level, simd => curve.keys(simd, &node));
                group.iter_mut().zip(keys).for_each(|(entry, key)| *entry = join_bits(key, *entry as u32));
            }
            self.sort_run(tie, refinements - 1);
        }
    }

    /// Moves the boxes to the first nodes in sorted order, one cache line's fields at a time.
    fn pack_leaves(&mut self, scratch: &mut Scratch) {
        let floats = |x: f32, y: f32| join_bits(x.to_bits(), y.to_bits());
        let point = |bits: u64| vec2(f32::from_bits((bits >> 32) as u32), f32::from_bits(bits as u32));
        let parallel = self.is_parallel();
        let Self { nodes, kin, moved, slots, .. } = self;
        scratch.gather(parallel, |at, lane| floats(nodes[at].min_x[lane], nodes[at].min_y[lane]));
        scratch
            .spread(parallel, nodes, |node, _, lane, bits| (node.min_x[lane], node.min_y[lane]) = point(bits).into());
        scratch.gather(parallel, |at, lane| floats(nodes[at].max_x[lane], nodes[at].max_y[lane]));
        scratch
            .spread(parallel, nodes, |node, _, lane, bits| (node.max_x[lane], node.max_y[lane]) = point(bits).into());
        scratch.gather(parallel, |at, lane| join_bits(nodes[at].payload[lane], nodes[at].categories[lane]));
        scratch.spread(parallel, nodes, |node, _, lane, bits| {
            (node.payload[lane], node.categories[lane]) = ((bits >> 32) as u32, bits as u32);
        });
        scratch.gather(parallel, |at, lane| (kin[at].slots[lane] | (u32::from(moved[at] >> lane & 1) * MOVED)).into());
        scratch.spread(parallel, kin, |kin, at, lane, bits| {
            let slot = bits as u32 & !MOVED;
            (kin.slots[lane], kin.is_leaf) = (slot, true);
            slots[slot as usize].place.store(Place::new(at, lane).0, Relaxed);
        });
        for (moved, group) in moved.iter_mut().zip(scratch.wide.chunks(LANES)) {
            *moved = group.iter().rev().fold(0, |bits, &slot| bits << 1 | u8::from(slot as u32 & MOVED != 0));
        }

        let last = self.state.len.saturating_sub(1) / LANES;
        (self.state.len - last * LANES..LANES).for_each(|lane| self.nodes[last].set_lane(lane, Lane::EMPTY));
        self.kin[last].is_leaf = true;
        self.truncate(last + 1);
    }

    fn stack_branches(&mut self) {
        let (mut level, mut height, mut total_girth) = (0..self.nodes.len(), 0, 0.0);
        while level.len() > 1 {
            for (rank, child) in level.clone().enumerate() {
                if rank % LANES == 0 {
                    self.push_node(Kin::BRANCH);
                }
                let place = Place::new(self.nodes.len() - 1, rank % LANES);
                let summary = self.nodes[child].summary(NodeRef::new(child, height));
                total_girth += girth(summary.bounds);
                self.nodes[place.node()].set_lane(place.lane(), summary);
                self.kin[child].parent = place;
            }
            (level, height) = (level.end..self.nodes.len(), height + 1);
        }
        self.kin[level.start].parent = Place::NONE;
        self.state.root = NodeRef::new(level.start, height);
        self.note_rebuild(total_girth);
    }
}

impl Scratch {
    /// Reads a value from each box's old node and lane.
    fn gather(&mut self, parallel: bool, read: impl Fn(usize, usize) -> u64 + Sync) {
        let run = |(values, places): (&mut [u64], &[u32])| {
            values.iter_mut().zip(places).for_each(|(value, &old)| *value = read(Place(old).node(), Place(old).lane()));
        };
        if parallel {
            let task = LEAVES_PER_TASK * LANES;
            self.wide.par_chunks_mut(task).zip(self.narrow.par_chunks(task)).for_each(run);
        } else {
            run((&mut self.wide, &self.narrow));
        }
    }

    /// Hands each gathered value to its box's new node, with that node's index and the lane.
    fn spread<T: Send>(&self, parallel: bool, nodes: &mut [T], write: impl Fn(&mut T, usize, usize, u64) + Sync) {
        let run = |(task, (nodes, values)): (usize, (&mut [T], &[u64]))| {
            let (full, rest) = values.as_chunks::<LANES>();
            let first = task * LEAVES_PER_TASK;
            for (offset, (node, group)) in nodes.iter_mut().zip(full).enumerate() {
                (0..LANES).for_each(|lane| write(node, first + offset, lane, group[lane]));
            }
            for (lane, &value) in rest.iter().enumerate() {
                write(&mut nodes[full.len()], first + full.len(), lane, value);
            }
        };
        if parallel {
            nodes
                .par_chunks_mut(LEAVES_PER_TASK)
                .zip(self.wide.par_chunks(LEAVES_PER_TASK * LANES))
                .enumerate()
                .for_each(run);
        } else {
            run((0, (nodes, &self.wide)));
        }
    }
}
