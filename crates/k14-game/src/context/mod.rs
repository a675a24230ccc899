//! What a behaviour can see and do.

mod directing;
mod machinery;
mod others;

use k14_geom::{Angle, Cone, Pose, Ray, Vec2, greater};
use k14_world::{
    Categories, Collision, Entity, EntityDef, EntityId, Error, Movement, Projectile, RayFilter,
    RayHit, Sighting,
};

use crate::behaviour::{Behaviour, Context};
use crate::frame::{Appearance, Happening};
use crate::input::Input;
use crate::kind::Kind;
use crate::level::LinkId;
use crate::signals::Signals;
use crate::state::{Actor, Damage, RespawnPoint, Rider, State};
use crate::time::Ticks;

/// Spawning stops at this many entities, so that no behaviour can fill memory.
const MAX_ENTITIES: usize = 12_000;
/// A larger change of fuel is ignored, which keeps the tank finite.
const MAX_FUEL_CHANGE: f32 = 1e9;

/// Its own body.
impl Context<'_> {
    /// The entity whose behaviour this is.
    pub fn id(&self) -> EntityId {
        self.actor().id
    }

    /// Where it is, and how it is turned.
    pub fn pose(&self) -> Pose {
        self.state().pose_of(self.actor())
    }

    /// Its velocity.
    pub fn velocity(&self) -> Vec2 {
        let entity = self.state().world.entity(self.id());
        entity.map_or(Vec2::ZERO, |entity| entity.velocity)
    }

    /// Puts it somewhere at once.
    pub fn set_pose(&mut self, pose: impl Into<Pose>) -> Result<(), Error> {
        let id = self.id();
        self.state_mut().world.set_pose(id, pose)?;
        self.state_mut().note_placed(id);
        Ok(())
    }

    /// Sets its velocity, unless it is fixed.
    pub fn set_velocity(&mut self, velocity: Vec2) -> Result<(), Error> {
        let id = self.id();
        self.state_mut().world.set_velocity(id, velocity)
    }

    /// Sets how fast it turns, in rad/s, unless it is fixed.
    pub fn set_spin(&mut self, spin: f32) -> Result<(), Error> {
        let id = self.id();
        self.state_mut().world.set_spin(id, spin)
    }

    /// Pushes it for this tick, in newtons, if it is free.
    pub fn apply_force(&mut self, force: Vec2) -> Result<(), Error> {
        let id = self.id();
        self.state_mut().world.apply_force(id, force)
    }

    /// What is to be drawn of it.
    pub fn appearance(&mut self) -> &mut Appearance {
        &mut self.scene.state.actors[self.index].appearance
    }
}

/// Looking.
impl Context<'_> {
    /// The buttons held in this tick.
    pub fn input(&self) -> Input {
        self.state().input
    }

    /// The number of this tick, from 1.
    pub fn now(&self) -> Ticks {
        self.state().tick
    }

    /// The acceleration of gravity.
    pub fn gravity(&self) -> Vec2 {
        self.state().world.gravity()
    }

    /// A random number from 0 up to 1, which replays repeat.
    pub fn random(&mut self) -> f32 {
        self.state_mut().random.unit()
    }

    /// The ship, unless it is dead.
    pub fn ship(&self) -> Option<EntityId> {
        let ship = self.state().living(self.state().ship?)?;
        Some(ship.id)
    }

    /// Another entity's state, if it is alive.
    pub fn entity(&self, id: EntityId) -> Option<Entity> {
        self.state().living(id)?;
        self.state().world.entity(id)
    }

    /// What kind an entity is, until the end of the tick in which it dies.
    pub fn kind_of(&self, id: EntityId) -> Option<Kind> {
        let index = self.state().index_of(id)?;
        Some(self.state().actors[index].kind)
    }

    /// If what was hit is a bullet, the kind of what fired it, even if that has since died.
    pub fn fired_by(&self, hit: &Collision) -> Option<Kind> {
        let index = self.state().index_of(hit.other.entity()?)?;
        self.state().actors[index].fired_by
    }

    /// The shortest way from one point to another, across the seam if need be.
    pub fn offset(&self, from: Vec2, to: Vec2) -> Vec2 {
        self.state().world.planet().wrap().offset(from, to)
    }

    /// The shortest way from here to another entity, if it is alive.
    pub fn offset_to(&self, id: EntityId) -> Option<Vec2> {
        let other = self.entity(id)?;
        Some(self.offset(self.pose().position, other.pose.position))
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
        let world = &self.state().world;
        let mut seen = world.peek_for(mask, position, heading, fov, distance)?;
        seen.retain(|sighting| sighting.entity != self.id());
        if let Some(trace) = &mut self.state_mut().trace {
            // A cone's angle is from the x axis, and a heading is from up.
            let facing = heading + Angle::degrees(90.0);
            trace
                .cones
                .push(Cone::new(position, facing, fov, distance)?);
        }
        Ok(seen)
    }

    /// The closest thing between two points that matches `mask`, other than itself.
    pub fn raycast(&mut self, from: Vec2, to: Vec2, mask: Categories) -> Option<RayHit> {
        let filter = RayFilter::skipping(self.id(), mask);
        let hit = self.state().world.raycast(from, to, filter);
        if let Some(trace) = &mut self.state_mut().trace {
            let end = hit.map_or(to, |hit| hit.point);
            trace.rays.push(Ray::new(from, end));
        }
        hit
    }

    /// The last value given to a signal; 0 if none has been.
    pub fn signal(&self, name: &str) -> f32 {
        self.signals().get_named(name, self.state().level.links())
    }

    /// Whether a rod joins two entities.
    pub fn are_joined(&self, a: EntityId, b: EntityId) -> bool {
        self.state().world.are_joined(a, b)
    }

    /// Whether a blast reached it in the last tick. It does not reach a ship whose shield is up.
    pub fn was_blasted(&self) -> bool {
        self.actor()
            .blasted_at
            .is_some_and(|at| at + Ticks(1) == self.now())
    }

    /// The kilograms that rest on it.
    pub fn load(&self) -> f32 {
        self.state().load_on(self.id())
    }

    /// Whether an entity is a crate, a barrel or a loose rock.
    pub fn is_loose(&self, id: EntityId) -> bool {
        self.state().is_loose(id)
    }

    /// The fuel that the ship has.
    pub fn fuel(&self) -> f32 {
        self.state().fuel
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
        self.spawn_boxed(kind, def, Box::new(behaviour))
    }

    /// Fires a bullet that lasts for `life`, unless it hits something first.
    pub fn fire(&mut self, shot: Projectile, life: Ticks) -> Result<EntityId, Error> {
        self.check_room()?;
        let (gun, gun_kind) = (self.id(), self.actor().kind);
        let is_hostile = self.state().ship != Some(gun);
        let behaviour = Box::new(Expiring(self.now() + life));
        let id = self.state_mut().world.fire(gun, shot)?;
        let bullet = self.scene.enrol(id, Kind::Bullet, behaviour);
        bullet.appearance.active = is_hostile;
        bullet.fired_by = Some(gun_kind);
        self.announce(Happening::Fired);
        Ok(id)
    }

    /// Joins two entities with a rigid rod. If `b` is fixed it is set free.
    pub fn join(&mut self, a: EntityId, b: EntityId, length: f32) -> Result<(), Error> {
        let world = &mut self.state_mut().world;
        world.join(a, b, length)?;
        if world.entity(b).map(|entity| entity.movement) == Some(Movement::Fixed) {
            world.set_movement(b, Movement::Free)?;
        }
        let state = self.state_mut();
        state.dismount(b, Movement::Free);
        state.joints_made = state.joints_made.saturating_add(1);
        state
            .rods
            .entry([a.min(b), a.max(b)])
            .or_insert(state.joints_made);
        Ok(())
    }

    /// Removes the rod between two entities. Returns whether there was one.
    pub fn unjoin(&mut self, a: EntityId, b: EntityId) -> bool {
        self.state_mut().world.unjoin(a, b)
    }

    /// Destroys an entity with an explosion. Destroying the orb costs the ship too.
    pub fn kill(&mut self, id: EntityId) {
        self.state_mut().kill(id);
    }

    /// Sets off a blast like a barrel's, at the end of the tick. A point that is not finite is ignored.
    pub fn blast(&mut self, at: Vec2) {
        let damage = Damage::Blast(at, self.actor().kind);
        if at.is_finite() {
            self.state_mut().add_damage(damage);
        }
    }

    /// Removes an entity quietly.
    pub fn remove(&mut self, id: EntityId) {
        self.state_mut().remove(id);
    }

    /// Adds to the score.
    pub fn score(&mut self, points: u32) {
        self.state_mut().add_score(points);
    }

    /// Gives the ship fuel, or takes it away. It never goes below zero.
    pub fn add_fuel(&mut self, amount: f32) {
        if amount.abs() < MAX_FUEL_CHANGE {
            self.state_mut().fuel = greater(0.0, self.fuel() + amount);
        }
    }

    /// Posts a number that every behaviour can read until it is changed.
    pub fn set_signal(&mut self, name: &str, value: f32) {
        let state = self.state_mut();
        state.signals.set_named(name, state.level.links(), value);
    }

    /// Reports something about itself, for sound and effects.
    pub fn announce(&mut self, happening: Happening) {
        let (kind, at) = (self.actor().kind, self.pose().position);
        self.state_mut().announce(happening, kind, at);
    }

    /// Has the ship come back here after a death, with the orb if it has it now. Returns whether
    /// that is a change.
    pub fn set_checkpoint(&mut self) -> bool {
        let new = RespawnPoint {
            pose: self.pose().position.into(),
            with_orb: self.state().is_carrying(),
            pad: None,
        };
        std::mem::replace(&mut self.state_mut().respawn_point, new) != new
    }

    /// Loses the planet after `delay`, unless it has been left by then. A meltdown under way is not
    /// changed.
    pub fn start_meltdown(&mut self, delay: Ticks) {
        let at = self.now() + delay;
        self.state_mut().meltdown_at.get_or_insert(at);
    }
}

/// For built-in kinds.
impl Context<'_> {
    /// What [`signal`](Self::signal) reads by name.
    pub(crate) fn signals(&self) -> &Signals {
        &self.state().signals
    }

    /// Where the ship would come back, and whether that has the orb just as the ship now does.
    pub(crate) fn checkpoint(&self) -> (Vec2, bool) {
        let RespawnPoint { pose, with_orb, .. } = self.state().respawn_point;
        (pose.position, with_orb == self.is_carrying())
    }

    pub(crate) fn is_carrying(&self) -> bool {
        self.state().is_carrying()
    }

    pub(crate) fn open_time(&self, door: LinkId) -> Ticks {
        self.state().level.links().open_time(door)
    }

    pub(crate) fn full_tank(&self) -> f32 {
        self.state().full_tank()
    }

    /// Has an entity act as if a blast had reached it.
    pub(crate) fn ignite(&mut self, id: EntityId) {
        self.state_mut().ignite(id);
    }

    /// What an entity rides on.
    pub(crate) fn carrier_of(&self, id: EntityId) -> Option<EntityId> {
        self.state().carrier_of(id)
    }

    /// Comes to rest upright on a pad, this high above its centre, and has the ship come back there.
    pub(crate) fn land(&mut self, pad: EntityId, height: f32) -> Option<()> {
        let (id, here) = (self.id(), self.pose().position);
        let state = self.state_mut();
        let pose = state
            .pose_beside(pad, here)
            .filter(|_| state.carrier_of(id).is_none())?;
        state.mount(Rider {
            id,
            carrier: pad,
            seat: Pose::at(pose.to_local(here).x, height),
        })?;
        state.respawn_point = RespawnPoint {
            pose: pose * Pose::at(0.0, height),
            with_orb: false,
            pad: Some(pad),
        };
        state.signals.set_checkpoint(pad);
        self.announce(Happening::Landed);
        Some(())
    }

    /// Leaves its pad at this speed, in m/s.
    pub(crate) fn take_off(&mut self, speed: f32) {
        let (id, velocity) = (
            self.id(),
            self.velocity() + self.pose().rotation.y_axis() * speed,
        );
        self.state_mut().dismount(id, Movement::Free);
        _ = self.set_velocity(velocity);
    }

    pub(crate) fn signals_mut(&mut self) -> &mut Signals {
        &mut self.state_mut().signals
    }

    pub(crate) fn spawn_boxed(
        &mut self,
        kind: Kind,
        def: EntityDef,
        behaviour: Box<dyn Behaviour>,
    ) -> Result<EntityId, Error> {
        self.check_room()?;
        let id = self.scene.spawn(kind, def, behaviour)?.id;
        self.state_mut().note_placed(id);
        Ok(id)
    }
}

impl Context<'_> {
    fn state(&self) -> &State {
        &self.scene.state
    }

    fn state_mut(&mut self) -> &mut State {
        &mut self.scene.state
    }

    fn actor(&self) -> &Actor {
        &self.state().actors[self.index]
    }

    fn check_room(&self) -> Result<(), Error> {
        if self.state().actors.len() >= MAX_ENTITIES {
            return Err(Error::TooManyEntities);
        }
        Ok(())
    }
}

/// Removes its entity at this tick.
#[derive(Clone, Debug)]
struct Expiring(Ticks);

impl Behaviour for Expiring {
    fn step(&mut self, cx: &mut Context<'_>) {
        if cx.now() >= self.0 {
            cx.remove(cx.id());
        }
    }
}
