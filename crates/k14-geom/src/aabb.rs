use glam::Vec2;

use crate::precise::Precise;
use crate::{Hit, Ray, greater, lesser};

/// An axis-aligned bounding box, boundary included.
///
/// ```
/// # use k14_geom::*;
/// let a = Aabb::new(vec2(0.0, 0.0), vec2(2.0, 2.0));
/// assert!(a.overlaps(Aabb::around(vec2(3.0, 1.0), Vec2::ONE)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aabb {
    /// The corner with the least x and y.
    pub min: Vec2,
    /// The corner with the greatest x and y.
    pub max: Vec2,
}

impl Aabb {
    /// Holds nothing, and leaves any box unchanged in a [`union`](Self::union).
    pub const EMPTY: Self = Self {
        min: Vec2::INFINITY,
        max: Vec2::NEG_INFINITY,
    };

    /// The box from `min` to `max`.
    #[inline]
    pub const fn new(min: Vec2, max: Vec2) -> Self {
        Self { min, max }
    }

    /// The box that reaches `half_extents` each way from `center`.
    #[inline]
    pub fn around(center: Vec2, half_extents: Vec2) -> Self {
        Self {
            min: center - half_extents,
            max: center + half_extents,
        }
    }

    /// The smallest box holding the points; [`EMPTY`](Self::EMPTY) if there are none.
    #[inline]
    pub fn of_points(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| {
            bounds.union(Self::new(point, point))
        })
    }

    /// Whether it is finite, with `min` nowhere above `max`.
    #[inline]
    pub fn is_valid(self) -> bool {
        let size = self.size();
        (size.x >= 0.0) & (size.y >= 0.0) & (size.x + size.y < f32::INFINITY)
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        // Halved first, so that the sum cannot overflow.
        self.min * 0.5 + self.max * 0.5
    }

    /// The width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The smallest box holding both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Vec2::new(
                lesser(self.min.x, other.min.x),
                lesser(self.min.y, other.min.y),
            ),
            max: Vec2::new(
                greater(self.max.x, other.max.x),
                greater(self.max.y, other.max.y),
            ),
        }
    }

    /// The box with every side moved out by `margin`.
    #[inline]
    pub fn inflated(self, margin: f32) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    /// The box moved by `offset`.
    #[inline]
    pub fn translated(self, offset: Vec2) -> Self {
        Self {
            min: self.min + offset,
            max: self.max + offset,
        }
    }

    /// Whether the boxes share a point.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        // `&` and not `&&`: making all four comparisons costs less than a mispredicted branch.
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    /// Whether the point is in the box.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        self.encloses(Self::new(point, point))
    }

    /// Whether all of `other` is in the box.
    #[inline]
    pub fn encloses(self, other: Self) -> bool {
        (self.min.x <= other.min.x)
            & (other.max.x <= self.max.x)
            & (self.min.y <= other.min.y)
            & (other.max.y <= self.max.y)
    }

    /// Where the ray first touches the box. At a corner, the normal is that of the upright side.
    ///
    /// ```
    /// # use k14_geom::*;
    /// let door = Aabb::new(vec2(2.0, 0.0), vec2(3.0, 2.0));
    /// let hit = door.raycast(Ray::new(vec2(0.0, 1.0), vec2(8.0, 1.0))).unwrap();
    /// assert_eq!((hit.fraction, hit.normal), (0.25, Vec2::NEG_X));
    /// ```
    #[inline]
    pub fn raycast(self, ray: Ray) -> Option<Hit> {
        if !(ray.from.is_finite() && ray.to.is_finite() && self.min.cmple(self.max).all()) {
            return None;
        }
        if self.contains(ray.from) {
            return Some(Hit::inside(ray.from));
        }
        // The ray is between each pair of sides for an interval, and in the box where the two meet.
        let (mut entry, mut exit, mut normal) = (f64::NEG_INFINITY, 1.0, Vec2::ZERO);
        for (axis, direction) in Vec2::AXES.into_iter().enumerate() {
            let [from, to, min, max] =
                [ray.from, ray.to, self.min, self.max].map(|it| f64::from(it[axis]));
            if from == to {
                if from < min || from > max {
                    return None;
                }
                continue;
            }
            let (near, far, outward) = if from < to {
                (min, max, Vec2::ZERO - direction)
            } else {
                (max, min, direction)
            };
            let [enters, leaves] = [near, far].map(|side| (side - from) / (to - from));
            if enters > entry {
                (entry, normal) = (enters, outward);
            }
            exit = leaves.min(exit);
        }
        (0.0..=exit).contains(&entry).then(|| {
            let point = Precise::from(ray.from) + Precise::between(ray.from, ray.to) * entry;
            Hit::new(entry as f32, self.nearest(point.round()), normal)
        })
    }

    /// The point of the box that is nearest to this one.
    #[inline]
    pub(crate) fn nearest(self, point: Vec2) -> Vec2 {
        Vec2::new(
            lesser(greater(point.x, self.min.x), self.max.x),
            lesser(greater(point.y, self.min.y), self.max.y),
        )
    }
}
