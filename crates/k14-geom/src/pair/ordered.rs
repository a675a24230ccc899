//! The gap between two shapes, with a sign that does not depend on the caller's order.
//!
//! A pair is measured in A's frame, and B's would round differently. So where rounding could decide
//! whether they touch, it is always the larger shape's frame. Every query then agrees, either way
//! round.

use super::gap::{Gap, may_be_within};
use crate::{Pose, Shape};

pub(super) struct Pair<'a> {
    a: &'a Shape,
    b: &'a Shape,
    poses: [Pose; 2],
    b_in_a: Pose,
}

impl<'a> Pair<'a> {
    #[inline(always)]
    pub fn new(a: &'a Shape, pose_a: Pose, b: &'a Shape, pose_b: Pose) -> Self {
        Self {
            a,
            b,
            poses: [pose_a, pose_b],
            b_in_a: pose_b.relative_to(pose_a),
        }
    }

    /// A quick test that is true of all that overlap.
    #[inline(always)]
    pub fn may_overlap(&self) -> bool {
        may_be_within(self.a, self.b, self.b_in_a, 0.0)
    }

    /// In A's frame. `None` only if a pose is not finite.
    #[inline(always)]
    pub fn gap(&self) -> Option<Gap> {
        self.settled(Gap::between(self.a, self.b, self.b_in_a)?)
    }

    /// The same, if they overlap or are within rounding of it.
    #[inline(always)]
    pub fn gap_if_near(&self) -> Option<Gap> {
        self.settled(Gap::within(self.a, self.b, self.b_in_a, self.doubt())?)
    }

    /// Near each other, neither is farther from the other's origin than their two extents.
    #[inline(always)]
    fn doubt(&self) -> f32 {
        2.0 * (self.a.rounding + self.b.rounding)
    }

    #[inline(always)]
    fn settled(&self, gap: Gap) -> Option<Gap> {
        if gap.width.abs() > self.doubt() {
            Some(gap)
        } else {
            self.in_larger_frame(gap)
        }
    }

    #[cold]
    fn in_larger_frame(&self, in_a: Gap) -> Option<Gap> {
        let [pose_a, pose_b] = self.poses;
        let key = |shape: &Shape, pose: Pose| {
            (
                shape.bounding_radius,
                pose.position.to_array(),
                pose.rotation.x_axis().to_array(),
            )
        };
        if key(self.b, pose_b) > key(self.a, pose_a) {
            Some(Gap::between(self.b, self.a, pose_a.relative_to(pose_b))?.swapped(self.b_in_a))
        } else {
            Some(in_a)
        }
    }
}
