//! The list of contacts. Its order is the order in which they are coloured, and so reaches every
//! result. It follows from the history of calls alone, never from a tree's shape or a thread.

use k14_geom::Vec2;
use rayon::prelude::*;

use super::contact::{Change, Contact};
use super::load::Alarm;
use super::pair_map::{PairKey, PairMap};
use super::touches::{Touches, touch_at};
use crate::clone::clone_by_field;
use crate::constraint::GraphSlot;
use crate::event::Touch;
use crate::scene::Scene;

/// With fewer contacts than this, waking other threads costs more than they save.
const PARALLEL_FROM: usize = 2000;
const LEAST_CONTACTS_PER_TASK: usize = 500;

#[derive(Debug, Default)]
pub(crate) struct Contacts {
    pub list: Vec<Contact>,
    pub touches: Touches,
    /// The bodies that are pressed deep into a static or kinematic one, perhaps more than once.
    pub sunk: Vec<u32>,
    /// Whether a heavy body is bearing down on a light one, or any two are closing hard.
    pub has_blows: bool,
    /// How many have restitution.
    pub bouncy_count: usize,
    /// Each contact's place in the list.
    by_proxies: PairMap<u32>,
    new_pairs: Vec<PairKey>,
    /// One for each contact.
    outcomes: Vec<Outcome>,
}

clone_by_field!(Contacts { list, has_blows, touches, sunk, bouncy_count, by_proxies; new_pairs, outcomes });

/// What updating a contact found. Threads only note it; it is acted on afterwards, in the list's
/// order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Outcome {
    /// The solver pushed on it before it counted as touching. That begins a touch, even if it has
    /// bounced clear.
    began_by_impulse: bool,
    change: Option<Change>,
    alarm: Alarm,
}

impl Contacts {
    pub fn find(&self, proxies: [u32; 2]) -> Option<&Contact> {
        let &index = self.by_proxies.get(&PairKey::new(proxies))?;
        Some(&self.list[index as usize])
    }

    pub fn touching<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = Touch> + 'a {
        self.list
            .iter()
            .filter(|contact| contact.is_touching && !scene.either_is_removed(contact.proxies))
            .map(|contact| {
                touch_at(
                    scene,
                    contact.proxies,
                    contact.world_point(scene),
                    contact.normal,
                )
            })
    }

    /// Ends the contacts that edits have made void, and wakes what rested on anything that was
    /// edited.
    pub fn absorb_edits(&mut self, scene: &mut Scene) {
        // Backwards, since removing a contact moves the last into its place.
        for index in (0..self.list.len()).rev() {
            let contact = &mut self.list[index];
            let is_removed = scene.either_is_removed(contact.proxies);
            let is_edited = contact
                .bodies
                .iter()
                .any(|&body| scene.bodies[body].is_edited);
            if !is_removed && !is_edited {
                continue;
            }
            if contact.point_count > 0 {
                for body in contact.bodies {
                    scene.wake(body);
                }
            }
            contact.forget_manifold();
            if is_removed || !scene.may_touch(contact.proxies) {
                self.remove(scene, index);
            }
        }
        scene.broadphase.free_removed();
    }

    /// Wakes whatever an edited body has been put on. The manifolds must be up to date.
    pub fn wake_around_edits(&self, scene: &mut Scene) {
        if scene.sleeper_count == 0 {
            return;
        }
        for contact in self.list.iter().filter(|contact| contact.is_solid()) {
            if contact
                .bodies
                .iter()
                .any(|&body| scene.bodies[body].is_edited)
            {
                for body in contact.bodies {
                    scene.wake(body);
                }
            }
        }
    }

    /// Makes contacts for proxies whose fat boxes have come to overlap.
    pub fn add_new(&mut self, scene: &mut Scene) {
        let mut new_pairs = std::mem::take(&mut self.new_pairs);
        scene.broadphase.new_pairs(&scene.bodies, |pair| {
            let key = PairKey::new(pair);
            if !self.by_proxies.contains_key(&key) {
                new_pairs.push(key);
            }
        });
        // They came in an order that depends on the trees' shapes.
        new_pairs.sort_unstable();
        for key in new_pairs.drain(..) {
            if scene.may_touch(key.indices()) {
                self.find_or_add(scene, key);
            }
        }
        self.new_pairs = new_pairs;
    }

    /// Brings every contact up to date, and reports what began and ended. Returns whether any is
    /// under strain.
    ///
    /// A contact that was solved is first given to `store_forces`, which returns whether it was
    /// pushed on. Doing that here, and not in the solver, saves a pass over the list.
    pub fn update(
        &mut self,
        scene: &Scene,
        store_forces: impl Fn(GraphSlot, &mut Contact) -> bool + Sync,
    ) -> bool {
        let update_one = |contact: &mut Contact| {
            let slot = std::mem::replace(&mut contact.slot, GraphSlot::NONE);
            let was_pushed = slot != GraphSlot::NONE && store_forces(slot, contact);
            let began_by_impulse = was_pushed && !contact.is_touching;
            contact.is_touching |= began_by_impulse;
            let change = contact.update(scene);
            let alarm = contact.note_load(scene, slot != GraphSlot::NONE);
            Outcome {
                began_by_impulse,
                change,
                alarm,
            }
        };
        self.outcomes.resize(self.list.len(), Outcome::default());
        if self.list.len() >= PARALLEL_FROM && rayon::current_num_threads() > 1 {
            self.list
                .par_iter_mut()
                .zip(&mut self.outcomes)
                .with_min_len(LEAST_CONTACTS_PER_TASK)
                .for_each(|(contact, outcome)| *outcome = update_one(contact));
        } else {
            for (contact, outcome) in self.list.iter_mut().zip(&mut self.outcomes) {
                *outcome = update_one(contact);
            }
        }
        self.act_on_outcomes(scene)
    }

    /// Beginnings go first, so that sliding from one piece of a collider to the next is one
    /// unbroken touch.
    fn act_on_outcomes(&mut self, scene: &Scene) -> bool {
        let mut is_strained = false;
        self.sunk.clear();
        self.has_blows = false;
        for (contact, outcome) in self.list.iter_mut().zip(&self.outcomes) {
            if *outcome == Outcome::default() {
                continue;
            }
            self.has_blows |= outcome.alarm.is_threatened || outcome.alarm.is_hard_blow;
            is_strained |= outcome.alarm.is_threatened || outcome.alarm.is_overloaded;
            if outcome.alarm.is_sunk {
                self.sunk.extend(contact.bodies);
            }
            if outcome.began_by_impulse || outcome.change == Some(Change::BeganTouching) {
                contact.is_touching = true;
                let point = contact.world_point(scene);
                self.touches
                    .begin(scene, contact.proxies, point, contact.normal);
            }
        }
        for index in (0..self.list.len()).rev() {
            match self.outcomes[index].change {
                Some(Change::StoppedTouching) => self.end_touch(scene, index),
                Some(Change::Disjoint) => self.remove(scene, index),
                Some(Change::BeganTouching) | None => {}
            }
        }
        is_strained
    }

    /// Records a hit that a sweep found. `normal` points from the first proxy to the second. A
    /// rebound is reported even if the colliders touched already.
    pub fn record_impact(
        &mut self,
        scene: &Scene,
        proxies: [u32; 2],
        point: Vec2,
        normal: Vec2,
        is_rebound: bool,
    ) {
        let point = scene.wrap().normalize(point);
        if is_rebound {
            self.touches.begin_again(scene, proxies, point, normal);
        }
        let index = self.find_or_add(scene, PairKey::new(proxies));
        let contact = &mut self.list[index];
        contact.forget_manifold();
        if !contact.is_touching {
            contact.is_touching = true;
            self.touches.begin(scene, proxies, point, normal);
        }
    }

    fn find_or_add(&mut self, scene: &Scene, key: PairKey) -> usize {
        let index = self.by_proxies.entry(key).or_insert_with(|| {
            let contact = Contact::new(scene, key.indices());
            self.bouncy_count += usize::from(contact.restitution > 0.0);
            self.list.push(contact);
            self.list.len() as u32 - 1
        });
        *index as usize
    }

    fn end_touch(&mut self, scene: &Scene, index: usize) {
        let contact = &mut self.list[index];
        if contact.is_touching {
            contact.is_touching = false;
            self.touches.end(scene, contact.proxies);
        }
    }

    fn remove(&mut self, scene: &Scene, index: usize) {
        self.end_touch(scene, index);
        let removed = self.list.swap_remove(index);
        self.bouncy_count -= usize::from(removed.restitution > 0.0);
        self.by_proxies.remove(&PairKey::new(removed.proxies));
        if let Some(moved) = self.list.get(index) {
            self.by_proxies
                .insert(PairKey::new(moved.proxies), index as u32);
        }
    }
}
