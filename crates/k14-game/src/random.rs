use std::ops::Range;

use k14_geom::Vec2;

/// SplitMix64. It is written out here because replays and generated planets depend on its every
/// bit for good.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Random(pub u64);

impl Random {
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// From 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    pub fn within(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.unit()
    }

    /// From 0 up to, but not including, `count`.
    pub fn below(&mut self, count: usize) -> usize {
        (((self.bits() >> 32) * count as u64) >> 32) as usize
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }
}

/// Folds values into a checksum.
pub(crate) fn digest(values: impl IntoIterator<Item = u32>) -> u64 {
    values
        .into_iter()
        .fold(0, |sum, value| Random(sum ^ u64::from(value)).bits())
}

/// A number as a word to digest. Adding zero makes -0.0 and 0.0 alike.
pub(crate) fn float_bits(number: f32) -> u32 {
    (number + 0.0).to_bits()
}

pub(crate) fn vector_bits(vector: Vec2) -> [u32; 2] {
    vector.to_array().map(float_bits)
}
