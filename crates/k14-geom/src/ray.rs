use glam::{Vec2, Vec4};

use crate::pair::cast_against_front;
use crate::shape::Greatest;
use crate::{Pose, Segment, Shape};

/// A ray of finite length.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ray {
    /// Where it starts, at fraction 0.
    pub from: Vec2,
    /// Where it ends, at fraction 1.
    pub to: Vec2,
}

impl Ray {
    /// The ray from one point to another.
    #[inline]
    pub const fn new(from: Vec2, to: Vec2) -> Self {
        Self { from, to }
    }

    /// The point a fraction of the way along.
    #[inline]
    pub fn at(self, fraction: f32) -> Vec2 {
        self.from + (self.to - self.from) * fraction
    }
}

/// Where a ray or a moving shape first touches something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// How far along the ray or the motion, from 0 to 1.
    pub fraction: f32,
    /// Where they touch.
    pub point: Vec2,
    /// The outward unit normal of the thing that was hit; zero if `started_inside`.
    pub normal: Vec2,
    /// Whether they touched or overlapped from the start. The fraction is then 0.
    pub started_inside: bool,
}

impl Hit {
    #[inline]
    pub(crate) fn new(fraction: f32, point: Vec2, normal: Vec2) -> Self {
        Self {
            fraction,
            point,
            normal,
            started_inside: false,
        }
    }

    #[inline]
    pub(crate) fn inside(point: Vec2) -> Self {
        Self {
            fraction: 0.0,
            point,
            normal: Vec2::ZERO,
            started_inside: true,
        }
    }
}

impl Shape {
    /// Where the ray first touches the shape.
    ///
    /// ```
    /// # use k14_geom::*;
    /// let ray = Ray::new(Vec2::ZERO, vec2(10.0, 0.0));
    /// let hit = Shape::circle(1.0)?.raycast(Pose::at(5.0, 0.0), ray).unwrap();
    /// assert_eq!((hit.fraction, hit.normal), (0.4, vec2(-1.0, 0.0)));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn raycast(&self, pose: Pose, ray: Ray) -> Option<Hit> {
        let from = pose.to_local(ray.from);
        let travel = pose.rotation.inverse().apply(ray.to - ray.from);
        if !passes_within(self.center - from, travel, self.reach) {
            return None;
        }
        let hit = match (self.points(), self.radius() > 0.0) {
            (&[center], _) => raycast_circle(center - from, travel, self.radius()),
            (&[a, b], false) => Segment::new(a, b).raycast(Ray::new(from, pose.to_local(ray.to))),
            (_, false) => self.raycast_faces(from, travel),
            (_, true) => self.raycast_rounded(from, travel),
        }?;
        Some(Hit {
            point: ray.at(hit.fraction),
            normal: pose.rotation.apply(hit.normal),
            ..hit
        })
    }

    /// Clips the ray to every face's half-plane.
    fn raycast_faces(&self, from: Vec2, travel: Vec2) -> Option<Hit> {
        let (mut entry, mut exit, mut highest) = (Greatest::NONE, Vec4::ONE, Vec4::NEG_INFINITY);
        for faces in self.faces() {
            let height = faces.x * from.x + faces.y * from.y - faces.offset;
            let descent = faces.x * -travel.x + faces.y * -travel.y;
            let fraction = height / descent;
            let (outside, entering) = (height.cmpgt(Vec4::ZERO), descent.cmpgt(Vec4::ZERO));
            entry.offer(Vec4::select(
                outside,
                Vec4::select(entering, fraction, Vec4::INFINITY),
                Vec4::NEG_INFINITY,
            ));
            exit = exit.min(Vec4::select(descent.cmplt(Vec4::ZERO), fraction, Vec4::ONE));
            highest = highest.max(height);
        }
        if highest.max_element() <= 0.0 {
            return Some(Hit::inside(from));
        }
        let (fraction, face) = entry.finish();
        (fraction <= exit.min_element()).then(|| Hit::new(fraction, from, self.normal(face)))
    }

    fn raycast_rounded(&self, from: Vec2, travel: Vec2) -> Option<Hit> {
        let ahead = cast_against_front(self, None, Pose::from(from), travel);
        if travel == Vec2::ZERO || ahead.is_some_and(|hit| hit.fraction <= 0.0) {
            return self
                .contains(Pose::IDENTITY, from)
                .then(|| Hit::inside(from));
        }
        ahead.filter(|hit| hit.fraction <= 1.0)
    }
}

/// A quick, generous test that a path from the origin comes within `reach` of `center`. False for NaN or infinity.
#[inline]
pub(crate) fn passes_within(center: Vec2, travel: Vec2, reach: f32) -> bool {
    let reach = reach + (center.x.abs() + center.y.abs()) * 1e-6;
    let (aside, ahead, length2) = (
        travel.perp_dot(center),
        travel.dot(center),
        travel.length_squared(),
    );
    let limit = reach * reach * length2;
    let beyond = crate::greater(0.0, crate::greater(-ahead, ahead - length2));
    (aside * aside + beyond * beyond <= limit) & (limit < f32::INFINITY)
}

/// Works from the ray's sideways distance, since the usual quadratic cancels badly on long rays.
#[inline]
fn raycast_circle(center: Vec2, travel: Vec2, radius: f32) -> Option<Hit> {
    if center.length_squared() <= radius * radius {
        return Some(Hit::inside(Vec2::ZERO));
    }
    let length = travel.length();
    let direction = travel / length;
    let (ahead, aside) = (direction.dot(center), direction.perp_dot(center));
    let half_chord = (radius * radius - aside * aside).sqrt();
    let fraction = crate::greater(0.0, (ahead - half_chord) / length);
    let normal = (direction * half_chord + direction.perp() * aside) / -radius;
    (half_chord >= 0.0 && ahead > 0.0 && fraction <= 1.0)
        .then(|| Hit::new(fraction, Vec2::ZERO, normal))
}
