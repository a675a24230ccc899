//! Looking and casting rays. All of it works across the seam.

use k14_geom::{Aabb, Angle, Cone, Pose, Ray, Shape, Vec2};
use k14_physics::{CastHit, QueryFilter};

use crate::world::target_of;
use crate::{Categories, EntityId, Error, TERRAIN, World};

/// Something that can be hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The ground or a floating rock.
    Surface,
    /// An entity.
    Entity(EntityId),
}

impl Target {
    /// The entity, if it is one.
    pub fn entity(self) -> Option<EntityId> {
        if let Self::Entity(id) = self {
            Some(id)
        } else {
            None
        }
    }
}

/// An entity that [`World::peek`] saw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sighting {
    /// Which.
    pub entity: EntityId,
    /// What it is.
    pub categories: Categories,
    /// From the viewer to its centre.
    pub offset: Vec2,
    /// From the viewer to its nearest part inside the cone.
    pub distance: f32,
}

/// What a ray may hit. Plain [`Categories`] convert to one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayFilter {
    mask: Categories,
    skipped: Option<EntityId>,
}

impl RayFilter {
    /// Whatever matches `mask`, other than the entity that casts the ray.
    pub fn skipping(caster: EntityId, mask: Categories) -> Self {
        Self {
            mask,
            skipped: Some(caster),
        }
    }
}

impl From<Categories> for RayFilter {
    fn from(mask: Categories) -> Self {
        Self {
            mask,
            skipped: None,
        }
    }
}

/// Where a ray stopped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// What it hit.
    pub target: Target,
    /// What that is.
    pub categories: Categories,
    /// Where, on the ray's own side of the seam.
    pub point: Vec2,
    /// The unit normal there; zero if the ray started inside.
    pub normal: Vec2,
    /// How far along, from 0 to 1.
    pub fraction: f32,
}

/// The engine's view of the world, for drawing while debugging.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Sketch {
    /// The entities' convex shapes.
    pub shapes: Vec<(EntityId, Shape, Pose)>,
    /// The broadphase's boxes, each with its height in its tree.
    pub boxes: Vec<(Aabb, u32)>,
    /// Each contact's point and normal.
    pub contacts: Vec<(Vec2, Vec2)>,
}

impl World {
    /// Every entity that is even partly inside a cone, nearest first. Rock hides nothing; follow with a raycast.
    pub fn peek(
        &self,
        position: Vec2,
        heading: Angle,
        fov: Angle,
        distance: f32,
    ) -> Result<Vec<Sighting>, Error> {
        self.peek_for(Categories::ALL, position, heading, fov, distance)
    }

    /// The same, for only the entities that match `mask`. The others cost nothing, however many there are.
    pub fn peek_for(
        &self,
        mask: Categories,
        position: Vec2,
        heading: Angle,
        fov: Angle,
        distance: f32,
    ) -> Result<Vec<Sighting>, Error> {
        // Doors share the terrain's category, and the terrain must not be searched for them.
        let searched = if mask.matches(TERRAIN) {
            ENTITIES
        } else {
            mask & !ENTITIES
        };
        let cone = Cone::new(position, heading + Angle::degrees(90.0), fov, distance)?;
        let sightings = self
            .physics
            .seen_in(&cone, searched)
            .into_iter()
            .filter_map(|seen| {
                let entity = target_of(seen.party).entity()?;
                let center = self.physics.body(seen.party.body)?.position();
                let offset =
                    center + self.planet().wrap().shift(position + seen.offset, center) - position;
                Some(Sighting {
                    entity,
                    categories: self.record(entity).ok()?.categories,
                    offset,
                    distance: seen.distance,
                })
            });
        Ok(sightings
            .filter(|seen| mask == Categories::ALL || seen.categories.matches(mask))
            .collect())
    }

    /// The closest thing between two points whose categories match the mask.
    pub fn raycast(&self, from: Vec2, to: Vec2, filter: impl Into<RayFilter>) -> Option<RayHit> {
        self.physics
            .raycast(Ray::new(from, to), self.query_filter(filter.into()))
            .map(|found| self.ray_hit(found))
    }

    /// Whether anything between two points matches.
    pub fn raycast_any(&self, from: Vec2, to: Vec2, filter: impl Into<RayFilter>) -> bool {
        self.physics
            .raycast_any(Ray::new(from, to), self.query_filter(filter.into()))
    }

    /// Where the ray first meets the ground, each rock and each entity that matches, nearest first.
    pub fn raycast_all(&self, from: Vec2, to: Vec2, filter: impl Into<RayFilter>) -> Vec<RayHit> {
        let hits = self
            .physics
            .raycast_all(Ray::new(from, to), self.query_filter(filter.into()));
        hits.into_iter().map(|found| self.ray_hit(found)).collect()
    }

    /// Shapes, broadphase boxes and contacts as they now are.
    pub fn sketch(&self) -> Sketch {
        let mut shapes = Vec::new();
        for (record, body) in self
            .records
            .iter()
            .filter_map(|record| Some((record, self.physics.body(record.body)?)))
        {
            let colliders = self
                .physics
                .colliders_of(record.body)
                .filter_map(|id| self.physics.collider(id));
            shapes.extend(
                colliders
                    .flat_map(|collider| collider.shapes())
                    .map(|shape| (record.id, shape.clone(), body.pose())),
            );
        }
        let contacts = self
            .physics
            .touches()
            .map(|touch| (touch.point, touch.normal))
            .collect();
        Sketch {
            shapes,
            boxes: self.physics.broadphase_hierarchy(),
            contacts,
        }
    }

    fn query_filter(&self, RayFilter { mask, skipped }: RayFilter) -> QueryFilter {
        let filter = QueryFilter::new(mask & !ENTITIES);
        skipped
            .and_then(|id| self.record(id).ok())
            .map_or(filter, |record| filter.skip(record.body))
    }

    fn ray_hit(&self, CastHit { party, hit, .. }: CastHit) -> RayHit {
        let target = target_of(party);
        let categories = target
            .entity()
            .and_then(|id| self.record(id).ok())
            .map_or(TERRAIN, |record| record.categories);
        RayHit {
            target,
            categories,
            point: hit.point,
            normal: hit.normal,
            fraction: hit.fraction,
        }
    }
}

/// The world keeps the top category for itself and gives it to every entity, so that a peek never visits terrain.
pub(crate) const ENTITIES: Categories = Categories::from_bits(1 << 31);
