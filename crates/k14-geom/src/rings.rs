//! Several runs of points in one array.

use alloc::vec::Vec;
use core::ops::Range;

use glam::Vec2;

/// The rings of a region, or the one ring or path of a chain.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rings {
    points: Vec<Vec2>,
    /// The index after each ring's last point.
    ends: Vec<usize>,
}

impl Rings {
    pub const EMPTY: Self = Self {
        points: Vec::new(),
        ends: Vec::new(),
    };

    pub fn single(points: Vec<Vec2>) -> Self {
        let ends = alloc::vec![points.len()];
        Self { points, ends }
    }

    #[inline]
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// How many rings there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn range(&self, ring: usize) -> Range<usize> {
        let start = if ring == 0 { 0 } else { self.ends[ring - 1] };
        start..self.ends[ring]
    }

    #[inline]
    pub fn ring(&self, ring: usize) -> &[Vec2] {
        &self.points[self.range(ring)]
    }

    /// The ring that the point with this index is in.
    #[inline]
    pub fn ring_of(&self, index: usize) -> usize {
        self.ends.partition_point(|&end| end <= index)
    }

    /// The index of the next point round the same ring.
    #[inline]
    pub fn next(&self, index: usize) -> usize {
        let range = self.range(self.ring_of(index));
        if index + 1 == range.end {
            range.start
        } else {
            index + 1
        }
    }

    #[inline]
    pub fn reserve(&mut self, points: usize) {
        self.points.reserve(points);
    }

    pub fn push(&mut self, ring: &[Vec2]) {
        self.points.extend_from_slice(ring);
        self.ends.push(self.points.len());
    }

    /// Sends a ring round the other way, from the same first point.
    pub fn reverse(&mut self, ring: usize) {
        let range = self.range(ring);
        self.points[range][1..].reverse();
    }
}
