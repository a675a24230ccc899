//! The working space of a rebuild, kept so that the next one need not allocate.

use k14_geom::{Aabb, Vec2};
use rayon::prelude::*;

use super::node::Place;
use crate::simd::*;

/// How much one thread takes at a time.
pub(super) const NODES_PER_TASK: usize = 512;
pub(super) const BOXES_PER_TASK: usize = NODES_PER_TASK * LANES;

/// Twelve bytes a box, used twice over.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// First each box's key; then, in sorted order, its old place; last, the nodes of one level in order.
    pub narrow: Vec<u32>,
    /// First key and old place, for sorting; then two fields of each box on their way to the new place.
    /// Between rebuilds, `move_all` notes the leaves' bounds here.
    pub wide: Vec<u64>,
    pub bucket_ends: Vec<u32>,
}

/// Grows by a thirty-second at least. Doubling would waste memory, and growing exactly would take quadratic time.
#[inline]
pub(super) fn make_room<T>(values: &mut Vec<T>, total: usize) {
    if total > values.capacity() {
        values.reserve_exact(
            total.max(values.capacity() + values.capacity() / 32 + 4) - values.len(),
        );
    }
}

pub(super) fn resize_snugly<T: Copy + Default>(values: &mut Vec<T>, len: usize) {
    make_room(values, len);
    values.resize(len, T::default());
}

#[inline(always)]
pub(super) fn join_bits(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

#[inline(always)]
pub(super) fn pack_point(point: Vec2) -> u64 {
    join_bits(point.x.to_bits(), point.y.to_bits())
}

#[inline(always)]
pub(super) fn unpack_point(bits: u64) -> Vec2 {
    Vec2::new(
        f32::from_bits((bits >> 32) as u32),
        f32::from_bits(bits as u32),
    )
}

#[inline(always)]
pub(super) fn pack_bounds(bounds: Aabb) -> [u64; 2] {
    [pack_point(bounds.min), pack_point(bounds.max)]
}

#[inline(always)]
pub(super) fn unpack_bounds([min, max]: [u64; 2]) -> Aabb {
    Aabb::new(unpack_point(min), unpack_point(max))
}

impl Scratch {
    /// Reads a value from each box's old node and lane.
    pub fn gather(&mut self, parallel: bool, read: impl Fn(usize, usize) -> u64 + Sync) {
        let run = |(values, places): (&mut [u64], &[u32])| {
            values
                .iter_mut()
                .zip(places)
                .for_each(|(value, &old)| *value = read(Place(old).node(), Place(old).lane()));
        };
        if parallel {
            self.wide
                .par_chunks_mut(BOXES_PER_TASK)
                .zip(self.narrow.par_chunks(BOXES_PER_TASK))
                .for_each(run);
        } else {
            run((&mut self.wide, &self.narrow));
        }
    }

    /// Hands each gathered value to its box's new node, with that node's index and the lane.
    pub fn spread<T: Send>(
        &self,
        parallel: bool,
        nodes: &mut [T],
        write: impl Fn(&mut T, usize, usize, u64) + Sync,
    ) {
        let run = |(task, (nodes, values)): (usize, (&mut [T], &[u64]))| {
            let (full, rest) = values.as_chunks::<LANES>();
            let first = task * NODES_PER_TASK;
            for (offset, (node, group)) in nodes.iter_mut().zip(full).enumerate() {
                (0..LANES).for_each(|lane| write(node, first + offset, lane, group[lane]));
            }
            for (lane, &value) in rest.iter().enumerate() {
                write(&mut nodes[full.len()], first + full.len(), lane, value);
            }
        };
        if parallel {
            nodes
                .par_chunks_mut(NODES_PER_TASK)
                .zip(self.wide.par_chunks(BOXES_PER_TASK))
                .enumerate()
                .for_each(run);
        } else {
            run((0, (nodes, &self.wide)));
        }
    }
}
