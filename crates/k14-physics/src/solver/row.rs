//! One body's x, y and angle, as one vector.

use k14_geom::Vec2;

use crate::simd::*;

/// A linear and an angular quantity of one body, such as its two velocities, padded to four
/// numbers.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
pub(super) struct BodyRow([f32; 4]);

impl BodyRow {
    #[inline(always)]
    pub fn new(linear: Vec2, angular: f32) -> Self {
        Self([linear.x, linear.y, angular, 0.0])
    }

    #[inline(always)]
    pub fn linear(self) -> Vec2 {
        let [x, y, _, _] = self.0;
        Vec2::new(x, y)
    }

    #[inline(always)]
    pub fn angular(self) -> f32 {
        let [_, _, angular, _] = self.0;
        angular
    }

    /// x, y, the angular part and the padding.
    #[inline(always)]
    pub fn to_array(self) -> [f32; 4] {
        self.0
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> f32x4<S> {
        f32x4::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn from_vector<S: Simd>(vector: f32x4<S>) -> Self {
        Self(vector.to_array())
    }
}
