//! The constraint solver. It finds every moving body's new velocity and how far it goes, and moves
//! nothing itself.
//!
//! All here is scratch space, made afresh each step from the bodies, contacts and joints. This file
//! does that, and hands the results back. `schedule` has the substep loop, and `runner` carries it
//! out.

mod bodies;
mod contact_batch;
mod integrator;
mod joint_set;
mod prepare;
mod row;
mod runner;
mod schedule;
mod workers;

pub(crate) use bodies::Movement;
use bodies::SolverBodies;
use contact_batch::ContactBatch;
use joint_set::JointSet;
use prepare::Step;
use row::BodyRow;
use runner::ConstraintSet;
use schedule::Schedule;
use smallvec::SmallVec;

use crate::constraint::{Graph, GraphSlot, Substep};
use crate::contacts::Contact;
use crate::joint::kinds::JointKind;
use crate::scene::Scene;

/// One for each kind of joint, and one for contacts.
const MAX_SETS: usize = JointKind::COUNT + 1;

#[derive(Debug)]
pub(crate) struct Solver {
    bodies: SolverBodies,
    joint_sets: [JointSet; JointKind::COUNT],
    contact_graph: Graph,
    contact_batches: Vec<ContactBatch>,
    schedule: Schedule,
    /// Substeps a second, in the last step.
    substep_rate: f32,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            bodies: SolverBodies::default(),
            joint_sets: JointKind::make_each(),
            contact_graph: Graph::default(),
            contact_batches: Vec::new(),
            schedule: Schedule::default(),
            substep_rate: 0.0,
        }
    }
}

impl Solver {
    /// Solves a step. Bodies get their new velocities and joints their forces; the rest is
    /// collected by [`movements`](Self::movements) and [`store_forces`](Self::store_forces).
    pub fn solve(&mut self, scene: &mut Scene, contacts: &mut [Contact], dt: f32) {
        let substep = Substep::new(dt / f32::from(scene.settings.substeps));
        self.substep_rate = substep.rate;
        let limits = scene.settings.speed_limits(dt);
        let speed_limits = BodyRow::new(limits.linear, limits.angular);

        self.bodies.load(scene, substep.h, dt);
        self.colour_joints(scene);
        let has_restitution = self.colour_contacts(contacts);
        let step = Step {
            scene,
            contacts,
            substep,
            speed_limits,
        };
        self.run_substeps(&step, has_restitution);

        self.bodies.store_velocities(scene, &speed_limits);
        for set in &self.joint_sets {
            set.store_forces(&mut scene.joints, &substep);
        }
    }

    /// How far each moving body went in the last step.
    pub fn movements(&self) -> impl Iterator<Item = Movement> + '_ {
        self.bodies.movements()
    }

    /// Gives a contact the forces found for it, and returns whether it was pushed on.
    #[inline]
    pub fn store_forces(&self, slot: GraphSlot, contact: &mut Contact) -> bool {
        let (batch, lane) = self.contact_graph.locate(slot);
        self.contact_batches[batch].store_forces(lane, self.substep_rate, contact)
    }

    /// A batch holds joints of one kind, so each kind is coloured apart.
    fn colour_joints(&mut self, scene: &Scene) {
        for set in &mut self.joint_sets {
            self.bodies.reset_graph(&mut set.graph);
        }
        for (index, joint) in scene.joints.iter() {
            if let Some(rows) = self.bodies.joint_rows(joint.body_indices()) {
                self.joint_sets[joint.kind().index()].graph.add(index, rows);
            }
        }
        for set in &mut self.joint_sets {
            set.graph.finish();
        }
    }

    /// Returns whether any of them has restitution.
    fn colour_contacts(&mut self, contacts: &mut [Contact]) -> bool {
        let mut has_restitution = false;
        self.bodies.reset_graph(&mut self.contact_graph);
        for (index, contact) in (0..).zip(contacts) {
            if contact.is_solid()
                && let Some(rows) = self.bodies.contact_rows(contact.bodies)
            {
                contact.slot = self.contact_graph.add(index, rows);
                has_restitution |= contact.material.restitution > 0.0;
            }
        }
        self.contact_graph.finish();
        has_restitution
    }

    fn run_substeps(&mut self, step: &Step<'_>, has_restitution: bool) {
        // Contacts go last and so have the last word: a joint that gives a little is better than a
        // body in a wall.
        let mut sets = SmallVec::<[ConstraintSet<'_>; MAX_SETS]>::new();
        for set in &mut self.joint_sets {
            if !set.graph.batches().is_empty() {
                sets.push(set.constraints());
            }
        }
        let bouncing_set = has_restitution.then_some(sets.len());
        if !self.contact_graph.batches().is_empty() {
            sets.push(ConstraintSet::new(
                &self.contact_graph,
                &mut self.contact_batches,
            ));
        }
        let graphs = sets.iter().map(ConstraintSet::graph);
        self.schedule
            .plan(graphs, step.scene.settings.substeps, bouncing_set);
        runner::run(self.schedule.stages(), &mut self.bodies, &mut sets, step);
    }
}
