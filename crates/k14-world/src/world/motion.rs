//! Moving and pushing entities.

use k14_geom::{Pose, Vec2};
use k14_physics::QueryFilter;

use super::World;
use crate::categories::engine_mask;
use crate::{BlastHit, EntityId, Error, Explosion, Movement, Target};

impl World {
    /// Puts an entity somewhere at once. A mover is then at rest, and off the ground.
    pub fn set_pose(&mut self, id: EntityId, pose: impl Into<Pose>) -> Result<(), Error> {
        let body = self.body_of(id)?;
        self.placed.insert(id);
        Ok(match self.movers.get_mut(&id) {
            Some(mover) => mover.teleport(&mut self.physics, pose),
            None => self.physics.set_pose(body, pose),
        }?)
    }

    /// Sets the velocity of an entity that is not fixed.
    pub fn set_velocity(&mut self, id: EntityId, velocity: Vec2) -> Result<(), Error> {
        let body = self.body_of(id)?;
        Ok(self.physics.set_velocity(body, velocity)?)
    }

    /// Sets how fast an entity that is not fixed turns, in rad/s anticlockwise.
    pub fn set_spin(&mut self, id: EntityId, spin: f32) -> Result<(), Error> {
        let body = self.body_of(id)?;
        Ok(self.physics.set_angular_velocity(body, spin)?)
    }

    /// Changes what moves an entity.
    pub fn set_movement(&mut self, id: EntityId, movement: Movement) -> Result<(), Error> {
        self.refuse_mover(id)?;
        let record = self.roster.get_mut(id)?;
        self.physics.set_kind(record.body, movement.body_kind())?;
        record.movement = movement;
        self.placed.insert(id);
        Ok(())
    }

    /// Pushes a free entity throughout the next step, in newtons.
    pub fn apply_force(&mut self, id: EntityId, force: Vec2) -> Result<(), Error> {
        let body = self.body_of(id)?;
        Ok(self.physics.apply_force(body, force)?)
    }

    /// The same, at a point of the world, on either side of the seam. Off centre, it turns a
    /// rotating entity.
    pub fn apply_force_at(&mut self, id: EntityId, force: Vec2, point: Vec2) -> Result<(), Error> {
        let body = self.body_of(id)?;
        Ok(self.physics.apply_force_at(body, force, point)?)
    }

    /// Twists a free, rotating entity throughout the next step, in newton metres anticlockwise.
    pub fn apply_torque(&mut self, id: EntityId, torque: f32) -> Result<(), Error> {
        let body = self.body_of(id)?;
        Ok(self.physics.apply_torque(body, torque)?)
    }

    /// Changes a free entity's momentum at once, in newton seconds.
    pub fn apply_impulse(&mut self, id: EntityId, impulse: Vec2) -> Result<(), Error> {
        let body = self.body_of(id)?;
        Ok(self.physics.apply_impulse(body, impulse)?)
    }

    /// The same, at a point of the world, on either side of the seam. Off centre, it spins a
    /// rotating entity.
    pub fn apply_impulse_at(
        &mut self,
        id: EntityId,
        impulse: Vec2,
        point: Vec2,
    ) -> Result<(), Error> {
        let body = self.body_of(id)?;
        Ok(self.physics.apply_impulse_at(body, impulse, point)?)
    }

    /// Wakes an entity and all that fell asleep with it. Moving, pushing or joining it does this
    /// too.
    pub fn wake(&mut self, id: EntityId) -> Result<(), Error> {
        let body = self.body_of(id)?;
        Ok(self.physics.wake(body)?)
    }

    /// Puts a free entity to sleep, with all that it touches or is joined to. Returns whether it is
    /// now asleep, which it is not if any of those may not be.
    pub fn put_to_sleep(&mut self, id: EntityId) -> Result<bool, Error> {
        Ok(self.physics.put_to_sleep(self.body_of(id)?)?)
    }

    /// Changes a free, rotating entity's angular momentum at once, in newton metre seconds.
    pub fn apply_angular_impulse(&mut self, id: EntityId, impulse: f32) -> Result<(), Error> {
        Ok(self
            .physics
            .apply_angular_impulse(self.body_of(id)?, impulse)?)
    }

    /// The velocity of the part of an entity that is at a point of the world; `None` if it has been
    /// removed.
    pub fn velocity_at(&self, id: EntityId, point: Vec2) -> Option<Vec2> {
        self.physics.velocity_at(self.body_of(id).ok()?, point)
    }

    /// Pushes the free entities that a blast reaches, at once. Returns them, nearest first.
    pub fn explode(&mut self, explosion: Explosion) -> Result<Vec<BlastHit>, Error> {
        let mut filter = QueryFilter::new(engine_mask(explosion.mask));
        if let Some(body) = explosion.spared.and_then(|id| self.body_of(id).ok()) {
            filter = filter.skip(body);
        }
        let mut blast = explosion.engine.filter(filter);
        if let Some(shields) = explosion.shields {
            blast = blast.shielded_by(engine_mask(shields));
        }
        let hits = self.physics.explode(blast)?.into_iter().filter_map(|hit| {
            Some(BlastHit {
                entity: Target::from_body_data(hit.party.body_data).entity()?,
                point: hit.point,
                distance: hit.distance,
                impulse: hit.impulse,
            })
        });
        Ok(hits.collect())
    }
}
