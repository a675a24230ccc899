use glam::Vec2;

use super::self_intersection::find_crossing;
use super::simplify::simplify;
use crate::check::{check_not_negative, check_points};
use crate::{Aabb, Crossing, Error, Hit, Link, Ray, Segment};

/// Segments joined end to end, open or in a loop. It has no inside, and may cross itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Chain {
    points: Vec<Vec2>,
    closed: bool,
}

impl Chain {
    /// An open chain through the points. A point that repeats the one before it is dropped.
    pub fn new(points: &[Vec2]) -> Result<Self, Error> {
        Self::through(points, false)
    }

    /// A chain that also joins its last point to its first.
    pub fn closed(points: &[Vec2]) -> Result<Self, Error> {
        Self::through(points, true)
    }

    fn through(points: &[Vec2], closed: bool) -> Result<Self, Error> {
        check_points(points)?;
        let mut points = points.to_vec();
        points.dedup();
        if closed && points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        let found = points.len();
        let needed = if closed { 3 } else { 2 };
        if found < needed {
            return Err(Error::TooFewPoints { found, needed });
        }
        Ok(Self { points, closed })
    }

    /// Sends a closed chain round the other way, from the same first point.
    pub(super) fn reverse_loop(&mut self) {
        self.points[1..].reverse();
    }

    /// The points, without repeats.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// Whether the last point joins the first.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// The edges in order.
    pub fn segments(&self) -> impl Iterator<Item = Segment> + Clone + '_ {
        let closing = self
            .closed
            .then(|| Segment::new(self.points[self.points.len() - 1], self.points[0]));
        self.points
            .windows(2)
            .map(|ends| Segment::new(ends[0], ends[1]))
            .chain(closing)
    }

    /// The edges in order, each ready to make contacts that do not snag.
    pub fn links(&self) -> impl Iterator<Item = Link> + '_ {
        let count = self.points.len();
        self.segments()
            .enumerate()
            .map(move |(index, Segment { a, b })| {
                let before =
                    (self.closed || index > 0).then(|| self.points[(index + count - 1) % count]);
                let after =
                    (self.closed || index + 2 < count).then(|| self.points[(index + 2) % count]);
                Link::new(before, a, b, after)
            })
    }

    /// The smallest axis-aligned box round it.
    pub fn bounds(&self) -> Aabb {
        Aabb::of_points(self.points.iter().copied())
    }

    /// Where the ray first meets an edge. It cannot leak through a joint.
    ///
    /// ```
    /// # use k14_geom::*;
    /// let valley = Chain::new(&[vec2(-1.0, 1.0), vec2(0.0, 0.0), vec2(1.0, 1.0)])?;
    /// assert_eq!(valley.raycast(Ray::new(vec2(0.0, 2.0), vec2(0.0, -2.0))).unwrap().fraction, 0.5);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn raycast(&self, ray: Ray) -> Option<Hit> {
        self.segments()
            .filter_map(|edge| edge.raycast(ray))
            .min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    }

    /// A place where the chain crosses, touches or doubles back over itself, decided exactly.
    ///
    /// ```
    /// # use k14_geom::*;
    /// let knot = Chain::new(&[vec2(0.0, 0.0), vec2(2.0, 2.0), vec2(2.0, 0.0), vec2(0.0, 2.0)])?;
    /// let crossing = knot.self_intersection().unwrap();
    /// assert_eq!((crossing.point, crossing.edges), (vec2(1.0, 1.0), [0, 2]));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn self_intersection(&self) -> Option<Crossing> {
        find_crossing(&self.points, self.closed)
    }

    /// A chain through some of these points that passes within `tolerance` of the rest. The ends
    /// are kept.
    ///
    /// ```
    /// # use k14_geom::*;
    /// let path = Chain::new(&[vec2(0.0, 0.0), vec2(1.0, 0.01), vec2(2.0, 0.0)])?;
    /// assert_eq!(path.simplified(0.1)?.points(), [vec2(0.0, 0.0), vec2(2.0, 0.0)]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn simplified(&self, tolerance: f32) -> Result<Self, Error> {
        check_not_negative("tolerance", tolerance)?;
        let mut path = self.points.clone();
        if self.closed {
            path.push(self.points[0]);
        }
        // A loop smaller than the tolerance would shrink to nothing, and is kept as it is.
        let simpler = Self::through(&simplify(&path, tolerance), self.closed);
        Ok(simpler.unwrap_or_else(|_| self.clone()))
    }
}
