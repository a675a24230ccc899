//! A joint's bodies and anchors, as a step finds them.

use std::f32::consts::TAU;

use k14_geom::{Angle, Rotation, Vec2, Wrap};

use crate::body::{Body, Upset};
use crate::constraint::{Ends, Softness, Substep};

/// Where a joint is fixed, and what it can bear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fixing {
    /// In the bodies' own frames.
    pub anchors: [Vec2; 2],
    /// How B is turned from A when the joint's angle is zero.
    pub reference: Rotation,
    /// Infinite for one that does not break.
    pub breaking_force: f32,
    pub breaking_torque: f32,
}

/// A joint's bodies, and where it is fixed to them, at the start of a step.
pub(crate) struct JointFrame<'a> {
    pub bodies: Ends<&'a Body>,
    pub fixing: &'a Fixing,
    /// `rA` and `rB`: from each centre of mass to its anchor, in the world's axes.
    pub anchors: Ends<Vec2>,
    /// From A's centre of mass to B's, in the image of B that brings the anchors nearest. A kind
    /// that works from this never sees the seam.
    pub center_offset: Vec2,
}

impl<'a> JointFrame<'a> {
    #[inline(always)]
    pub fn new(a: &'a Body, b: &'a Body, fixing: &'a Fixing, wrap: Wrap) -> Self {
        let [on_a, on_b] = fixing.anchors;
        let anchors = Ends {
            a: a.rotation.apply(on_a - a.local_center),
            b: b.rotation.apply(on_b - b.local_center),
        };
        let shift = wrap.shift(a.center + anchors.a, b.center + anchors.b);
        Self {
            bodies: Ends { a, b },
            fixing,
            anchors,
            center_offset: b.center + shift - a.center,
        }
    }

    /// From A's anchor to B's.
    #[inline(always)]
    pub fn gap(&self) -> Vec2 {
        self.center_offset + self.anchors.b - self.anchors.a
    }

    /// The distance between the anchors.
    #[inline(always)]
    pub fn length(&self) -> f32 {
        self.gap().length()
    }

    /// The cosine and the sine of the joint's angle.
    #[inline(always)]
    pub fn turn(&self) -> Vec2 {
        let Ends { a, b } = self.bodies;
        let zero = a.rotation.apply(self.fixing.reference.x_axis());
        let now = b.rotation.x_axis();
        Vec2::new(zero.dot(now), zero.perp_dot(now))
    }

    /// The joint's angle in radians, with the whole turns that bring it nearest to `rough_angle`.
    pub fn angle_near(&self, rough_angle: f32) -> f32 {
        let angle = Angle::of(self.turn()).to_radians();
        angle + TAU * ((rough_angle - angle) / TAU).round()
    }

    /// Whether an impact in the last step moved a body with no regard for its joints.
    #[inline(always)]
    pub fn was_deflected(&self) -> bool {
        self.bodies.a.upset != Upset::None || self.bodies.b.upset != Upset::None
    }

    /// The mass that a spring between the two centres would feel.
    #[inline(always)]
    pub fn reduced_mass(&self) -> f32 {
        1.0 / (self.bodies.a.inverse_mass + self.bodies.b.inverse_mass)
    }

    /// How many joints the busier of its dynamic bodies has.
    #[inline(always)]
    pub fn crowd(&self) -> u32 {
        let count = |body: &Body| body.joint_count * u32::from(body.is_dynamic());
        count(self.bodies.a).max(count(self.bodies.b))
    }

    /// Whether its dynamic bodies have no other joint.
    #[inline(always)]
    pub fn is_lone(&self) -> bool {
        self.crowd() <= 1
    }

    /// How soft the joint's rigid parts are to be, given how soft they are among other joints.
    #[inline(always)]
    pub fn softness(&self, crowded: Softness, substep: &Substep) -> Softness {
        if self.is_lone() {
            substep.lone_joint_softness
        } else {
            crowded
        }
    }
}
