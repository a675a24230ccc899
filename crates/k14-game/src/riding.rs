//! Entities that move with another: what stands on moving or loose rock, and the ship on a pad.
//!
//! A rider is driven, and given the velocity that will have it in its seat at the end of the tick.

use k14_geom::{Angle, Pose, Rotation, Vec2};
use k14_world::{EntityId, Movement, Target};

use crate::state::{Rider, State};
use crate::time::TICK;

/// A rider that is nearer its seat than this, in metres or radians, stays still and so wakes nothing.
const SETTLED: f32 = 1e-4;

impl State {
    pub fn carrier_of(&self, id: EntityId) -> Option<EntityId> {
        let rider = self.riders.iter().find(|rider| rider.id == id)?;
        Some(rider.carrier)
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
            for part in self
                .joined_to(rider.carrier)
                .into_iter()
                .chain([rider.carrier])
            {
                _ = self.world.set_pair_ignored(rider.id, part, true);
            }
        }
        self.riders.push(rider);
        Some(())
    }

    /// Returns whether it was riding.
    pub fn dismount(&mut self, id: EntityId, movement: Movement) -> bool {
        let Some(index) = self.riders.iter().position(|rider| rider.id == id) else {
            return false;
        };
        self.riders.remove(index);
        _ = self.world.set_spin(id, 0.0);
        _ = self.world.set_movement(id, movement);
        true
    }

    pub fn carry_riders(&mut self) {
        self.riders
            .retain(|rider| self.world.entity(rider.id).is_some());
        let mut stranded = Vec::new();
        for index in 0..self.riders.len() {
            let rider = self.riders[index];
            let Some((now, next)) = self
                .world
                .entity(rider.id)
                .zip(self.next_pose(rider.carrier))
            else {
                stranded.push(rider.id);
                continue;
            };
            let seat = next * rider.seat;
            let way = self
                .world
                .planet()
                .wrap()
                .offset(now.pose.position, seat.position);
            let turn = (seat.rotation.angle() - now.pose.rotation.angle())
                .normalized()
                .to_radians();
            let rate = if way.length() < SETTLED && turn.abs() < SETTLED {
                0.0
            } else {
                1.0 / TICK
            };
            _ = self.world.set_velocity(rider.id, way * rate);
            _ = self.world.set_spin(rider.id, turn * rate);
        }
        for id in stranded {
            self.lose_footing(id);
        }
    }

    /// What becomes of an entity once what it stood on has gone. The ship flies, and whatever a planet may
    /// need stays where it is.
    pub fn lose_footing(&mut self, id: EntityId) {
        use crate::kind::Kind::{Fuel, Laser, Ship, Turret};
        match self.living(id).map(|actor| actor.kind) {
            Some(Turret | Laser | Fuel) => self.kill(id),
            Some(Ship) => _ = self.dismount(id, Movement::Free),
            _ => _ = self.dismount(id, Movement::Fixed),
        }
    }

    /// Where an entity will be after this tick, if it goes on as it is.
    fn next_pose(&self, id: EntityId) -> Option<Pose> {
        let body = self.world.body(id)?;
        let turn = Rotation::from(Angle::radians(body.angular_velocity() * TICK));
        let (pose, pivot) = (body.pose(), body.local_center_of_mass());
        let rotation = turn * pose.rotation;
        let center: Vec2 = pose.to_world(pivot) + body.velocity() * TICK;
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
