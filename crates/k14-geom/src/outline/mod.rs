//! Polylines and polygons that need not be convex.

mod chain;
mod decompose;
mod simplify;
mod sweep;
mod triangulate;

use glam::Vec2;

pub use chain::Chain;
pub use sweep::Crossing;

use crate::mass::Moments;
use crate::predicates::{orient, sweep_key};
use crate::{Aabb, Error, Hit, Ray, Segment, Shape};

/// Which way a polygon's points go round, with y up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Winding {
    /// The inside is on the left.
    Anticlockwise,
    /// The inside is on the right.
    Clockwise,
}

/// Which way the points go round, by the sign of their area; `None` if they enclose none.
///
/// ```
/// # use k14_geom::*;
/// assert_eq!(winding(&[vec2(0.0, 0.0), vec2(0.0, 3.0), vec2(4.0, 0.0)]), Some(Winding::Clockwise));
/// ```
pub fn winding(points: &[Vec2]) -> Option<Winding> {
    let area = if points.is_empty() {
        0.0
    } else {
        Moments::of_polygon(points).area
    };
    (area.abs() > 0.0).then_some(if area > 0.0 {
        Winding::Anticlockwise
    } else {
        Winding::Clockwise
    })
}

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
    /// An outline from its points in order, in either winding. Repeats, and a last point equal to the first, are dropped.
    pub fn new(points: &[Vec2]) -> Result<Self, Error> {
        let mut boundary = Chain::closed(points)?;
        let kept = &mut boundary.points;
        if kept
            .iter()
            .all(|&point| orient(kept[0], kept[1], point) == 0.0)
        {
            return Err(Error::Collinear);
        }
        if let Some(crossing) = sweep::find_crossing(kept, true) {
            let run_ends =
                (0..points.len()).filter(|&i| points[i] != points[(i + 1) % points.len()]);
            let given: Vec<usize> = run_ends.collect();
            return Err(Error::SelfIntersection(Crossing {
                edges: crossing.edges.map(|edge| given[edge]),
                ..crossing
            }));
        }
        // The turn at the leftmost corner gives the winding exactly, however thin the outline.
        let count = kept.len();
        let leftmost = (0..count)
            .min_by_key(|&index| sweep_key(kept[index]))
            .unwrap_or(0);
        if orient(
            kept[(leftmost + count - 1) % count],
            kept[leftmost],
            kept[(leftmost + 1) % count],
        ) < 0.0
        {
            kept[1..].reverse();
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
        let mut inside = false;
        for edge @ Segment { a, b } in self.boundary.segments() {
            if (a.y < point.y && b.y < point.y) || (a.y > point.y && b.y > point.y) {
                continue;
            }
            let side = orient(a, b, point);
            if side == 0.0 && edge.spans(point) {
                return true;
            }
            inside ^= (a.y > point.y) != (b.y > point.y) && (side > 0.0) == (b.y > a.y);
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
        triangulate::triangulate(self.points())
    }

    /// Convex polygons that cover it exactly without overlapping: at most four times as many as the fewest possible.
    pub fn convex_pieces(&self) -> Vec<Shape> {
        decompose::merge_triangles(self.points(), &self.triangulate())
    }

    /// An outline of fewer points that passes within `tolerance` of all these, and still does not cross itself.
    ///
    /// ```
    /// # use k14_geom::*;
    /// let bumpy = Outline::new(&[vec2(0.0, 0.0), vec2(2.0, 0.01), vec2(4.0, 0.0), vec2(2.0, 3.0)])?;
    /// assert_eq!(bumpy.simplified(0.1)?.points().len(), 3);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn simplified(&self, tolerance: f32) -> Result<Self, Error> {
        for tightening in [1.0, 0.5, 0.25, 0.06, 0.01, 0.001] {
            if let Ok(outline) =
                Self::new(self.boundary.simplified(tolerance * tightening)?.points())
            {
                return Ok(outline);
            }
        }
        Ok(self.clone())
    }
}
