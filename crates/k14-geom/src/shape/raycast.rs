use glam::{Vec2, Vec4};

use super::Shape;
use super::faces::RunningMax;
use super::minkowski::{enter_circle, line_entry};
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
        if !passes_within(self.center - from, travel, self.bounding_radius) {
            return None;
        }
        // These work in the shape's frame, and need not fill in the point.
        let hit = match *self.points() {
            [center] => raycast_circle(center - from, travel, self.radius()),
            _ if self.radius() > 0.0 => self.raycast_rounded(from, travel),
            [a, b] => Segment::new(a, b).raycast(Ray::new(from, pose.to_local(ray.to))),
            _ => self.raycast_polygon(from, travel),
        }?;
        Some(Hit {
            point: ray.at(hit.fraction),
            normal: pose.rotation.apply(hit.normal),
            ..hit
        })
    }

    /// Clips the ray to every face's half-plane. It hits if it has entered the last before it
    /// leaves the first.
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
        if highest.max_element() <= 0.0 {
            return Some(Hit::inside(from));
        }
        let entry = last_entry.finish();
        (entry.value <= first_exit.min_element())
            .then(|| Hit::new(entry.value, from, self.normal(entry.face)))
    }

    fn raycast_rounded(&self, from: Vec2, travel: Vec2) -> Option<Hit> {
        let entry = line_entry(self, None, Pose::from(from), travel);
        // If the line enters behind the start, the ray starts either inside the shape or beyond it.
        if travel == Vec2::ZERO || entry.is_some_and(|hit| hit.fraction <= 0.0) {
            return self
                .contains(Pose::IDENTITY, from)
                .then(|| Hit::inside(from));
        }
        entry.filter(|hit| hit.fraction <= 1.0)
    }
}

/// A quick, generous test that the path from the origin to `travel` comes within `radius` of
/// `center`. False for NaN or infinity.
#[inline]
pub(crate) fn passes_within(center: Vec2, travel: Vec2, radius: f32) -> bool {
    let radius = radius + (center.x.abs() + center.y.abs()) * 1e-6;
    // Every length below is multiplied by the path's, which saves a square root and a division.
    let length_squared = travel.length_squared();
    let aside = travel.perp_dot(center);
    let ahead = travel.dot(center);
    let past_ends = greater(0.0, greater(-ahead, ahead - length_squared));
    let limit = radius * radius * length_squared;
    (aside * aside + past_ends * past_ends <= limit) & (limit < f32::INFINITY)
}

/// A ray from the origin against a circle.
#[inline]
fn raycast_circle(center: Vec2, travel: Vec2, radius: f32) -> Option<Hit> {
    if center.length_squared() <= radius * radius {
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
