//! Restitution, for contacts that are about to be struck. It comes before the solver, which then
//! finds them parting.
//!
//! A bounce changes only velocities, at one instant, so it keeps exactly the energy that it should.
//! The price is that it may come up to the contact margin early, or a part of a step late.
//!
//! Bounces are taken one after another, and each may bring on the next. That is how a blow runs
//! through a row of balls and sends off only the last. Each is solved together with whatever else
//! is being struck then, and with what its bodies rest on, so that a ball bounces off a crate on
//! the ground as it would off the ground.
//!
//! A heavy body that lands on a light one is stopped here too, though neither is bouncy. In the
//! solver the light one would act as a spring, and throw it off. So is any hard blow on a stack.
//! A loose pile of like things is left to the solver: it gives way, and throws nothing back.

mod blow;
mod cluster;
mod jointed;

use std::collections::VecDeque;

use blow::{bounce_alone, is_struck, is_uneven};
use cluster::{Cluster, MAX_TOGETHER};
use jointed::bounce_on_joints;

use crate::contacts::{Contact, Contacts};
use crate::scene::Scene;
use crate::table::grow_table;

/// Only so many clusters in a step may be cut short. Any more are in a crowd, where exact
/// answers would cost many times what the solver does, and be lost in the jostle.
const MAX_FULL_CLUSTERS: u32 = 6;
/// Dead blows between like things are solved for so many contacts in a step, and one more for every
/// so many in the scene. The solver takes the rest, with a small rebound.
const STACK_BUDGET: usize = 48;
const CONTACTS_PER_STACK_BUDGET: usize = 64;
/// A contact that is struck more often than this in a step is wedged, and stops bouncing.
const MAX_BOUNCES: u8 = 16;
/// In a stack, any two normals are parallel or square to within 10°. This is `sin θ cos θ` of that.
const MAX_SLANT: f32 = 0.17;
/// A bounce with less restitution than this keeps under a quarter of the energy. It is worth an
/// exact answer in a loose pile only if that has no more than a few bodies.
const DULL: f32 = 0.5;
const MAX_FEW: usize = 3;
/// Only so many bounces in a step take account of joints. The rest are in a heap of ragdolls.
const MAX_JOINTED: u32 = 64;
const END: u32 = u32::MAX;

/// Scratch space.
#[derive(Debug, Default)]
pub(crate) struct Bouncer {
    /// Contacts that may be about to be struck.
    waiting: VecDeque<u32>,
    /// For each dynamic body, the first of its contacts; and for each contact, the next of A's and
    /// of B's.
    first_contact: Vec<u32>,
    next_contact: Vec<[u32; 2]>,
    bounces: Vec<u8>,
    /// For each body, whether it is known to be in a crowd.
    is_crowded: Vec<bool>,
}

impl Bouncer {
    pub fn bounce(&mut self, scene: &mut Scene, contacts: &mut Contacts) {
        if contacts.bouncy_count > 0 || contacts.has_blows {
            self.bounce_struck(scene, contacts);
        }
    }

    fn bounce_struck(&mut self, scene: &mut Scene, contacts: &mut Contacts) {
        self.survey(scene, &contacts.list);
        let mut full_clusters = 0;
        let mut jointed = 0;
        let mut stack_budget = STACK_BUDGET + contacts.list.len() / CONTACTS_PER_STACK_BUDGET;
        while let Some(index) = self.waiting.pop_front() {
            if !self.is_due(scene, &contacts.list, index) {
                continue;
            }
            if jointed < MAX_JOINTED
                && let Some(bodies) = bounce_on_joints(scene, contacts, index)
            {
                jointed += 1;
                self.bounces[index as usize] += 1;
                self.queue_struck(scene, &contacts.list, &bodies);
                continue;
            }
            let contact = &contacts.list[index as usize];
            if contact
                .bodies
                .iter()
                .any(|&it| self.is_crowded[it as usize])
            {
                self.bounce_in_crowd(scene, contacts, index);
                continue;
            }
            let Some(cluster) = self.gather(scene, &contacts.list, index) else {
                if contact.restitution > 0.0 {
                    self.bounce_in_crowd(scene, contacts, index);
                }
                continue;
            };
            full_clusters += u32::from(cluster.is_cut_short);
            if cluster.is_cut_short && full_clusters > MAX_FULL_CLUSTERS {
                for &body in &cluster.bodies {
                    self.is_crowded[body as usize] = scene.bodies[body].is_dynamic();
                }
                self.bounce_in_crowd(scene, contacts, index);
                continue;
            }
            // One body, or two that are free, are no trouble to the solver.
            let is_dynamic = |&&body: &&u32| scene.bodies[body].is_dynamic();
            let is_pile =
                cluster.contacts.len() > 1 && cluster.bodies.iter().filter(is_dynamic).count() > 1;
            if contact.restitution == 0.0 && !is_uneven(scene, contact) {
                if is_pile && stack_budget > 0 {
                    stack_budget = stack_budget.saturating_sub(cluster.contacts.len());
                    self.resolve(scene, contacts, cluster);
                }
            } else if is_pile || contact.restitution > 0.0 {
                self.resolve(scene, contacts, cluster);
            }
        }
        for &body in scene.awake.bodies.members() {
            self.first_contact[body as usize] = END;
            self.is_crowded[body as usize] = false;
        }
    }

    /// A dull bounce happens once and brings on no other, and the solver sees to the rest.
    fn bounce_in_crowd(&mut self, scene: &mut Scene, contacts: &mut Contacts, index: u32) {
        let Contact {
            bodies,
            restitution,
            ..
        } = contacts.list[index as usize];
        for body in bodies {
            self.is_crowded[body as usize] = scene.bodies[body].is_dynamic();
        }
        bounce_alone(scene, contacts, index);
        if restitution < DULL {
            self.bounces[index as usize] = MAX_BOUNCES;
        } else {
            self.bounces[index as usize] += 1;
            self.queue_struck(scene, &contacts.list, &bodies);
        }
    }

    fn resolve(&mut self, scene: &mut Scene, contacts: &mut Contacts, cluster: Cluster) {
        cluster.collide(scene, contacts);
        self.bounces[cluster.contacts[0] as usize] += 1;
        self.queue_struck(scene, &contacts.list, &cluster.bodies);
    }

    /// For bodies whose velocities have just changed.
    fn queue_struck(&mut self, scene: &Scene, list: &[Contact], bodies: &[u32]) {
        for &body in bodies {
            let near = contacts_of(&self.first_contact, &self.next_contact, list, body);
            self.waiting
                .extend(near.filter(|&index| is_struck(scene, &list[index as usize])));
        }
    }

    /// Finds the contacts that are struck, and lists each body's. Only the awake bodies' lists are
    /// emptied afterwards, so a sleeper has none, even if a forged save presses on it.
    fn survey(&mut self, scene: &Scene, contacts: &[Contact]) {
        grow_table(&mut self.first_contact, scene.bodies.slot_count(), END);
        grow_table(&mut self.is_crowded, scene.bodies.slot_count(), false);
        self.next_contact.resize(contacts.len(), [END; 2]);
        self.bounces.clear();
        self.bounces.resize(contacts.len(), 0);
        for (index, contact) in (0..).zip(contacts).filter(|(_, it)| it.is_solid()) {
            if is_struck(scene, contact) {
                self.waiting.push_back(index);
            }
            for (side, body) in contact.bodies.into_iter().enumerate() {
                if scene.bodies[body].is_dynamic() && !scene.bodies[body].is_asleep() {
                    let first = &mut self.first_contact[body as usize];
                    self.next_contact[index as usize][side] = std::mem::replace(first, index);
                }
            }
        }
    }

    fn is_due(&self, scene: &Scene, contacts: &[Contact], index: u32) -> bool {
        self.bounces[index as usize] < MAX_BOUNCES && is_struck(scene, &contacts[index as usize])
    }

    /// Spreads out from a contact, nearest first. `None` if it is a dull blow between like things
    /// in a loose pile.
    fn gather(&self, scene: &Scene, contacts: &[Contact], first: u32) -> Option<Cluster> {
        let mut cluster = Cluster::default();
        let blow = &contacts[first as usize];
        let needs_stack = blow.restitution < DULL && !is_uneven(scene, blow);
        let mut is_loose = false;
        cluster.add(first, blow, true);
        let mut searched = 0;
        while let Some(&body) = cluster.bodies.get(searched) {
            searched += 1;
            for index in contacts_of(&self.first_contact, &self.next_contact, contacts, body) {
                if cluster.contacts.len() == MAX_TOGETHER || self.is_crowded[body as usize] {
                    cluster.is_cut_short = true;
                    return Some(cluster);
                }
                if cluster.contacts.contains(&index) {
                    continue;
                }
                let contact = &contacts[index as usize];
                let is_struck = self.is_due(scene, contacts, index);
                if is_struck || contact.is_support(scene) {
                    let slant =
                        blow.normal.dot(contact.normal) * blow.normal.perp_dot(contact.normal);
                    is_loose |= needs_stack && slant.abs() > MAX_SLANT;
                    if is_loose && (blow.restitution == 0.0 || cluster.bodies.len() > MAX_FEW) {
                        return None;
                    }
                    cluster.add(index, contact, is_struck);
                }
            }
        }
        Some(cluster)
    }
}

fn contacts_of<'a>(
    first: &[u32],
    next: &'a [[u32; 2]],
    contacts: &'a [Contact],
    body: u32,
) -> impl Iterator<Item = u32> + use<'a> {
    let listed = |index: u32| (index != END).then_some(index);
    std::iter::successors(listed(first[body as usize]), move |&index| {
        let side = usize::from(contacts[index as usize].bodies[1] == body);
        listed(next[index as usize][side])
    })
}
