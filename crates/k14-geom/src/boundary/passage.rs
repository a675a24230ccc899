//! A moving box against still ones, by the slab test.

use glam::Vec2;

use crate::Aabb;
use crate::precise::Precise;

/// More than the rounding of a fraction, as a part of it.
const GRAZE: f64 = 1e-6;

/// A box that slides along a line. It is worked in `f64`, where no finite travel overflows.
#[derive(Clone, Copy)]
pub(crate) struct Passage {
    start: Aabb,
    inverse_travel: Precise,
}

impl Passage {
    #[inline]
    pub fn new(start: Aabb, travel: Precise) -> Self {
        // With no travel along an axis, any gap on it takes far longer than the whole way to close.
        let inverse = |travel: f64| if travel == 0.0 { 1e200 } else { 1.0 / travel };
        Self {
            start,
            inverse_travel: Precise {
                x: inverse(travel.x),
                y: inverse(travel.y),
            },
        }
    }

    #[inline]
    pub fn of_point(from: Vec2, to: Vec2) -> Self {
        Self::new(Aabb::new(from, from), Precise::between(from, to))
    }

    /// No later than the fraction of the way at which it meets `target`; infinity if it never does.
    #[inline]
    pub fn entry(&self, target: Aabb) -> f32 {
        let near = Precise::between(self.start.max, target.min);
        let far = Precise::between(self.start.min, target.max);
        // On each axis the boxes overlap between two fractions. One that rests against the target,
        // with no travel, must never leave it.
        let interval = |near: f64, far: f64, inverse: f64| {
            let (a, b) = (near * inverse, (far + 1e-100) * inverse);
            if a < b { (a, b) } else { (b, a) }
        };
        let x = interval(near.x, far.x, self.inverse_travel.x);
        let y = interval(near.y, far.y, self.inverse_travel.y);
        let later = |a: f64, b: f64| if a > b { a } else { b };
        let entry = later(later(x.0, y.0), 0.0) * (1.0 - GRAZE);
        if (entry <= x.1) & (entry <= y.1) {
            entry as f32
        } else {
            f32::INFINITY
        }
    }
}
