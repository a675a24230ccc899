use alloc::vec::Vec;
use core::fmt;

use glam::Vec2;

use super::simplify::simplify;
use crate::boundary::Boundary;
use crate::check::{check_count, check_not_negative, check_points};
use crate::rings::Rings;
use crate::sweep::find_crossing;
use crate::{Aabb, Crossing, Error, Hit, Link, Projection, Ray, Segment};

/// Segments joined end to end, open or in a loop. It has no inside, and may cross itself.
///
/// For questions about it and a shape, see [`at`](Self::at).
#[derive(Clone, PartialEq)]
pub struct Chain {
    pub(crate) boundary: Boundary,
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
        let rings = Rings::single(without_repeats(points, closed)?);
        let boundary = Boundary::new(rings, closed);
        Ok(Self { boundary })
    }

    /// The points, without repeats.
    pub fn points(&self) -> &[Vec2] {
        self.boundary.points()
    }

    /// Whether the last point joins the first.
    pub fn is_closed(&self) -> bool {
        self.boundary.is_closed()
    }

    /// The edges in order.
    pub fn segments(&self) -> impl Iterator<Item = Segment> + Clone + '_ {
        let points = self.points();
        let closing = self
            .is_closed()
            .then(|| Segment::new(points[points.len() - 1], points[0]));
        points
            .windows(2)
            .map(|ends| Segment::new(ends[0], ends[1]))
            .chain(closing)
    }

    /// The edges in order, each ready to make contacts that do not snag.
    pub fn links(&self) -> impl Iterator<Item = Link> + '_ {
        self.segments().enumerate().map(|(edge, Segment { a, b })| {
            let [before, after] = self.boundary.neighbours(edge);
            Link::new(before, a, b, after)
        })
    }

    /// The smallest axis-aligned box round it.
    pub fn bounds(&self) -> Aabb {
        self.boundary.bounds()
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
        self.boundary.raycast(ray)
    }

    /// The nearest point on an edge, with a normal towards `point`; `None` if that is not finite.
    #[inline]
    pub fn project(&self, point: Vec2) -> Option<Projection> {
        Some(self.boundary.project(point, false)?.0)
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
        find_crossing(self.points(), self.is_closed())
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
        let mut path = self.points().to_vec();
        if self.is_closed() {
            path.push(path[0]);
        }
        // A loop smaller than the tolerance would shrink to nothing, and is kept as it is.
        let simpler = Self::through(&simplify(&path, tolerance), self.is_closed());
        Ok(simpler.unwrap_or_else(|_| self.clone()))
    }
}

impl fmt::Debug for Chain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Chain")
            .field("points", &self.points())
            .field("closed", &self.is_closed())
            .finish()
    }
}

/// Checks the points, and drops each that repeats the one before it.
pub(super) fn without_repeats(points: &[Vec2], closed: bool) -> Result<Vec<Vec2>, Error> {
    check_count(points.len())?;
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
    Ok(points)
}
