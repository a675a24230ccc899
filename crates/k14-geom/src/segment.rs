use glam::Vec2;

use crate::precise::Precise;
use crate::predicates::{SweepKey, orient, sign};
use crate::scalar::saturate;
use crate::{Hit, Ray};

/// A straight line between two points, ends included. For queries against shapes see
/// [`Shape::segment`](crate::Shape::segment).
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
        if !(self.a + self.b + other.a + other.b).is_finite() {
            return None;
        }
        // Which side of the other segment's line each end is on.
        let a_side = orient(other.a, other.b, self.a);
        let b_side = orient(other.a, other.b, self.b);
        let other_a_side = orient(self.a, self.b, other.a);
        let other_b_side = orient(self.a, self.b, other.b);

        let are_opposite = |p: f64, q: f64| sign(p).is_ne() && sign(p) == sign(q).reverse();
        if are_opposite(a_side, b_side) && are_opposite(other_a_side, other_b_side) {
            // The side varies linearly from `a` to `b`, and they cross where it is zero.
            let along = Precise::between(self.a, self.b) * (a_side / (a_side - b_side));
            return Some((Precise::from(self.a) + along).round());
        }
        // They do not cross, so they meet only if an end of one lies on the other.
        let touching = |end: Vec2, side: f64, segment: Self| {
            (side == 0.0 && segment.spans(end)).then_some(end)
        };
        touching(self.a, a_side, other)
            .or_else(|| touching(self.b, b_side, other))
            .or_else(|| touching(other.a, other_a_side, self))
            .or_else(|| touching(other.b, other_b_side, self))
    }

    /// For a point known to be on the segment's line: whether it lies between the ends.
    pub(crate) fn spans(self, point: Vec2) -> bool {
        let (a, b) = (SweepKey::of(self.a), SweepKey::of(self.b));
        (a.min(b)..=a.max(b)).contains(&SweepKey::of(point))
    }

    /// Where the ray first meets the segment. A ray cannot slip between two segments that share an
    /// end.
    ///
    /// ```
    /// # use k14_geom::*;
    /// let wall = Segment::new(vec2(2.0, -1.0), vec2(2.0, 1.0));
    /// assert_eq!(wall.raycast(Ray::new(Vec2::ZERO, vec2(8.0, 0.0))).unwrap().fraction, 0.25);
    /// ```
    #[inline]
    pub fn raycast(self, ray: Ray) -> Option<Hit> {
        // An end's side of the ray depends on that end alone, so neighbours agree about it.
        let a_side = orient(ray.from, ray.to, self.a);
        let b_side = orient(ray.from, ray.to, self.b);
        if !(a_side * b_side <= 0.0) {
            return None;
        }
        let from_side = orient(self.a, self.b, ray.from);
        let to_side = orient(self.a, self.b, ray.to);
        if from_side == 0.0 && self.spans(ray.from) {
            return Some(Hit::inside(ray.from));
        }
        // Equal, with a product of at most zero, means that both are zero.
        if a_side == b_side {
            return self.raycast_end_on(ray);
        }
        if !(from_side * to_side <= 0.0) {
            return None;
        }
        // The side varies linearly along the ray, which hits where it is zero.
        let fraction = (from_side / (from_side - to_side)) as f32;
        let right = Precise::between(self.a, self.b).right_normal();
        let normal = if from_side < 0.0 { right } else { -right };
        Some(Hit::new(fraction, ray.at(fraction), normal))
    }

    /// For a segment on the ray's own line: the ray hits the nearer end, and the normal points back
    /// along the ray.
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
