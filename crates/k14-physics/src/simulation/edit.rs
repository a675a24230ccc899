//! What edits to bodies and colliders have in common. Each brings the broadphase up to date at
//! once, so that queries see it, and leaves a note so that the next step brings the contacts up to
//! date.

use k14_geom::{Aabb, Vec2};

use super::state::Simulation;
use crate::body::{BodyId, BodyKind};
use crate::error::Error;
use crate::extents::Extents;
use crate::mass::{Sign, Tally};

impl Simulation {
    /// Checks a body's id, wakes it, and returns its index.
    pub(super) fn wake_for_edit(&mut self, BodyId(key): BodyId) -> Result<u32, Error> {
        self.scene.bodies.get(key).ok_or(Error::Stale("body"))?;
        self.scene.wake(key.index);
        Ok(key.index)
    }

    /// The same for an edit that is part of setting a body up, which a new sleeper sleeps through.
    pub(super) fn wake_to_build(&mut self, id: BodyId) -> Result<u32, Error> {
        match self.body(id) {
            Some(body) if body.is_newly_asleep() => Ok(id.index()),
            _ => self.wake_for_edit(id),
        }
    }

    /// Wakes two bodies that are being joined, unless one is a new sleeper and neither moves.
    pub(super) fn wake_to_join(&mut self, [a, b]: [u32; 2]) {
        if self.scene.bodies[a].sleeps_on_beside(&self.scene.bodies[b]) {
            self.scene.awake.disturbed.push([a, b]);
        } else {
            self.scene.wake(a);
            self.scene.wake(b);
        }
    }

    /// Has the next step look at all of a body's contacts again.
    pub(super) fn mark_edited(&mut self, body: u32) {
        if !std::mem::replace(&mut self.scene.bodies[body].is_edited, true) {
            self.edited_bodies.push(body);
        }
    }

    /// Makes queries and the next step see a body where it now is.
    pub(super) fn sync_body(&mut self, index: u32) {
        let body = &mut self.scene.bodies[index];
        body.center = self.scene.settings.wrap.normalize(body.center);
        self.mark_edited(index);
        self.scene.reset_fat_boxes(index);
        self.scene.broadphase.commit();
    }

    /// Works out a body's mass and extents from all its colliders.
    pub(super) fn recount_mass(&mut self, index: u32) {
        let scene = &self.scene;
        if scene.bodies[index].kind == BodyKind::Static {
            return self.give_mass(index, Extents::STATIC);
        }
        let colliders = scene.colliders_of(index).map(|it| &scene.colliders[it]);
        self.tallies[index as usize] = Tally::of(colliders.clone());
        let pivot = self.pivot_of(index);
        let extents = colliders.fold(Extents::EMPTY, |extents, it| {
            extents.with(&it.def.pieces, pivot)
        });
        self.give_mass(index, extents);
    }

    /// Corrects a body's mass and extents for a collider that it has just gained or lost.
    pub(super) fn update_mass(&mut self, collider: u32, sign: Sign) {
        let collider = &self.scene.colliders[collider];
        let index = collider.body.index();
        let body = &self.scene.bodies[index];
        let tally = &mut self.tallies[index as usize];
        if body.kind == BodyKind::Static || tally.is_small_beside(collider) {
            return self.recount_mass(index);
        }
        tally.count(collider, sign);
        if tally.is_recount_due() {
            return self.recount_mass(index);
        }
        let pivot = self.pivot_of(index);
        let mut extents = body
            .extents()
            .after_shift(pivot.distance(body.local_center));
        if sign == Sign::Plus {
            extents = extents.with(&collider.def.pieces, pivot);
        }
        self.give_mass(index, extents);
    }

    fn pivot_of(&self, index: u32) -> Vec2 {
        self.tallies[index as usize].pivot_of(&self.scene.bodies[index])
    }

    /// Gives a body its tally's mass. Its origin and its velocity stay as they are.
    fn give_mass(&mut self, index: u32, extents: Extents) {
        let is_compound = self.scene.is_compound(index);
        self.scene.review_strain(index);

        let body = &mut self.scene.bodies[index];
        let old_pivot = body.local_center;
        body.set_extents(extents);
        self.tallies[index as usize].weigh(body);
        body.center += body.rotation.apply(body.local_center - old_pivot);
        body.is_compound = is_compound;

        // The pieces have not moved, so their boxes hold unless the centre has crossed the seam.
        // But contacts' lever arms are measured from the centre of mass.
        if self.scene.settings.wrap.normalize(body.center) != body.center {
            self.sync_body(index);
        } else if body.is_dynamic() {
            self.mark_edited(index);
        }
    }

    /// Gives a collider fresh proxies, in the tree for its body's kind.
    pub(super) fn create_proxies(&mut self, index: u32) {
        let scene = &mut self.scene;
        let collider = &mut scene.colliders[index];
        for &proxy in &collider.proxies {
            scene.broadphase.remove(proxy);
        }
        let body = &mut scene.bodies[collider.body.index()];
        body.room = Aabb::EMPTY;
        collider.proxies = scene.broadphase.add(index, collider, body);
    }

    /// Removes a collider from its body's list, the broadphase and the arena, where it can still be
    /// read until another is added.
    pub(super) fn detach_collider(&mut self, index: u32) {
        let scene = &mut self.scene;
        let collider = &scene.colliders[index];
        let body = collider.body.index();
        let (previous, next) = (collider.previous_on_body, collider.next_on_body);
        match previous {
            Some(previous) => scene.colliders[previous].next_on_body = next,
            None => scene.bodies[body].first_collider = next,
        }
        if let Some(next) = next {
            scene.colliders[next].previous_on_body = previous;
        }
        for proxy in scene.colliders[index].proxies.drain(..) {
            scene.broadphase.remove(proxy);
        }
        scene.colliders.remove(index);
    }
}
