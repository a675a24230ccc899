//! Casting rays, across the seam if need be.

use k14_geom::{Ray, Vec2};
use k14_physics::{CastHit, Categories, QueryFilter};

use super::World;
use crate::categories::engine_mask;
use crate::entity::part_of;
use crate::{EntityId, Ground, TERRAIN, Target};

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
    /// If it hit the surface, which part of the terrain.
    pub part: Option<Ground>,
}

impl World {
    /// The closest thing between two points whose categories match the mask. A ray that starts
    /// inside rock, as inside any solid, hits it at once.
    pub fn raycast(&self, from: Vec2, to: Vec2, filter: impl Into<RayFilter>) -> Option<RayHit> {
        let filter = filter.into();
        self.hit_from_within(from, to, filter).or_else(|| {
            let found = self
                .physics
                .raycast(Ray::new(from, to), self.query_filter(filter))?;
            Some(self.ray_hit(found))
        })
    }

    /// Whether anything between two points matches.
    pub fn raycast_any(&self, from: Vec2, to: Vec2, filter: impl Into<RayFilter>) -> bool {
        let filter = filter.into();
        self.physics
            .raycast_any(Ray::new(from, to), self.query_filter(filter))
            || self.hit_from_within(from, to, filter).is_some()
    }

    /// Where the ray first meets the ground, each rock and each entity that matches, nearest first.
    pub fn raycast_all(&self, from: Vec2, to: Vec2, filter: impl Into<RayFilter>) -> Vec<RayHit> {
        let filter = filter.into();
        let mut found = self
            .physics
            .raycast_all(Ray::new(from, to), self.query_filter(filter));
        let within = self.hit_from_within(from, to, filter);
        if within.is_some() {
            // What it starts in has been met already, and is not met again on the way out.
            let around = self.planet.solids_at(from);
            found.retain(|hit| part_of(hit.party).is_none_or(|it| !around.contains(&it)));
        }
        within
            .into_iter()
            .chain(found.into_iter().map(|it| self.ray_hit(it)))
            .collect()
    }

    /// The engine has only the terrain's edges, so it cannot tell that a ray starts inside rock.
    fn hit_from_within(&self, from: Vec2, to: Vec2, filter: RayFilter) -> Option<RayHit> {
        if !(filter.mask.matches(TERRAIN) && to.is_finite()) {
            return None;
        }
        let around = self.planet.solids_at(from);
        around.first().map(|&part| RayHit {
            target: Target::Surface,
            categories: TERRAIN,
            point: from,
            normal: Vec2::ZERO,
            fraction: 0.0,
            part: Some(part),
        })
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
            part: part_of(party),
        }
    }
}
