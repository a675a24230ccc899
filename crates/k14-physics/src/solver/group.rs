//! The islands that have one refinement: loading them, solving them, and handing the results back.

use k14_geom::Vec2;
use smallvec::SmallVec;

use super::bodies::{Movement, SolverBodies};
use super::contact_batch::ContactBatch;
use super::island::Selection;
use super::joint_set::JointSet;
use super::prepare::Step;

use super::runner::{self, ConstraintSet};
use super::schedule::Schedule;
use crate::constraint::{Graph, GraphSlot, Substep};
use crate::contacts::Contact;
use crate::joint::kinds::JointKind;
use crate::pace::{Pace, Refinement};
use crate::scene::Scene;
use crate::simd::prefetch;

/// One for each kind of joint, and one for contacts.
const MAX_SETS: usize = JointKind::COUNT + 1;
/// How early colouring asks for a joint.
const JOINTS_AHEAD: usize = 16;

#[derive(Debug)]
pub(super) struct Group {
    bodies: SolverBodies,
    joint_sets: [JointSet; JointKind::COUNT],
    /// If not, the sets are all empty.
    has_joints: bool,
    contact_graph: Graph,
    contact_batches: Vec<ContactBatch>,
    schedule: Schedule,
    /// That of the last step.
    substep: Substep,
}

impl Default for Group {
    fn default() -> Self {
        Self {
            bodies: SolverBodies::default(),
            joint_sets: JointKind::make_each(),
            has_joints: false,
            contact_graph: Graph::default(),
            contact_batches: Vec::new(),
            schedule: Schedule::default(),
            substep: Substep::new(&Pace::new(1), Refinement::NONE),
        }
    }
}

impl Group {
    /// With no selection, it takes all that is awake and has this refinement. The joints that give
    /// way are added to `broken`.
    pub fn solve(
        &mut self,
        scene: &mut Scene,
        contacts: &mut [Contact],
        refinement: Refinement,
        selection: Option<&Selection>,
        broken: &mut Vec<u32>,
    ) {
        let pace = scene.pace;
        self.substep = Substep::new(&pace, refinement);

        self.bodies.load(scene, refinement, selection);
        if let Some(selection) = selection {
            self.colour_joints(scene, &selection.joints);
            self.colour_contacts(contacts, selection.contacts.iter().copied(), refinement);
        } else {
            self.colour_joints(scene, scene.awake.joints.members());
            self.colour_contacts(contacts, 0..contacts.len() as u32, refinement);
        }
        let step = Step {
            scene,
            contacts,
            substep: self.substep,
        };
        self.run_substeps(&step, pace.substeps(refinement));

        self.bodies.store_velocities(scene);
        if self.has_joints {
            for set in &self.joint_sets {
                set.store_forces(scene, &self.substep, broken);
            }
        }
    }

    /// Leaves it with no bodies, for a step in which it is not solved.
    pub fn clear(&mut self) {
        self.bodies.clear();
    }

    pub fn movements(&self) -> impl Iterator<Item = Movement> + '_ {
        self.bodies.movements()
    }

    pub fn first_velocities_of(&self, body: u32) -> Option<(Vec2, f32)> {
        self.bodies.first_velocities_of(body)
    }

    pub fn movement_of(&self, body: u32) -> Movement {
        self.bodies.movement_of(body)
    }

    pub fn dynamic_movements(&self) -> impl Iterator<Item = Movement> + '_ {
        self.movements().skip(self.bodies.kinematic_count())
    }

    #[inline]
    pub fn store_forces(&self, slot: GraphSlot, contact: &mut Contact) -> bool {
        let (batch, lane) = self.contact_graph.locate(slot);
        // Contacts are collected in order, so the colour's next batch is soon to be read.
        if lane == 0
            && let Some(next) = self.contact_batches.get(batch + 1)
        {
            next.prefetch_forces();
        }
        self.contact_batches[batch].store_forces(lane, &self.substep, contact)
    }

    /// A batch holds joints of one kind, so each kind is coloured apart.
    fn colour_joints(&mut self, scene: &Scene, joints: &[u32]) {
        let had_joints = std::mem::replace(&mut self.has_joints, !joints.is_empty());
        if !(had_joints || self.has_joints) {
            return;
        }
        for set in &mut self.joint_sets {
            self.bodies.reset_graph(&mut set.graph);
        }
        for (rank, &index) in joints.iter().enumerate() {
            if let Some(&coming) = joints.get(rank + JOINTS_AHEAD) {
                prefetch(&scene.joints[coming], 1);
            }
            let joint = &scene.joints[index];
            if let Some(rows) = self.bodies.joint_rows(joint.body_indices()) {
                self.joint_sets[joint.forces.index()].graph.add(index, rows);
                if joint.forces.may_flutter() {
                    let ballast = joint.ballast(scene.bodies_on(joint), self.substep.h);
                    self.bodies.add_inertia(rows, ballast);
                }
            }
        }
        for set in &mut self.joint_sets {
            set.graph.finish();
        }
    }

    fn colour_contacts(
        &mut self,
        contacts: &mut [Contact],
        indices: impl Iterator<Item = u32>,
        refinement: Refinement,
    ) {
        self.bodies.reset_graph(&mut self.contact_graph);
        for index in indices {
            let contact = &mut contacts[index as usize];
            if contact.is_solid()
                && let Some(rows) = self.bodies.contact_rows(contact.bodies)
            {
                contact.slot = self.contact_graph.add(index, rows).in_group(refinement);
            }
        }
        self.contact_graph.finish();
    }

    fn run_substeps(&mut self, step: &Step<'_>, substeps: u32) {
        // Contacts go last in each pass: a rod that gives a little is better than a body in a wall.
        let mut sets = SmallVec::<[ConstraintSet<'_>; MAX_SETS]>::new();
        for set in &mut self.joint_sets {
            if !set.graph.batches().is_empty() {
                sets.push(set.constraints());
            }
        }
        let joint_sets = sets.len();
        if !self.contact_graph.batches().is_empty() {
            sets.push(ConstraintSet::new(
                &self.contact_graph,
                &mut self.contact_batches,
            ));
        }
        let outlines = sets.iter().map(ConstraintSet::outline);
        self.schedule.plan(outlines, joint_sets, substeps);
        runner::run(self.schedule.stages(), &mut self.bodies, &mut sets, step);
    }
}
