//! Looking through a cone, across the seam if need be.

use k14_geom::{Aabb, Angle, Cone, Vec2};
use k14_physics::Categories;

use super::World;
use crate::categories::{ANY_ENTITY, engine_mask};
use crate::{EntityId, Error, TERRAIN, Target};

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

impl World {
    /// Every entity that is even partly inside a cone, nearest first. Rock hides nothing; follow
    /// with a raycast.
    pub fn peek(
        &self,
        position: Vec2,
        heading: Angle,
        fov: Angle,
        distance: f32,
    ) -> Result<Vec<Sighting>, Error> {
        self.peek_for(Categories::ALL, position, heading, fov, distance)
    }

    /// The same, for only the entities that match `mask`. The others cost nothing, however many
    /// there are.
    pub fn peek_for(
        &self,
        mask: Categories,
        position: Vec2,
        heading: Angle,
        fov: Angle,
        distance: f32,
    ) -> Result<Vec<Sighting>, Error> {
        // An entity may share the terrain's category, as a door does, and the terrain must not be
        // searched for it.
        let searched = if mask.matches(TERRAIN) {
            ANY_ENTITY
        } else {
            engine_mask(mask)
        };
        // A heading of 0 points up, and a cone's facing of 0 along the x axis.
        let cone = Cone::new(position, heading + Angle::degrees(90.0), fov, distance)?;
        let sightings = self
            .physics
            .seen_in(&cone, searched)
            .into_iter()
            .filter_map(|seen| self.sighting(position, seen))
            // No mask matches an entity that has no categories, but a plain peek sees it.
            .filter(|seen| mask == Categories::ALL || seen.categories.matches(mask));
        Ok(sightings.collect())
    }

    /// How many convex pieces and edges of terrain that match `mask` are in or near `region`. It tests
    /// no shapes, and tells roughly what a peek or a ray there will cost.
    pub fn pieces_near(&self, region: Aabb, mask: Categories) -> usize {
        // A peek for the terrain's category looks at every entity.
        let searched = match mask.matches(TERRAIN) {
            true => mask | ANY_ENTITY,
            false => engine_mask(mask),
        };
        self.physics.pieces_near(region, searched)
    }

    fn sighting(&self, viewer: Vec2, seen: k14_physics::Sighting) -> Option<Sighting> {
        let record = self.record_of(Target::from_body_data(seen.party.body_data))?;
        let center = self.physics.body(record.body)?.position();
        // A long cone may see an entity the long way round, so take the centre from the same lap as
        // the part seen.
        let lap = self.planet.wrap().shift(viewer + seen.offset, center);
        Some(Sighting {
            entity: record.id,
            categories: record.categories,
            offset: center + lap - viewer,
            distance: seen.distance,
        })
    }
}
