//! Making a world, and adding, reading and removing its entities.

use std::collections::{BTreeMap, BTreeSet};

use k14_geom::{Chain, Outline, Shape, Vec2};
use k14_physics::{
    Body, BodyDef, BodyId, BodyKind, Categories, Collider, ColliderDef, ColliderId, JointId, Mover,
    Simulation,
};

use crate::categories::{ANY_ENTITY, engine_mask};
use crate::roster::{Record, Roster};
use crate::settings::downward;
use crate::{
    Entity, EntityDef, EntityId, Error, Event, Ground, Material, Movement, Planet, Settings,
    TERRAIN, Target,
};

/// A planet with entities. A clone has the same future, bit for bit.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) planet: Planet,
    pub(crate) physics: Simulation,
    /// The one static body that carries the ground and every rock.
    pub(crate) terrain: BodyId,
    /// Its collider for each part.
    pub(crate) parts: BTreeMap<Ground, ColliderId>,
    pub(crate) roster: Roster,
    /// The entities that are movers.
    pub(crate) movers: BTreeMap<EntityId, Mover>,
    /// The joints that [`join`](Self::join) made.
    pub(crate) rods: BTreeSet<JointId>,
    pub(crate) events: Vec<Event>,
    /// The entities that may have been put out of bounds by hand since the last step.
    pub(crate) placed: BTreeSet<EntityId>,
    /// The projectiles that go at the end of this step.
    pub(crate) spent: Vec<EntityId>,
}

/// An entity or a projectile that is about to be added.
pub(super) struct Newcomer {
    pub body: BodyDef,
    pub collider: Option<ColliderDef>,
    pub categories: Categories,
    pub movement: Movement,
    pub source: Option<EntityId>,
}

impl World {
    /// The planet with nothing on it. `gravity` is in m/s², downward.
    pub fn new(planet: Planet, gravity: f32) -> Result<Self, Error> {
        Self::with_settings(planet, Settings::new(gravity))
    }

    /// The same, with a say in how it is simulated.
    pub fn with_settings(planet: Planet, settings: Settings) -> Result<Self, Error> {
        let mut physics = Simulation::new(settings.engine.wrap(planet.wrap()))?;
        let terrain = physics.add_body(
            BodyDef::new(BodyKind::Static, Vec2::ZERO).user_data(Target::Surface.to_body_data()),
        )?;
        let mut parts = BTreeMap::new();
        for (part, chain) in planet.parts() {
            let collider = terrain_collider(part, chain, Material::new())?;
            parts.insert(part, physics.add_collider(terrain, collider)?);
        }
        Ok(Self {
            planet,
            physics,
            terrain,
            parts,
            roster: Roster::default(),
            movers: BTreeMap::new(),
            rods: BTreeSet::new(),
            events: Vec::new(),
            placed: BTreeSet::new(),
            spent: Vec::new(),
        })
    }

    /// The terrain and atmosphere, as they now are.
    pub fn planet(&self) -> &Planet {
        &self.planet
    }

    /// The acceleration of gravity.
    pub fn gravity(&self) -> Vec2 {
        self.physics.gravity()
    }

    /// Changes gravity, in m/s² downward.
    pub fn set_gravity(&mut self, gravity: f32) -> Result<(), Error> {
        Ok(self.physics.set_gravity(downward(gravity))?)
    }

    /// Adds an entity.
    pub fn spawn(&mut self, def: EntityDef) -> Result<EntityId, Error> {
        self.add(Newcomer {
            body: def.body(),
            categories: def.categories,
            movement: def.movement,
            source: None,
            collider: def.into_collider(),
        })
    }

    /// Removes an entity and its joints. Returns whether it was there.
    pub fn remove(&mut self, id: EntityId) -> bool {
        let Ok(record) = self.roster.remove(id) else {
            return false;
        };
        self.movers.remove(&id);
        remove_body(&mut self.physics, &mut self.rods, record.body);
        true
    }

    /// An entity's state; `None` if it has been removed.
    pub fn entity(&self, id: EntityId) -> Option<Entity> {
        self.describe(self.roster.get(id).ok()?)
    }

    /// Every entity, in order of id.
    pub fn entities(&self) -> impl Iterator<Item = (EntityId, Entity)> + '_ {
        self.roster
            .iter()
            .filter_map(|record| Some((record.id, self.describe(record)?)))
    }

    /// All that the engine knows of an entity, such as its mass, inertia and whether it is asleep;
    /// `None` if it has been removed.
    pub fn body(&self, id: EntityId) -> Option<&Body> {
        self.physics.body(self.body_of(id).ok()?)
    }

    pub(super) fn body_of(&self, id: EntityId) -> Result<BodyId, Error> {
        Ok(self.roster.get(id)?.body)
    }

    /// An entity has at most one.
    pub(super) fn collider_of(&self, id: EntityId) -> Result<ColliderId, Error> {
        let mut colliders = self.physics.colliders_of(self.body_of(id)?);
        colliders.next().ok_or(Error::NoShape)
    }

    /// A body's convex pieces, in its own frame.
    pub(super) fn shapes_of(&self, body: BodyId) -> impl Iterator<Item = &Shape> {
        self.physics
            .colliders_of(body)
            .filter_map(|id| self.physics.collider(id))
            .flat_map(Collider::shapes)
    }

    /// An entity's record; `None` for the surface.
    pub(super) fn record_of(&self, target: Target) -> Option<&Record> {
        self.roster.get(target.entity()?).ok()
    }

    pub(super) fn add(&mut self, new: Newcomer) -> Result<EntityId, Error> {
        let id = self.roster.next_id()?;
        let data = Target::Entity(id).to_body_data();
        let body = self.physics.add_body(new.body.user_data(data))?;
        if let Some(collider) = new.collider {
            let collider = collider.categories(new.categories | ANY_ENTITY);
            if let Err(error) = self.physics.add_collider(body, collider) {
                self.physics.remove_body(body);
                return Err(error.into());
            }
        }
        self.enrol(id, body, new.categories, new.movement, new.source);
        Ok(id)
    }

    /// Makes an entity of a body. Its id is the roster's next.
    pub(super) fn enrol(
        &mut self,
        id: EntityId,
        body: BodyId,
        categories: Categories,
        movement: Movement,
        source: Option<EntityId>,
    ) {
        self.roster.push(Record {
            id,
            body,
            categories,
            movement,
            source,
            is_outside: false,
            is_spent: false,
        });
        self.placed.insert(id);
    }

    pub(super) fn remove_spent(&mut self) {
        self.spent.sort_unstable();
        for id in self.spent.drain(..) {
            if let Ok(record) = self.roster.remove(id) {
                remove_body(&mut self.physics, &mut self.rods, record.body);
            }
        }
    }

    fn describe(&self, record: &Record) -> Option<Entity> {
        let body = self.physics.body(record.body)?;
        Some(Entity {
            pose: body.pose(),
            velocity: body.velocity(),
            categories: record.categories,
            movement: record.movement,
            source: record.source,
            spin: body.angular_velocity(),
        })
    }
}

/// A part of the terrain, as the engine is to have it.
pub(super) fn terrain_collider(
    part: Ground,
    chain: &Chain,
    material: Material,
) -> Result<ColliderDef, Error> {
    let shape = match part {
        Ground::Surface => ColliderDef::chain_round_world(chain),
        // As mere edges, its underside would be a floor to whatever had jumped into it.
        _ if material.one_way.is_some() => ColliderDef::outline(&Outline::new(chain.points())?),
        _ => ColliderDef::chain(chain),
    };
    Ok(material
        .coat(shape)
        .categories(TERRAIN)
        .mask(engine_mask(Categories::ALL))
        .user_data(part.to_collider_data()))
}

/// Removes a body, and forgets the rods that go with it.
fn remove_body(physics: &mut Simulation, rods: &mut BTreeSet<JointId>, body: BodyId) {
    for joint in physics.joints_of(body) {
        rods.remove(&joint);
    }
    physics.remove_body(body);
}
