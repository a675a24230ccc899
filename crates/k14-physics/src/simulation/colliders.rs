use super::Simulation;
use super::scene::tight_bounds;
use crate::broadphase::Layer;
use crate::{BodyId, Categories, Collider, ColliderDef, ColliderId, Error};

impl Simulation {
    /// Adds a collider to a body, which may have many.
    pub fn add_collider(&mut self, body: BodyId, def: ColliderDef) -> Result<ColliderId, Error> {
        def.check(&self.scene.settings)?;
        let index = self.rouse(body)?;
        let next_on_body = self.scene.bodies[index].first_collider;
        let key = self.scene.colliders.insert(Collider {
            def,
            body,
            next_on_body,
            parts: Default::default(),
        });
        self.scene.bodies[index].first_collider = Some(key.index);
        self.place_parts(key.index);
        self.reshape(index);
        Ok(ColliderId(key))
    }

    /// Removes a collider. Returns whether it was there.
    pub fn remove_collider(&mut self, id: ColliderId) -> bool {
        let Some(body) = self.collider(id).map(|collider| collider.body.0.index) else {
            return false;
        };
        self.scene.wake(body);
        self.detach_collider(id.0.index);
        self.reshape(body);
        true
    }

    /// A collider's state; `None` if it has been removed.
    pub fn collider(&self, id: ColliderId) -> Option<&Collider> {
        self.scene.colliders.get(id.0)
    }

    /// Changes what a collider is and what it collides with.
    pub fn set_filter(
        &mut self,
        id: ColliderId,
        categories: Categories,
        mask: Categories,
    ) -> Result<(), Error> {
        let body = self
            .collider(id)
            .ok_or(Error::Stale("collider"))?
            .body
            .0
            .index;
        let collider = &mut self.scene.colliders[id.0.index];
        (collider.def.categories, collider.def.mask) = (categories, mask);
        collider
            .parts
            .iter()
            .for_each(|&part| self.scene.broadphase.refilter(part, categories, mask));
        self.scene.wake(body);
        (self.scene.bodies[body].is_disturbed, self.is_edited) = (true, true);
        Ok(())
    }

    /// Gives a collider fresh parts in its body's layer.
    pub(super) fn place_parts(&mut self, index: u32) {
        let (collider, broadphase) = (&mut self.scene.colliders[index], &mut self.scene.broadphase);
        let (owner, def) = (collider.body.0.index, &collider.def);
        let body = &self.scene.bodies[owner];
        collider
            .parts
            .iter()
            .for_each(|&part| broadphase.remove(part));
        let bounds = def
            .pieces
            .iter()
            .map(|piece| tight_bounds(piece, body.pose()));
        collider.parts = broadphase.add(
            (owner, index),
            Layer::of(body),
            (def.categories, def.mask),
            bounds,
        );
    }

    pub(super) fn detach_collider(&mut self, index: u32) {
        let scene = &mut self.scene;
        let (body, next) = (
            scene.colliders[index].body.0.index,
            scene.colliders[index].next_on_body,
        );
        let before = scene
            .colliders_of(body)
            .take_while(|&other| other != index)
            .last();
        match before {
            Some(before) => scene.colliders[before].next_on_body = next,
            None => scene.bodies[body].first_collider = next,
        }
        scene.colliders[index]
            .parts
            .drain(..)
            .for_each(|part| scene.broadphase.remove(part));
        scene.colliders.remove(index);
        self.is_edited = true;
    }
}
