use alloc::vec::Vec;

use glam::Vec2;

use super::Shape;
use crate::Pose;
use crate::arc::{chord_angle, directions_between};

impl Shape {
    /// Points on its surface, anticlockwise, whose chords stray at most `tolerance` inside it.
    #[inline]
    pub(crate) fn traced(&self, pose: Pose, tolerance: f32) -> Vec<Vec2> {
        let (core, radius) = (self.points(), self.radius());
        if radius == 0.0 {
            return core.iter().map(|&point| pose.to_world(point)).collect();
        }
        let step = chord_angle(radius, tolerance);
        let mut points = Vec::new();
        // A circle is four quarters, so that it has a point at each extreme.
        let quarters = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::X];
        let is_circle = core.len() == 1;
        for arc in 0..if is_circle { 4 } else { core.len() } {
            let (corner, normals) = if is_circle {
                (core[0], [quarters[arc], quarters[arc + 1]])
            } else {
                (
                    core[arc],
                    [self.normal(self.previous(arc)), self.normal(arc)],
                )
            };
            let mut add = |normal: Vec2| points.push(pose.to_world(corner + normal * radius));
            add(normals[0]);
            directions_between(normals, 1.0, step).for_each(&mut add);
            if !is_circle {
                add(normals[1]);
            }
        }
        points
    }
}
