//! The narrowphase's passes over the pairs that move. Threads only note what they find. It is acted
//! on afterwards, in the lists' order.

use k14_geom::Vec2;
use rayon::prelude::*;

use super::apart::{Finding, update_all};
use super::contact::{Change, Contact, Response};
use super::list::{Contacts, Place};
use super::one_way::Approach;
use super::scratch::{Oddity, Outcome};
use crate::adjacency::EdgeId;
use crate::body::Body;
use crate::constraint::GraphSlot;
use crate::path::Drift;
use crate::scene::Scene;
use crate::work;

/// With fewer pairs than this, waking other threads costs more than they save.
const PARALLEL_FROM: usize = 2000;
const TASKS: usize = 16;
/// With fewer contacts than this, all that they read is likely to be in the cache.
const PREFETCH_FROM: usize = 2000;
/// So many contacts take about as long as a read from memory.
const LOOK_AHEAD: usize = 3;

impl Contacts {
    /// Brings the pairs up to date with bodies that have moved by `drifts`, and reports what began
    /// and ended.
    ///
    /// A contact that was solved is first given to `store_forces`, which returns whether it was
    /// pushed on. Doing that here, and not in the solver, saves a pass over the list. `first_velocities`
    /// gives what a body had before the solver.
    pub fn update(
        &mut self,
        scene: &mut Scene,
        drifts: &[Drift],
        store_forces: impl Fn(GraphSlot, &mut Contact) -> bool + Sync,
        first_velocities: impl Fn(u32, &Body) -> Option<(Vec2, f32)>,
    ) {
        self.update_apart(scene, drifts);
        self.note_depths(scene);
        let mut outcomes = std::mem::take(&mut self.scratch.outcomes);
        let prepare = |far: &Contact, near: &Contact| {
            scene.prefetch_pair(far.bodies, far.proxies);
            if near.is_restless {
                scene.prefetch_pieces(near.proxies);
            }
        };
        note_each(&mut self.list, &mut outcomes, prepare, |contact| {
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
        self.scratch.velocities_before.reset(scene);
        for (pair, outcome) in outcomes.iter_mut().flatten() {
            if outcome.oddity == Some(Oddity::LetThrough) {
                self.review_hold(scene, *pair, outcome, Approach::Stepped(drifts));
            }
            if outcome.is_beginning()
                && let Some(contact) = self.contact_of(*pair)
            {
                for body in contact.bodies {
                    let before = first_velocities(body, &scene.bodies[body]);
                    self.scratch.velocities_before.note(body, before);
                }
            }
        }
        self.act_on(scene, &mut outcomes);
        self.scratch.velocities_before.forget();
        self.scratch.depths_before.clear();
        self.scratch.outcomes = outcomes;
    }

    /// For a contact that is let through: brings its outcome up to date if the platform takes hold.
    pub(super) fn review_hold(
        &mut self,
        scene: &Scene,
        pair: EdgeId,
        outcome: &mut Outcome,
        by: Approach<'_>,
    ) {
        let index = self.make_contact(scene, pair);
        if self.try_to_hold(scene, index, by) {
            *outcome = Outcome {
                began_by_impulse: outcome.began_by_impulse,
                ..outcome_of(&mut self.list[index], scene, false, false)
            };
        }
    }

    fn update_apart(&mut self, scene: &Scene, drifts: &[Drift]) {
        let mut findings = std::mem::take(&mut self.scratch.findings);
        in_tasks(&mut self.apart, &mut findings, |pairs, findings| {
            update_all(pairs, scene, drifts, findings);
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
            if outcome.oddity == Some(Oddity::Driven) {
                // A belt may be slower than a body that counts as still. A sleeper that is disturbed
                // is woken as the next step begins, when the lists of what is awake are made.
                for body in contact.bodies {
                    if !(outcome.is_disturbing && scene.bodies[body].is_asleep()) {
                        scene.wake(body);
                    }
                }
            }
            if outcome.is_beginning() {
                contact.is_touching = true;
                let point = contact.world_point(scene);
                let touch = self
                    .touches
                    .begin(scene, contact.proxies, point, contact.normal);
                if let Some(touch) = touch {
                    self.note_arrival(scene, index, touch, outcome.began_by_impulse);
                }
            }
        }
        self.weigh_arrivals(scene);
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
    let mut outcome = Outcome {
        began_by_impulse,
        change: contact.update(scene),
        alarm: contact.note_load(scene, was_solved),
        // One that was solved had woken both its bodies.
        is_disturbing: !was_solved && contact.is_disturbing(scene),
        ..Outcome::default()
    };
    if contact.response != Response::Plain {
        if contact.is_driven() && contact.is_touching {
            outcome.oddity = Some(Oddity::Driven);
        } else if contact.is_let_through() && contact.point_count > 0 {
            outcome.oddity = Some(Oddity::LetThrough);
        }
    }
    outcome
}

/// Visits each contact, and leaves in `notes` the outcomes that call for anything. `prepare` is
/// shown two that are soon to be visited, the farther first.
#[inline(always)]
fn note_each(
    contacts: &mut [Contact],
    notes: &mut Vec<Vec<(EdgeId, Outcome)>>,
    prepare: impl Fn(&Contact, &Contact) + Sync,
    visit: impl Fn(&mut Contact) -> (EdgeId, Outcome) + Sync,
) {
    let is_cached = contacts.len() < PREFETCH_FROM;
    in_tasks(contacts, notes, |contacts, notes| {
        for index in 0..contacts.len() {
            if !is_cached && let Some(far) = contacts.get(index + 2 * LOOK_AHEAD) {
                prepare(far, &contacts[index + LOOK_AHEAD]);
            }
            let (pair, outcome) = visit(&mut contacts[index]);
            if outcome != Outcome::default() {
                notes.push((pair, outcome));
            }
        }
    });
}

/// Runs parts of a list, each with its own list of notes. End to end, those are in the same order
/// however it was cut.
#[inline(always)]
fn in_tasks<T: Send, Note: Send>(
    items: &mut [T],
    notes: &mut Vec<Vec<Note>>,
    run: impl Fn(&mut [T], &mut Vec<Note>) + Sync,
) {
    work::count(items.len());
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
