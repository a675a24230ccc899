//! Light as a coarse grid of factors, by which the pixels of a picture are multiplied.

use fearless_simd::{Level, dispatch, prelude::*, u8x32, u16x16};
use glam::Vec4;

/// A gain is a byte with this many bits after its point, so the greatest is nearly 4.
const FRACTION_BITS: u32 = 6;
/// The pixels between two nodes are a power of two in this range. With more, a gain times its
/// weights across and down would not fit in 16 bits.
const SPACINGS: [usize; 3] = [4, 8, 16];
/// The grid is as fine as it can be with no more nodes than this in the picture.
const MAX_NODES: usize = 40_000;
/// The bytes that are multiplied at once.
const BLOCK: usize = 32;

/// The nodes of a grid over a picture. The first is at its top left corner, and the last beyond its
/// bottom right.
#[derive(Clone, Copy)]
pub struct Lattice {
    /// In pixels.
    pub spacing: usize,
    pub columns: usize,
    pub rows: usize,
}

impl Lattice {
    pub fn over(size: [u16; 2]) -> Self {
        let [width, height] = size.map(usize::from);
        let [fine, middling, coarse] = SPACINGS;
        let fits = |spacing: &usize| width * height <= MAX_NODES * spacing * spacing;
        let spacing = [fine, middling].into_iter().find(fits).unwrap_or(coarse);
        Self {
            spacing,
            columns: width.div_ceil(spacing) + 1,
            rows: height.div_ceil(spacing) + 1,
        }
    }
}

pub(super) struct Gains {
    lattice: Lattice,
    /// Row by row, each with its four channels in 16-bit lanes, so that one sum serves them all.
    nodes: Vec<u64>,
}

impl Gains {
    /// `gain_at` gives red, green and blue for a column and a row. Its fourth number is ignored.
    pub fn new(lattice: Lattice, gain_at: impl Fn(usize, usize) -> Vec4) -> Self {
        const ONE: u16 = 1 << FRACTION_BITS;
        let mut nodes = Vec::with_capacity(lattice.columns * lattice.rows);
        for row in 0..lattice.rows {
            nodes.extend((0..lattice.columns).map(|column| {
                let gain = gain_at(column, row) * f32::from(ONE) + 0.5;
                let [red, green, blue] = [gain.x, gain.y, gain.z].map(|it| u16::from(it as u8));
                bytemuck::cast::<_, u64>([red, green, blue, ONE])
            }));
        }
        Self { lattice, nodes }
    }

    /// Multiplies RGBA pixels by the gains, which are interpolated between the nodes.
    pub fn apply(&self, pixels: &mut [u8], width: usize) {
        let (spacing, level) = (self.lattice.spacing, Level::new());
        let length = (self.lattice.columns * spacing).next_multiple_of(BLOCK);
        let (mut above, mut below) = (vec![0; length], vec![0; length]);
        self.spread_row(0, &mut below);
        for (row, band) in pixels.chunks_mut(4 * width * spacing).enumerate() {
            std::mem::swap(&mut above, &mut below);
            self.spread_row(row + 1, &mut below);
            let ends = [&above, &below].map(|it| bytemuck::cast_slice::<u64, u16>(it));
            for (step, line) in (0..).zip(band.chunks_mut(4 * width)) {
                let weights = [spacing as u16 - step, step];
                dispatch!(level, simd => multiply_line(simd, line, ends, weights));
            }
        }
    }

    /// A row's gain at each pixel across, times the spacing.
    fn spread_row(&self, row: usize, spread: &mut [u64]) {
        let (spacing, columns) = (self.lattice.spacing, self.lattice.columns);
        let nodes = &self.nodes[row * columns..][..columns];
        for (pair, span) in nodes.windows(2).zip(spread.chunks_exact_mut(spacing)) {
            // A lane that falls borrows from the next, and pays it back in the sum.
            let (mut gain, step) = (pair[0] * spacing as u64, pair[1].wrapping_sub(pair[0]));
            for pixel in span {
                *pixel = gain;
                gain = gain.wrapping_add(step);
            }
        }
    }
}

#[inline(always)]
fn multiply_line<S: Simd>(simd: S, line: &mut [u8], ends: [&[u16]; 2], weights: [u16; 2]) {
    let (above, below) = (ends[0].as_chunks().0, ends[1].as_chunks().0);
    let (blocks, rest) = line.as_chunks_mut();
    let count = blocks.len();
    for ((block, above), below) in blocks.iter_mut().zip(above).zip(below) {
        multiply_block(simd, block, [above, below], weights);
    }
    let mut last = [0; BLOCK];
    last[..rest.len()].copy_from_slice(rest);
    multiply_block(simd, &mut last, [&above[count], &below[count]], weights);
    rest.copy_from_slice(&last[..rest.len()]);
}

#[inline(always)]
fn multiply_block<S: Simd>(
    simd: S,
    block: &mut [u8; BLOCK],
    [above, below]: [&[u16; BLOCK]; 2],
    weights: [u16; 2],
) {
    const HALF: usize = BLOCK / 2;
    let (low, high) = u8x32::from_slice(simd, block).widen();
    let low = multiply(low, &above[..HALF], &below[..HALF], weights);
    let high = multiply(high, &above[HALF..], &below[HALF..], weights);
    low.saturating_narrow(high).store_slice(block);
}

#[inline(always)]
fn multiply<S: Simd>(
    values: u16x16<S>,
    above: &[u16],
    below: &[u16],
    [upper, lower]: [u16; 2],
) -> u16x16<S> {
    let simd = values.simd;
    let sum = u16x16::from_slice(simd, above) * upper + u16x16::from_slice(simd, below) * lower;
    let gains = sum >> (2 * (upper + lower).trailing_zeros());
    (values * gains) >> FRACTION_BITS
}

#[cfg(test)]
#[test]
fn pixels_are_multiplied_as_plain_arithmetic_would() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (spacing, [width, height]) in [(4, [1, 1]), (4, [37, 9]), (8, [64, 16]), (16, [45, 35])] {
        let (columns, rows) = (usize::div_ceil(width, spacing) + 1, height / spacing + 2);
        let nodes: Vec<f32> = (0..columns * rows)
            .map(|_| f32::from(rng.u8(..)) / 64.0)
            .collect();
        let node = |column: usize, row: usize| nodes[row * columns + column];
        let before: Vec<u8> = (0..4 * width * height).map(|_| rng.u8(..)).collect();
        let mut after = before.clone();
        let lattice = Lattice {
            spacing,
            columns,
            rows,
        };
        Gains::new(lattice, |column, row| Vec4::splat(node(column, row))).apply(&mut after, width);
        for (at, (&old, &new)) in before.iter().zip(&after).enumerate() {
            let [x, y] = [at / 4 % width, at / 4 / width];
            let mix =
                |a: f32, b: f32, at: usize| a + (b - a) * (at % spacing) as f32 / spacing as f32;
            let across = |row| mix(node(x / spacing, row), node(x / spacing + 1, row), x);
            let gain = mix(across(y / spacing), across(y / spacing + 1), y);
            let expected = f32::from(old) * if at % 4 == 3 { 1.0 } else { gain };
            assert!(
                (expected.min(255.0) - f32::from(new)).abs() <= 5.0,
                "{spacing} {at}"
            );
        }
    }
}
