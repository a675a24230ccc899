//! Bringing entities out of rock. The engine has only the terrain's edges, so to it the inside of a
//! rock is a room, and the underside of the ground is open air.

use k14_geom::{Aabb, Pose, Segment, Shape, Vec2, greater};
use k14_physics::QueryFilter;

use super::World;
use crate::categories::ANY_ENTITY;
use crate::{EntityId, Error, Ground, Movement, TERRAIN, Target};

/// The search for a way out starts within this many metres, and doubles its reach so often.
const FIRST_REACH: f32 = 1.0;
const DOUBLINGS: u32 = 24;
/// The least by which an entity's middle is put outside an edge, in metres.
const LEAST_CLEARANCE: f32 = 0.01;

impl World {
    /// If the middle of an entity is inside rock, moves it at once to rest against the nearest edge
    /// that has air beside it. Returns whether it did. One-way terrain does not count, nor does any
    /// that the entity ignores. It may then overlap other things, which the next steps undo.
    pub fn unbury(&mut self, id: EntityId) -> Result<bool, Error> {
        let (pose, middle) = self.pose_and_middle(id)?;
        if self.burying(id, middle).next().is_none() {
            return Ok(false);
        }
        let mut reaches = (0..DOUBLINGS).map(|it| FIRST_REACH * (1u32 << it) as f32);
        let Some(way) = reaches.find_map(|reach| self.way_out(id, pose, middle, reach)) else {
            return Ok(false);
        };
        self.set_pose(id, pose.translated(way))?;
        Ok(true)
    }

    /// Brings out what a part has come to cover within a region, if it could have stood on it.
    pub(super) fn unbury_from(&mut self, part: Ground, region: Aabb) {
        // No box need be wider than the planet, and the margin keeps a flat one from being refused.
        let period = self.planet.bounds().size().x;
        let size = region
            .size()
            .with_x(k14_geom::lesser(region.size().x, period));
        let near: Vec<EntityId> = match Shape::rect(0.5 * size + FIRST_REACH) {
            Ok(area) => {
                let filter = QueryFilter::new(ANY_ENTITY).solid_only();
                let found = self
                    .physics
                    .overlapping(&area, region.center().into(), filter);
                let entity = |data| Target::from_body_data(data).entity();
                found.iter().filter_map(|it| entity(it.body_data)).collect()
            }
            Err(_) => self.roster.iter().map(|record| record.id).collect(),
        };
        for id in near {
            let is_covered = |(_, middle)| self.burying(id, middle).any(|it| it == part);
            if self.is_held_by_terrain(id) && self.pose_and_middle(id).is_ok_and(is_covered) {
                // Only a place beyond all range is refused, and it then stays where it is.
                let _ = self.unbury(id);
            }
        }
    }

    /// A projectile is left to strike the rock from within.
    fn is_held_by_terrain(&self, id: EntityId) -> bool {
        let is_free = self
            .roster
            .get(id)
            .is_ok_and(|it| it.movement == Movement::Free && !it.is_projectile());
        let collides = self
            .collider(id)
            .is_some_and(|it| !it.is_sensor() && it.mask().matches(TERRAIN));
        // The terrain's mask matches nothing that is in no category.
        let is_matched = self
            .roster
            .get(id)
            .is_ok_and(|it| it.categories.matches(!ANY_ENTITY));
        (is_free || self.mover(id).is_some()) && collides && is_matched
    }

    /// The parts that would bury an entity whose middle was at a point.
    fn burying(&self, id: EntityId, point: Vec2) -> impl Iterator<Item = Ground> {
        self.planet
            .solids_at(point)
            .into_iter()
            .filter(move |&part| {
                !(self.is_one_way(part)
                    || self.is_part_ignored(id, part)
                    || self.is_pair_ignored(id, Target::Surface))
            })
    }

    /// Its middle is that of the box round its shape.
    fn pose_and_middle(&self, id: EntityId) -> Result<(Pose, Vec2), Error> {
        let pose = self.body(id).ok_or(Error::NoSuchEntity)?.pose();
        let boxes = self.shapes_of(self.body_of(id)?).map(|it| it.bounds(pose));
        Ok((
            pose,
            boxes
                .reduce(Aabb::union)
                .map_or(pose.position, Aabb::center),
        ))
    }

    /// The shortest move that sets an entity against an edge within `reach`, with its middle in the
    /// air. The nearest edge will not always do, since parts may overlap.
    fn way_out(&self, id: EntityId, pose: Pose, middle: Vec2, reach: f32) -> Option<Vec2> {
        let body = self.body_of(id).ok()?;
        let mut ways = Vec::new();
        self.planet
            .edges_near(Aabb::around(middle, Vec2::splat(reach)), |edge| {
                // A search wider than the planet finds an edge on only one of its laps.
                let lap = self.planet.wrap().shift(middle, edge.a);
                let edge = Segment::new(edge.a + lap, edge.b + lap);
                let to_edge = edge.nearest(middle) - middle;
                if to_edge.length() > reach {
                    return;
                }
                let up = (edge.b - edge.a).perp() / (edge.b - edge.a).length();
                let mut depth = LEAST_CLEARANCE;
                for shape in self.shapes_of(body) {
                    for &point in shape.points() {
                        depth = greater(
                            depth,
                            (middle - pose.to_world(point)).dot(up) + shape.radius(),
                        );
                    }
                }
                ways.push(to_edge + up * depth);
            });
        // Ties go up, and then to the right, so that the order of the edges cannot matter.
        ways.sort_by(|a, b| {
            let by_length = a.length_squared().total_cmp(&b.length_squared());
            by_length
                .then(b.y.total_cmp(&a.y))
                .then(b.x.total_cmp(&a.x))
        });
        ways.into_iter()
            .find(|&way| self.burying(id, middle + way).next().is_none())
    }
}
