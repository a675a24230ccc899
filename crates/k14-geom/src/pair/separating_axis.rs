//! The separating-axis test, for cores that have faces.
//!
//! A face's separation is the height above it of the other core's lowest point. Two cores are apart
//! just when some face of either has a positive one. If they overlap, the greatest is the
//! shallowest way out.

use glam::Vec4;

use crate::shape::RunningMax;
use crate::{Pose, Shape};

/// Above this many face-point pairs, one turn round both shapes beats testing every pair.
const CALIPERS_FROM: usize = 1024;
/// The cosine of the sharpest turn between faces that the calipers follow point by point.
const SHARPEST_TURN: f32 = 0.5;

/// The face of one core that the other core is farthest outside.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    /// Negative if the other core reaches behind the face.
    pub separation: f32,
    pub face: usize,
}

impl Axis {
    /// Whether it is one of the planes across a segment's ends, and so has no edge to go with it.
    #[inline]
    pub fn is_end_plane(self, shape: &Shape) -> bool {
        self.face >= shape.points().len()
    }
}

/// The face of `shape` with the greatest separation from `other`, whose pose is in `shape`'s frame.
#[inline]
pub(super) fn best_axis(shape: &Shape, other: &Shape, other_pose: Pose) -> Axis {
    let points = other.points();
    // A single block of faces is tested in one pass over the points anyway.
    if shape.points().len() * points.len() > CALIPERS_FROM && shape.points().len() > 4 {
        return best_axis_by_calipers(shape, other, other_pose);
    }
    let Pose { position, rotation } = other_pose;
    let mut separations = RunningMax::EMPTY;
    for block in shape.faces() {
        // The height of `position + R p` is the height of `position`, plus (R⁻¹ normal) · p. So the
        // normals go to the other shape's frame, and its points need no transform.
        let normal_x = block.normal_x * rotation.cos + block.normal_y * rotation.sin;
        let normal_y = block.normal_y * rotation.cos - block.normal_x * rotation.sin;
        let lowest = points.iter().fold(Vec4::INFINITY, |lowest, point| {
            lowest.min(normal_x * point.x + normal_y * point.y)
        });
        separations.push(lowest + block.height_of(position));
    }
    let best = separations.finish();
    Axis {
        separation: best.value,
        face: best.face,
    }
}

/// Rotating calipers. As the faces turn anticlockwise, so does the other core's lowest point:
/// linear time in all.
#[inline(never)]
fn best_axis_by_calipers(shape: &Shape, other: &Shape, other_pose: Pose) -> Axis {
    let mut best = Axis {
        separation: f32::NEG_INFINITY,
        face: 0,
    };
    let mut lowest = 0;
    for (face, &start) in shape.points().iter().enumerate() {
        let normal = shape.normal(face);
        let down = other_pose.rotation.inverse().apply(-normal);
        // A convex shape has room for only a few sharp turns, so searching afresh after each stays
        // linear.
        if face == 0 || normal.dot(shape.normal(face - 1)) < SHARPEST_TURN {
            lowest = other.support(down);
        }
        // The edge that leaves a point goes lower while its normal is clockwise of `down`. Normals
        // are compared, and not heights, since rounding can make the ends of a short edge seem
        // level.
        for _ in 0..other.points().len() {
            let ahead = other.normal(lowest);
            if !(ahead.perp_dot(down) > 0.0 && ahead.dot(down) > 0.0) {
                break;
            }
            lowest = other.next(lowest);
        }
        let separation = normal.dot(other_pose.to_world(other.points()[lowest]) - start);
        if separation > best.separation {
            best = Axis { separation, face };
        }
    }
    best
}
