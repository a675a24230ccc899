//! Reading and changing what an entity was given when it was spawned.

use k14_geom::{Outline, Shape, Vec2};
use k14_physics::{Categories, Collider};

use super::World;
use crate::categories::{ANY_ENTITY, engine_mask};
use crate::{EntityId, Error, Material};

impl World {
    /// An entity's shape, density and mask, and whether it is intangible (a sensor); `None` for a
    /// marker, or if it has been removed. Its categories here include the world's reserved one.
    pub fn collider(&self, id: EntityId) -> Option<&Collider> {
        self.physics.collider(self.collider_of(id).ok()?)
    }

    /// What an entity's outside is like; `None` for a marker, or if it has been removed.
    pub fn material(&self, id: EntityId) -> Option<Material> {
        self.collider(id).map(Material::of)
    }

    /// Changes that, and wakes what touches it.
    pub fn set_material(&mut self, id: EntityId, material: Material) -> Result<(), Error> {
        let collider = self.collider_of(id)?;
        let def = self.collider(id).ok_or(Error::NoShape)?.to_def();
        self.physics.set_collider(collider, material.coat(def))?;
        Ok(self.physics.set_one_way(collider, material.one_way)?)
    }

    /// Changes what an entity is and what it collides with.
    pub fn set_filter(
        &mut self,
        id: EntityId,
        categories: Categories,
        mask: Categories,
    ) -> Result<(), Error> {
        if let Ok(collider) = self.collider_of(id) {
            self.physics
                .set_filter(collider, categories | ANY_ENTITY, engine_mask(mask))?;
        }
        self.roster.get_mut(id)?.categories = categories;
        Ok(())
    }

    /// Makes an entity's mass come from its area, in kg/m², in place of any fixed mass.
    pub fn set_density(&mut self, id: EntityId, density: f32) -> Result<(), Error> {
        self.refuse_mover(id)?;
        self.physics.set_density(self.collider_of(id)?, density)?;
        Ok(self.physics.set_mass(self.body_of(id)?, None)?)
    }

    /// Gives an entity another convex shape. Touches that still hold go on with no event.
    pub fn set_shape(&mut self, id: EntityId, shape: Shape) -> Result<(), Error> {
        self.refuse_mover(id)?;
        Ok(self.physics.set_shape(self.collider_of(id)?, shape)?)
    }

    /// The same for a shape that may be concave.
    pub fn set_outline(&mut self, id: EntityId, outline: &Outline) -> Result<(), Error> {
        self.refuse_mover(id)?;
        Ok(self.physics.set_outline(self.collider_of(id)?, outline)?)
    }

    /// Sets whether an entity reports collisions without blocking anything.
    pub fn set_intangible(&mut self, id: EntityId, is_intangible: bool) -> Result<(), Error> {
        self.refuse_mover(id)?;
        Ok(self
            .physics
            .set_sensor(self.collider_of(id)?, is_intangible)?)
    }

    /// Fixes an entity's mass in kilograms, in place of any density. Its velocity stays as it is.
    pub fn set_mass(&mut self, id: EntityId, mass: f32) -> Result<(), Error> {
        self.refuse_mover(id)?;
        Ok(self.physics.set_mass(self.body_of(id)?, mass)?)
    }

    /// Fixes an entity's moment of inertia, or with `None` has it follow from its mass and shape.
    pub fn set_inertia(
        &mut self,
        id: EntityId,
        inertia: impl Into<Option<f32>>,
    ) -> Result<(), Error> {
        Ok(self.physics.set_inertia(self.body_of(id)?, inertia)?)
    }

    /// Fixes an entity's centre of mass in its own frame, or with `None` has it be its shape's.
    pub fn set_center_of_mass(
        &mut self,
        id: EntityId,
        center: impl Into<Option<Vec2>>,
    ) -> Result<(), Error> {
        Ok(self
            .physics
            .set_local_center_of_mass(self.body_of(id)?, center)?)
    }

    /// Sets how much of the planet's gravity an entity feels.
    pub fn set_gravity_scale(&mut self, id: EntityId, scale: f32) -> Result<(), Error> {
        Ok(self.physics.set_gravity_scale(self.body_of(id)?, scale)?)
    }

    /// Sets the rates, per second, at which a free entity loses velocity and spin.
    pub fn set_damping(&mut self, id: EntityId, linear: f32, angular: f32) -> Result<(), Error> {
        Ok(self
            .physics
            .set_damping(self.body_of(id)?, linear, angular)?)
    }

    /// Sets whether an entity is [`rotating`](crate::EntityDef::rotating). A free one that ceases to
    /// be stops spinning.
    pub fn set_rotating(&mut self, id: EntityId, is_rotating: bool) -> Result<(), Error> {
        Ok(self
            .physics
            .set_fixed_rotation(self.body_of(id)?, !is_rotating)?)
    }

    /// Sets whether an entity has [`fast_rotation`](crate::EntityDef::fast_rotation).
    pub fn set_fast_rotation(&mut self, id: EntityId, is_allowed: bool) -> Result<(), Error> {
        Ok(self
            .physics
            .set_fast_rotation(self.body_of(id)?, is_allowed)?)
    }

    /// Sets whether an entity is a [`bullet`](crate::EntityDef::bullet).
    pub fn set_bullet(&mut self, id: EntityId, is_bullet: bool) -> Result<(), Error> {
        Ok(self.physics.set_bullet(self.body_of(id)?, is_bullet)?)
    }

    /// Sets whether an entity may fall asleep, in a world that allows it.
    pub fn set_can_sleep(&mut self, id: EntityId, can_sleep: bool) -> Result<(), Error> {
        Ok(self.physics.set_can_sleep(self.body_of(id)?, can_sleep)?)
    }
}
