//! The edges that the sweep line cuts, from bottom to top, in a skip list.
//!
//! Most corners only swap an edge for the next one and look at its two neighbours, which a linked
//! list does in constant time. The upper levels serve the few corners that must search.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use glam::Vec2;

use crate::MAX_COORDINATE;
use crate::predicates::{SweepKey, orient};
use crate::sort::sorted_by_pairs;

/// Each level holds a quarter of the one below, so these are enough for millions of edges.
const LEVELS: usize = 11;

/// An edge that the sweep line cuts.
#[derive(Clone, Copy)]
pub(super) struct CutEdge {
    /// The end that the sweep meets first.
    pub left: Vec2,
    pub right: Vec2,
    /// The index of the point that it starts from, going round its ring.
    pub index: u32,
}

impl CutEdge {
    #[inline]
    pub fn new(a: Vec2, b: Vec2, index: u32) -> Self {
        let (left, right) = if is_before(a, b) { (a, b) } else { (b, a) };
        Self { left, right, index }
    }

    /// Positive for a point above it, negative below and zero on its line.
    #[inline]
    pub fn side_of(&self, point: Vec2) -> f64 {
        orient(self.left, self.right, point)
    }
}

/// Whether the sweep meets `a` before `b`.
#[inline]
pub(crate) fn is_before(a: Vec2, b: Vec2) -> bool {
    (a.x < b.x) | ((a.x == b.x) & (a.y < b.y))
}

/// The points in the order that the sweep reaches them, for [`index_of`](crate::sort::index_of).
pub(super) fn sweep_order(points: &[Vec2]) -> Vec<u64> {
    sorted_by_pairs(points.len() as u32, |index| {
        SweepKey::of(points[index as usize]).halves()
    })
}

/// A place in the line, which an edge keeps until it is removed.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Slot(u32);

impl Slot {
    /// Holds an edge that is below every point.
    pub const BOTTOM: Self = Self(0);
    /// Holds an edge that is above every point.
    pub const TOP: Self = Self(1);

    /// How many levels it is linked into. A hash stands in for the usual coin tosses.
    #[inline]
    fn height(self) -> usize {
        let hash = self.0.wrapping_mul(0x9e37_79b9) | 1 << (32 - 2 * (LEVELS - 1) - 1);
        1 + hash.leading_zeros() as usize / 2
    }
}

#[derive(Clone, Copy)]
struct Link {
    below: Slot,
    above: Slot,
}

struct Entry {
    edge: CutEdge,
    links: [Link; LEVELS],
}

pub(super) struct SweepLine {
    entries: Vec<Entry>,
    free: Vec<Slot>,
    /// No level from this one up has ever held an edge.
    height: usize,
}

impl Entry {
    #[inline]
    fn new(edge: CutEdge) -> Self {
        let (below, above) = (Slot::BOTTOM, Slot::TOP);
        let links = [Link { below, above }; LEVELS];
        Self { edge, links }
    }
}

impl SweepLine {
    pub fn new() -> Self {
        let far = 2.0 * MAX_COORDINATE;
        let level_at = |y| CutEdge::new(Vec2::new(-far, y), Vec2::new(far, y), u32::MAX);
        let mut entries = Vec::with_capacity(16);
        entries.push(Entry::new(level_at(-far)));
        entries.push(Entry::new(level_at(far)));
        Self {
            entries,
            free: vec![],
            height: 1,
        }
    }

    #[inline]
    pub fn below(&self, slot: Slot) -> Slot {
        self.link(slot, 0).below
    }

    #[inline]
    pub fn above(&self, slot: Slot) -> Slot {
        self.link(slot, 0).above
    }

    /// A slot whose edge `is_lower`, or else the bottom, with one above it that is not.
    #[inline]
    pub fn find(&self, is_lower: impl Fn(&CutEdge) -> bool) -> Slot {
        let (mut lower, mut upper) = (Slot::BOTTOM, Slot::TOP);
        for level in (0..self.height).rev() {
            loop {
                let next = self.link(lower, level).above;
                if next == upper || !is_lower(&self[next]) {
                    upper = next;
                    break;
                }
                lower = next;
            }
        }
        lower
    }

    pub fn insert_above(&mut self, mut below: Slot, edge: CutEdge) -> Slot {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.entries.push(Entry::new(edge));
            Slot(self.entries.len() as u32 - 1)
        });
        self[slot] = edge;
        for level in 0..slot.height() {
            while below != Slot::BOTTOM && below.height() <= level {
                below = self.link(below, level - 1).below;
            }
            let above = self.link(below, level).above;
            self.join(below, slot, level);
            self.join(slot, above, level);
        }
        self.height = self.height.max(slot.height());
        slot
    }

    pub fn remove(&mut self, slot: Slot) {
        for level in 0..slot.height() {
            let Link { below, above } = self.link(slot, level);
            self.join(below, above, level);
        }
        self.free.push(slot);
    }

    #[inline]
    fn link(&self, slot: Slot, level: usize) -> Link {
        self.entries[slot.0 as usize].links[level]
    }

    #[inline]
    fn join(&mut self, below: Slot, above: Slot, level: usize) {
        self.entries[below.0 as usize].links[level].above = above;
        self.entries[above.0 as usize].links[level].below = below;
    }
}

impl Index<Slot> for SweepLine {
    type Output = CutEdge;

    #[inline]
    fn index(&self, slot: Slot) -> &CutEdge {
        &self.entries[slot.0 as usize].edge
    }
}

impl IndexMut<Slot> for SweepLine {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut CutEdge {
        &mut self.entries[slot.0 as usize].edge
    }
}
