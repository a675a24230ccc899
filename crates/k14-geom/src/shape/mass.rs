use glam::Vec2;

use super::Shape;
use crate::Angle;
use crate::moments::Moments;
use crate::precise::Precise;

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
        let points = self.points();
        let radius = f64::from(self.radius());
        let mut moments = Moments::of_polygon(points);
        if points.len() == 1 {
            moments.add(Precise::default(), disc(radius));
        } else if radius > 0.0 {
            for (index, &point) in points.iter().enumerate() {
                let corner = Precise::between(moments.origin, point);
                let edge = Precise::between(point, points[self.next(index)]);
                let normal = self.normal(index);
                let middle = corner + edge * 0.5 + Precise::from(normal) * (0.5 * radius);
                moments.add(middle, strip(edge, radius));
                moments.add(
                    corner,
                    sector(self.normal(self.previous(index)), normal, radius),
                );
            }
        }
        moments
    }
}

/// A disc, about its centre. A ring at distance ρ has area 2πρ dρ, so the mean of ρ² is r² / 2.
fn disc(r: f64) -> Moments {
    let area = core::f64::consts::PI * r * r;
    Moments {
        area,
        second: 0.5 * area * r * r,
        ..Moments::default()
    }
}

/// A rectangle along `edge`, about its centre. Across a side of length l, the mean of x² is l² /
/// 12.
fn strip(edge: Precise, width: f64) -> Moments {
    let area = edge.length() * width;
    Moments {
        area,
        second: area * (edge.dot(edge) + width * width) / 12.0,
        ..Moments::default()
    }
}

/// The sector that turns anticlockwise from one unit vector to another, by at most a half turn,
/// about its apex.
///
/// Its area and second moment are its share of a disc's. Its first moment is ∫ρ² dρ ∫(cos θ, sin θ)
/// dθ. The first integral is r³ / 3, and the second is the change in (sin θ, -cos θ), which is
/// `from - to` turned a quarter left.
fn sector(from: Vec2, to: Vec2, r: f64) -> Moments {
    let turn = Angle::of(Vec2::new(from.dot(to), from.perp_dot(to).abs()));
    let area = 0.5 * f64::from(turn.to_radians()) * r * r;
    Moments {
        area,
        first: Precise::from((from - to).perp()) * (r * r * r / 3.0),
        second: 0.5 * area * r * r,
        ..Moments::default()
    }
}
