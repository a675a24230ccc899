//! Filling a batch from the scene, which is the one thing about a constraint that [`Batch`] leaves
//! out.

use crate::constraint::{Batch, InverseMasses, Members, Substep};
use crate::contacts::Contact;
use crate::scene::Scene;
use crate::simd::Simd;

/// All that stays the same while a step is solved.
pub(super) struct Step<'a> {
    pub scene: &'a Scene,
    pub contacts: &'a [Contact],
    pub substep: Substep,
}

pub(super) trait Prepare: Batch {
    /// Starts bringing in what the next batch will be made from.
    #[inline(always)]
    fn prefetch(_step: &Step<'_>, _members: &Members) {}

    /// Overwrites the batch with these members.
    fn prepare_from<S: Simd>(
        &mut self,
        simd: S,
        step: &Step<'_>,
        members: &Members,
        masses: InverseMasses,
    );
}
