//! All the awake joints of one kind. This is generic over the kinds, and names none.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::prepare::{Prepare, Step, prefetch_next};
use super::runner::ConstraintSet;
use crate::constraint::{BatchIndices, Graph, InverseMasses, Members, Reach, Substep};
use crate::joint::kinds::{ListedKind, MakeForKind};
use crate::joint::{Forces, JointBatch, Loading};
use crate::scene::Scene;
use crate::simd::Simd;

/// How many of a joint's cache lines are used.
const LINES_STORED: usize = 2;
const LINES_LOADED: usize = 3;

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

    pub fn store_forces(&self, scene: &mut Scene, substep: &Substep, broken: &mut Vec<u32>) {
        self.batches
            .store_forces(&self.graph, scene, substep, broken);
    }
}

/// A list of batches of some kind. The bounds are those that `Simulation` has, and would otherwise
/// lose.
trait AnyBatches: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn constraints<'a>(&'a mut self, graph: &'a Graph) -> ConstraintSet<'a>;
    fn store_forces(
        &self,
        graph: &Graph,
        scene: &mut Scene,
        substep: &Substep,
        broken: &mut Vec<u32>,
    );
}

impl<B: JointBatch<Kind: ListedKind>> AnyBatches for Vec<B> {
    fn constraints<'a>(&'a mut self, graph: &'a Graph) -> ConstraintSet<'a> {
        ConstraintSet::new(graph, self)
    }

    fn store_forces(
        &self,
        graph: &Graph,
        scene: &mut Scene,
        substep: &Substep,
        broken: &mut Vec<u32>,
    ) {
        for (rank, (batch, indices)) in self.iter().zip(graph.batches()).enumerate() {
            if let Some(next) = graph.batches().get(rank + 1)
                && scene.has_many_joints()
            {
                scene.prefetch_joints(&next.members, LINES_STORED);
                prefetch_next(self, rank, Reach::Whole);
            }
            for (lane, member) in indices.members.iter() {
                let joint = &mut scene.joints[member];
                let stored = B::Kind::forces_in(&mut joint.forces)
                    .expect("a joint is coloured with its own kind");
                let solved = batch.store(lane, stored, &joint.fixing, substep);
                *stored = solved.forces;
                joint.reaction = solved.reaction;
                joint.rough_angle = solved.angle.unwrap_or(joint.rough_angle);
                if solved.is_broken {
                    broken.push(member);
                }
                let bodies = joint.body_indices();
                if solved.forces.strain(0.0, &scene.pace).is_too_much()
                    && !scene.are_excused(bodies)
                {
                    scene.strained.extend(bodies);
                }
            }
        }
    }
}

impl<B: JointBatch<Kind: ListedKind>> Prepare for B {
    #[inline(always)]
    fn prefetch(step: &Step<'_>, batches: &[BatchIndices]) {
        if let [_, near, far, ..] = batches
            && step.scene.has_many_joints()
        {
            step.scene.prefetch_joints(&far.members, LINES_LOADED);
            step.scene.prefetch_jointed(&near.members);
        }
    }

    #[inline(always)]
    fn prepare_from<S: Simd>(
        &mut self,
        simd: S,
        step: &Step<'_>,
        members: &Members,
        masses: InverseMasses,
    ) {
        self.clear();
        let scene = step.scene;
        for (lane, member) in members.iter() {
            let joint = &scene.joints[member];
            let (parameters, forces) = B::Kind::from_any(joint.kind(), &joint.forces)
                .expect("a joint is coloured with its own kind");
            let loading = Loading {
                joint: parameters,
                forces,
                angle: joint.rough_angle,
                frame: joint.frame(scene.bodies_on(joint), scene.wrap()),
            };
            self.load(lane, &loading, &step.substep);
        }
        self.prepare(simd, masses, &step.substep);
    }
}
