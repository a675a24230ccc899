//! What a kind of joint provides, and what it is given.
//!
//! Ids, anchors, colouring, threads, islands and the seam are the same for every kind, and are
//! handled elsewhere.

use std::fmt::Debug;

use k14_geom::{Vec2, Wrap};

use crate::body::Body;
use crate::constraint::{Batch, Ends, InverseMasses, Softness, Substep};
use crate::error::Error;
use crate::settings::Settings;
use crate::simd::Simd;

/// The public type that holds a kind's parameters.
pub(crate) trait Kind: Copy {
    /// What a joint of this kind keeps from step to step, for warm starting and for its user to
    /// read. It holds forces, not impulses, so that the time step may change. The default is that
    /// of a new joint.
    type Forces: Copy + Debug + Default;
    type Batch: JointBatch<Kind = Self>;

    /// Refuses parameters that make no sense, naming the field.
    fn check(&self, settings: &Settings) -> Result<(), Error>;

    /// The answer to [`Joint::tension`](crate::Joint::tension).
    fn tension(forces: &Self::Forces) -> f32;

    /// What its springs hold, in joules; `None` if it can make energy, as a motor can.
    fn stored_energy(
        &self,
        _forces: &Self::Forces,
        _frame: &JointFrame<'_>,
        _substep: &Substep,
    ) -> Option<f32> {
        None
    }

    /// A taut string swings faster the harder it is pulled. This is the square of that angular
    /// frequency for each newton of tension, and decides how many substeps the joint is given.
    fn sway(_forces: &Self::Forces) -> f32 {
        0.0
    }
}

/// How joints get into a batch, and their forces out of it. [`Batch`] has what happens in between.
pub(crate) trait JointBatch: Batch {
    type Kind: Kind;

    /// Copies one joint into its lane, at the start of a step. The batch starts each step as its
    /// default.
    fn load(
        &mut self,
        lane: usize,
        joint: &Self::Kind,
        forces: &<Self::Kind as Kind>::Forces,
        frame: &JointFrame<'_>,
        substep: &Substep,
    );

    /// Once the lanes are loaded, does whatever else must be done before the warm start.
    fn prepare<S: Simd>(&mut self, simd: S, masses: InverseMasses);

    /// A lane's forces at the end of the step, by [`Substep::force_to_keep`] from those that were
    /// `stored`. They must be finite.
    fn store(
        &self,
        lane: usize,
        stored: &<Self::Kind as Kind>::Forces,
        substep: &Substep,
    ) -> <Self::Kind as Kind>::Forces;
}

/// A joint's bodies, and where it is fixed to them, at the start of a step.
pub(crate) struct JointFrame<'a> {
    pub bodies: Ends<&'a Body>,
    /// `rA` and `rB`: from each centre of mass to its anchor, in the world's axes.
    pub anchors: Ends<Vec2>,
    /// From A's centre of mass to B's, in the image of B that brings the anchors nearest. A kind
    /// that works from this never sees the seam.
    pub center_offset: Vec2,
}

impl<'a> JointFrame<'a> {
    /// `local_anchors` are in the bodies' own frames.
    #[inline(always)]
    pub fn new(a: &'a Body, b: &'a Body, local_anchors: [Vec2; 2], wrap: Wrap) -> Self {
        let [on_a, on_b] = local_anchors;
        let anchors = Ends {
            a: a.rotation.apply(on_a - a.local_center),
            b: b.rotation.apply(on_b - b.local_center),
        };
        let shift = wrap.shift(a.center + anchors.a, b.center + anchors.b);
        Self {
            bodies: Ends { a, b },
            anchors,
            center_offset: b.center + shift - a.center,
        }
    }

    /// The distance between the anchors.
    #[inline(always)]
    pub fn length(&self) -> f32 {
        (self.center_offset + self.anchors.b - self.anchors.a).length()
    }

    /// Whether an impact in the last step moved a body with no regard for its joints.
    #[inline(always)]
    pub fn was_deflected(&self) -> bool {
        self.bodies.a.was_deflected || self.bodies.b.was_deflected
    }

    /// The mass that a spring between the two centres would feel.
    #[inline(always)]
    pub fn reduced_mass(&self) -> f32 {
        1.0 / (self.bodies.a.inverse_mass + self.bodies.b.inverse_mass)
    }

    /// Whether its dynamic bodies have no other joint.
    #[inline(always)]
    pub fn is_lone(&self) -> bool {
        let has_no_other = |body: &Body| body.joint_count == 1 || !body.is_dynamic();
        has_no_other(self.bodies.a) && has_no_other(self.bodies.b)
    }

    /// How soft the joint's rigid parts are to be.
    #[inline(always)]
    pub fn softness(&self, substep: &Substep) -> Softness {
        if self.is_lone() {
            substep.lone_joint_softness
        } else {
            substep.joint_softness
        }
    }
}
