use k14_geom::{Angle, Motion, Pose, Rotation, Vec2};

use crate::Body;

/// How a body's centre of mass moves from some time in the step to its end. Times run from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Path {
    pub body: u32,
    pub since: f32,
    pub start: Pose,
    /// Over a whole step.
    pub travel: Vec2,
    pub turn: Angle,
    /// How many impacts have changed it. A predicted impact is void once this moves on.
    pub bends: u32,
    pub is_swept: bool,
}

impl Path {
    pub fn resting(index: u32, body: &Body) -> Self {
        let start = body.center_pose();
        Self {
            body: index,
            since: 0.0,
            start,
            travel: Vec2::ZERO,
            turn: Angle::ZERO,
            bends: 0,
            is_swept: false,
        }
    }

    #[inline]
    pub fn center_at(&self, time: f32) -> Vec2 {
        self.start.position + self.travel * (time - self.since)
    }

    #[inline]
    pub fn at(&self, time: f32) -> Pose {
        let turn = self.turn * (time - self.since);
        // Renormalising stops rounding from growing the body over many steps.
        let turned = || Rotation::towards((Rotation::from(turn) * self.start.rotation).x_axis());
        Pose::new(
            self.center_at(time),
            if turn == Angle::ZERO {
                self.start.rotation
            } else {
                turned()
            },
        )
    }

    /// The pose of the body's own frame.
    #[inline]
    pub fn pose_at(&self, body: &Body, time: f32) -> Pose {
        let center = self.at(time);
        center.translated(-center.rotation.apply(body.local_center))
    }

    /// The rest of the step from `time`, in the image at `shift`.
    pub fn motion_from(&self, body: &Body, time: f32, shift: Vec2) -> Motion {
        let (start, left) = (self.pose_at(body, time).translated(shift), 1.0 - time);
        Motion::new(start)
            .translation(self.travel * left)
            .turn(self.turn * left)
            .pivot(body.local_center)
    }

    /// The farthest that any point of the body goes.
    #[inline]
    pub fn extent(&self, body: &Body) -> f32 {
        (self.travel.length() + self.turn.to_radians().abs() * body.reach) * (1.0 - self.since)
    }
}
