use alloc::vec::Vec;
use core::fmt;

use glam::Vec2;

use crate::boundary::Boundary;
use crate::moments::Moments;
use crate::precise::Precise;
use crate::rings::Rings;
use crate::sweep::{Corner, merge_triangles, triangulate};
use crate::{Aabb, Hit, Link, Projection, Ray, Segment, Shape};

/// Any number of polygons, each with any number of holes.
///
/// A polygon is a ring of points, its *rim*, and a ring for each hole. No ring meets itself. Two
/// rings may touch at points, but never cross or run along each other. A polygon may stand in
/// another's hole.
///
/// ```
/// # use k14_geom::*;
/// let square = |half: f32| [(-half, -half), (half, -half), (half, half), (-half, half)].map(Vec2::from);
/// let room = Region::new(&square(5.0), &[&square(1.0)])?;
/// assert_eq!(room.area(), 96.0);
/// assert!(room.contains(vec2(3.0, 0.0)) && !room.contains(Vec2::ZERO));
/// assert_eq!(room.triangulate().len(), 8);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Region {
    /// Each rim is followed by its holes.
    pub(crate) boundary: Boundary,
    /// The index of each polygon's first ring.
    pub(super) rims: Vec<usize>,
    /// What checking it found, which leaves triangulation no sorting to do.
    pub(super) corners: Vec<Corner>,
}

/// One of a [`Region`]'s polygons.
#[derive(Clone, Copy)]
pub struct Polygon<'a> {
    rings: &'a Rings,
    rim: usize,
    /// The index after its last ring.
    end: usize,
}

impl Region {
    /// No polygons at all.
    pub const EMPTY: Self = Self {
        boundary: Boundary::EMPTY,
        rims: Vec::new(),
        corners: Vec::new(),
    };

    /// Whether it has no polygons.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.rims.is_empty()
    }

    /// The points of all the rings, in the order of [`rings`](Self::rings). Triangles and edges are
    /// numbered by these.
    #[inline]
    pub fn points(&self) -> &[Vec2] {
        self.boundary.points()
    }

    /// Each rim, anticlockwise, followed by its holes, clockwise. The inside is always on the left.
    #[inline]
    pub fn rings(&self) -> impl ExactSizeIterator<Item = &[Vec2]> + Clone {
        let rings = self.boundary.rings();
        (0..rings.len()).map(|ring| rings.ring(ring))
    }

    /// The polygons.
    #[inline]
    pub fn polygons(&self) -> impl ExactSizeIterator<Item = Polygon<'_>> + Clone {
        let rings = self.boundary.rings();
        (0..self.rims.len()).map(move |polygon| Polygon {
            rings,
            rim: self.rims[polygon],
            end: self.rims.get(polygon + 1).copied().unwrap_or(rings.len()),
        })
    }

    /// The edge that starts from each of the [`points`](Self::points).
    #[inline]
    pub fn segments(&self) -> impl Iterator<Item = Segment> + Clone + '_ {
        self.rings().flat_map(|ring| {
            let ends = ring.iter().zip(ring.iter().cycle().skip(1));
            ends.map(|(&a, &b)| Segment::new(a, b))
        })
    }

    /// The same edges, each ready to make contacts that do not snag.
    #[inline]
    pub fn links(&self) -> impl Iterator<Item = Link> + '_ {
        self.segments().enumerate().map(|(edge, Segment { a, b })| {
            let [before, after] = self.boundary.neighbours(edge);
            Link::new(before, a, b, after)
        })
    }

    /// The smallest axis-aligned box round it; [`Aabb::EMPTY`] if it is empty.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.boundary.bounds()
    }

    /// The area, less that of the holes.
    #[inline]
    pub fn area(&self) -> f32 {
        self.moments().area as f32
    }

    /// The centre of mass, unless it is empty.
    #[inline]
    pub fn centroid(&self) -> Option<Vec2> {
        (!self.is_empty()).then(|| self.moments().centroid())
    }

    /// The moment of inertia about the centroid, at a density of 1.
    #[inline]
    pub fn inertia(&self) -> f32 {
        self.moments().inertia()
    }

    /// Holes wind clockwise, and so count as negative.
    #[inline]
    pub(super) fn moments(&self) -> Moments {
        let origin = self.points().first().copied().unwrap_or_default();
        let mut total = Moments {
            origin,
            ..Moments::default()
        };
        for ring in self.rings() {
            total.add(Precise::between(origin, ring[0]), Moments::of_polygon(ring));
        }
        total
    }

    /// Whether the point is inside or on the boundary, decided exactly.
    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        self.boundary.contains(point)
    }

    /// The nearest point on the boundary, from outside or inside; `None` if it is empty, or the point
    /// is not finite.
    #[inline]
    pub fn project(&self, point: Vec2) -> Option<Projection> {
        Some(self.boundary.project(point, true)?.0)
    }

    /// Where the ray first touches the region. To find the way out from inside, use
    /// [`boundary`](Self::boundary).
    #[inline]
    pub fn raycast(&self, ray: Ray) -> Option<Hit> {
        self.boundary.raycast_solid(ray)
    }

    /// Anticlockwise triangles that cover it exactly, as indices into [`points`](Self::points). None
    /// is flat, and no point lies on a triangle's side.
    #[inline]
    pub fn triangulate(&self) -> Vec<[usize; 3]> {
        triangulate(self.points(), &self.corners)
    }

    /// Convex polygons that cover it exactly without overlapping. At most two cuts end at any concave
    /// corner.
    #[inline]
    pub fn convex_pieces(&self) -> Vec<Shape> {
        merge_triangles(self.points(), &self.triangulate())
    }
}

impl Default for Region {
    #[inline]
    fn default() -> Self {
        Self::EMPTY
    }
}

impl fmt::Debug for Region {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Region ")?;
        f.debug_list().entries(self.polygons()).finish()
    }
}

impl<'a> Polygon<'a> {
    /// The outer ring, anticlockwise.
    #[inline]
    pub fn rim(self) -> &'a [Vec2] {
        self.rings.ring(self.rim)
    }

    /// The holes, each clockwise.
    #[inline]
    pub fn holes(self) -> impl ExactSizeIterator<Item = &'a [Vec2]> + Clone {
        self.rings().skip(1)
    }

    /// The rim and then the holes, as [`Region::from_polygons`] takes them.
    #[inline]
    pub fn rings(self) -> impl ExactSizeIterator<Item = &'a [Vec2]> + Clone {
        (self.rim..self.end).map(|ring| self.rings.ring(ring))
    }

    /// The area, less that of the holes.
    #[inline]
    pub fn area(self) -> f32 {
        let areas = self.rings().map(|ring| Moments::of_polygon(ring).area);
        areas.sum::<f64>() as f32
    }
}

impl fmt::Debug for Polygon<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Polygon ")?;
        f.debug_list().entries(self.rings()).finish()
    }
}
