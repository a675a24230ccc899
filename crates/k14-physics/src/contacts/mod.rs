//! The list of contacts. Its order follows from the history of calls alone, never from a tree's shape or a thread.

mod contact;
mod pair_map;
mod touches;

use contact::Change;
pub(crate) use contact::{Contact, FRICTION_FORCE, NORMAL_FORCE, SEPARATION};
use k14_geom::Vec2;
use pair_map::{PairKey, PairMap};
use rayon::prelude::*;
use touches::Touches;

use crate::Touch;
use crate::arena::clone_by_field;
use crate::simulation::Scene;
use crate::solver::{Seat, Solver};

/// With fewer contacts than this, waking other threads costs more than they save.
const PARALLEL_FROM: usize = 2000;

#[derive(Debug, Default)]
pub(crate) struct Contacts {
    pub list: Vec<Contact>,
    pub touches: Touches,
    by_parts: PairMap<u32>,
    fresh: Vec<PairKey>,
    notes: Vec<Note>,
}

clone_by_field!(Contacts { list, touches, by_parts; fresh, notes });

/// What one pass over a contact found.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Note {
    /// The solver pushed on it before it counted as touching.
    pushed: bool,
    change: Option<Change>,
}

impl Contacts {
    pub fn find(&self, parts: [u32; 2]) -> Option<&Contact> {
        self.by_parts
            .get(&PairKey::new(parts))
            .map(|&index| &self.list[index as usize])
    }

    pub fn touching<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = Touch> + 'a {
        let is_current = |contact: &&Contact| {
            contact
                .parts
                .iter()
                .all(|&part| scene.broadphase.parts[part].id.is_some())
        };
        let touching = self
            .list
            .iter()
            .filter(|contact| contact.is_touching)
            .filter(is_current);
        touching.map(|contact| {
            touches::touch_at(scene, contact.parts, contact.point(scene), contact.normal())
        })
    }

    /// Ends the contacts that edits have made void, and wakes what rested on anything that was edited.
    pub fn absorb_edits(&mut self, scene: &mut Scene) {
        for index in (0..self.list.len()).rev() {
            let Contact {
                parts,
                bodies,
                count,
                ..
            } = self.list[index];
            let is_gone = parts
                .iter()
                .any(|&part| scene.broadphase.parts[part].id.is_none());
            if is_gone || bodies.iter().any(|&body| scene.bodies[body].is_disturbed) {
                bodies
                    .into_iter()
                    .filter(|_| count > 0)
                    .for_each(|body| scene.wake(body));
                self.list[index].forget_manifold();
                if is_gone || !scene.may_touch(parts) {
                    self.remove(scene, index);
                }
            }
        }
        scene.broadphase.release_retired();
    }

    /// Makes contacts for parts whose boxes have come to overlap.
    pub fn add_new(&mut self, scene: &mut Scene) {
        let Scene {
            broadphase, bodies, ..
        } = scene;
        broadphase.new_pairs(bodies, |parts, pair| {
            let is_flying = |index: u32| {
                parts[index].layer == crate::broadphase::Layer::Bullet
                    && bodies[parts[index].body].is_flying
            };
            if !self.by_parts.contains_key(&PairKey::new(pair)) && !pair.into_iter().any(is_flying)
            {
                self.fresh.push(PairKey::new(pair));
            }
        });
        let mut fresh = std::mem::take(&mut self.fresh);
        fresh.sort_unstable();
        for parts in fresh
            .drain(..)
            .map(PairKey::indices)
            .filter(|&parts| scene.may_touch(parts))
        {
            self.find_or_add(scene, parts);
        }
        self.fresh = fresh;
    }

    /// Collects the solver's forces, brings every contact up to date, and reports what began and ended.
    pub fn update(&mut self, scene: &Scene, solver: &Solver) {
        let update = |(contact, note): (&mut Contact, &mut Note)| {
            let seat = std::mem::replace(&mut contact.seat, Seat::NONE);
            let pushed =
                seat != Seat::NONE && solver.return_forces(seat, contact) && !contact.is_touching;
            contact.is_touching |= pushed;
            *note = Note {
                pushed,
                change: contact.update(scene),
            };
        };
        self.notes.resize(self.list.len(), Note::default());
        if self.list.len() >= PARALLEL_FROM && rayon::current_num_threads() > 1 {
            self.list
                .par_iter_mut()
                .zip(&mut self.notes)
                .with_min_len(PARALLEL_FROM / 4)
                .for_each(update);
        } else {
            self.list.iter_mut().zip(&mut self.notes).for_each(update);
        }

        // Beginnings go first, so that sliding from one part of a collider to the next is one unbroken touch.
        for (contact, note) in self.list.iter_mut().zip(&self.notes) {
            if note.pushed || note.change == Some(Change::Began) {
                contact.is_touching = true;
                self.touches
                    .begin(scene, contact.parts, contact.point(scene), contact.normal());
            }
        }
        for index in (0..self.list.len()).rev() {
            match self.notes[index].change {
                Some(Change::Ended) => self.release(scene, index),
                Some(Change::Left) => self.remove(scene, index),
                _ => {}
            }
        }
    }

    /// Records a hit that a sweep found. `normal` points from the first part to the second. A `rebound` is reported
    /// even if the colliders touched already.
    pub fn strike(
        &mut self,
        scene: &Scene,
        parts: [u32; 2],
        point: Vec2,
        normal: Vec2,
        rebound: bool,
    ) {
        let point = scene.wrap().normalize(point);
        if rebound {
            self.touches.begin_again(scene, parts, point, normal);
        }
        let index = self.find_or_add(scene, parts);
        self.list[index].forget_manifold();
        if !std::mem::replace(&mut self.list[index].is_touching, true) {
            self.touches.begin(scene, parts, point, normal);
        }
    }

    fn find_or_add(&mut self, scene: &Scene, parts: [u32; 2]) -> usize {
        *self.by_parts.entry(PairKey::new(parts)).or_insert_with(|| {
            self.list
                .push(Contact::new(scene, PairKey::new(parts).indices()));
            self.list.len() as u32 - 1
        }) as usize
    }

    fn release(&mut self, scene: &Scene, index: usize) {
        if std::mem::take(&mut self.list[index].is_touching) {
            self.touches.end(scene, self.list[index].parts);
        }
    }

    fn remove(&mut self, scene: &Scene, index: usize) {
        self.release(scene, index);
        self.by_parts
            .remove(&PairKey::new(self.list.swap_remove(index).parts));
        if let Some(moved) = self.list.get(index) {
            self.by_parts
                .insert(PairKey::new(moved.parts), index as u32);
        }
    }
}
