//! Adding, reading, changing and removing colliders.

use std::mem::discriminant;
use std::sync::Arc;

use k14_geom::{Aabb, Chain, Outline, Shape, Vec2};

use super::state::Simulation;
use crate::body::{BodyId, BodyKind};
use crate::collider::{Collider, ColliderDef, ColliderId};
use crate::error::Error;
use crate::filter::Categories;
use crate::mass::Sign;
use crate::piece::Piece;

impl Simulation {
    /// Adds a collider to a body, which may have many.
    pub fn add_collider(&mut self, body: BodyId, def: ColliderDef) -> Result<ColliderId, Error> {
        def.check(&self.scene.settings)?;
        let index = self.wake_to_build(body)?;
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
        self.redefine(id, |def| def.categories(categories).mask(mask))
    }

    /// Changes everything about a collider at once, but for its id and its body. The other setters
    /// are short for this.
    ///
    /// Its body's mass follows at once, and its contacts in the next step. Touches that still hold
    /// go on with no event, unless it has become a sensor or ceased to be one. What it touches is
    /// woken, unless nothing has changed but its user data.
    pub fn set_collider(&mut self, id: ColliderId, mut def: ColliderDef) -> Result<(), Error> {
        let old = self.collider(id).ok_or(Error::Stale("collider"))?.to_def();
        let is_reshaped = !Arc::ptr_eq(&def.pieces, &old.pieces) && def.pieces != old.pieces;
        if is_reshaped {
            def.check(&self.scene.settings)?;
        } else {
            def.check_material()?;
            def.pieces = Arc::clone(&old.pieces);
        }
        let is_refiltered = (def.categories, def.mask) != (old.categories, old.mask);
        let is_resurfaced = !def.has_surface_of(&old);
        let is_resensed = def.is_sensor != old.is_sensor;
        let is_reweighed = is_reshaped || is_resensed || def.density != old.density;

        let index = id.index();
        let collider = &mut self.scene.colliders[index];
        let body = collider.body.index();
        if is_reweighed && self.scene.bodies[body].kind != BodyKind::Static {
            self.tallies[body as usize].count(collider, Sign::Minus);
        }
        collider.def = def;
        if is_reweighed {
            self.scene.wake(body);
            self.update_mass(index, Sign::Plus);
        }
        if is_resensed {
            // Sensors have a tree of their own.
            self.create_proxies(index);
        } else if is_reshaped {
            self.reshape(index, &old.pieces);
        }
        if is_refiltered {
            self.refilter(index);
        } else if is_resurfaced {
            self.review_contacts_of(index);
        }
        Ok(())
    }

    /// Gives a collider another convex shape.
    pub fn set_shape(&mut self, id: ColliderId, shape: Shape) -> Result<(), Error> {
        self.redefine(id, |def| def.shaped_like(ColliderDef::new(shape)))
    }

    /// Gives a collider the shape of [`ColliderDef::outline`].
    pub fn set_outline(&mut self, id: ColliderId, outline: &Outline) -> Result<(), Error> {
        self.redefine(id, |def| def.shaped_like(ColliderDef::outline(outline)))
    }

    /// Gives a collider the shape of [`ColliderDef::chain`]. If it has as many points as before,
    /// only what lies on the edges that change is woken.
    pub fn set_chain(&mut self, id: ColliderId, chain: &Chain) -> Result<(), Error> {
        self.redefine(id, |def| def.shaped_like(ColliderDef::chain(chain)))
    }

    /// Changes a collider's [density](ColliderDef::density), and so its body's mass.
    pub fn set_density(&mut self, id: ColliderId, density: f32) -> Result<(), Error> {
        self.redefine(id, |def| def.density(density))
    }

    /// Changes a collider's [friction](ColliderDef::friction).
    pub fn set_friction(&mut self, id: ColliderId, friction: f32) -> Result<(), Error> {
        self.redefine(id, |def| def.friction(friction))
    }

    /// Changes a collider's [restitution](ColliderDef::restitution).
    pub fn set_restitution(&mut self, id: ColliderId, restitution: f32) -> Result<(), Error> {
        self.redefine(id, |def| def.restitution(restitution))
    }

    /// Changes a collider's [rolling resistance](ColliderDef::rolling_resistance).
    pub fn set_rolling_resistance(&mut self, id: ColliderId, resistance: f32) -> Result<(), Error> {
        self.redefine(id, |def| def.rolling_resistance(resistance))
    }

    /// Changes the speed of a collider's [belt](ColliderDef::surface_speed).
    pub fn set_surface_speed(&mut self, id: ColliderId, speed: f32) -> Result<(), Error> {
        self.redefine(id, |def| def.surface_speed(speed))
    }

    /// Makes a collider [one-way](ColliderDef::one_way), or with `None` solid all round.
    pub fn set_one_way(&mut self, id: ColliderId, up: Option<Vec2>) -> Result<(), Error> {
        self.redefine(id, |def| ColliderDef { one_way: up, ..def })
    }

    /// Makes a collider a [sensor](ColliderDef::sensor), or solid. Its touches end, and begin again
    /// as the other kind.
    pub fn set_sensor(&mut self, id: ColliderId, is_sensor: bool) -> Result<(), Error> {
        self.redefine(id, |def| ColliderDef { is_sensor, ..def })
    }

    /// Changes a collider's [user data](ColliderDef::user_data).
    pub fn set_collider_user_data(&mut self, id: ColliderId, user_data: u64) -> Result<(), Error> {
        self.redefine(id, |def| def.user_data(user_data))
    }

    fn redefine(
        &mut self,
        id: ColliderId,
        change: impl FnOnce(ColliderDef) -> ColliderDef,
    ) -> Result<(), Error> {
        let def = self.collider(id).ok_or(Error::Stale("collider"))?.to_def();
        self.set_collider(id, change(def))
    }

    /// Has a collider look for neighbours afresh, and look again at those that it has.
    pub(super) fn refilter(&mut self, index: u32) {
        let collider = &self.scene.colliders[index];
        let (categories, mask) = (collider.categories(), collider.mask());
        for &proxy in &collider.proxies {
            self.scene.broadphase.refilter(proxy, categories, mask);
        }
        self.review_contacts_of(index);
    }

    fn review_contacts_of(&mut self, index: u32) {
        let collider = &self.scene.colliders[index];
        self.edited_proxies.extend(&collider.proxies);
        let body = collider.body.index();
        self.scene.wake(body);
    }

    /// Brings a collider's proxies up to date with its pieces. If those match the `old` ones, one
    /// for one, the proxies stay, and so their contacts keep their forces.
    fn reshape(&mut self, index: u32, old: &[Piece]) {
        let scene = &mut self.scene;
        let collider = &scene.colliders[index];
        let pieces = &collider.def.pieces;
        if !pieces
            .iter()
            .map(discriminant)
            .eq(old.iter().map(discriminant))
        {
            self.contacts.replaced.extend(&collider.proxies);
            return self.create_proxies(index);
        }
        let body = &mut scene.bodies[collider.body.index()];
        body.room = Aabb::EMPTY;
        for ((piece, old), &proxy) in pieces.iter().zip(old).zip(&collider.proxies) {
            scene.broadphase.replace_pieces(proxy, pieces);
            if piece != old {
                let bounds = piece.tight_bounds(body.pose()).inflated(body.box_margin());
                scene.broadphase.stage(proxy, bounds, bounds);
                self.contacts.forget_manifolds_of(proxy);
                self.edited_proxies.push(proxy);
            }
        }
        scene.broadphase.commit();
    }
}
