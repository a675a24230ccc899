//! The constraint solver. It finds every moving body's new velocity and how far it goes, and moves
//! nothing itself.
//!
//! All here is scratch space, made afresh each step from the bodies, contacts and joints. `refine`
//! decides which islands need more substeps. The islands that have the same number are a `group`,
//! and are solved together. `schedule` has the substep loop, and `runner` carries it out.

mod bodies;
mod contact_batch;
mod governor;
mod group;
mod integrator;
mod joint_set;
mod prepare;
mod refine;
mod row;
mod runner;
mod schedule;
mod workers;

pub(crate) use bodies::Movement;
use governor::Governor;
use group::Group;
use refine::Refiner;

use crate::constraint::GraphSlot;
use crate::contacts::Contact;
use crate::pace::Refinement;
use crate::scene::Scene;

#[derive(Debug, Default)]
pub(crate) struct Solver {
    refiner: Refiner,
    governor: Governor,
    usual: Group,
    /// One for each refinement from 1 up, made when it is first needed.
    refined: Vec<Group>,
    /// The finest in the last step.
    finest: Refinement,
}

impl Solver {
    /// Solves a step. Bodies get their new velocities and joints their forces; the rest is
    /// collected by [`movements`](Self::movements) and [`store_forces`](Self::store_forces).
    pub fn solve(&mut self, scene: &mut Scene, contacts: &mut [Contact]) {
        self.governor.clear();
        self.finest = self.refiner.refine(scene, contacts, &mut self.governor);
        let count = usize::from(self.finest.0);
        if self.refined.len() < count {
            self.refined.resize_with(count, Group::default);
        }
        for (level, group) in (1..).zip(&mut self.refined[..count]) {
            let refinement = Refinement(level);
            if self.refiner.is_in_use(refinement) {
                group.solve(scene, contacts, refinement);
            } else {
                group.clear();
            }
        }
        self.usual.solve(scene, contacts, Refinement::NONE);
        let groups = self.refined[..count].iter().chain([&self.usual]);
        self.governor
            .settle(scene, groups.flat_map(Group::dynamic_movements));
    }

    /// How far each moving body went in the last step. Every group has a copy of the kinematic
    /// bodies, and the usual one speaks for them.
    pub fn movements(&self) -> impl Iterator<Item = Movement> + '_ {
        let refined = self.refined[..usize::from(self.finest.0)].iter();
        self.usual
            .movements()
            .chain(refined.flat_map(Group::dynamic_movements))
    }

    /// Gives a contact the forces found for it, and returns whether it was pushed on.
    #[inline]
    pub fn store_forces(&self, slot: GraphSlot, contact: &mut Contact) -> bool {
        let group = match slot.refinement() {
            Refinement::NONE => &self.usual,
            Refinement(level) => &self.refined[usize::from(level) - 1],
        };
        group.store_forces(slot, contact)
    }
}
