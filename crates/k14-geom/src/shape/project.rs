use glam::Vec2;

use super::Shape;
use super::faces::RunningMax;
use crate::Pose;
use crate::precise::Precise;
use crate::predicates::orient;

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

impl Projection {
    /// `point` projected on to a corner. If it is on the corner there is no direction, and
    /// `fallback` is the normal.
    #[inline]
    fn on_corner(point: Vec2, corner: Vec2, fallback: Vec2) -> Self {
        let distance = (point - corner).length();
        let normal = if distance > 0.0 {
            (point - corner) / distance
        } else {
            fallback
        };
        Self {
            point: corner,
            normal,
            distance,
        }
    }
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
    pub(crate) fn project_on_core(&self, point: Vec2) -> Projection {
        let corners = self.points();
        let mut face = match corners.len() {
            1 => return Projection::on_corner(point, corners[0], Vec2::Y),
            2 => self.side_of_segment(point),
            _ => self.face_farthest_below(point),
        };
        // The nearest feature is that face or one of its ends. Among faces in nearly one line
        // rounding may pick the wrong one, so move on while the point lies past the shared corner
        // for the neighbour too.
        for _ in 0..corners.len() {
            let (normal, next) = (self.normal(face), self.next(face));
            let (start, end) = (corners[face], corners[next]);
            let tangent = normal.perp();
            let height = normal.dot(point - start);
            let is_before_start = tangent.dot(point - start) < 0.0;
            let is_off_face = is_before_start || tangent.dot(point - end) > 0.0;
            // A point that is really inside lies over its nearest face. This one may instead be
            // beyond the tip of a sliver, where every face's height is nearly zero.
            if height.abs() <= self.rounding || (is_off_face && height < 0.0) {
                return self.project_exactly(point);
            }
            if !is_off_face {
                return Projection {
                    point: point - normal * height,
                    normal,
                    distance: height,
                };
            }
            let (corner, neighbour, onward) = if is_before_start {
                (start, self.previous(face), -1.0)
            } else {
                (end, next, 1.0)
            };
            let neighbour_normal = self.normal(neighbour);
            let is_sharp = neighbour_normal.dot(normal) <= 0.0;
            if is_sharp || neighbour_normal.perp().dot(point - corner) * onward <= 0.0 {
                return Projection::on_corner(point, corner, normal);
            }
            face = neighbour;
        }
        Projection::on_corner(point, corners[face], self.normal(face))
    }

    /// As [`project_on_core`](Self::project_on_core), by trying every edge. Whether the point is
    /// inside is decided exactly.
    #[cold]
    fn project_exactly(&self, point: Vec2) -> Projection {
        let corners = self.points();
        let side_of = |face: usize| orient(corners[face], corners[self.next(face)], point);
        let is_inside = corners.len() > 2 && (0..corners.len()).all(|face| side_of(face) >= 0.0);
        let mut nearest = Projection::on_corner(point, corners[0], self.normal(0));
        let mut least = f64::INFINITY;
        // From outside, only an edge that faces the point can be nearest.
        for face in (0..corners.len()).filter(|&face| is_inside || side_of(face) <= 0.0) {
            let (start, end, normal) = (corners[face], corners[self.next(face)], self.normal(face));
            let edge = Precise::between(start, end);
            let corner = if edge.dot(Precise::between(start, point)) < 0.0 {
                Some(start)
            } else {
                (edge.dot(Precise::between(end, point)) > 0.0).then_some(end)
            };
            let height = -side_of(face) / edge.length();
            let (distance, found) = match corner {
                Some(_) if is_inside => continue,
                Some(corner) => (
                    Precise::between(corner, point).length(),
                    Projection::on_corner(point, corner, normal),
                ),
                None => {
                    let distance = height as f32 + 0.0;
                    let point = point - normal * distance;
                    (
                        height.abs(),
                        Projection {
                            point,
                            normal,
                            distance,
                        },
                    )
                }
            };
            if distance < least {
                (least, nearest) = (distance, found);
            }
        }
        nearest
    }

    /// For a core of two points: which of its two faces the point is in front of.
    #[inline]
    pub(crate) fn side_of_segment(&self, point: Vec2) -> usize {
        usize::from(self.normal(0).dot(point - self.points()[0]) < 0.0)
    }

    /// The face that the point is highest above, or least deep behind.
    #[inline]
    fn face_farthest_below(&self, point: Vec2) -> usize {
        let mut highest = RunningMax::EMPTY;
        for block in self.faces() {
            highest.push(block.height_of(point));
        }
        highest.finish().face
    }
}
