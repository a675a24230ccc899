//! What the solver asks of any type of constraint.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::softness::Softness;
use super::wide::{Ends, Motion};
use crate::simd::Simd;

/// Soft constraints are as stiff as the substep rate lets them be, so their frequencies are parts
/// of that rate. At 60 steps a second with four substeps, contacts are springs of 30 Hz and joints
/// of 72 Hz.
const CONTACT_HERTZ_PER_RATE: f32 = 0.125;
const JOINT_HERTZ_PER_RATE: f32 = 0.3;
/// Both are overdamped, so that mending an error never looks like a bounce.
const CONTACT_DAMPING_RATIO: f32 = 10.0;
const JOINT_DAMPING_RATIO: f32 = 2.0;
/// The part of its error that a lone joint mends in each substep.
const LONE_JOINT_CORRECTION: f32 = 0.5;

/// The numbers that every constraint shares in a step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Substep {
    /// Its length in seconds, and the reciprocal.
    pub h: f32,
    pub rate: f32,
    /// For a contact between two dynamic bodies.
    pub contact_softness: Softness,
    /// For a contact with a static or kinematic body: twice the frequency, so that a pile cannot
    /// press through.
    pub ground_softness: Softness,
    /// For a joint in a chain or a net, which needs some give to stay stable.
    pub joint_softness: Softness,
    /// For a joint whose dynamic bodies have no other. One pass solves it exactly, so it can be
    /// rigid.
    pub lone_joint_softness: Softness,
}

impl Substep {
    pub fn new(h: f32) -> Self {
        let spring = |hertz_per_rate: f32, damping_ratio| {
            Softness::spring(hertz_per_rate / h, damping_ratio, h)
        };
        Self {
            h,
            rate: 1.0 / h,
            contact_softness: spring(CONTACT_HERTZ_PER_RATE, CONTACT_DAMPING_RATIO),
            ground_softness: spring(2.0 * CONTACT_HERTZ_PER_RATE, CONTACT_DAMPING_RATIO),
            joint_softness: spring(JOINT_HERTZ_PER_RATE, JOINT_DAMPING_RATIO),
            lone_joint_softness: Softness::rigid(LONE_JOINT_CORRECTION, h),
        }
    }
}

/// Eight constraints of one type, one in each lane. `solver/schedule.rs` says when each method is
/// called.
///
/// `velocities` are those of each lane's two bodies, to be changed. `moved` is how far the bodies
/// have gone and turned since the step began; it costs nothing in a method that does not read it.
///
/// Three rules hold for every implementation.
///
/// - Its methods, and all the vector code that they call, are `#[inline(always)]`.
/// - No lane's result depends on another lane. An empty lane joins two bodies of infinite mass, and
///   its results are thrown away.
/// - Velocities change only along with the accumulated impulses: at the end of a method, the change
///   that it has made is the change in what [`warm_start`](Self::warm_start) would apply. Later
///   substeps are warm-started from that change, with no call to the batch.
pub(crate) trait Batch:
    Copy + Debug + Default + Send + Sync + UnwindSafe + RefUnwindSafe + 'static
{
    /// Applies the impulses that the last step ended with.
    fn warm_start<S: Simd>(&self, simd: S, velocities: &mut Ends<Motion<S>>);

    /// Before the bodies move: solves with a bias that mends the position error.
    fn solve<S: Simd>(
        &mut self,
        simd: S,
        substep: &Substep,
        moved: &Ends<Motion<S>>,
        velocities: &mut Ends<Motion<S>>,
    );

    /// After they have moved: solves without the bias, to take back the velocity that it gave them.
    fn relax<S: Simd>(
        &mut self,
        simd: S,
        substep: &Substep,
        moved: &Ends<Motion<S>>,
        velocities: &mut Ends<Motion<S>>,
    );

    /// After the last substep: makes the bodies bounce. Its impulses are not kept.
    #[inline(always)]
    fn apply_restitution<S: Simd>(&self, _simd: S, _velocities: &mut Ends<Motion<S>>) {}
}
