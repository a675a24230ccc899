//! What a kind of joint provides.
//!
//! Ids, anchors, colouring, threads, islands and the seam are the same for every kind, and are
//! handled elsewhere.

use std::fmt::Debug;

use k14_geom::Vec2;

use super::drive::JointDrive;
use super::frame::{Fixing, JointFrame};
use super::reaction::Reaction;
use crate::constraint::{Batch, InverseMasses, Substep};
use crate::error::Error;
use crate::pace::Pace;
use crate::settings::Settings;
use crate::simd::Simd;
use crate::strain::Strain;

/// The most that the square of a body's swing on its joints may be in a substep, in radians. At 4 it
/// would explode.
pub(super) const FLUTTER_PHASE_SQUARED: f32 = 2.0;

/// The public type that holds a kind's parameters.
pub(crate) trait Kind: Copy {
    type Forces: Forces;
    type Batch: JointBatch<Kind = Self>;

    /// Whether its bodies collide unless the definition says.
    const COLLIDES: bool = false;

    /// Refuses parameters that make no sense, naming the field.
    fn check(&self, settings: &Settings) -> Result<(), Error>;

    /// How it lets its bodies move.
    fn freedoms(&self) -> Freedoms;

    /// What its springs hold, in joules; `None` if that is not known. The energy guard then counts
    /// whatever work it does as theirs.
    fn stored_energy(
        &self,
        _forces: &Self::Forces,
        _frame: &JointFrame<'_>,
        _substep: &Substep,
    ) -> Option<f32> {
        let freedoms = self.freedoms();
        let springs = [freedoms.sliding.spring, freedoms.turning.spring];
        (springs == [None; 2] && !freedoms.is_pulled).then_some(0.0)
    }
}

/// A joint's parameters, in terms that fit every kind.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Freedoms {
    /// The unit vector along which it slides, in A's frame. With none, its translation is the
    /// distance between the anchors.
    pub axis: Option<Vec2>,
    pub sliding: JointDrive,
    pub turning: JointDrive,
    /// Whether a spring or a motor acts on the anchors in every direction.
    pub is_pulled: bool,
    /// Whether that is a motor with a speed.
    pub is_towed: bool,
    /// Whether it holds the anchors together, or the second on its axis if it has one.
    pub is_pinned: bool,
    /// Whether it holds the angle at zero.
    pub is_square: bool,
}

impl Freedoms {
    /// Whether it has a motor that can do work.
    pub fn is_powered(&self) -> bool {
        self.is_towed || self.sliding.is_powered() || self.turning.is_powered()
    }
}

/// An error in a joint's position.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Misfit {
    /// Of B's anchor, in A's frame.
    pub linear: Vec2,
    /// In radians.
    pub angular: f32,
}

/// What a joint keeps from step to step, for warm starting. It holds forces, not impulses, so that
/// the time step may change. The default is that of a new joint.
pub(crate) trait Forces: Copy + Debug + Default {
    /// The answer to [`Joint::tension`](crate::Joint::tension).
    fn tension(&self) -> f32;

    /// How many substeps it needs for its load, or for a `foreseen` one in newtons.
    fn strain(&self, foreseen: f32, pace: &Pace) -> Strain;

    /// Whether its bodies may need `Joint::ballast`. It must be quick.
    #[inline(always)]
    fn may_flutter(&self) -> bool {
        false
    }

    /// Called when more substeps are about to make it `stiffening` times as stiff.
    fn take_up_set(&mut self, _misfit: Misfit, _stiffening: f32) {}
}

/// What a step leaves of a joint.
pub(crate) struct Solved<F> {
    pub forces: F,
    pub reaction: Reaction,
    /// Near enough to tell how many whole turns it has made, in radians. `None` from a kind that
    /// does not count them.
    pub angle: Option<f32>,
    pub is_broken: bool,
}

/// What a batch is given of one joint.
pub(crate) struct Loading<'a, K: Kind> {
    pub joint: &'a K,
    pub forces: &'a K::Forces,
    /// The last step's [`Solved::angle`].
    pub angle: f32,
    pub frame: JointFrame<'a>,
}

/// How joints get into a batch, and their forces out of it. [`Batch`] has what happens in between.
pub(crate) trait JointBatch: Batch {
    type Kind: Kind;

    /// Forgets all of the last step that could reach a result. A clone has no batches, and must
    /// have the same future.
    #[inline(always)]
    fn clear(&mut self) {
        *self = Self::default();
    }

    /// Copies one joint into its lane, at the start of a step.
    fn load(&mut self, lane: usize, loading: &Loading<'_, Self::Kind>, substep: &Substep);

    /// Once the lanes are loaded, does whatever else must be done before the warm start.
    fn prepare<S: Simd>(&mut self, simd: S, masses: InverseMasses, substep: &Substep);

    /// A lane at the end of the step. Its forces come by [`Substep::force_to_keep`] from those that
    /// were `stored`, and must be finite.
    fn store(
        &self,
        lane: usize,
        stored: &<Self::Kind as Kind>::Forces,
        fixing: &Fixing,
        substep: &Substep,
    ) -> Solved<<Self::Kind as Kind>::Forces>;
}
