use glam::Vec2;

use super::Chain;
use super::decompose::merge_triangles;
use super::triangulate::triangulate;
use crate::moments::Moments;
use crate::predicates::{SweepKey, orient};
use crate::{Aabb, Crossing, Error, Hit, Ray, Segment, Shape};

/// A polygon, convex or not, that neither crosses nor touches itself.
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
        let mut boundary = Chain::closed(points)?;
        let corners = boundary.points();
        let is_in_line = |&point: &Vec2| orient(corners[0], corners[1], point) == 0.0;
        if corners.iter().all(is_in_line) {
            return Err(Error::Collinear);
        }
        if let Some(crossing) = boundary.self_intersection() {
            return Err(Error::SelfIntersection(renumbered(crossing, points)));
        }
        if is_clockwise(corners) {
            boundary.reverse_loop();
        }
        Ok(Self { boundary })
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
        // Count the edges that cross a level ray going right from the point: an odd number means
        // inside.
        let mut inside = false;
        for edge @ Segment { a, b } in self.boundary.segments() {
            if (a.y < point.y && b.y < point.y) || (a.y > point.y && b.y > point.y) {
                continue;
            }
            let side = orient(a, b, point);
            if side == 0.0 && edge.spans(point) {
                return true;
            }
            // A corner level with the ray counts as below it, so that its two edges agree.
            let straddles = (a.y > point.y) != (b.y > point.y);
            let is_to_the_right = (side > 0.0) == (b.y > a.y);
            if straddles && is_to_the_right {
                inside = !inside;
            }
        }
        inside && point.is_finite()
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
        if self.contains(ray.from) && ray.to.is_finite() {
            Some(Hit::inside(ray.from))
        } else {
            self.boundary.raycast(ray)
        }
    }

    /// Anticlockwise triangles that cover it exactly, as indices into [`points`](Self::points).
    pub fn triangulate(&self) -> Vec<[usize; 3]> {
        triangulate(self.points())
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

/// The turn at the leftmost corner, which is always convex, gives the winding exactly, however thin
/// the outline.
fn is_clockwise(corners: &[Vec2]) -> bool {
    let count = corners.len();
    let leftmost = (0..count)
        .min_by_key(|&index| SweepKey::of(corners[index]))
        .unwrap_or(0);
    let before = corners[(leftmost + count - 1) % count];
    let after = corners[(leftmost + 1) % count];
    orient(before, corners[leftmost], after) < 0.0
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
