//! All the awake joints of one kind. This is generic over the kinds, and names none.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::prepare::{Prepare, Step};
use super::runner::ConstraintSet;
use crate::constraint::{Graph, InverseMasses, Members, Substep};
use crate::joint::kinds::{ListedKind, MakeForKind};
use crate::joint::{JointBatch, JointFrame, Kind};
use crate::scene::Scene;
use crate::simd::Simd;
use crate::strain::Strain;

#[derive(Debug)]
pub(super) struct JointSet {
    pub graph: Graph,
    batches: Box<dyn AnyBatches>,
}

impl MakeForKind for JointSet {
    fn make<K: ListedKind>() -> Self {
        Self {
            graph: Graph::default(),
            batches: Box::new(Vec::<K::Batch>::new()),
        }
    }
}

impl JointSet {
    pub fn constraints(&mut self) -> ConstraintSet<'_> {
        self.batches.constraints(&self.graph)
    }

    pub fn store_forces(&self, scene: &mut Scene, substep: &Substep) {
        self.batches.store_forces(&self.graph, scene, substep);
    }
}

/// A list of batches of some kind. The bounds are those that `Simulation` has, and would otherwise
/// lose.
trait AnyBatches: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn constraints<'a>(&'a mut self, graph: &'a Graph) -> ConstraintSet<'a>;
    fn store_forces(&self, graph: &Graph, scene: &mut Scene, substep: &Substep);
}

impl<B: JointBatch<Kind: ListedKind>> AnyBatches for Vec<B> {
    fn constraints<'a>(&'a mut self, graph: &'a Graph) -> ConstraintSet<'a> {
        ConstraintSet::new(graph, self)
    }

    fn store_forces(&self, graph: &Graph, scene: &mut Scene, substep: &Substep) {
        for (batch, indices) in self.iter().zip(graph.batches()) {
            for (lane, member) in indices.members.iter() {
                let joint = &mut scene.joints[member];
                let (_, stored) = B::Kind::from_any(joint.kind(), &joint.forces)
                    .expect("a joint is coloured with its own kind");
                let forces = batch.store(lane, stored, substep);
                joint.forces = B::Kind::to_any(forces);
                let load = B::Kind::tension(&forces).abs() * B::Kind::sway(&forces);
                let bodies = joint.body_indices();
                if Strain::of_joint(load, &scene.pace).is_too_much() && !scene.are_excused(bodies) {
                    scene.strained.extend(bodies);
                }
            }
        }
    }
}

impl<B: JointBatch<Kind: ListedKind>> Prepare for B {
    #[inline(always)]
    fn prepare_from<S: Simd>(
        &mut self,
        simd: S,
        step: &Step<'_>,
        members: &Members,
        masses: InverseMasses,
    ) {
        // A clone has no batches, so anything left from the last step would give it a different
        // future.
        *self = Self::default();
        let scene = step.scene;
        for (lane, member) in members.iter() {
            let joint = &scene.joints[member];
            let (parameters, forces) = B::Kind::from_any(joint.kind(), &joint.forces)
                .expect("a joint is coloured with its own kind");
            let [a, b] = joint.body_indices();
            let frame = JointFrame::new(
                &scene.bodies[a],
                &scene.bodies[b],
                joint.anchors(),
                scene.wrap(),
            );
            self.load(lane, parameters, forces, &frame, &step.substep);
        }
        self.prepare(simd, masses);
    }
}
