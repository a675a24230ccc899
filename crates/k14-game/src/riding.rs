//! Entities that move with another: what stands on moving or loose rock, and the ship on a pad.
//!
//! A rider is driven, and given the velocity that will have it in its seat at the end of the tick.

use k14_geom::{Angle, Pose, Rotation, Shape};
use k14_world::{EntityId, Movement, Target};

use crate::kind::{Kind, category};
use crate::kinds::ship;
use crate::state::{Rider, State};
use crate::time::TICK;

/// A rider that is nearer its seat than this, in metres or radians, stays still and so wakes nothing.
const SETTLED: f32 = 1e-4;
/// Each rider and part make a pair that the engine must keep.
const MOST_PARTS_IGNORED: usize = 32;

impl State {
    pub fn carrier_of(&self, id: EntityId) -> Option<EntityId> {
        Some(self.riders.get(&id)?.carrier)
    }

    /// Puts an entity in its seat at once.
    pub fn mount(&mut self, rider: Rider) -> Option<()> {
        let carrier = self.world.entity(rider.carrier)?;
        self.world.set_movement(rider.id, Movement::Driven).ok()?;
        self.world
            .set_pose(rider.id, carrier.pose * rider.seat)
            .ok()?;
        self.world.set_velocity(rider.id, carrier.velocity).ok()?;
        self.world.set_spin(rider.id, 0.0).ok()?;
        if carrier.movement == Movement::Free {
            // Being driven, it would otherwise shove its own machine about.
            self.ignore_machine(rider, true);
        }
        self.riders.insert(rider.id, rider);
        Some(())
    }

    /// Returns whether it was riding.
    pub fn dismount(&mut self, id: EntityId, movement: Movement) -> bool {
        let Some(rider) = self.riders.remove(&id) else {
            return false;
        };
        if movement == Movement::Free {
            self.ignore_machine(rider, false);
        }
        _ = self.world.set_spin(id, 0.0);
        _ = self.world.set_movement(id, movement);
        true
    }

    /// Sets whether a rider passes through its carrier, and all that is joined to that.
    fn ignore_machine(&mut self, rider: Rider, is_ignored: bool) {
        let parts = self.joined_to(rider.carrier);
        for part in parts
            .into_iter()
            .take(MOST_PARTS_IGNORED)
            .chain([rider.carrier])
        {
            _ = self.world.set_pair_ignored(rider.id, part, is_ignored);
        }
    }

    pub fn carry_riders(&mut self) {
        self.riders.retain(|&id, _| self.world.entity(id).is_some());
        let mut riders = Vec::from_iter(self.riders.values().copied());
        // The ship goes last, since its pad may be a rider too.
        riders.sort_by_key(|rider| Some(rider.id) == self.ship);
        for rider in riders {
            if self.steer_to_seat(rider).is_none() {
                self.lose_footing(rider.id);
            }
        }
    }

    /// `None` if its carrier has gone.
    fn steer_to_seat(&mut self, rider: Rider) -> Option<()> {
        let now = self.world.entity(rider.id)?.pose;
        let seat = self.next_pose(rider.carrier)? * rider.seat;
        // It turns about its centre of mass, which for a level's own kind need not be its origin.
        let pivot = self.world.body(rider.id)?.local_center_of_mass();
        let wrap = self.world.planet().wrap();
        let way = wrap.offset(now.to_world(pivot), seat.to_world(pivot));
        let turn = (seat.rotation.angle() - now.rotation.angle())
            .normalized()
            .to_radians();
        let is_settled = way.length() < SETTLED && turn.abs() < SETTLED;
        let rate = if is_settled { 0.0 } else { 1.0 / TICK };
        _ = self.world.set_velocity(rider.id, way * rate);
        _ = self.world.set_spin(rider.id, turn * rate);
        Some(())
    }

    /// The engine reports no touch between a driven body and one that is not free. So a landed ship that
    /// meets rock, a door or the like is set free, and then fares as a flying one does.
    pub fn knock_ship_off_pad(&mut self) -> Option<()> {
        let ship = self.ship?;
        let pad = self.carrier_of(ship)?;
        let pose = self.world.entity(ship)?.pose;
        let hull = self.world.collider(ship)?.shapes().next()?;
        let mut is_touched = false;
        self.world.planet().edges_near(hull.bounds(pose), |edge| {
            let edge = Shape::segment(edge.a, edge.b);
            is_touched |= edge.is_ok_and(|edge| hull.at(pose).overlaps(&edge));
        });
        let touches = |id: EntityId| {
            let (collider, other) = (
                self.world.collider(id)?,
                self.pose_beside(id, pose.position)?,
            );
            let is_unfelt = id != pad
                && self.world.entity(id)?.movement != Movement::Free
                && !collider.is_sensor()
                && collider.mask().matches(category::SHIP);
            Some(
                is_unfelt
                    && collider
                        .shapes()
                        .any(|it| hull.at(pose).overlaps(it.at(other))),
            )
        };
        let near = self.world.peek_for(
            !category::SHIP,
            pose.position,
            Angle::ZERO,
            Angle::FULL_TURN,
            ship::REACH,
        );
        is_touched |= near
            .ok()?
            .iter()
            .any(|seen| touches(seen.entity) == Some(true));
        if self.world.planet().is_solid(pose.position) {
            self.kill(ship);
        } else if is_touched {
            self.dismount(ship, Movement::Free);
        }
        Some(())
    }

    /// What becomes of an entity once what it stood on has gone. The ship flies, and whatever a planet may
    /// need stays where it is.
    pub fn lose_footing(&mut self, id: EntityId) {
        match self.living(id).map(|actor| actor.kind) {
            Some(Kind::Turret | Kind::Laser | Kind::Fuel) => self.kill(id),
            Some(Kind::Ship) => _ = self.dismount(id, Movement::Free),
            _ => _ = self.dismount(id, Movement::Fixed),
        }
    }

    /// Where an entity will be after this tick, if it goes on as it is.
    fn next_pose(&self, id: EntityId) -> Option<Pose> {
        let body = self.world.body(id)?;
        let turn = Rotation::from(Angle::radians(body.angular_velocity() * TICK));
        let (pose, pivot) = (body.pose(), body.local_center_of_mass());
        let rotation = turn * pose.rotation;
        let center = pose.to_world(pivot) + body.velocity() * TICK;
        Some(Pose::new(center - rotation.apply(pivot), rotation))
    }

    fn joined_to(&self, id: EntityId) -> Vec<EntityId> {
        let joints = self.world.joints_of(id).into_iter();
        let bodies = joints
            .filter_map(|joint| self.world.joint(joint))
            .flat_map(|it| it.bodies());
        let ends = bodies.filter_map(|body| self.world.target_of(body).and_then(Target::entity));
        ends.filter(|&end| end != id).collect()
    }
}
