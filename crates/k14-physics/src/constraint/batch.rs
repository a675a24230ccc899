//! What the solver asks of any type of constraint.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use k14_geom::greater;

use super::softness::Softness;
use super::wide::{Ends, Motion};
use crate::pace::{Pace, Refinement};
use crate::simd::Simd;

/// Soft constraints are as stiff as the nominal substep lets them be, so each is given as the phase
/// `ω h` that its spring swings through in one. At 60 steps a second with four substeps, contacts
/// are springs of 32 Hz and joints of 46 Hz.
///
/// No phase may reach √2. The passes converge slowly on a long chain or under a heavy body, and
/// that lag acts as a second spring, in series, whose `(ω h)²` is 2 for the two passes of a
/// substep. With a first spring stiffer than that, the bias overcorrects and those slow motions
/// grow.
pub(crate) const CONTACT_PHASE: f32 = 0.84;
const GROUND_PHASE: f32 = 1.3;
pub(crate) const JOINT_PHASE: f32 = 1.2;
/// For a joint that [repeats](Batch::REPEATS) its pass, which raises that `(ω h)²` to 3.
const BLOCK_PHASE: f32 = 1.6;
/// An island that needs refining may be one whose passes converge very slowly, as they do round a
/// loop of joints, so it keeps farther from that bound.
const REFINED_BLOCK_PHASE: f32 = 1.3;
const BLOCK_DAMPING_RATIO: f32 = 3.0;
/// Both are overdamped, so that mending an error never looks like a bounce. A refined joint is more
/// so: it then takes as long to mend as any other, and a bridge takes as long to settle.
const CONTACT_DAMPING_RATIO: f32 = 10.0;
pub(crate) const JOINT_DAMPING_RATIO: f32 = 4.0;
/// The part of its error that a lone joint mends in each substep.
const LONE_JOINT_CORRECTION: f32 = 0.5;

/// The numbers that every constraint shares in a step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Substep {
    /// Its length in seconds, and the reciprocal.
    pub h: f32,
    pub rate: f32,
    /// The reciprocal of the whole step's length.
    pub step_rate: f32,
    /// A stored force times this is the impulse to warm-start with.
    pub warm_h: f32,
    trust: f32,
    /// The length that it would have without refinement, at least, and whether that has just
    /// changed.
    pub coarse_h: f32,
    pub is_steady: bool,
    /// The part of a joint's set that lasts from the step before.
    pub set_kept: f32,
    /// For a contact between two dynamic bodies.
    pub contact_softness: Softness,
    /// For a contact with a static or kinematic body: stiffer, so that a pile cannot
    /// press through.
    pub ground_softness: Softness,
    /// For a joint in a chain or a net, which needs some give to stay stable.
    pub joint_softness: Softness,
    /// The same, for one that repeats its pass.
    pub block_softness: Softness,
    pub block_phase: f32,
    /// For a joint whose dynamic bodies have no other. One pass solves it exactly, so it can be
    /// rigid.
    pub lone_joint_softness: Softness,
}

impl Substep {
    pub fn new(pace: &Pace, refinement: Refinement) -> Self {
        let h = pace.substep(refinement);
        let nominal = greater(pace.nominal_substep(refinement), h);
        let spring =
            |phase: f32, damping_ratio| Softness::spring(phase / nominal, damping_ratio, h);
        let block_phase = match refinement {
            Refinement::NONE => BLOCK_PHASE,
            _ => REFINED_BLOCK_PHASE,
        };
        Self {
            h,
            rate: 1.0 / h,
            step_rate: 1.0 / pace.dt,
            warm_h: pace.warmth * h,
            trust: pace.trust,
            coarse_h: greater(pace.nominal_substep(Refinement::NONE), h),
            is_steady: pace.is_steady,
            set_kept: pace.set_kept,
            contact_softness: spring(CONTACT_PHASE, CONTACT_DAMPING_RATIO),
            ground_softness: spring(GROUND_PHASE, CONTACT_DAMPING_RATIO),
            joint_softness: spring(JOINT_PHASE, JOINT_DAMPING_RATIO * refinement.factor()),
            block_softness: spring(block_phase, BLOCK_DAMPING_RATIO * refinement.factor()),
            block_phase,
            lone_joint_softness: Softness::rigid(LONE_JOINT_CORRECTION, nominal),
        }
    }

    /// The force to store for the next step, from the last one stored and the final impulse.
    #[inline(always)]
    pub fn force_to_keep(&self, stored: f32, impulse: f32) -> f32 {
        stored * (1.0 - self.trust) + impulse * (self.rate * self.trust)
    }
}

/// How much of a batch is used.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reach {
    /// By filling it, or by reading its results.
    Whole,
    /// By [`Batch::solve`], by [`Batch::relax`], and by any other pass.
    Solve,
    Relax,
    Pass,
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
    Debug + Default + Send + Sync + UnwindSafe + RefUnwindSafe + 'static
{
    /// Whether [`repeat`](Self::repeat) is called.
    const REPEATS: bool = false;

    /// Starts bringing in what will be used of a batch that is soon to come, and is probably like
    /// this one. It changes no result.
    #[inline(always)]
    fn prefetch_like(&self, _coming: &Self, _reach: Reach) {}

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

    /// Solves once more, still before the bodies move.
    #[inline(always)]
    fn repeat<S: Simd>(&mut self, _simd: S, _substep: &Substep, _velocities: &mut Ends<Motion<S>>) {
    }

    /// After they have moved: solves without the bias, to take back the velocity that it gave them.
    fn relax<S: Simd>(
        &mut self,
        simd: S,
        substep: &Substep,
        moved: &Ends<Motion<S>>,
        velocities: &mut Ends<Motion<S>>,
    );
}
