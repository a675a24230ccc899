//! Changing the terrain of a world that is running.
//!
//! Each change is cut and checked, then given to the engine, which may still refuse it, and only
//! then to the planet. So one that is refused changes neither.

use k14_geom::{Chain, Outline, Vec2};
use k14_physics::ColliderId;

use super::World;
use super::state::terrain_collider;
use crate::{Error, Ground, Material};

impl World {
    /// Adds a floating rock, which may lie across the seam or overlap other terrain.
    ///
    /// After this and every other change to the terrain, queries and [`planet`](Self::planet) are
    /// current at once, and the next step wakes what the change touches. Each free entity or mover
    /// that it covers is [brought out](Self::unbury).
    pub fn add_rock(&mut self, rock: &Outline) -> Result<Ground, Error> {
        let number = self.planet.next_number();
        let (part, chain) = (Ground::Rock(number), self.planet.cut_rock(number, rock)?);
        let collider = terrain_collider(part, &chain, Material::new())?;
        let collider = self.physics.add_collider(self.terrain, collider)?;
        self.parts.insert(part, collider);
        let region = chain.bounds();
        self.planet.put(part, chain)?;
        self.unbury_from(part, region);
        Ok(part)
    }

    /// Removes a rock. Returns whether it was one, and was there. Joints to the surface stay.
    pub fn remove_rock(&mut self, rock: Ground) -> bool {
        let Ground::Rock(number) = rock else {
            return false;
        };
        self.planet.remove_rock(number);
        let collider = self.parts.remove(&rock);
        collider.is_some_and(|it| self.physics.remove_collider(it))
    }

    /// Gives a rock another outline. It keeps its number and its material.
    pub fn set_rock(&mut self, rock: Ground, outline: &Outline) -> Result<(), Error> {
        match rock {
            Ground::Rock(number) if self.parts.contains_key(&rock) => {
                self.reshape(rock, self.planet.cut_rock(number, outline)?)
            }
            _ => Err(Error::NoSuchRock),
        }
    }

    /// Replaces the surface that was given to [`Planet::new`](crate::Planet::new). Its ends must be
    /// at the same x, and may be at any height. It costs in proportion to the whole surface.
    pub fn set_surface(&mut self, surface: &[Vec2]) -> Result<(), Error> {
        self.reshape(Ground::Surface, self.planet.cut_surface(surface)?)
    }

    /// What a part of the terrain is like; `None` for a rock that has been removed.
    pub fn terrain_material(&self, part: Ground) -> Option<Material> {
        let collider = self.physics.collider(self.collider_of_part(part).ok()?);
        collider.map(Material::of)
    }

    /// Changes that. A one-way rock is solid through, as an entity is, so each convex piece of it
    /// must span under a quarter of the period.
    pub fn set_terrain_material(&mut self, part: Ground, material: Material) -> Result<(), Error> {
        let chain = self.planet.part(part).ok_or(Error::NoSuchRock)?;
        let (def, region) = (terrain_collider(part, chain, material)?, chain.bounds());
        let was_open = self.is_one_way(part);
        self.physics
            .set_collider(self.collider_of_part(part)?, def)?;
        if was_open {
            self.unbury_from(part, region);
        }
        Ok(())
    }

    fn reshape(&mut self, part: Ground, chain: Chain) -> Result<(), Error> {
        let material = self.terrain_material(part).ok_or(Error::NoSuchRock)?;
        let def = terrain_collider(part, &chain, material)?;
        let old = self.planet.part(part).ok_or(Error::NoSuchRock)?;
        // Whatever has become solid lies between the old edges and the new.
        let region = old.bounds().union(chain.bounds());
        self.physics
            .set_collider(self.collider_of_part(part)?, def)?;
        self.planet.put(part, chain)?;
        self.unbury_from(part, region);
        Ok(())
    }

    pub(super) fn collider_of_part(&self, part: Ground) -> Result<ColliderId, Error> {
        self.parts.get(&part).copied().ok_or(Error::NoSuchRock)
    }

    pub(super) fn is_one_way(&self, part: Ground) -> bool {
        self.terrain_material(part)
            .is_some_and(|it| it.one_way.is_some())
    }
}
