use k14_geom::{Pose, Ray, Shape, Vec2, greater, vec2};
use k14_physics::{
    BodyDef, BodyId, BodyKind, ColliderDef, JointDef, JointId, Party, Settings, Simulation,
};

use crate::queries::ENTITIES;
use crate::{
    Categories, Entity, EntityDef, EntityId, Error, Movement, Planet, Projectile, TERRAIN, Target,
};

/// The user data of the terrain's body; an entity's is its id.
const SURFACE: u64 = u64::MAX;
/// Light enough that a hit does not knock anything off course, in kilograms.
const PROJECTILE_MASS: f32 = 1e-4;

/// One entity's side of a collision.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collision {
    /// The entity that this is told to.
    pub entity: EntityId,
    /// What it hit.
    pub other: Target,
    /// The categories of what it hit, which may be gone by now.
    pub other_categories: Categories,
    /// If it hit a projectile, what fired that.
    pub other_source: Option<EntityId>,
    /// Where.
    pub point: Vec2,
    /// The unit normal, out of the other thing.
    pub normal: Vec2,
    /// False if either passes through things.
    pub is_solid: bool,
}

/// Something that happened in a step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// An entity began to touch the surface or another entity. Two entities get one each.
    Hit(Collision),
    /// An entity passed out through the top or the bottom of the planet's bounds.
    LeftAtmosphere(EntityId),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    pub id: EntityId,
    pub body: BodyId,
    pub categories: Categories,
    movement: Movement,
    source: Option<EntityId>,
    is_outside: bool,
    is_spent: bool,
}

/// A planet with entities. A clone has the same future, bit for bit.
#[derive(Clone, Debug)]
pub struct World {
    planet: Planet,
    pub(crate) physics: Simulation,
    /// In order of id.
    pub(crate) records: Vec<Record>,
    next_id: u32,
    events: Vec<Event>,
}

pub(crate) fn target_of(party: Party) -> Target {
    if party.body_data == SURFACE {
        Target::Surface
    } else {
        Target::Entity(EntityId(party.body_data as u32))
    }
}

impl World {
    /// The planet with nothing on it. `gravity` is in m/s², downward.
    pub fn new(planet: Planet, gravity: f32) -> Result<Self, Error> {
        let mut physics = Simulation::new(
            Settings::new(vec2(0.0, -gravity))
                .wrap(planet.wrap())
                .sleeping(false),
        )?;
        let terrain =
            physics.add_body(BodyDef::new(BodyKind::Static, Vec2::ZERO).user_data(SURFACE))?;
        for collider in [ColliderDef::chain_round_world(planet.ground())]
            .into_iter()
            .chain(planet.rocks().iter().map(ColliderDef::chain))
        {
            physics.add_collider(terrain, collider.categories(TERRAIN).mask(!ENTITIES))?;
        }
        Ok(Self {
            planet,
            physics,
            records: Vec::new(),
            next_id: 0,
            events: Vec::new(),
        })
    }

    /// The terrain and atmosphere.
    pub fn planet(&self) -> &Planet {
        &self.planet
    }

    /// The acceleration of gravity.
    pub fn gravity(&self) -> Vec2 {
        self.physics.gravity()
    }

    /// Adds an entity.
    pub fn spawn(&mut self, def: EntityDef) -> Result<EntityId, Error> {
        let body = BodyDef::new(def.movement.body_kind(), def.pose)
            .mass(def.mass)
            .gravity_scale(def.gravity_scale);
        let collider = def
            .collider
            .map(|collider| collider.mask(def.mask & !ENTITIES));
        self.add(body, collider, def.categories, def.movement, None)
    }

    /// Fires a projectile from the edge of `source`, or from its centre if the muzzle is against something.
    pub fn fire(&mut self, source: EntityId, shot: Projectile) -> Result<EntityId, Error> {
        let (gun, from) = (
            self.record(source)?.body,
            self.entity(source).ok_or(Error::NoSuchEntity)?,
        );
        let direction = shot.heading.direction().perp();
        let local = from.pose.rotation.inverse().apply(direction);
        let shapes = self
            .physics
            .colliders_of(gun)
            .filter_map(|id| self.physics.collider(id))
            .flat_map(|collider| collider.shapes());
        let reach = shapes
            .flat_map(|shape| {
                shape
                    .points()
                    .iter()
                    .map(move |point| point.dot(local) + shape.radius())
            })
            .fold(0.0, greater);
        let muzzle = Ray::new(
            from.pose.position,
            from.pose.position + direction * (reach + 1.5 * shot.radius),
        );
        let is_blocked = self.physics.raycast_any(
            muzzle,
            k14_physics::QueryFilter::new(shot.mask & !ENTITIES)
                .skip(gun)
                .solid_only(),
        );
        let pose = Pose::new(
            if is_blocked { muzzle.from } else { muzzle.to },
            shot.heading,
        );

        let body =
            BodyDef::new(BodyKind::Dynamic, pose).velocity(from.velocity + direction * shot.speed);
        let body = body
            .bullet()
            .ignoring(gun)
            .gravity_scale(0.0)
            .mass(PROJECTILE_MASS);
        let collider = ColliderDef::new(Shape::circle(shot.radius)?).mask(shot.mask & !ENTITIES);
        self.add(
            body,
            Some(collider),
            shot.categories,
            Movement::Free,
            Some(source),
        )
    }

    /// Removes an entity and its joints. Returns whether it was there.
    pub fn remove(&mut self, id: EntityId) -> bool {
        self.index_of(id)
            .is_ok_and(|index| self.physics.remove_body(self.records.remove(index).body))
    }

    /// An entity's state; `None` if it has been removed.
    pub fn entity(&self, id: EntityId) -> Option<Entity> {
        self.describe(self.record(id).ok()?)
    }

    /// Every entity, in order of id.
    pub fn entities(&self) -> impl Iterator<Item = (EntityId, Entity)> + '_ {
        self.records
            .iter()
            .filter_map(|record| Some((record.id, self.describe(record)?)))
    }

    /// Puts an entity somewhere at once.
    pub fn set_pose(&mut self, id: EntityId, pose: impl Into<Pose>) -> Result<(), Error> {
        Ok(self.physics.set_pose(self.record(id)?.body, pose)?)
    }

    /// Sets the velocity of an entity that is not fixed.
    pub fn set_velocity(&mut self, id: EntityId, velocity: Vec2) -> Result<(), Error> {
        Ok(self.physics.set_velocity(self.record(id)?.body, velocity)?)
    }

    /// Sets how fast an entity that is not fixed turns, in rad/s anticlockwise.
    pub fn set_spin(&mut self, id: EntityId, spin: f32) -> Result<(), Error> {
        Ok(self
            .physics
            .set_angular_velocity(self.record(id)?.body, spin)?)
    }

    /// Pushes a free entity throughout the next step, in newtons.
    pub fn apply_force(&mut self, id: EntityId, force: Vec2) -> Result<(), Error> {
        Ok(self.physics.apply_force(self.record(id)?.body, force)?)
    }

    /// Changes what moves an entity.
    pub fn set_movement(&mut self, id: EntityId, movement: Movement) -> Result<(), Error> {
        let index = self.index_of(id)?;
        self.records[index].movement = movement;
        Ok(self
            .physics
            .set_kind(self.records[index].body, movement.body_kind())?)
    }

    /// Joins two entities' centres with a rigid rod, in place of any rod already between them.
    pub fn join(&mut self, a: EntityId, b: EntityId, length: f32) -> Result<(), Error> {
        let old = self.joint_between(a, b);
        self.physics.add_joint(JointDef::rod(
            self.record(a)?.body,
            self.record(b)?.body,
            length,
        ))?;
        old.map(|joint| self.physics.remove_joint(joint));
        Ok(())
    }

    /// Removes the rod between two entities. Returns whether there was one.
    pub fn unjoin(&mut self, a: EntityId, b: EntityId) -> bool {
        self.joint_between(a, b)
            .is_some_and(|joint| self.physics.remove_joint(joint))
    }

    /// Whether a rod joins two entities.
    pub fn are_joined(&self, a: EntityId, b: EntityId) -> bool {
        self.joint_between(a, b).is_some()
    }

    /// Advances by `dt` seconds. Projectiles that hit something or left are gone afterwards.
    pub fn step(&mut self, dt: f32) -> Result<(), Error> {
        self.physics.step(dt)?;
        self.events.clear();
        for index in 0..self.physics.events().len() {
            if let k14_physics::Event::Began(touch) = self.physics.events()[index] {
                self.report(touch);
            }
        }
        let bounds = self.planet.bounds();
        for record in self
            .records
            .iter_mut()
            .filter(|record| record.movement != Movement::Fixed && !record.is_spent)
        {
            let height = self
                .physics
                .body(record.body)
                .map_or(0.0, |body| body.position().y);
            let is_outside = !(bounds.min.y..=bounds.max.y).contains(&height);
            if !std::mem::replace(&mut record.is_outside, is_outside) && is_outside {
                self.events.push(Event::LeftAtmosphere(record.id));
                record.is_spent = record.source.is_some();
            }
        }
        self.records
            .retain(|record| !(record.is_spent && self.physics.remove_body(record.body)));
        Ok(())
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    fn report(&mut self, touch: k14_physics::Touch) {
        let targets = touch.parties.map(target_of);
        let indices = targets.map(|target| target.entity().and_then(|id| self.index_of(id).ok()));
        let records = indices.map(|index| index.map(|index| self.records[index]));
        // A projectile may glance on to something else within the step, but only its first hit counts.
        if records.iter().flatten().any(|record| record.is_spent) {
            return;
        }
        for (own, other, normal) in [(0, 1, -touch.normal), (1, 0, touch.normal)] {
            let Some(record) = indices[own].map(|index| &mut self.records[index]) else {
                continue;
            };
            record.is_spent = record.source.is_some() && !touch.is_sensor;
            self.events.push(Event::Hit(Collision {
                entity: record.id,
                other: targets[other],
                other_categories: records[other].map_or(TERRAIN, |other| other.categories),
                other_source: records[other].and_then(|other| other.source),
                point: touch.point,
                normal,
                is_solid: !touch.is_sensor,
            }));
        }
    }

    fn add(
        &mut self,
        body: BodyDef,
        collider: Option<ColliderDef>,
        categories: Categories,
        movement: Movement,
        source: Option<EntityId>,
    ) -> Result<EntityId, Error> {
        let id = EntityId(self.next_id);
        let next_id = self.next_id.checked_add(1).ok_or(Error::TooManyEntities)?;
        let body = self
            .physics
            .add_body(body.fixed_rotation().user_data(id.0.into()))?;
        if let Some(collider) = collider {
            self.physics
                .add_collider(body, collider.categories(categories | ENTITIES))
                .inspect_err(|_| _ = self.physics.remove_body(body))?;
        }
        self.next_id = next_id;
        self.records.push(Record {
            id,
            body,
            categories,
            movement,
            source,
            is_outside: false,
            is_spent: false,
        });
        Ok(id)
    }

    fn describe(
        &self,
        &Record {
            body,
            categories,
            movement,
            source,
            ..
        }: &Record,
    ) -> Option<Entity> {
        let body = self.physics.body(body)?;
        Some(Entity {
            pose: body.pose(),
            velocity: body.velocity(),
            categories,
            movement,
            source,
        })
    }

    fn joint_between(&self, a: EntityId, b: EntityId) -> Option<JointId> {
        let (a, b) = (self.record(a).ok()?.body, self.record(b).ok()?.body);
        self.physics.joints_of(a).find(|&id| {
            a != b
                && self
                    .physics
                    .joint(id)
                    .is_some_and(|joint| joint.bodies().contains(&b))
        })
    }

    fn index_of(&self, id: EntityId) -> Result<usize, Error> {
        self.records
            .binary_search_by_key(&id, |record| record.id)
            .map_err(|_| Error::NoSuchEntity)
    }

    pub(crate) fn record(&self, id: EntityId) -> Result<&Record, Error> {
        self.index_of(id).map(|index| &self.records[index])
    }
}
