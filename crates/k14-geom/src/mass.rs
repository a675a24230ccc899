use glam::Vec2;

use crate::scalar::Precise;
use crate::{Angle, Shape};

/// Area with its first and second moments about a chosen origin.
#[derive(Default)]
pub(crate) struct Moments {
    origin: Vec2,
    pub area: f64,
    first: Precise,
    second: f64,
}

impl Moments {
    /// Sums about the first point, so that a small polygon far from the origin keeps its digits.
    pub fn of_polygon(points: &[Vec2]) -> Self {
        let mut moments = Self {
            origin: points[0],
            ..Self::default()
        };
        for pair in points[1..].windows(2) {
            let (p, q) = (
                Precise::between(points[0], pair[0]),
                Precise::between(points[0], pair[1]),
            );
            let area = 0.5 * p.cross(q);
            moments.area += area;
            moments.first = moments.first + (p + q) * (area / 3.0);
            moments.second += area / 6.0 * (p.dot(p) + p.dot(q) + q.dot(q));
        }
        moments
    }

    /// Adds a part whose own moments are taken about `at`.
    fn add(&mut self, at: Precise, area: f64, first: Precise, second: f64) {
        self.area += area;
        self.first = self.first + first + at * area;
        self.second += second + 2.0 * at.dot(first) + area * at.dot(at);
    }

    pub fn centroid(&self) -> Vec2 {
        (Precise::from(self.origin) + self.first * (1.0 / self.area)).round()
    }

    pub fn inertia(&self) -> f32 {
        (self.second - self.first.dot(self.first) / self.area) as f32
    }
}

impl Shape {
    /// The area; zero for a segment.
    pub fn area(&self) -> f32 {
        self.moments().area as f32
    }

    /// The centre of mass, in the shape's own frame.
    pub fn centroid(&self) -> Vec2 {
        if self.points().len() <= 2 {
            self.center
        } else {
            self.moments().centroid()
        }
    }

    /// The moment of inertia about the centroid, at a density of 1.
    ///
    /// ```
    /// # use k14_geom::*;
    /// let plank = Shape::rect(vec2(1.5, 0.5))?;
    /// assert_eq!((plank.area(), plank.centroid(), plank.inertia()), (3.0, Vec2::ZERO, 2.5));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn inertia(&self) -> f32 {
        let moments = self.moments();
        if moments.area > 0.0 {
            moments.inertia()
        } else {
            0.0
        }
    }

    /// The core, plus a strip along each edge and a sector at each corner.
    fn moments(&self) -> Moments {
        let (points, r) = (self.points(), f64::from(self.radius()));
        let mut moments = Moments::of_polygon(points);
        if points.len() == 1 {
            let area = std::f64::consts::PI * r * r;
            moments.add(
                Precise::default(),
                area,
                Precise::default(),
                0.5 * area * r * r,
            );
        } else if r > 0.0 {
            for (index, &point) in points.iter().enumerate() {
                let corner = Precise::between(points[0], point);
                let edge = Precise::between(point, points[self.next(index)]);
                let (before, after) = (self.normal(self.previous(index)), self.normal(index));

                let strip = edge.length() * r;
                let middle = corner + edge * 0.5 + Precise::from(after) * (0.5 * r);
                moments.add(
                    middle,
                    strip,
                    Precise::default(),
                    strip * (edge.dot(edge) + r * r) / 12.0,
                );

                let turn = Angle::of(Vec2::new(before.dot(after), before.perp_dot(after).abs()));
                let sector = 0.5 * f64::from(turn.to_radians()) * r * r;
                let first = Precise::from((before - after).perp()) * (r * r * r / 3.0);
                moments.add(corner, sector, first, 0.5 * sector * r * r);
            }
        }
        moments
    }
}
