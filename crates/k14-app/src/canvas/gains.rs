//! Light as a coarse grid of factors, by which the pixels of a picture are multiplied.

use fearless_simd::{Level, dispatch};
use glam::Vec4;

/// A gain is a byte with this many bits after its point, so the greatest is nearly 4.
const FRACTION_BITS: u32 = 6;
/// The pixels between two nodes are a power of two in this range. With more, a gain times its
/// weights across and down would not fit in 16 bits.
const SPACINGS: [usize; 3] = [4, 8, 16];
/// So many bytes of each line of a band are done in turn. The time goes in waiting for memory, and
/// this halves it by fetching all the lines at once.
const BLOCK: usize = 128;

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
    /// As fine as it can be with no more than so many nodes in the picture.
    pub fn over(size: [u16; 2], max_nodes: usize) -> Self {
        let [width, height] = size.map(usize::from);
        let [fine, middling, coarse] = SPACINGS;
        let fits = |spacing: &usize| width * height <= max_nodes * spacing * spacing;
        let spacing = [fine, middling].into_iter().find(fits).unwrap_or(coarse);
        Self {
            spacing,
            columns: width.div_ceil(spacing) + 1,
            rows: height.div_ceil(spacing) + 1,
        }
    }
}

pub struct Gains {
    lattice: Lattice,
    /// Row by row, each with its four channels in 16-bit lanes, so that one sum serves them all.
    nodes: Vec<u64>,
}

impl Gains {
    /// `gain_at` gives red, green and blue for a column and a row. Its fourth number is ignored.
    pub fn new(lattice: Lattice, mut gain_at: impl FnMut(usize, usize) -> Vec4) -> Self {
        const ONE: u16 = 1 << FRACTION_BITS;
        /// Adding this rounds a small number into a float's lowest bits, in all lanes at once.
        const ROUNDER: f32 = (1 << 23) as f32;
        let mut nodes = Vec::with_capacity(lattice.columns * lattice.rows);
        for row in 0..lattice.rows {
            nodes.extend((0..lattice.columns).map(|column| {
                let gain = gain_at(column, row) * f32::from(ONE);
                let gain = gain.max(Vec4::ZERO).min(Vec4::splat(255.0)) + ROUNDER;
                let [red, green, blue, _] = gain.to_array().map(|it| it.to_bits() as u16);
                bytemuck::cast::<_, u64>([red, green, blue, ONE])
            }));
        }
        Self { lattice, nodes }
    }

    /// Multiplies RGBA pixels by the gains, which are interpolated between the nodes.
    pub(super) fn apply(&self, pixels: &mut [u8], width: usize) {
        let (spacing, level) = (self.lattice.spacing, Level::new());
        let length = self.lattice.columns * spacing;
        let [mut gains, mut steps, mut below] = [(); 3].map(|()| vec![0u64; length]);
        self.spread_row(0, &mut gains);
        for (row, band) in pixels.chunks_mut(4 * width * spacing).enumerate() {
            self.spread_row(row + 1, &mut below);
            let [gains, steps, below]: [&mut [u16]; 3] =
                [&mut gains, &mut steps, &mut below].map(|it| bytemuck::cast_slice_mut(it));
            // The loops are plain, for the compiler to vectorise as widely as the processor allows.
            dispatch!(level, _simd => multiply_band(band, 4 * width, spacing, gains, steps, below));
        }
    }

    /// A row's gain at each pixel across, with 8 more bits after the point.
    fn spread_row(&self, row: usize, spread: &mut [u64]) {
        let (spacing, columns) = (self.lattice.spacing, self.lattice.columns);
        let nodes = &self.nodes[row * columns..][..columns];
        for (pair, span) in nodes.windows(2).zip(spread.chunks_exact_mut(spacing)) {
            // A lane that falls borrows from the next, and pays it back in the sum.
            let step = pair[1].wrapping_sub(pair[0]) << (8 - spacing.ilog2());
            let mut gain = pair[0] << 8;
            for pixel in span {
                *pixel = gain;
                gain = gain.wrapping_add(step);
            }
        }
    }
}

/// `gains` starts as the top line's, and steps down to be `below`.
#[inline(always)]
fn multiply_band(
    band: &mut [u8],
    stride: usize,
    spacing: usize,
    gains: &mut [u16],
    steps: &mut [u16],
    below: &[u16],
) {
    // Indices and `if` serve here for iterators and `min`, which a debug build would call for every
    // byte, and be seven times as slow.
    let (steps, gains, below) = (&mut steps[..stride], &mut gains[..stride], &below[..stride]);
    let (shift, mut at) = (spacing.ilog2(), 0);
    while at < stride {
        steps[at] = (below[at] >> shift).wrapping_sub(gains[at] >> shift);
        at += 1;
    }
    for from in (0..stride).step_by(BLOCK) {
        let length = BLOCK.min(stride - from);
        let (steps, gains) = (&steps[from..][..length], &mut gains[from..][..length]);
        for line in band.chunks_exact_mut(stride) {
            let (line, mut at) = (&mut line[from..][..length], 0);
            while at < length {
                let value = (line[at] as u16).wrapping_mul(gains[at] >> 8) >> FRACTION_BITS;
                line[at] = if value > 255 { 255 } else { value as u8 };
                gains[at] = gains[at].wrapping_add(steps[at]);
                at += 1;
            }
        }
    }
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
