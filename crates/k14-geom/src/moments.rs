use glam::Vec2;

use crate::precise::Precise;

/// The integrals over a region that give its area, centroid and moment of inertia. `p` is measured
/// from `origin`.
#[derive(Default)]
pub(crate) struct Moments {
    pub origin: Vec2,
    /// ∫ dA
    pub area: f64,
    /// ∫ p dA
    pub first: Precise,
    /// ∫ |p|² dA
    pub second: f64,
}

impl Moments {
    /// Sums a fan of triangles from the first point, which serves as the origin so that a small
    /// polygon far away keeps its digits. Triangles that wind clockwise count as negative, so the
    /// polygon need not be convex.
    pub fn of_polygon(points: &[Vec2]) -> Self {
        let origin = points[0];
        let mut moments = Self {
            origin,
            ..Self::default()
        };
        for edge in points[1..].windows(2) {
            let p = Precise::between(origin, edge[0]);
            let q = Precise::between(origin, edge[1]);
            // The triangle is s p + t q for s, t >= 0 and s + t <= 1. Over it s and t average 1/3,
            // s² and t² average 1/6, and s t averages 1/12.
            let area = 0.5 * p.cross(q);
            moments.area += area;
            moments.first = moments.first + (p + q) * (area / 3.0);
            moments.second += area / 6.0 * (p.dot(p) + p.dot(q) + q.dot(q));
        }
        moments
    }

    /// Adds a part whose own moments are taken about a point `offset` from this origin. Each of its
    /// points `p` becomes `offset + p`, and |offset + p|² = |p|² + 2 offset · p + |offset|².
    pub fn add(&mut self, offset: Precise, part: Self) {
        self.area += part.area;
        self.first = self.first + part.first + offset * part.area;
        self.second += part.second + 2.0 * offset.dot(part.first) + part.area * offset.dot(offset);
    }

    /// The mean of `p`; the origin, for a sliver whose area is lost in rounding.
    pub fn centroid(&self) -> Vec2 {
        if self.area == 0.0 {
            return self.origin;
        }
        (Precise::from(self.origin) + self.first * (1.0 / self.area)).round()
    }

    /// The second moment about the centroid `c`. By the parallel axis theorem that is
    /// `second - area |c|²`.
    pub fn inertia(&self) -> f32 {
        if self.area == 0.0 {
            return 0.0;
        }
        (self.second - self.first.dot(self.first) / self.area) as f32
    }
}
