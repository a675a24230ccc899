//! Adding, reading, refiltering and removing colliders.

use super::state::Simulation;
use crate::body::BodyId;
use crate::collider::{Collider, ColliderDef, ColliderId};
use crate::error::Error;
use crate::filter::Categories;
use crate::mass::Sign;

impl Simulation {
    /// Adds a collider to a body, which may have many.
    pub fn add_collider(&mut self, body: BodyId, def: ColliderDef) -> Result<ColliderId, Error> {
        def.check(&self.scene.settings)?;
        let index = self.wake_for_edit(body)?;
        let next_on_body = self.scene.bodies[index].first_collider;
        let key = self.scene.colliders.insert(Collider {
            def,
            body,
            previous_on_body: None,
            next_on_body,
            proxies: Default::default(),
        });
        if let Some(next) = next_on_body {
            self.scene.colliders[next].previous_on_body = Some(key.index);
        }
        self.scene.bodies[index].first_collider = Some(key.index);
        self.update_mass(key.index, Sign::Plus);
        self.create_proxies(key.index);
        Ok(ColliderId(key))
    }

    /// Removes a collider. Returns whether it was there.
    pub fn remove_collider(&mut self, id: ColliderId) -> bool {
        let Some(body) = self.collider(id).map(|collider| collider.body.index()) else {
            return false;
        };
        self.scene.wake(body);
        self.detach_collider(id.index());
        self.update_mass(id.index(), Sign::Minus);
        true
    }

    /// A collider's state; `None` if it has been removed.
    pub fn collider(&self, id: ColliderId) -> Option<&Collider> {
        let ColliderId(key) = id;
        self.scene.colliders.get(key)
    }

    /// Changes what a collider is and what it collides with.
    pub fn set_filter(
        &mut self,
        id: ColliderId,
        categories: Categories,
        mask: Categories,
    ) -> Result<(), Error> {
        self.collider(id).ok_or(Error::Stale("collider"))?;
        let collider = &mut self.scene.colliders[id.index()];
        collider.def.categories = categories;
        collider.def.mask = mask;
        for &proxy in &collider.proxies {
            self.scene.broadphase.refilter(proxy, categories, mask);
        }
        self.edited_proxies.extend(&collider.proxies);
        let body = collider.body.index();
        self.scene.wake(body);
        Ok(())
    }
}
