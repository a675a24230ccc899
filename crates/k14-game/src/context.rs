use k14_geom::{Angle, Cone, Pose, Ray, Vec2, greater};
use k14_world::{
    Categories, Entity, EntityDef, EntityId, Error, Movement, Projectile, RayFilter, RayHit,
    Sighting,
};

use crate::behaviours::Bullet;
use crate::state::{Checkpoint, Lendable};
use crate::{Appearance, Behaviour, Happening, Input, Kind, Ticks};

/// Spawning stops at this many entities, so that no behaviour can fill memory.
const MAX_ENTITIES: usize = 12_000;
const MAX_SIGNALS: usize = 12_000;

/// Everything that a [`Behaviour`] can see and do. Headings are anticlockwise with 0 pointing up.
#[derive(Debug)]
pub struct Context<'a> {
    pub(crate) state: &'a mut Lendable,
    /// The entity's place among the actors.
    pub(crate) index: usize,
}

/// Its own body.
impl Context<'_> {
    /// The entity whose behaviour this is.
    pub fn id(&self) -> EntityId {
        self.state.actors[self.index].id
    }

    /// Where it is, and how it is turned.
    pub fn pose(&self) -> Pose {
        self.state.pose_of(&self.state.actors[self.index])
    }

    /// Its velocity.
    pub fn velocity(&self) -> Vec2 {
        self.state
            .world
            .entity(self.id())
            .map_or(Vec2::ZERO, |entity| entity.velocity)
    }

    /// Puts it somewhere at once.
    pub fn set_pose(&mut self, pose: impl Into<Pose>) -> Result<(), Error> {
        let id = self.id();
        self.state.world.set_pose(id, pose)
    }

    /// Sets its velocity, unless it is fixed.
    pub fn set_velocity(&mut self, velocity: Vec2) -> Result<(), Error> {
        let id = self.id();
        self.state.world.set_velocity(id, velocity)
    }

    /// Sets how fast it turns, in rad/s, unless it is fixed.
    pub fn set_spin(&mut self, spin: f32) -> Result<(), Error> {
        let id = self.id();
        self.state.world.set_spin(id, spin)
    }

    /// Pushes it for this tick, in newtons, if it is free.
    pub fn apply_force(&mut self, force: Vec2) -> Result<(), Error> {
        let id = self.id();
        self.state.world.apply_force(id, force)
    }

    /// What is to be drawn of it.
    pub fn appearance(&mut self) -> &mut Appearance {
        &mut self.state.actors[self.index].appearance
    }
}

/// Looking.
impl Context<'_> {
    /// The buttons held in this tick.
    pub fn input(&self) -> Input {
        self.state.input
    }

    /// The number of this tick, from 1.
    pub fn now(&self) -> Ticks {
        self.state.tick
    }

    /// The acceleration of gravity.
    pub fn gravity(&self) -> Vec2 {
        self.state.world.gravity()
    }

    /// A random number from 0 up to 1, which replays repeat.
    pub fn random(&mut self) -> f32 {
        self.state.random.unit()
    }

    /// The ship, unless it is dead.
    pub fn ship(&self) -> Option<EntityId> {
        self.state
            .ship
            .filter(|&ship| self.state.living(ship).is_some())
    }

    /// Another entity's state, if it is alive.
    pub fn entity(&self, id: EntityId) -> Option<Entity> {
        self.state
            .living(id)
            .and_then(|_| self.state.world.entity(id))
    }

    /// What kind an entity is, until the end of the tick in which it dies.
    pub fn kind_of(&self, id: EntityId) -> Option<Kind> {
        self.state
            .index_of(id)
            .map(|index| self.state.actors[index].kind)
    }

    /// The shortest way from one point to another, across the seam if need be.
    pub fn offset(&self, from: Vec2, to: Vec2) -> Vec2 {
        self.state.world.planet().wrap().offset(from, to)
    }

    /// The shortest way from here to another entity, if it is alive.
    pub fn offset_to(&self, id: EntityId) -> Option<Vec2> {
        self.entity(id)
            .map(|other| self.offset(self.pose().position, other.pose.position))
    }

    /// The other entities even partly inside a cone, nearest first. Rock hides nothing.
    pub fn peek(
        &mut self,
        position: Vec2,
        heading: Angle,
        fov: Angle,
        distance: f32,
    ) -> Result<Vec<Sighting>, Error> {
        self.peek_for(Categories::ALL, position, heading, fov, distance)
    }

    /// The same, for only the entities that match `mask`.
    pub fn peek_for(
        &mut self,
        mask: Categories,
        position: Vec2,
        heading: Angle,
        fov: Angle,
        distance: f32,
    ) -> Result<Vec<Sighting>, Error> {
        let mut seen = self
            .state
            .world
            .peek_for(mask, position, heading, fov, distance)?;
        seen.retain(|sighting| sighting.entity != self.id());
        if let Some(trace) = &mut self.state.trace {
            trace.cones.push(Cone::new(
                position,
                heading + Angle::degrees(90.0),
                fov,
                distance,
            )?);
        }
        Ok(seen)
    }

    /// The closest thing between two points that matches `mask`, other than itself.
    pub fn raycast(&mut self, from: Vec2, to: Vec2, mask: Categories) -> Option<RayHit> {
        let hit = self
            .state
            .world
            .raycast(from, to, RayFilter::skipping(self.id(), mask));
        if let Some(trace) = &mut self.state.trace {
            trace
                .rays
                .push(Ray::new(from, hit.map_or(to, |hit| hit.point)));
        }
        hit
    }

    /// The last value given to a signal; 0 if none has been.
    pub fn signal(&self, name: &str) -> f32 {
        self.state.signals.get(name).copied().unwrap_or(0.0)
    }

    /// Whether a rod joins two entities.
    pub fn are_joined(&self, a: EntityId, b: EntityId) -> bool {
        self.state.world.are_joined(a, b)
    }

    /// The fuel that the ship has.
    pub fn fuel(&self) -> f32 {
        self.state.fuel
    }
}

/// Acting.
impl Context<'_> {
    /// Adds an entity, whose behaviour starts next tick. `kind` says how it is drawn.
    pub fn spawn(
        &mut self,
        kind: Kind,
        def: EntityDef,
        behaviour: impl Behaviour + 'static,
    ) -> Result<EntityId, Error> {
        self.check_room()?;
        self.state.spawn(kind, def, Box::new(behaviour))
    }

    /// Fires a bullet that lasts for `life`, unless it hits something first.
    pub fn fire(&mut self, shot: Projectile, life: Ticks) -> Result<EntityId, Error> {
        self.check_room()?;
        let (gun, expires) = (self.id(), self.now() + life);
        let id = self.state.world.fire(gun, shot)?;
        self.state
            .enrol(id, Kind::Bullet, Box::new(Bullet { expires }));
        let is_hostile = self.state.ship != Some(gun);
        self.state
            .actors
            .last_mut()
            .into_iter()
            .for_each(|bullet| bullet.appearance.active = is_hostile);
        self.announce(Happening::Fired);
        Ok(id)
    }

    /// Joins two entities with a rigid rod. If `b` is fixed it is set free.
    pub fn join(&mut self, a: EntityId, b: EntityId, length: f32) -> Result<(), Error> {
        self.state.world.join(a, b, length)?;
        let is_fixed = self
            .state
            .world
            .entity(b)
            .is_some_and(|entity| entity.movement == Movement::Fixed);
        if is_fixed {
            self.state.world.set_movement(b, Movement::Free)
        } else {
            Ok(())
        }
    }

    /// Removes the rod between two entities. Returns whether there was one.
    pub fn unjoin(&mut self, a: EntityId, b: EntityId) -> bool {
        self.state.world.unjoin(a, b)
    }

    /// Destroys an entity with an explosion. Destroying the orb costs the ship too.
    pub fn kill(&mut self, id: EntityId) {
        self.state.end(id, true);
    }

    /// Removes an entity quietly.
    pub fn remove(&mut self, id: EntityId) {
        self.state.end(id, false);
    }

    /// Adds to the score.
    pub fn score(&mut self, points: u32) {
        self.state.add_score(points);
    }

    /// Gives the ship fuel, or takes it away. It never goes below zero.
    pub fn add_fuel(&mut self, amount: f32) {
        self.state.fuel = Some(greater(0.0, self.state.fuel + amount))
            .filter(|_| amount.abs() < 1e9)
            .unwrap_or(self.state.fuel);
    }

    /// Posts a number that every behaviour can read until it is changed.
    pub fn set_signal(&mut self, name: &str, value: f32) {
        if let Some(known) = self.state.signals.get_mut(name) {
            *known = value;
        } else if self.state.signals.len() < MAX_SIGNALS {
            self.state.signals.insert(name.into(), value);
        }
    }

    /// Reports something about itself, for sound and effects.
    pub fn announce(&mut self, happening: Happening) {
        let (kind, at) = (self.state.actors[self.index].kind, self.pose().position);
        self.state.announce(happening, kind, at);
    }

    /// Has the ship come back here after a death, with the orb if it has it now. Returns whether that is a change.
    pub fn set_checkpoint(&mut self) -> bool {
        let new = Checkpoint {
            pose: self.pose().position.into(),
            with_orb: self.state.is_carrying(),
        };
        let old = std::mem::replace(&mut self.state.checkpoint, new);
        (old.pose, old.with_orb) != (new.pose, new.with_orb)
    }

    /// Loses the planet after `delay`, unless it has been left by then. A meltdown under way is not changed.
    pub fn start_meltdown(&mut self, delay: Ticks) {
        self.state.meltdown_at = self.state.meltdown_at.or(Some(self.now() + delay));
    }

    pub(crate) fn check_room(&self) -> Result<(), Error> {
        if self.state.actors.len() < MAX_ENTITIES {
            Ok(())
        } else {
            Err(Error::TooManyEntities)
        }
    }
}
