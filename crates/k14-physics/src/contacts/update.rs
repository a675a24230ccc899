//! The narrowphase's passes over the pairs that move. Threads only note what they find. It is acted
//! on afterwards, in the lists' order.

use rayon::prelude::*;

use super::apart::Finding;
use super::contact::{Change, Contact};
use super::list::{Contacts, Place};
use super::scratch::Outcome;
use crate::adjacency::EdgeId;
use crate::constraint::GraphSlot;
use crate::path::Drift;
use crate::scene::Scene;
use crate::work;

/// With fewer pairs than this, waking other threads costs more than they save.
const PARALLEL_FROM: usize = 2000;
const TASKS: usize = 16;

impl Contacts {
    /// Brings the pairs up to date with bodies that have moved by `drifts`, and reports what began
    /// and ended.
    ///
    /// A contact that was solved is first given to `store_forces`, which returns whether it was
    /// pushed on. Doing that here, and not in the solver, saves a pass over the list.
    pub fn update(
        &mut self,
        scene: &mut Scene,
        drifts: &[Drift],
        store_forces: impl Fn(GraphSlot, &mut Contact) -> bool + Sync,
    ) {
        self.update_apart(scene, drifts);
        let mut outcomes = std::mem::take(&mut self.scratch.outcomes);
        note_each(&mut self.list, &mut outcomes, |contact| {
            let slot = std::mem::replace(&mut contact.slot, GraphSlot::NONE);
            let was_solved = slot != GraphSlot::NONE;
            let was_pushed = was_solved && store_forces(slot, contact);
            (
                contact.pair,
                outcome_of(contact, scene, was_solved, was_pushed),
            )
        });
        self.sunk.clear();
        self.has_blows = false;
        self.act_on(scene, &mut outcomes);
        self.scratch.outcomes = outcomes;
    }

    fn update_apart(&mut self, scene: &Scene, drifts: &[Drift]) {
        let mut findings = std::mem::take(&mut self.scratch.findings);
        note_each(&mut self.apart, &mut findings, |apart| {
            (apart.pair, apart.update(scene, drifts))
        });
        for (pair, finding) in findings.iter_mut().flat_map(|task| task.drain(..)) {
            self.act_on_finding(scene, pair, finding);
        }
        self.scratch.findings = findings;
    }

    #[inline]
    pub(super) fn act_on_finding(&mut self, scene: &Scene, pair: EdgeId, finding: Finding) {
        match finding {
            Finding::StillApart => {}
            Finding::Near => _ = self.make_contact(scene, pair),
            Finding::Disjoint => self.remove(scene, pair),
        }
    }

    /// Empties the lists. Beginnings go first, so that sliding from one piece of a collider to the
    /// next is one unbroken touch.
    pub(super) fn act_on(&mut self, scene: &mut Scene, outcomes: &mut [Vec<(EdgeId, Outcome)>]) {
        for &(pair, outcome) in outcomes.iter().flatten() {
            let Place::Contact(index) = self.pairs[pair] else {
                unreachable!("only contacts in the list have outcomes");
            };
            let contact = &mut self.list[index as usize];
            self.has_blows |= outcome.alarm.is_threatened || outcome.alarm.is_hard_blow;
            if outcome.alarm.is_threatened || outcome.alarm.is_overloaded {
                scene.strained.extend(contact.bodies);
            }
            if outcome.alarm.is_sunk {
                self.sunk.extend(contact.bodies);
            }
            if outcome.is_disturbing {
                scene.awake.disturbed.push(contact.bodies);
            }
            if outcome.began_by_impulse || outcome.change == Some(Change::BeganTouching) {
                contact.is_touching = true;
                let point = contact.world_point(scene);
                self.touches
                    .begin(scene, contact.proxies, point, contact.normal);
            }
        }
        for (pair, outcome) in outcomes.iter_mut().flat_map(|task| task.drain(..)) {
            match outcome.change {
                Some(Change::StoppedTouching) => self.end_touch(scene, pair),
                Some(Change::Parted) => self.make_apart(scene, pair),
                Some(Change::Disjoint) => self.remove(scene, pair),
                Some(Change::BeganTouching) | None => {}
            }
        }
    }

    fn end_touch(&mut self, scene: &Scene, pair: EdgeId) {
        if let Some(contact) = self.contact_of(pair) {
            contact.is_touching = false;
            let proxies = contact.proxies;
            self.touches.end(scene, proxies);
        }
    }
}

#[inline(always)]
pub(super) fn outcome_of(
    contact: &mut Contact,
    scene: &Scene,
    was_solved: bool,
    was_pushed: bool,
) -> Outcome {
    let began_by_impulse = was_pushed && !contact.is_touching;
    contact.is_touching |= began_by_impulse;
    Outcome {
        began_by_impulse,
        change: contact.update(scene),
        alarm: contact.note_load(scene, was_solved),
        // One that was solved had woken both its bodies.
        is_disturbing: !was_solved && contact.is_disturbing(scene),
    }
}

/// Visits each item, and leaves in `notes`, end to end and in the items' order, the answers that
/// are not the default.
#[inline(always)]
fn note_each<T: Send, Note: Default + PartialEq + Send>(
    items: &mut [T],
    notes: &mut Vec<Vec<(EdgeId, Note)>>,
    visit: impl Fn(&mut T) -> (EdgeId, Note) + Sync,
) {
    work::count(items.len());
    let run = |items: &mut [T], notes: &mut Vec<_>| {
        for item in items {
            let (pair, note) = visit(item);
            if note != Note::default() {
                notes.push((pair, note));
            }
        }
    };
    if items.len() >= PARALLEL_FROM && rayon::current_num_threads() > 1 {
        notes.resize_with(TASKS, Vec::new);
        items
            .par_chunks_mut(items.len().div_ceil(TASKS))
            .zip(notes)
            .for_each(|(items, shared)| {
                // The lists' lengths lie side by side, where threads would fight over them.
                let mut notes = std::mem::take(shared);
                run(items, &mut notes);
                *shared = notes;
            });
    } else {
        notes.resize_with(notes.len().max(1), Vec::new);
        run(items, &mut notes[0]);
    }
}
