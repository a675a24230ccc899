use alloc::vec::Vec;

use glam::Vec2;

use super::Chain;
use super::chain::without_repeats;
use crate::boundary::Boundary;
use crate::moments::Moments;
use crate::predicates::are_collinear;
use crate::rings::Rings;
use crate::sweep::{Corner, find_crossing, merge_triangles, survey, triangulate};
use crate::winding::winding_of_simple;
use crate::{Aabb, Crossing, Error, Hit, Projection, Ray, Shape, Winding};

/// A polygon, convex or not, that neither crosses nor touches itself. For holes see
/// [`Region`](crate::Region), and for questions about it and a shape, [`at`](Self::at).
///
/// ```
/// # use k14_geom::*;
/// let corners = [(0.0, 0.0), (4.0, 0.0), (4.0, 1.0), (1.0, 1.0), (1.0, 3.0), (0.0, 3.0)];
/// let ell = Outline::new(&corners.map(Vec2::from))?;
/// assert_eq!(ell.area(), 6.0);
/// assert!(ell.contains(vec2(0.5, 2.0)) && !ell.contains(vec2(2.0, 2.0)));
/// assert_eq!(ell.triangulate().len(), 4);
/// assert_eq!(ell.convex_pieces().iter().map(Shape::area).sum::<f32>(), 6.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    boundary: Chain,
}

impl Outline {
    /// An outline from its points in order, in either winding. Repeats, and a last point equal to
    /// the first, are dropped.
    pub fn new(points: &[Vec2]) -> Result<Self, Error> {
        let mut corners = without_repeats(points, true)?;
        if are_collinear(&corners) {
            return Err(Error::Collinear);
        }
        if let Some(crossing) = find_crossing(&corners, true) {
            return Err(Error::SelfIntersection(renumbered(crossing, points)));
        }
        if winding_of_simple(&corners) == Winding::Clockwise {
            corners[1..].reverse();
        }
        let boundary = Boundary::new(Rings::single(corners), true);
        Ok(Self {
            boundary: Chain { boundary },
        })
    }

    /// The corners, anticlockwise from the first that was given.
    pub fn points(&self) -> &[Vec2] {
        self.boundary.points()
    }

    /// The edges as a closed chain.
    pub fn boundary(&self) -> &Chain {
        &self.boundary
    }

    /// The smallest axis-aligned box round it.
    pub fn bounds(&self) -> Aabb {
        self.boundary.bounds()
    }

    /// The area.
    pub fn area(&self) -> f32 {
        Moments::of_polygon(self.points()).area as f32
    }

    /// The centre of mass.
    pub fn centroid(&self) -> Vec2 {
        Moments::of_polygon(self.points()).centroid()
    }

    /// The moment of inertia about the centroid, at a density of 1.
    pub fn inertia(&self) -> f32 {
        Moments::of_polygon(self.points()).inertia()
    }

    /// Whether the point is inside or on the boundary, decided exactly.
    pub fn contains(&self, point: Vec2) -> bool {
        self.boundary.boundary.contains(point)
    }

    /// The nearest point on the boundary, from outside or inside; `None` if `point` is not finite.
    #[inline]
    pub fn project(&self, point: Vec2) -> Option<Projection> {
        Some(self.boundary.boundary.project(point, true)?.0)
    }

    /// Where the ray first touches the outline or its inside.
    ///
    /// ```
    /// # use k14_geom::*;
    /// let wedge = Outline::new(&[vec2(2.0, -1.0), vec2(4.0, 0.0), vec2(2.0, 1.0)])?;
    /// assert_eq!(wedge.raycast(Ray::new(Vec2::ZERO, vec2(4.0, 0.0))).unwrap().fraction, 0.5);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn raycast(&self, ray: Ray) -> Option<Hit> {
        self.boundary.boundary.raycast_solid(ray)
    }

    /// Anticlockwise triangles that cover it exactly, as indices into [`points`](Self::points).
    pub fn triangulate(&self) -> Vec<[usize; 3]> {
        triangulate(self.points(), &self.corners())
    }

    pub(crate) fn corners(&self) -> Vec<Corner> {
        let findings = survey(self.boundary.boundary.rings(), &[Winding::Anticlockwise]);
        debug_assert!(findings.is_ok(), "an outline does not meet itself");
        findings.map(|it| it.corners).unwrap_or_default()
    }

    /// Convex polygons that cover it exactly without overlapping: at most four times as many as the
    /// fewest possible.
    pub fn convex_pieces(&self) -> Vec<Shape> {
        merge_triangles(self.points(), &self.triangulate())
    }

    /// An outline of fewer points that passes within `tolerance` of all these, and still does not
    /// cross itself.
    ///
    /// ```
    /// # use k14_geom::*;
    /// let bumpy = Outline::new(&[vec2(0.0, 0.0), vec2(2.0, 0.01), vec2(4.0, 0.0), vec2(2.0, 3.0)])?;
    /// assert_eq!(bumpy.simplified(0.1)?.points().len(), 3);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn simplified(&self, tolerance: f32) -> Result<Self, Error> {
        // Cutting a corner can make an edge cross another, so try ever smaller parts of the
        // tolerance until none does.
        for part in [1.0, 0.5, 0.25, 0.06, 0.01, 0.001] {
            let boundary = self.boundary.simplified(tolerance * part)?;
            if let Ok(outline) = Self::new(boundary.points()) {
                return Ok(outline);
            }
        }
        Ok(self.clone())
    }
}

/// Numbers a crossing's edges by the points as they were `given`. An edge starts from the last of a
/// run of repeats.
fn renumbered(crossing: Crossing, given: &[Vec2]) -> Crossing {
    let edge_starts: Vec<usize> = (0..given.len())
        .filter(|&index| given[index] != given[(index + 1) % given.len()])
        .collect();
    Crossing {
        edges: crossing.edges.map(|edge| edge_starts[edge]),
        ..crossing
    }
}
