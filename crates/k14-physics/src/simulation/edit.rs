//! What edits to bodies and colliders have in common. Each brings the broadphase up to date at
//! once, so that queries see it, and leaves a mark so that the next step brings the contacts up to
//! date.

use k14_geom::Vec2;

use super::state::Simulation;
use crate::body::{BodyId, BodyKind};
use crate::error::Error;
use crate::mass::MassData;

impl Simulation {
    /// Checks a body's id, wakes it, and returns its index.
    pub(super) fn wake_for_edit(&mut self, BodyId(key): BodyId) -> Result<u32, Error> {
        self.scene.bodies.get(key).ok_or(Error::Stale("body"))?;
        self.scene.wake(key.index);
        Ok(key.index)
    }

    /// Has the next step look at a body's contacts again.
    pub(super) fn mark_edited(&mut self, body: u32) {
        self.scene.bodies[body].is_edited = true;
        self.is_edited = true;
    }

    /// Makes queries and the next step see a body where it now is.
    pub(super) fn sync_body(&mut self, index: u32) {
        let body = &mut self.scene.bodies[index];
        body.center = self.scene.settings.wrap.normalize(body.center);
        self.mark_edited(index);
        self.scene.reset_fat_boxes(index);
        self.scene.broadphase.commit();
    }

    /// Works out a body's mass and extent again. Its origin and its velocity stay as they are.
    pub(super) fn update_mass(&mut self, index: u32) {
        let scene = &self.scene;
        let body = &scene.bodies[index];
        let data = if body.kind == BodyKind::Static {
            MassData::STATIC
        } else {
            let colliders = scene
                .colliders_of(index)
                .map(|collider| &scene.colliders[collider]);
            MassData::of(colliders, body.properties.mass)
        };
        let is_compound = scene.proxies_of(index).nth(1).is_some();
        self.scene.review_strain(index);

        let body = &mut self.scene.bodies[index];
        // Any other kind turns about its origin, and nothing can push it.
        let mut local_center = Vec2::ZERO;
        body.inverse_mass = 0.0;
        body.inverse_inertia = 0.0;
        if body.is_dynamic() {
            local_center = data.center;
            body.inverse_mass = 1.0 / data.mass;
            if !body.properties.fixed_rotation {
                body.inverse_inertia = 1.0 / data.inertia;
            }
        }
        let is_recentred = local_center != body.local_center;
        body.center += body.rotation.apply(local_center - body.local_center);
        body.local_center = local_center;
        body.min_extent = data.min_extent;
        body.is_compound = is_compound;
        body.max_extent = data.max_extent + (data.center - local_center).length();

        // A static body's boxes are right as they were made. Making them all again for each
        // collider added would take quadratic time on terrain.
        if body.kind == BodyKind::Static && !is_recentred && body.first_collider.is_some() {
            self.mark_edited(index);
        } else {
            self.sync_body(index);
        }
    }

    /// Gives a collider fresh proxies, in the tree for its body's kind.
    pub(super) fn create_proxies(&mut self, index: u32) {
        let scene = &mut self.scene;
        let collider = &mut scene.colliders[index];
        for &proxy in &collider.proxies {
            scene.broadphase.remove(proxy);
        }
        let body = &scene.bodies[collider.body.index()];
        collider.proxies = scene.broadphase.add(index, collider, body);
    }

    /// Removes a collider from its body's list, the broadphase and the arena.
    pub(super) fn detach_collider(&mut self, index: u32) {
        let scene = &mut self.scene;
        let body = scene.colliders[index].body.index();
        let next = scene.colliders[index].next_on_body;
        let previous = scene
            .colliders_of(body)
            .take_while(|&other| other != index)
            .last();
        match previous {
            Some(previous) => scene.colliders[previous].next_on_body = next,
            None => scene.bodies[body].first_collider = next,
        }
        for proxy in scene.colliders[index].proxies.drain(..) {
            scene.broadphase.remove(proxy);
        }
        scene.colliders.remove(index);
        self.is_edited = true;
    }
}
