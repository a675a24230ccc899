//! The separating-axis test, for cores that have faces.

use glam::Vec4;

use crate::shape::Greatest;
use crate::{Pose, Shape};

/// Above this many face-point pairs, one turn round both shapes beats testing every pair.
const CALIPERS_FROM: usize = 1024;

/// The face of one core that the other core is farthest outside.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    /// Negative if the other core reaches behind the face.
    pub separation: f32,
    /// 2 and 3 are the planes across a segment's ends.
    pub face: usize,
}

#[inline]
pub(super) fn best_axis(shape: &Shape, other: &Shape, other_pose: Pose) -> Axis {
    let points = other.points();
    if shape.points().len() * points.len() > CALIPERS_FROM && shape.points().len() > 4 {
        return best_axis_by_calipers(shape, other, other_pose);
    }
    let Pose { position, rotation } = other_pose;
    let mut best = Greatest::NONE;
    for faces in shape.faces() {
        // The normals go to the other shape's frame, so that its points need no transform.
        let x = faces.x * rotation.cos + faces.y * rotation.sin;
        let y = faces.y * rotation.cos - faces.x * rotation.sin;
        let lowest = points.iter().fold(Vec4::INFINITY, |lowest, point| {
            lowest.min(x * point.x + y * point.y)
        });
        best.offer(lowest + (faces.x * position.x + faces.y * position.y - faces.offset));
    }
    let (separation, face) = best.finish();
    Axis { separation, face }
}

/// As the faces turn anticlockwise, so does the other core's deepest point: linear time in all.
#[inline(never)]
fn best_axis_by_calipers(shape: &Shape, other: &Shape, other_pose: Pose) -> Axis {
    let mut best = Axis {
        separation: f32::NEG_INFINITY,
        face: 0,
    };
    let mut deepest = 0;
    for (face, &start) in shape.points().iter().enumerate() {
        let normal = shape.normal(face);
        let inward = other_pose.rotation.inverse().apply(-normal);
        if face == 0 || normal.dot(shape.normal(face - 1)) < 0.5 {
            deepest = other.support(inward);
        }
        for _ in 0..other.points().len() {
            let ahead = other.normal(deepest);
            if !(ahead.perp_dot(inward) > 0.0 && ahead.dot(inward) > 0.0) {
                break;
            }
            deepest = other.next(deepest);
        }
        let separation = normal.dot(other_pose.to_world(other.points()[deepest]) - start);
        if separation > best.separation {
            best = Axis { separation, face };
        }
    }
    best
}
