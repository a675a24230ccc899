//! The working space of a rebuild, kept so that the next one need not allocate.
//!
//! A second copy of the leaves to sort into would break the budget of 64 bytes a box. So there are
//! twelve bytes a box here, which each phase uses in its own way, and the boxes move through them
//! eight bytes at a time.

use k14_geom::{Aabb, Vec2};
use rayon::prelude::*;

use super::node::Place;
use crate::simd::LANES;

/// How much one thread takes at a time.
pub(super) const NODES_PER_TASK: usize = 512;
pub(super) const BOXES_PER_TASK: usize = NODES_PER_TASK * LANES;

#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// Four bytes a box. First each box's sort key; then the boxes' old places, in sorted order;
    /// last, the nodes of one level of the tree, in order.
    pub order: Vec<u32>,
    /// Eight bytes a box. First its key and old place, for sorting; then two of its fields on their
    /// way to its new place. Between rebuilds, `move_all` notes the leaves' bounds here.
    pub entries: Vec<u64>,
    /// Where each bucket of the sort's first pass ends.
    pub bucket_ends: Vec<u32>,
}

/// Grows by a thirty-second at least. Doubling would waste memory, and growing exactly would take
/// quadratic time.
#[inline]
pub(super) fn make_room<T>(values: &mut Vec<T>, total: usize) {
    if total > values.capacity() {
        let least = values.capacity() + values.capacity() / 32 + 4;
        values.reserve_exact(total.max(least) - values.len());
    }
}

/// Resizes, growing as [`make_room`] does.
pub(super) fn resize_tightly<T: Copy + Default>(values: &mut Vec<T>, len: usize) {
    make_room(values, len);
    values.resize(len, T::default());
}

#[inline(always)]
pub(super) fn join_bits(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

#[inline(always)]
pub(super) fn high_bits(bits: u64) -> u32 {
    (bits >> 32) as u32
}

#[inline(always)]
pub(super) fn low_bits(bits: u64) -> u32 {
    bits as u32
}

#[inline(always)]
pub(super) fn pack_point(point: Vec2) -> u64 {
    join_bits(point.x.to_bits(), point.y.to_bits())
}

#[inline(always)]
pub(super) fn unpack_point(bits: u64) -> Vec2 {
    Vec2::new(
        f32::from_bits(high_bits(bits)),
        f32::from_bits(low_bits(bits)),
    )
}

/// A box, in two of [`Scratch::entries`].
pub(super) type PackedBounds = [u64; 2];

#[inline(always)]
pub(super) fn pack_bounds(bounds: Aabb) -> PackedBounds {
    [pack_point(bounds.min), pack_point(bounds.max)]
}

#[inline(always)]
pub(super) fn unpack_bounds([min, max]: PackedBounds) -> Aabb {
    Aabb::new(unpack_point(min), unpack_point(max))
}

impl Scratch {
    /// Fills `entries`, in sorted order, with `read(node, lane)` of each box's old place.
    pub fn gather(&mut self, parallel: bool, read: impl Fn(usize, usize) -> u64 + Sync) {
        let run = |values: &mut [u64], places: &[u32]| {
            for (value, &place) in values.iter_mut().zip(places) {
                let place = Place::from_bits(place);
                *value = read(place.node(), place.lane());
            }
        };
        if parallel {
            self.entries
                .par_chunks_mut(BOXES_PER_TASK)
                .zip(self.order.par_chunks(BOXES_PER_TASK))
                .for_each(|(values, places)| run(values, places));
        } else {
            run(&mut self.entries, &self.order);
        }
    }

    /// Deals the gathered values out, eight to a node, by
    /// `write(node, index of the node, lane, value)`.
    pub fn scatter<T: Send>(
        &self,
        parallel: bool,
        nodes: &mut [T],
        write: impl Fn(&mut T, usize, usize, u64) + Sync,
    ) {
        let run = |first: usize, nodes: &mut [T], values: &[u64]| {
            let (full, rest) = values.as_chunks::<LANES>();
            for (offset, (node, group)) in nodes.iter_mut().zip(full).enumerate() {
                for (lane, &value) in group.iter().enumerate() {
                    write(node, first + offset, lane, value);
                }
            }
            for (lane, &value) in rest.iter().enumerate() {
                write(&mut nodes[full.len()], first + full.len(), lane, value);
            }
        };
        if parallel {
            nodes
                .par_chunks_mut(NODES_PER_TASK)
                .zip(self.entries.par_chunks(BOXES_PER_TASK))
                .enumerate()
                .for_each(|(task, (nodes, values))| run(task * NODES_PER_TASK, nodes, values));
        } else {
            run(0, nodes, &self.entries);
        }
    }
}
