//! How far a joint has moved, and how fast it is moving.

use k14_geom::{Angle, Vec2, Wrap};

use super::frame::JointFrame;
use crate::constraint::Ends;

/// Where a joint is now, as [`Simulation::joint_state`](crate::Simulation::joint_state) shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointState {
    /// Its anchors, in the world. Where that wraps, the first is in range and the second is beside
    /// it.
    pub anchors: [Vec2; 2],
    /// The unit vector along which a slider or a wheel moves, in the world. For any other kind it
    /// points from the first anchor to the second, or along x if they are at one place.
    pub axis: Vec2,
    /// How far the second anchor is from the first along the axis, in metres.
    pub translation: f32,
    /// How fast that is growing, in m/s.
    pub speed: f32,
    /// The second body's angle less the first's, from the reference angle. It counts whole turns,
    /// except on a distance joint.
    pub angle: Angle,
    /// How fast that is growing, in rad/s.
    pub angular_speed: f32,
}

impl JointState {
    /// `local_axis` is in A's frame.
    pub(super) fn new(
        frame: &JointFrame<'_>,
        local_axis: Option<Vec2>,
        rough_angle: f32,
        wrap: Wrap,
    ) -> Self {
        let Ends { a, b } = frame.bodies;
        let gap = frame.gap();
        let axis = match local_axis {
            Some(axis) => a.rotation.apply(axis),
            None => Some(gap / gap.length())
                .filter(|it| it.is_finite())
                .unwrap_or(Vec2::X),
        };
        // Against the point of A that B's anchor is over.
        let velocity = b.velocity + frame.anchors.b.perp() * b.angular_velocity
            - a.velocity
            - (frame.anchors.a + gap).perp() * a.angular_velocity;

        let first = wrap.normalize(a.center + frame.anchors.a);
        Self {
            anchors: [first, first + gap],
            axis,
            translation: gap.dot(axis),
            speed: velocity.dot(axis),
            angle: Angle::radians(frame.angle_near(rough_angle)),
            angular_speed: b.angular_velocity - a.angular_velocity,
        }
    }
}
