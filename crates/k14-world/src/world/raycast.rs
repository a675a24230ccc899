//! Casting rays, across the seam if need be.

use k14_geom::{Ray, Vec2};
use k14_physics::{CastHit, Categories, QueryFilter};

use super::World;
use crate::categories::engine_mask;
use crate::{EntityId, TERRAIN, Target};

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

impl World {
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

    fn query_filter(&self, filter: RayFilter) -> QueryFilter {
        let query = QueryFilter::new(engine_mask(filter.mask));
        match filter.skipped.and_then(|id| self.body_of(id).ok()) {
            Some(body) => query.skip(body),
            None => query,
        }
    }

    fn ray_hit(&self, CastHit { party, hit, .. }: CastHit) -> RayHit {
        let target = Target::from_body_data(party.body_data);
        let record = self.record_of(target);
        RayHit {
            target,
            categories: record.map_or(TERRAIN, |record| record.categories),
            point: hit.point,
            normal: hit.normal,
            fraction: hit.fraction,
        }
    }
}
