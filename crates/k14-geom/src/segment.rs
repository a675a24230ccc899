use glam::Vec2;

use crate::predicates::{orient, sign, sweep_key};
use crate::scalar::{Precise, saturate};
use crate::{Hit, Ray};

/// A straight line between two points, ends included. For queries against shapes see [`Shape::segment`](crate::Shape::segment).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Segment {
    /// One end.
    pub a: Vec2,
    /// The other end.
    pub b: Vec2,
}

impl Segment {
    /// The segment from `a` to `b`.
    #[inline]
    pub const fn new(a: Vec2, b: Vec2) -> Self {
        Self { a, b }
    }

    /// The point on the segment nearest to `point`.
    ///
    /// ```
    /// # use k14_geom::*;
    /// let floor = Segment::new(vec2(0.0, 0.0), vec2(4.0, 0.0));
    /// assert_eq!(floor.nearest(vec2(1.0, 3.0)), vec2(1.0, 0.0));
    /// ```
    #[inline]
    pub fn nearest(self, point: Vec2) -> Vec2 {
        let edge = self.b - self.a;
        self.a + edge * saturate((point - self.a).dot(edge) / edge.length_squared())
    }

    /// A point that the segments share. Whether there is one is decided exactly.
    ///
    /// ```
    /// # use k14_geom::*;
    /// let rising = Segment::new(vec2(0.0, 0.0), vec2(2.0, 2.0));
    /// let falling = Segment::new(vec2(0.0, 2.0), vec2(2.0, 0.0));
    /// assert_eq!(rising.intersection(falling), Some(vec2(1.0, 1.0)));
    /// ```
    pub fn intersection(self, other: Self) -> Option<Vec2> {
        let (a_side, b_side) = (
            orient(other.a, other.b, self.a),
            orient(other.a, other.b, self.b),
        );
        let (c_side, d_side) = (
            orient(self.a, self.b, other.a),
            orient(self.a, self.b, other.b),
        );
        if !(self.a + self.b + other.a + other.b).is_finite() {
            return None;
        }
        let straddles = |p: f64, q: f64| sign(p).is_ne() && sign(p) == sign(q).reverse();
        if straddles(a_side, b_side) && straddles(c_side, d_side) {
            let along = Precise::between(self.a, self.b) * (a_side / (a_side - b_side));
            return Some((Precise::from(self.a) + along).round());
        }
        [
            (a_side, self.a, other),
            (b_side, self.b, other),
            (c_side, other.a, self),
            (d_side, other.b, self),
        ]
        .into_iter()
        .find(|&(side, end, segment)| side == 0.0 && segment.spans(end))
        .map(|(_, end, _)| end)
    }

    /// For a point known to be on the segment's line: whether it lies between the ends.
    pub(crate) fn spans(self, point: Vec2) -> bool {
        let (a, b) = (sweep_key(self.a), sweep_key(self.b));
        (a.min(b)..=a.max(b)).contains(&sweep_key(point))
    }

    /// Where the ray first meets the segment. A ray cannot slip between two segments that share an end.
    ///
    /// ```
    /// # use k14_geom::*;
    /// let wall = Segment::new(vec2(2.0, -1.0), vec2(2.0, 1.0));
    /// assert_eq!(wall.raycast(Ray::new(Vec2::ZERO, vec2(8.0, 0.0))).unwrap().fraction, 0.25);
    /// ```
    #[inline]
    pub fn raycast(self, ray: Ray) -> Option<Hit> {
        // An end's side of the ray depends on that end alone, so neighbours agree about it.
        let (a_side, b_side) = (
            orient(ray.from, ray.to, self.a),
            orient(ray.from, ray.to, self.b),
        );
        if !(a_side * b_side <= 0.0) {
            return None;
        }
        let (from_side, to_side) = (
            orient(self.a, self.b, ray.from),
            orient(self.a, self.b, ray.to),
        );
        if from_side == 0.0 && self.spans(ray.from) {
            return Some(Hit::inside(ray.from));
        }
        if a_side == b_side {
            return self.raycast_end_on(ray);
        }
        if !(from_side * to_side <= 0.0) {
            return None;
        }
        let fraction = (from_side / (from_side - to_side)) as f32;
        let right = Precise::between(self.a, self.b).right_normal();
        Some(Hit::new(
            fraction,
            ray.at(fraction),
            if from_side < 0.0 { right } else { -right },
        ))
    }

    fn raycast_end_on(self, ray: Ray) -> Option<Hit> {
        let travel = Precise::between(ray.from, ray.to);
        let fraction_at =
            |end| (Precise::between(ray.from, end).dot(travel) / travel.dot(travel)) as f32;
        let end = if fraction_at(self.a) < fraction_at(self.b) {
            self.a
        } else {
            self.b
        };
        let fraction = fraction_at(end);
        (0.0..=1.0)
            .contains(&fraction)
            .then(|| Hit::new(fraction, end, -travel.right_normal().perp()))
    }
}
