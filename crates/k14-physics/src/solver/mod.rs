//! The constraint solver. It finds every moving body's new velocity and how far it goes, and moves
//! nothing itself.
//!
//! All here is scratch space, made afresh each step from the bodies, contacts and joints. `refine`
//! decides which islands need more substeps, by finding each `island` and giving its `verdict`.
//! The islands that have the same number are a `group`,
//! and are solved together. `schedule` has the substep loop, and `runner` carries it out.

mod bodies;
mod contact_batch;
mod governor;
mod group;
mod integrator;
mod island;
mod joint_set;
mod prepare;
mod refine;
mod row;
mod runner;
mod schedule;
mod verdict;
mod workers;

pub(crate) use bodies::Movement;
use governor::Governor;
use group::Group;
use refine::Refiner;

use k14_geom::Vec2;

use crate::body::Body;
use crate::constraint::GraphSlot;
use crate::contacts::{Contact, Contacts};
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
    /// The joints that gave way in it.
    broken: Vec<u32>,
}

impl Solver {
    /// Solves a step. Bodies get their new velocities and joints their forces; the rest is
    /// collected by [`movements`](Self::movements) and [`store_forces`](Self::store_forces).
    pub fn solve(&mut self, scene: &mut Scene, contacts: &mut Contacts) {
        self.governor.clear();
        self.finest = self.refiner.refine(scene, contacts, &mut self.governor);
        let count = usize::from(self.finest.0);
        if self.refined.len() < count {
            self.refined.resize_with(count, Group::default);
        }
        let groups = self.refined[..count]
            .iter_mut()
            .zip(self.refiner.selections());
        for (level, (group, selection)) in (1..).zip(groups) {
            if selection.dynamic.is_empty() {
                group.clear();
            } else {
                group.solve(
                    scene,
                    &mut contacts.list,
                    Refinement(level),
                    Some(selection),
                    &mut self.broken,
                );
            }
        }
        self.usual.solve(
            scene,
            &mut contacts.list,
            Refinement::NONE,
            None,
            &mut self.broken,
        );
        self.governor.settle(scene, |refinement, body| {
            group_for(&self.usual, &self.refined, refinement).movement_of(body)
        });
    }

    /// How far each moving body went in the last step. Any group may have a copy of a kinematic
    /// body, and the usual one speaks for it.
    pub fn movements(&self) -> impl Iterator<Item = Movement> + '_ {
        let refined = self.refined[..usize::from(self.finest.0)].iter();
        self.usual
            .movements()
            .chain(refined.flat_map(Group::dynamic_movements))
    }

    /// A body's linear and angular velocity before the last step was solved; `None` if it was still.
    pub fn first_velocities_of(&self, index: u32, body: &Body) -> Option<(Vec2, f32)> {
        let was_solved = body.refinement <= self.finest;
        let group = was_solved.then(|| group_for(&self.usual, &self.refined, body.refinement))?;
        group.first_velocities_of(index)
    }

    /// The joints that gave way in the last step, in order of index.
    pub fn take_broken(&mut self) -> Vec<u32> {
        self.broken.sort_unstable();
        std::mem::take(&mut self.broken)
    }

    /// Gives a contact the forces found for it, and returns whether it was pushed on.
    #[inline]
    pub fn store_forces(&self, slot: GraphSlot, contact: &mut Contact) -> bool {
        group_for(&self.usual, &self.refined, slot.refinement()).store_forces(slot, contact)
    }
}

#[inline]
fn group_for<'a>(usual: &'a Group, refined: &'a [Group], refinement: Refinement) -> &'a Group {
    match refinement {
        Refinement::NONE => usual,
        Refinement(level) => &refined[usize::from(level) - 1],
    }
}
