//! Moving and pushing entities.

use k14_geom::{Pose, Vec2};

use super::World;
use crate::{EntityId, Error, Movement};

impl World {
    /// Puts an entity somewhere at once.
    pub fn set_pose(&mut self, id: EntityId, pose: impl Into<Pose>) -> Result<(), Error> {
        let body = self.body_of(id)?;
        self.placed.insert(id);
        Ok(self.physics.set_pose(body, pose)?)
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
}
