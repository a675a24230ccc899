//! Choosing the strips and cells of a sweep, from a sample of the boxes.
//!
//! Any layout gives the right pairs, since all that the sweep relies on is that a greater
//! coordinate never gets a lesser number. A poor one only takes longer.

use k14_geom::{Vec2, greater, lesser};

use super::tree::Tree;
use crate::simd::*;

/// How finely x is measured. Each strip drops as many of these bits as suits it.
pub(super) const X_BITS: u32 = 22;
/// Strips hold at least this many boxes on average, so that the cost of starting one is spread
/// thin.
const LEAST_BOXES_PER_STRIP: usize = 48;
/// What it costs to put a box in one more strip, in tests of one box against another.
const TESTS_PER_COPY: f32 = 16.0;
/// In mean heights of a box. Boxes in clusters are far denser than their range suggests.
const TALLEST_STRIP: f32 = 5.0;
const CELLS_PER_BOX_WIDTH: f32 = 2.0;
/// Adding 2²³ to a small positive float leaves it, rounded to a whole number, in the low bits.
const ROUND_INTO_LOW_BITS: f32 = (1 << (f32::MANTISSA_DIGITS - 1)) as f32;

/// Numbers the equal steps along an axis. All that is beyond either end shares that end's number.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ruler {
    /// The middle of the first step.
    origin: f32,
    steps_per_metre: f32,
    pub last: u32,
}

impl Ruler {
    fn new(start: f32, length: f32, steps: u32) -> Self {
        Self {
            origin: start + 0.5 * length / steps as f32,
            steps_per_metre: lesser(f32::MAX, steps as f32 / length),
            last: steps - 1,
        }
    }

    /// The same, with steps twice as long.
    pub fn coarser(self) -> Self {
        Self {
            steps_per_metre: 0.5 * self.steps_per_metre,
            last: self.last / 2,
            ..self
        }
    }

    #[inline(always)]
    pub fn steps<S: Simd>(self, at: f32x8<S>) -> u32x8<S> {
        let steps = (at - self.origin) * self.steps_per_metre;
        // The sum is held in range as a whole number, where all that is negative is below zero.
        // Only an endless ruler gives NaN, and `Layout` makes none.
        let bits: i32x8<S> = (steps + ROUND_INTO_LOW_BITS).bitcast();
        let first = ROUND_INTO_LOW_BITS.to_bits() as i32;
        (bits.max(first).min(first + self.last as i32) - first).bitcast()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    /// Numbers the strips.
    pub y: Ruler,
    /// Of [`X_BITS`] bits.
    pub x: Ruler,
    /// Cells narrower than this many to a strip would save few tests.
    pub useful_cells: usize,
}

/// The two greatest values seen on each axis. Going by the second ignores a lone outlier.
#[derive(Clone, Copy)]
struct TopTwo {
    first: Vec2,
    second: Vec2,
}

impl TopTwo {
    const NONE: Self = Self {
        first: Vec2::NEG_INFINITY,
        second: Vec2::NEG_INFINITY,
    };

    #[inline(always)]
    fn note(&mut self, value: Vec2) {
        for axis in 0..2 {
            let runner_up = lesser(self.first[axis], value[axis]);
            self.second[axis] = greater(self.second[axis], runner_up);
            self.first[axis] = greater(self.first[axis], value[axis]);
        }
    }
}

impl Layout {
    pub fn most_strips(boxes: usize) -> usize {
        (boxes / LEAST_BOXES_PER_STRIP).clamp(1, 1 << X_BITS)
    }

    /// `None` if the boxes are spread too widely for a float to measure.
    ///
    /// Of n boxes about √n are sampled, so about √n lie beyond the sample's range. Even if those
    /// all fall in one cell, testing each against each takes only some n tests.
    pub fn for_boxes_of(tree: &Tree) -> Option<Self> {
        let len = tree.state.len;
        let stride = (tree.nodes.len() / len.isqrt().max(1)).max(1);
        let [mut highs, mut lows, mut sizes] = [TopTwo::NONE; 3];
        let mut total_size = Vec2::ZERO;
        let mut count = 0.0;
        for (node, links) in tree.nodes.iter().zip(&tree.links).step_by(stride) {
            let used = node.used();
            if links.is_leaf() && used != 0 {
                let bounds = node.bounds(used.trailing_zeros() as usize);
                highs.note(bounds.min);
                lows.note(-bounds.min);
                sizes.note(bounds.size());
                total_size += bounds.size();
                count += 1.0;
            }
        }
        let size = (total_size - sizes.first).abs() / (count - 1.0);
        // Two gaps between samples were lost at each end. The size keeps the range from being zero.
        let margin = (highs.second + lows.second) * (2.0 / count) + size + f32::MIN_POSITIVE;
        let start = -lows.second - margin;
        let range = highs.second + lows.second + 2.0 * margin;
        if !(count > 2.0 && (start + range).is_finite()) {
            return None;
        }

        // With strips r boxes tall, a box has 1 + 1/r copies, and each is tested against
        // coverage * (r + 1) others. The cost, (1 + 1/r) (TESTS_PER_COPY + coverage * (r + 1)), is
        // least where r² = 1 + TESTS_PER_COPY / coverage.
        let coverage = len as f32 * (size / range).element_product();
        let tallness = lesser(TALLEST_STRIP, (1.0 + TESTS_PER_COPY / coverage).sqrt());
        let strips = (range.y / (tallness * size.y)) as usize;
        let strips = strips.clamp(1, Self::most_strips(len));
        Some(Self {
            y: Ruler::new(start.y, range.y, strips as u32),
            x: Ruler::new(start.x, range.x, 1 << X_BITS),
            useful_cells: (CELLS_PER_BOX_WIDTH * range.x / size.x) as usize,
        })
    }
}
