use glam::{Vec2, Vec4};

use super::faces::RunningMax;
use super::minkowski::enter_circle;
use super::{Path, Shape, first_touch};
use crate::precise::Precise;
use crate::{Hit, Pose, Ray, Segment, greater};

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
        let path = Path {
            travel,
            center: self.center - from,
            radius: self.bounding_radius,
        };
        if !path.passes_within() {
            return Path::is_too_long(ray.to - ray.from).then(|| self.raycast_far(pose, ray))?;
        }
        // These work in the shape's frame, and need not fill in the point.
        let hit = match *self.points() {
            [center] => raycast_circle(center - from, travel, self.radius()),
            _ if self.radius() > 0.0 || self.is_sliver => self.raycast_by_walking(from, travel),
            [a, b] => Segment::new(a, b).raycast(Ray::new(from, pose.to_local(ray.to))),
            _ => self.raycast_polygon(from, travel),
        }?;
        Some(Hit {
            point: ray.at(hit.fraction),
            normal: pose.rotation.apply(hit.normal),
            ..hit
        })
    }

    #[cold]
    fn raycast_far(&self, pose: Pose, ray: Ray) -> Option<Hit> {
        let to_center = pose.to_world(self.center) - ray.from;
        let whole = Precise::between(ray.from, ray.to);
        let (travel, part) = Path::shortened(whole, to_center, self.bounding_radius)?;
        let hit = self.raycast(pose, Ray::new(ray.from, ray.from + travel))?;
        Some(hit.within_part(part))
    }

    /// Clips the ray to every face's half-plane. It hits if it has entered the last before it
    /// leaves the first. That is no good for a sliver, where rounding can move the corner between
    /// two planes by any distance.
    fn raycast_polygon(&self, from: Vec2, travel: Vec2) -> Option<Hit> {
        let mut last_entry = RunningMax::EMPTY;
        let mut first_exit = Vec4::ONE;
        let mut highest = Vec4::NEG_INFINITY;
        for block in self.faces() {
            // At fraction t the ray is `height - t descent` outside a face.
            let height = block.height_of(from);
            let descent = block.dot(-travel);
            let crossing = height / descent;

            // From outside a half-plane a ray enters later or never. From inside, it entered long
            // ago.
            let from_outside = Vec4::select(descent.cmpgt(Vec4::ZERO), crossing, Vec4::INFINITY);
            let entry = Vec4::select(height.cmpgt(Vec4::ZERO), from_outside, Vec4::NEG_INFINITY);
            let exit = Vec4::select(descent.cmplt(Vec4::ZERO), crossing, Vec4::ONE);
            last_entry.push(entry);
            first_exit = first_exit.min(exit);
            highest = highest.max(height);
        }
        let highest = highest.max_element();
        if highest.abs() <= 2.0 * self.rounding {
            return self.raycast_by_walking(from, travel);
        }
        if highest < 0.0 {
            return Some(Hit::inside(from));
        }
        let entry = last_entry.finish();
        (entry.value <= first_exit.min_element())
            .then(|| Hit::new(entry.value, from, self.normal(entry.face)))
    }

    #[inline(never)]
    fn raycast_by_walking(&self, from: Vec2, travel: Vec2) -> Option<Hit> {
        first_touch(self, None, Pose::from(from), travel, || {
            Some((self.project_on_core(from).distance - self.radius(), from))
        })
    }
}

/// A ray from the origin against a circle.
#[inline]
fn raycast_circle(center: Vec2, travel: Vec2, radius: f32) -> Option<Hit> {
    if center.length() <= radius {
        return Some(Hit::inside(Vec2::ZERO));
    }
    let length = travel.length();
    let direction = travel / length;
    let entry = enter_circle(center, direction, radius);
    let fraction = greater(0.0, entry.distance / length);
    let is_ahead = direction.dot(center) > 0.0;
    (!entry.distance.is_nan() && is_ahead && fraction <= 1.0)
        .then(|| Hit::new(fraction, Vec2::ZERO, entry.normal))
}
