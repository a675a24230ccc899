//! Firing projectiles.

use k14_geom::{Pose, Ray, Shape, Vec2, greater};
use k14_physics::{BodyDef, BodyId, BodyKind, ColliderDef, QueryFilter};

use super::World;
use super::state::Newcomer;
use crate::categories::engine_mask;
use crate::{EntityId, Error, Movement, Projectile};

/// Light enough that a hit does not knock anything off course, in kilograms.
const PROJECTILE_MASS: f32 = 1e-4;
/// How far beyond its source's edge a projectile's centre starts, in its own radii.
const MUZZLE_CLEARANCE: f32 = 1.5;

impl World {
    /// Fires a projectile from the edge of `source`, or from its centre if the muzzle is against
    /// something.
    pub fn fire(&mut self, source: EntityId, shot: Projectile) -> Result<EntityId, Error> {
        let gun_body = self.body_of(source)?;
        let gun = self.entity(source).ok_or(Error::NoSuchEntity)?;
        let mask = engine_mask(shot.mask);
        // A heading of 0 points up, a quarter turn on from the x axis.
        let direction = shot.heading.direction().perp();

        let edge = self.extent_along(gun_body, gun.pose.rotation.inverse().apply(direction));
        let center = gun.pose.position;
        let muzzle = center + direction * (edge + MUZZLE_CLEARANCE * shot.radius);
        // Starting at a muzzle that pokes through a wall would put the shot on the far side.
        let obstacles = QueryFilter::new(mask).skip(gun_body).solid_only();
        let is_blocked = self
            .physics
            .raycast_any(Ray::new(center, muzzle), obstacles);
        let start = if is_blocked { center } else { muzzle };

        let body = BodyDef::new(BodyKind::Dynamic, Pose::new(start, shot.heading))
            .velocity(gun.velocity + direction * shot.speed)
            .bullet()
            .fixed_rotation()
            .ignoring(gun_body)
            .gravity_scale(0.0)
            .mass(PROJECTILE_MASS);
        self.add(Newcomer {
            body,
            collider: Some(ColliderDef::new(Shape::circle(shot.radius)?).mask(mask)),
            categories: shot.categories,
            movement: Movement::Free,
            source: Some(source),
        })
    }

    /// How far a body reaches from its origin along a unit vector in its own frame; at least 0.
    fn extent_along(&self, body: BodyId, direction: Vec2) -> f32 {
        let mut extent = 0.0;
        for shape in self.shapes_of(body) {
            for point in shape.points() {
                extent = greater(extent, point.dot(direction) + shape.radius());
            }
        }
        extent
    }
}
