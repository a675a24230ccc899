//! Filling a batch from the scene, which is the one thing about a constraint that [`Batch`] leaves
//! out.

use crate::constraint::{Batch, BatchIndices, InverseMasses, Members, Reach, Substep};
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
    /// Starts bringing in what the batches after the first of these will be made from.
    #[inline(always)]
    fn prefetch(_step: &Step<'_>, _batches: &[BatchIndices]) {}

    /// Overwrites the batch with these members.
    fn prepare_from<S: Simd>(
        &mut self,
        simd: S,
        step: &Step<'_>,
        members: &Members,
        masses: InverseMasses,
    );
}

/// For a loop that is at this batch.
#[inline(always)]
pub(super) fn prefetch_next<B: Batch>(batches: &[B], rank: usize, reach: Reach) {
    if let Some([batch, next]) = batches.get(rank..rank + 2) {
        batch.prefetch_like(next, reach);
    }
}
