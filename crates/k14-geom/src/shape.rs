use glam::{Vec2, Vec4};
use smallvec::SmallVec;

use crate::error::{check_not_negative, check_points, check_positive};
use crate::scalar::Precise;
use crate::{Aabb, Error, Pose, Segment, Winding, convex_hull, greater, winding};

/// A convex shape: a point, a segment or a convex polygon (its *core*), grown by a radius.
///
/// Every query works on every shape. For concave ones see [`Outline::convex_pieces`](crate::Outline::convex_pieces).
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
    faces: SmallVec<[Faces; 1]>,
    radius: f32,
    /// A point in the core, and a little more than the distance from it to the shape's farthest point.
    pub(crate) center: Vec2,
    pub(crate) reach: f32,
}

/// Four half-planes `normal · p <= offset`, side by side so that they are tested at once.
///
/// Face `i` runs from point `i` to the next. A segment fills its two spare lanes with planes across its ends, which
/// separate it from things on its own line; a polygon repeats its last face.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Faces {
    pub x: Vec4,
    pub y: Vec4,
    pub offset: Vec4,
}

impl Shape {
    /// A circle centred on the origin.
    pub fn circle(radius: f32) -> Result<Self, Error> {
        Ok(Self::from_core(
            &[Vec2::ZERO],
            check_positive("radius", radius)?,
        ))
    }

    /// Everything within `radius` of the segment from `a` to `b`; a circle if they are the same point.
    pub fn capsule(a: Vec2, b: Vec2, radius: f32) -> Result<Self, Error> {
        check_points(&[a, b])?;
        Ok(Self::from_core(
            &[a, b][..if a == b { 1 } else { 2 }],
            check_positive("radius", radius)?,
        ))
    }

    /// A segment with no thickness.
    pub fn segment(a: Vec2, b: Vec2) -> Result<Self, Error> {
        check_points(&[a, b])?;
        if a == b {
            Err(Error::TooFewPoints {
                found: 1,
                needed: 2,
            })
        } else {
            Ok(Self::from_core(&[a, b], 0.0))
        }
    }

    /// A box that reaches `half_extents` each way from the origin.
    pub fn rect(half_extents: Vec2) -> Result<Self, Error> {
        let x = check_positive("half_extents.x", half_extents.x)?;
        let y = check_positive("half_extents.y", half_extents.y)?;
        Ok(Self::from_core(
            &[
                Vec2::new(-x, -y),
                Vec2::new(x, -y),
                Vec2::new(x, y),
                Vec2::new(-x, y),
            ],
            0.0,
        ))
    }

    /// A convex polygon from its points in order, in either winding. Repeats and points along an edge are dropped.
    pub fn polygon(points: &[Vec2]) -> Result<Self, Error> {
        let hull = convex_hull(points)?;
        check_follows_hull(points, &hull)?;
        Ok(Self::from_core(&hull, 0.0))
    }

    /// The smallest convex polygon round points in any order.
    pub fn hull(points: &[Vec2]) -> Result<Self, Error> {
        Ok(Self::from_core(&convex_hull(points)?, 0.0))
    }

    /// The shape grown by `radius` all round, which rounds its corners.
    pub fn rounded(&self, radius: f32) -> Result<Self, Error> {
        let radius = self.radius + check_not_negative("radius", radius)?;
        Ok(Self::from_core(
            &self.points,
            check_not_negative("radius", radius)?,
        ))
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
            _ => Self::hull(&points)?.rounded(self.radius),
        }
    }

    /// The core: a circle's centre, the ends of a capsule or segment, or a polygon's corners anticlockwise.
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
        let count = points.len();
        let plane = |face: usize| {
            let index = if count == 2 {
                face % 2
            } else {
                face.min(count - 1)
            };
            let normal =
                Precise::between(points[index], points[(index + 1) % count]).right_normal();
            let normal = if count == 2 && face >= 2 {
                -normal.perp()
            } else {
                normal
            };
            (normal, normal.dot(points[index]))
        };
        let blocks = if count == 1 { 0 } else { count.div_ceil(4) };
        let faces = (0..blocks).map(|block| {
            let planes = [0, 1, 2, 3].map(|lane| plane(4 * block + lane));
            Faces {
                x: planes.map(|(normal, _)| normal.x).into(),
                y: planes.map(|(normal, _)| normal.y).into(),
                offset: planes.map(|(_, offset)| offset).into(),
            }
        });
        let sum = points
            .iter()
            .fold(Precise::default(), |sum, &point| sum + point.into());
        let center = (sum * (1.0 / count as f64)).round();
        let farthest = points.iter().fold(0.0, |farthest, &point| {
            greater(farthest, (point - center).length())
        });
        let reach = (farthest + radius) * 1.001 + (center.x.abs() + center.y.abs()) * 1e-6;
        Self {
            points: SmallVec::from_slice(points),
            faces: faces.collect(),
            radius,
            center,
            reach,
        }
    }

    #[inline]
    pub(crate) fn faces(&self) -> &[Faces] {
        &self.faces
    }

    #[inline]
    pub(crate) fn normal(&self, face: usize) -> Vec2 {
        let block = &self.faces[face / 4];
        Vec2::new(block.x[face % 4], block.y[face % 4])
    }

    #[inline]
    pub(crate) fn next(&self, index: usize) -> usize {
        if index + 1 == self.points.len() {
            0
        } else {
            index + 1
        }
    }

    #[inline]
    pub(crate) fn previous(&self, index: usize) -> usize {
        (if index == 0 { self.points.len() } else { index }) - 1
    }

    /// The index of the core's farthest point in a direction.
    #[inline]
    pub(crate) fn support(&self, direction: Vec2) -> usize {
        let (mut best, mut farthest) = (0, f32::NEG_INFINITY);
        for (index, point) in self.points.iter().enumerate() {
            let along = point.dot(direction);
            best = std::hint::select_unpredictable(along > farthest, index, best);
            farthest = greater(farthest, along);
        }
        best
    }
}

/// Checks that `points` go once round their hull. A dent no deeper than their rounding error is let through.
fn check_follows_hull(points: &[Vec2], hull: &[Vec2]) -> Result<(), Error> {
    let count = points.len();
    let tolerance = 4.0
        * f32::EPSILON
        * hull
            .iter()
            .fold(0.0, |size, p| greater(size, p.x.abs() + p.y.abs()));
    let first = points
        .iter()
        .position(|&point| point == hull[0])
        .unwrap_or(0);
    let stride = if winding(points) == Some(Winding::Clockwise) {
        count - 1
    } else {
        1
    };
    let (mut index, mut corner) = (first, 0);
    for _ in 0..count {
        index = (index + stride) % count;
        let edge = Segment::new(
            hull[corner % hull.len()],
            hull[(corner + 1).min(hull.len()) % hull.len()],
        );
        let point = points[index];
        if point == edge.b {
            corner = (corner + 1).min(hull.len());
        } else if (edge.nearest(point) - point).length() > tolerance {
            return Err(Error::NotConvex { index, point });
        }
    }
    Ok(())
}

/// The greatest of a run of values that arrive four at a time, and the first place where it occurs.
#[derive(Clone, Copy)]
pub(crate) struct Greatest {
    values: Vec4,
    places: Vec4,
    next_places: Vec4,
}

impl Greatest {
    pub const NONE: Self = Self {
        values: Vec4::NEG_INFINITY,
        places: Vec4::ZERO,
        next_places: Vec4::new(0.0, 1.0, 2.0, 3.0),
    };

    #[inline]
    pub fn offer(&mut self, values: Vec4) {
        let better = values.cmpgt(self.values);
        self.values = Vec4::select(better, values, self.values);
        self.places = Vec4::select(better, self.next_places, self.places);
        self.next_places += 4.0;
    }

    #[inline]
    pub fn finish(self) -> (f32, usize) {
        // Adding zero turns -0.0 into 0.0, which processors would otherwise choose between differently.
        let value = self.values.max_element() + 0.0;
        let place = Vec4::select(
            self.values.cmpeq(Vec4::splat(value)),
            self.places,
            Vec4::INFINITY,
        )
        .min_element();
        (value, place as u32 as usize)
    }
}
