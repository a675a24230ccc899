use alloc::vec::Vec;

use glam::Vec2;
use smallvec::SmallVec;

use super::convexity::check_follows_hull;
use super::faces::{FaceBlock, LANES};
use crate::check::{check_not_negative, check_points, check_positive};
use crate::precise::Precise;
use crate::predicates::SweepKey;
use crate::{Aabb, Error, Pose, convex_hull, greater};

/// A convex shape: a point, a segment or a convex polygon (its *core*), grown by a radius.
///
/// Every query works on every shape. For concave ones see
/// [`Outline::convex_pieces`](crate::Outline::convex_pieces).
///
/// ```
/// # use k14_geom::*;
/// let ball = Shape::circle(0.5)?;
/// let pill = Shape::capsule(vec2(0.0, -1.0), vec2(0.0, 1.0), 0.3)?;
/// let tile = Shape::rect(vec2(1.0, 0.5))?.rounded(0.1)?;
/// let ramp = Shape::polygon(&[vec2(0.0, 0.0), vec2(4.0, 0.0), vec2(0.0, 3.0)])?;
/// assert_eq!(ramp.area(), 6.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    points: SmallVec<[Vec2; 4]>,
    faces: SmallVec<[FaceBlock; 1]>,
    radius: f32,
    /// The mean of the points, which is in the core.
    pub(crate) center: Vec2,
    /// A circle of this radius about `center` holds the shape, with a little to spare for rounding.
    pub(crate) bounding_radius: f32,
    /// A bound on the rounding error of a length that is measured on it.
    pub(crate) rounding: f32,
    /// Whether two faces that meet are in one line, but for rounding.
    has_flat_corner: bool,
    /// Whether two faces that meet nearly double back.
    pub(super) is_sliver: bool,
}

/// A length that has been through a few sums and products is good to this part of the coordinates.
pub(crate) const ROUNDING: f32 = 8.0 * f32::EPSILON;
/// Faces that turn by less than this (as a sine) are one side.
const LEVEL: f32 = 1e-4;
/// The cosine between the normals at a corner of about 6°.
const SHARP: f32 = -0.995;

impl Shape {
    /// A circle centred on the origin.
    pub fn circle(radius: f32) -> Result<Self, Error> {
        check_positive("radius", radius)?;
        Ok(Self::from_core(&[Vec2::ZERO], radius))
    }

    /// Everything within `radius` of the segment from `a` to `b`; a circle if they are the same
    /// point.
    pub fn capsule(a: Vec2, b: Vec2, radius: f32) -> Result<Self, Error> {
        check_points(&[a, b])?;
        check_positive("radius", radius)?;
        let core: &[Vec2] = if a == b { &[a] } else { &[a, b] };
        Ok(Self::from_core(core, radius))
    }

    /// A segment with no thickness.
    pub fn segment(a: Vec2, b: Vec2) -> Result<Self, Error> {
        check_points(&[a, b])?;
        if a == b {
            return Err(Error::TooFewPoints {
                found: 1,
                needed: 2,
            });
        }
        Ok(Self::from_core(&[a, b], 0.0))
    }

    /// A box that reaches `half_extents` each way from the origin.
    pub fn rect(half_extents: Vec2) -> Result<Self, Error> {
        let x = check_positive("half_extents.x", half_extents.x)?;
        let y = check_positive("half_extents.y", half_extents.y)?;
        Ok(Self::from_half_extents(Vec2::new(x, y)))
    }

    /// Both must be above zero.
    pub(crate) fn from_half_extents(Vec2 { x, y }: Vec2) -> Self {
        Self::from_core(&[(-x, -y), (x, -y), (x, y), (-x, y)].map(Vec2::from), 0.0)
    }

    /// A convex polygon from its points in order, in either winding. Repeats and points along an
    /// edge are dropped.
    pub fn polygon(points: &[Vec2]) -> Result<Self, Error> {
        let hull = convex_hull(points)?;
        check_follows_hull(points, &hull)?;
        Ok(Self::from_core(&hull, 0.0))
    }

    /// The smallest convex polygon round points in any order.
    pub fn hull(points: &[Vec2]) -> Result<Self, Error> {
        Ok(Self::from_core(&convex_hull(points)?, 0.0))
    }

    /// The shape that has exactly these [`points`](Self::points), in this order, and this
    /// [`radius`](Self::radius): the way to make a stored one again, bit for bit. Nothing is tidied,
    /// so three points or more must turn left at every corner.
    ///
    /// ```
    /// # use k14_geom::*;
    /// let tile = Shape::rect(vec2(1.0, 0.5))?.rounded(0.1)?;
    /// assert_eq!(Shape::from_parts(tile.points(), tile.radius())?, tile);
    /// assert!(Shape::from_parts(&[Vec2::ZERO, Vec2::Y, Vec2::X], 0.0).is_err());
    /// # Ok::<(), Error>(())
    /// ```
    pub fn from_parts(points: &[Vec2], radius: f32) -> Result<Self, Error> {
        check_not_negative("radius", radius)?;
        match *points {
            [center] => return Self::capsule(center, center, radius),
            [a, b] => _ = Self::segment(a, b)?,
            _ => {
                let mut hull = convex_hull(points)?;
                let first = hull.iter().position(|&corner| corner == points[0]);
                hull.rotate_left(first.unwrap_or(0));
                let is_astray = |&index: &usize| hull.get(index) != Some(&points[index]);
                if let Some(index) = (0..points.len()).find(is_astray) {
                    let point = points[index];
                    return Err(Error::NotConvex { index, point });
                }
            }
        }
        Ok(Self::from_core(points, radius))
    }

    /// The shape grown by `radius` all round, which rounds its corners.
    pub fn rounded(&self, radius: f32) -> Result<Self, Error> {
        check_not_negative("radius", radius)?;
        let total = check_not_negative("radius", self.radius + radius)?;
        Ok(Self::from_core(&self.points, total))
    }

    /// The shape with `pose` applied to its points.
    pub fn transformed(&self, pose: Pose) -> Result<Self, Error> {
        let points: Vec<Vec2> = self
            .points
            .iter()
            .map(|&point| pose.to_world(point))
            .collect();
        match points[..] {
            [center] => Self::capsule(center, center, self.radius),
            [a, b] => Self::segment(a, b)?.rounded(self.radius),
            _ => match Self::hull(&points) {
                // Rounding has flattened a sliver.
                Err(Error::Collinear | Error::TooFewPoints { .. }) => {
                    let keys = points.iter().map(|&point| SweepKey::of(point));
                    let ends = [keys.clone().min(), keys.max()];
                    let [a, b] = ends.map(|key| key.unwrap_or_default().point());
                    Self::segment(a, b)?.rounded(self.radius)
                }
                hull => hull?.rounded(self.radius),
            },
        }
    }

    /// The core: a circle's centre, the ends of a capsule or segment, or a polygon's corners
    /// anticlockwise.
    #[inline]
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// How far the shape extends beyond its core.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The smallest axis-aligned box round the shape at `pose`.
    ///
    /// ```
    /// # use k14_geom::*;
    /// assert_eq!(Shape::circle(1.0)?.bounds(Pose::at(5.0, 0.0)).max, vec2(6.0, 1.0));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn bounds(&self, pose: Pose) -> Aabb {
        let turned = Aabb::of_points(self.points.iter().map(|&point| pose.rotation.apply(point)));
        turned.inflated(self.radius).translated(pose.position)
    }

    /// `points` must be one point, two distinct ones, or strictly convex and anticlockwise.
    pub(crate) fn from_core(points: &[Vec2], radius: f32) -> Self {
        Self::with_faces(points, radius, FaceBlock::of_core(points))
    }

    /// A segment, for a query that makes many. The ends must differ.
    #[inline]
    pub(crate) fn from_edge(a: Vec2, b: Vec2) -> Self {
        Self::with_faces(&[a, b], 0.0, SmallVec::from_buf([FaceBlock::of_edge(a, b)]))
    }

    #[inline(always)]
    fn with_faces(points: &[Vec2], radius: f32, faces: SmallVec<[FaceBlock; 1]>) -> Self {
        let sum = points
            .iter()
            .fold(Precise::default(), |sum, &point| sum + point.into());
        let center = (sum * (1.0 / points.len() as f64)).round();
        let farthest = points.iter().fold(0.0, |farthest, &point| {
            greater(farthest, (point - center).length())
        });
        // Rounding grows with the shape's size, and with its distance from its own origin.
        let bounding_radius =
            (farthest + radius) * 1.001 + (center.x.abs() + center.y.abs()) * 1e-6;
        let mut shape = Self {
            points: SmallVec::from_slice(points),
            faces,
            radius,
            center,
            bounding_radius,
            rounding: ROUNDING * (bounding_radius + center.abs().element_sum()),
            has_flat_corner: false,
            is_sliver: false,
        };
        shape.has_flat_corner = points.len() > 2
            && (0..points.len()).any(|face| shape.are_level(face, shape.next(face)));
        shape.is_sliver = points.len() > 2
            && (0..points.len())
                .any(|face| shape.normal(face).dot(shape.normal(shape.next(face))) < SHARP);
        shape
    }

    fn are_level(&self, face: usize, other: usize) -> bool {
        let (normal, other) = (self.normal(face), self.normal(other));
        normal.perp_dot(other).abs() < LEVEL && normal.dot(other) > 0.0
    }

    /// The first and last points of a face, together with any faces that carry it straight on.
    #[inline]
    pub(crate) fn side(&self, face: usize) -> (usize, usize) {
        let (mut first, mut last) = (face, self.next(face));
        if self.has_flat_corner {
            while self.are_level(face, self.previous(first)) {
                first = self.previous(first);
            }
            while self.are_level(face, last) {
                last = self.next(last);
            }
        }
        (first, last)
    }

    #[inline]
    pub(crate) fn faces(&self) -> &[FaceBlock] {
        &self.faces
    }

    /// A face's outward unit normal.
    #[inline]
    pub(crate) fn normal(&self, face: usize) -> Vec2 {
        let block = &self.faces[face / LANES];
        Vec2::new(block.normal_x[face % LANES], block.normal_y[face % LANES])
    }

    /// The index of the next point or face anticlockwise.
    #[inline]
    pub(crate) fn next(&self, index: usize) -> usize {
        if index + 1 == self.points.len() {
            0
        } else {
            index + 1
        }
    }

    /// The index of the next point or face clockwise.
    #[inline]
    pub(crate) fn previous(&self, index: usize) -> usize {
        if index == 0 {
            self.points.len() - 1
        } else {
            index - 1
        }
    }

    /// The index of the core's farthest point in a direction. The first wins a tie.
    #[inline]
    pub(crate) fn support(&self, direction: Vec2) -> usize {
        let mut best = 0;
        let mut farthest = f32::NEG_INFINITY;
        for (index, point) in self.points.iter().enumerate() {
            let along = point.dot(direction);
            best = core::hint::select_unpredictable(along > farthest, index, best);
            farthest = greater(farthest, along);
        }
        best
    }
}
