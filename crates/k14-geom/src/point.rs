use glam::Vec2;

use crate::shape::Greatest;
use crate::{Pose, Shape};

/// The place on a shape's boundary nearest to a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Projection {
    /// The point on the boundary.
    pub point: Vec2,
    /// The outward unit normal there.
    pub normal: Vec2,
    /// How far away it is; negative from inside the shape.
    pub distance: f32,
}

impl Shape {
    /// Whether the point is inside the shape or on its boundary.
    ///
    /// ```
    /// # use k14_geom::*;
    /// assert!(Shape::rect(Vec2::ONE)?.contains(Pose::at(5.0, 0.0), vec2(6.0, 0.5)));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn contains(&self, pose: Pose, point: Vec2) -> bool {
        self.project_on_core(pose.to_local(point)).distance <= self.radius()
    }

    /// The nearest point on the boundary, from outside or inside.
    ///
    /// ```
    /// # use k14_geom::*;
    /// let nearest = Shape::circle(2.0)?.project(Pose::IDENTITY, vec2(0.0, 0.5));
    /// assert_eq!((nearest.point, nearest.distance), (vec2(0.0, 2.0), -1.5));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn project(&self, pose: Pose, point: Vec2) -> Projection {
        let core = self.project_on_core(pose.to_local(point));
        Projection {
            point: pose.to_world(core.point + core.normal * self.radius()),
            normal: pose.rotation.apply(core.normal),
            distance: core.distance - self.radius(),
        }
    }

    /// As [`project`](Self::project), in the shape's frame and without its radius.
    #[inline]
    pub(crate) fn project_on_core(&self, p: Vec2) -> Projection {
        let points = self.points();
        let from_corner = |point: Vec2, fallback: Vec2| {
            let distance = (p - point).length();
            Projection {
                point,
                normal: if distance > 0.0 {
                    (p - point) / distance
                } else {
                    fallback
                },
                distance,
            }
        };
        let mut face = match points.len() {
            1 => return from_corner(points[0], Vec2::Y),
            2 => usize::from(self.normal(0).dot(p - points[0]) < 0.0),
            _ => self.face_most_facing(p),
        };
        // The nearest feature is that face or one of its ends. Among faces in nearly one line rounding may pick the
        // wrong one, so move on while the point lies past the shared corner for the neighbour too.
        for _ in 0..points.len() {
            let (normal, next) = (self.normal(face), self.next(face));
            let (start, end, tangent) = (points[face], points[next], normal.perp());
            let height = normal.dot(p - start);
            let past_start = tangent.dot(p - start) < 0.0;
            if !(past_start || tangent.dot(p - end) > 0.0) || height < 0.0 {
                return Projection {
                    point: p - normal * height,
                    normal,
                    distance: height,
                };
            }
            let (corner, neighbour, onward) = if past_start {
                (start, self.previous(face), -1.0)
            } else {
                (end, next, 1.0)
            };
            let beside = self.normal(neighbour);
            if beside.dot(normal) <= 0.0 || beside.perp().dot(p - corner) * onward <= 0.0 {
                return from_corner(corner, normal);
            }
            face = neighbour;
        }
        from_corner(points[face], self.normal(face))
    }

    #[inline]
    fn face_most_facing(&self, p: Vec2) -> usize {
        let mut greatest = Greatest::NONE;
        for faces in self.faces() {
            greatest.offer(faces.x * p.x + faces.y * p.y - faces.offset);
        }
        greatest.finish().1
    }
}
