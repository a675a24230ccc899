//! The working space of a rebuild, kept so that the next one need not allocate.
//!
//! A second copy of the leaves to sort into would break the budget of 64 bytes a box. So there are
//! eight bytes a box here, which each phase uses in its own way, and the boxes move through them
//! two fields at a time. The slots lend four more, for the sorted order.

use k14_geom::Vec2;
use rayon::prelude::*;

use super::node::{Node, Place};
use crate::simd::LANES;

/// How much one thread takes at a time.
pub(super) const NODES_PER_TASK: usize = 512;
pub(super) const BOXES_PER_TASK: usize = NODES_PER_TASK * LANES;

#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// Eight bytes a box. First its key and old place, for sorting; then two of its fields on their
    /// way to its new place; last, the nodes of one level of the tree, in order.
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

impl Scratch {
    /// Fills `entries` with `read(node, lane)` of each of the places in `order`.
    pub fn gather(
        &mut self,
        parallel: bool,
        order: &[u32],
        read: impl Fn(usize, usize) -> u64 + Sync,
    ) {
        let run = |values: &mut [u64], places: &[u32]| {
            for (value, &place) in values.iter_mut().zip(places) {
                let place = Place::from_bits(place);
                *value = read(place.node(), place.lane());
            }
        };
        if parallel {
            self.entries
                .par_chunks_mut(BOXES_PER_TASK)
                .zip(order.par_chunks(BOXES_PER_TASK))
                .for_each(|(values, places)| run(values, places));
        } else {
            run(&mut self.entries, order);
        }
    }

    /// Deals the gathered values out, eight to a node, by `write(node, lane, value)`.
    pub fn scatter(
        &self,
        parallel: bool,
        nodes: &mut [Node],
        write: impl Fn(&mut Node, usize, u64) + Sync,
    ) {
        let run = |nodes: &mut [Node], values: &[u64]| {
            let (full, rest) = values.as_chunks::<LANES>();
            for (node, group) in nodes.iter_mut().zip(full) {
                for (lane, &value) in group.iter().enumerate() {
                    write(node, lane, value);
                }
            }
            for (lane, &value) in rest.iter().enumerate() {
                write(&mut nodes[full.len()], lane, value);
            }
        };
        if parallel {
            nodes
                .par_chunks_mut(NODES_PER_TASK)
                .zip(self.entries.par_chunks(BOXES_PER_TASK))
                .for_each(|(nodes, values)| run(nodes, values));
        } else {
            run(nodes, &self.entries);
        }
    }
}
