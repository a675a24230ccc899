//! Entities that are characters, and go where they are told.

use k14_geom::{Angle, Pose, Vec2};
use k14_physics::{Categories, Mover, MoverDef};

use super::World;
use crate::categories::{ANY_ENTITY, DEFAULT_ENTITY};
use crate::{EntityId, Error, Movement, Target};

impl World {
    /// Adds a driven entity that slides along walls, climbs steps and slopes, rides platforms and
    /// pushes light things. Call [`walk`](Self::walk) for it before every step.
    ///
    /// The definition's user data is not used. Its default category is the terrain's, so a mover
    /// that has just that one is put in category 2, as other entities are.
    pub fn spawn_mover(&mut self, def: MoverDef, pose: impl Into<Pose>) -> Result<EntityId, Error> {
        let id = self.roster.next_id()?;
        let def = def.user_data(Target::Entity(id).to_body_data());
        let mover = Mover::new(&mut self.physics, def, pose)?;
        self.enrol(id, mover.body(), DEFAULT_ENTITY, Movement::Driven, None);
        self.movers.insert(id, mover);
        self.adopt_filter(id)?;
        Ok(id)
    }

    /// What a mover stands on, has hit and has left of its velocity; `None` for any other entity.
    /// [`target_of`](Self::target_of) and [`part_of`](Self::part_of) name what it reports.
    pub fn mover(&self, id: EntityId) -> Option<&Mover> {
        self.movers.get(&id)
    }

    /// Moves a mover at `velocity` for `dt` seconds, or as far as it can, as [`Mover::update`] does.
    /// Gravity and jumping are yours to add. Its entity gets there in the step that follows, and
    /// drifts on through any step that has no such call.
    pub fn walk(&mut self, id: EntityId, velocity: Vec2, dt: f32) -> Result<(), Error> {
        self.roster.get(id)?;
        let mover = self.movers.get_mut(&id).ok_or(Error::NotAMover)?;
        mover.update(&mut self.physics, velocity, dt)?;
        self.placed.insert(id);
        Ok(())
    }

    /// Has a mover's next walk drop it through the one-way platform that it stands on.
    pub fn drop_through(&mut self, id: EntityId) -> Result<(), Error> {
        self.mover_mut(id)?.drop_through();
        Ok(())
    }

    /// Turns a mover's shape where it stands, at its next walk.
    pub fn turn_mover(&mut self, id: EntityId, angle: Angle) -> Result<(), Error> {
        Ok(self.mover_mut(id)?.set_angle(angle)?)
    }

    /// Changes a mover's shape or anything else. Start from [`Mover::to_def`] to keep the rest.
    pub fn set_mover(&mut self, id: EntityId, def: MoverDef) -> Result<(), Error> {
        self.roster.get(id)?;
        let mover = self.movers.get_mut(&id).ok_or(Error::NotAMover)?;
        let def = def.user_data(Target::Entity(id).to_body_data());
        mover.set_def(&mut self.physics, def)?;
        self.adopt_filter(id)
    }

    pub(super) fn refuse_mover(&self, id: EntityId) -> Result<(), Error> {
        self.mover(id).map_or(Ok(()), |_| Err(Error::IsAMover))
    }

    fn mover_mut(&mut self, id: EntityId) -> Result<&mut Mover, Error> {
        self.roster.get(id)?;
        self.movers.get_mut(&id).ok_or(Error::NotAMover)
    }

    /// Makes the filter that a definition has given a mover's collider into an entity's.
    fn adopt_filter(&mut self, id: EntityId) -> Result<(), Error> {
        let collider = self.collider(id).ok_or(Error::NoShape)?;
        let categories = match collider.categories() {
            Categories::DEFAULT => DEFAULT_ENTITY,
            categories => categories & !ANY_ENTITY,
        };
        self.set_filter(id, categories, collider.mask())
    }
}
