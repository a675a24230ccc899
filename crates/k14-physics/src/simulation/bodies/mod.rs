//! Adding, reading, moving and pushing bodies.

mod lighten;
mod sleepers;

use k14_geom::{Pose, Vec2};
use smallvec::SmallVec;

use super::state::Simulation;
use crate::body::{Body, BodyDef, BodyId, BodyKind};
use crate::collider::ColliderId;
use crate::error::{Error, check_finite, check_pose, check_vector};
use crate::joint::JointId;
use crate::mass::Tally;
use crate::table::grow_table;

impl Simulation {
    /// Adds a body. It touches nothing until it has a collider.
    pub fn add_body(&mut self, def: BodyDef) -> Result<BodyId, Error> {
        let id = BodyId(self.scene.bodies.insert(def.build()?));
        grow_table(&mut self.tallies, id.index() + 1, Tally::default());
        self.recount_mass(id.index());
        if def.is_asleep() && self.may_sleep(id.index()) {
            self.make_ring(&[id.index()]);
        }
        self.scene.review_motion(id.index());
        Ok(id)
    }

    /// Removes a body with its colliders and joints. Returns whether it was there.
    pub fn remove_body(&mut self, id: BodyId) -> bool {
        let Ok(index) = self.wake_for_edit(id) else {
            return false;
        };
        while let Some(collider) = self.scene.bodies[index].first_collider {
            self.detach_collider(collider);
        }
        let joints: SmallVec<[JointId; 8]> = self.joints_of(id).collect();
        for joint in joints {
            self.remove_joint(joint);
        }
        // It stays in its slot, where whatever still has its index must find nothing to move.
        self.scene.bodies[index].kind = BodyKind::Static;
        self.scene.review_motion(index);
        self.scene.bodies.remove(index);
        true
    }

    /// A body's state; `None` if it has been removed.
    #[inline]
    pub fn body(&self, id: BodyId) -> Option<&Body> {
        let BodyId(key) = id;
        self.scene.bodies.get(key)
    }

    /// Every body.
    pub fn bodies(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        self.scene
            .bodies
            .iter()
            .map(|(index, body)| (BodyId(self.scene.bodies.key(index)), body))
    }

    /// The bodies that the last step simulated, in the order of [`bodies`](Self::bodies). It moved
    /// no other, so only these need copying to your sprites. One that has since been removed is
    /// left out, though a new body that took its place may be listed.
    pub fn stepped_bodies(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        let indices = self.scene.awake.bodies.members().iter();
        indices.filter_map(|&index| {
            let bodies = &self.scene.bodies;
            bodies
                .is_in_use(index)
                .then(|| (BodyId(bodies.key(index)), &bodies[index]))
        })
    }

    /// A body's colliders, newest first.
    pub fn colliders_of(&self, id: BodyId) -> impl Iterator<Item = ColliderId> + '_ {
        let first = self.body(id).and_then(|body| body.first_collider);
        self.scene
            .colliders_from(first)
            .map(|index| ColliderId(self.scene.colliders.key(index)))
    }

    /// The velocity of the part of a body that is at a point of the world; `None` if the body has
    /// been removed.
    pub fn velocity_at(&self, id: BodyId, point: Vec2) -> Option<Vec2> {
        let body = self.body(id)?;
        let arm = self.wrap().offset(body.center, point);
        Some(body.velocity + arm.perp() * body.angular_velocity)
    }

    /// Puts a body at a position or a [`Pose`] at once. It hits nothing on the way.
    pub fn set_pose(&mut self, id: BodyId, pose: impl Into<Pose>) -> Result<(), Error> {
        let pose = pose.into();
        check_pose(pose)?;
        if self.body(id).is_some_and(|body| body.pose() == pose) {
            return Ok(());
        }
        let index = self.wake_for_edit(id)?;
        let body = &mut self.scene.bodies[index];
        body.center = pose.to_world(body.local_center);
        body.rotation = pose.rotation;
        self.sync_body(index);
        // A static body is in no island, so what is joined to it has not woken with it.
        let mut walk = self.scene.joint_graph.walk(index);
        while let Some(edge) = walk.next(&self.scene.joint_graph) {
            self.scene.joints[self.scene.joint_graph[edge]].drop_whole_turns();
            for body in self.scene.joint_graph.vertices(edge) {
                self.scene.wake(body);
            }
        }
        Ok(())
    }

    /// Sets the velocity of the centre of mass.
    pub fn set_velocity(&mut self, id: BodyId, velocity: Vec2) -> Result<(), Error> {
        check_vector("velocity", velocity)?;
        self.movable_body(id, |body| body.velocity == velocity)?
            .velocity = velocity;
        self.scene.review_motion(id.index());
        self.recheck_bullet(id.index());
        Ok(())
    }

    /// Sets the angular velocity in rad/s.
    pub fn set_angular_velocity(&mut self, id: BodyId, angular_velocity: f32) -> Result<(), Error> {
        check_finite("angular velocity", angular_velocity)?;
        self.movable_body(id, |body| body.angular_velocity == angular_velocity)?
            .angular_velocity = angular_velocity;
        self.scene.review_motion(id.index());
        Ok(())
    }

    /// Changes what moves a body. One made static stops. Its touches end, and begin again if they
    /// still can.
    pub fn set_kind(&mut self, id: BodyId, kind: BodyKind) -> Result<(), Error> {
        if self.body(id).is_some_and(|body| body.kind == kind) {
            return Ok(());
        }
        let index = self.wake_for_edit(id)?;
        let body = &mut self.scene.bodies[index];
        body.kind = kind;
        if kind == BodyKind::Static {
            body.velocity = Vec2::ZERO;
            body.angular_velocity = 0.0;
        }
        self.scene.review_motion(index);
        self.recount_mass(index);
        // Each kind has its own tree.
        let colliders: Vec<u32> = self.scene.colliders_of(index).collect();
        for collider in colliders {
            self.create_proxies(collider);
        }
        Ok(())
    }

    /// Pushes on the centre of mass throughout the next step, in newtons. Only dynamic bodies
    /// respond.
    pub fn apply_force(&mut self, id: BodyId, force: Vec2) -> Result<(), Error> {
        check_vector("force", force)?;
        if let Some(body) = self.pushable_body(id, force == Vec2::ZERO)? {
            body.force += force;
        }
        Ok(())
    }

    /// Pushes on a point of the world throughout the next step.
    pub fn apply_force_at(&mut self, id: BodyId, force: Vec2, point: Vec2) -> Result<(), Error> {
        check_vector("force", force)?;
        check_vector("point", point)?;
        let wrap = self.wrap();
        if let Some(body) = self.pushable_body(id, force == Vec2::ZERO)? {
            body.force += force;
            body.torque += wrap.offset(body.center, point).perp_dot(force);
        }
        Ok(())
    }

    /// Twists a body throughout the next step, in newton metres.
    pub fn apply_torque(&mut self, id: BodyId, torque: f32) -> Result<(), Error> {
        check_finite("torque", torque)?;
        if let Some(body) = self.pushable_body(id, torque == 0.0)? {
            body.torque += torque;
        }
        Ok(())
    }

    /// Changes a body's momentum at once, in newton seconds.
    pub fn apply_impulse(&mut self, id: BodyId, impulse: Vec2) -> Result<(), Error> {
        let center = self.body(id).map_or(Vec2::ZERO, Body::center_of_mass);
        self.apply_impulse_at(id, impulse, center)
    }

    /// Strikes a point of the world.
    pub fn apply_impulse_at(
        &mut self,
        id: BodyId,
        impulse: Vec2,
        point: Vec2,
    ) -> Result<(), Error> {
        check_vector("impulse", impulse)?;
        check_vector("point", point)?;
        let body = self.body(id).ok_or(Error::Stale("body"))?;
        let arm = self.wrap().offset(body.center, point);
        let velocity = body.velocity + impulse * body.inverse_mass;
        let angular_velocity = body.angular_velocity + arm.perp_dot(impulse) * body.inverse_inertia;
        check_vector("the resulting velocity", velocity)?;
        check_finite("the resulting angular velocity", angular_velocity)?;
        if let Some(body) = self.pushable_body(id, impulse == Vec2::ZERO)? {
            body.velocity = velocity;
            body.angular_velocity = angular_velocity;
        }
        self.recheck_bullet(id.index());
        Ok(())
    }

    /// Changes a body's angular momentum at once, in newton metre seconds.
    pub fn apply_angular_impulse(&mut self, id: BodyId, impulse: f32) -> Result<(), Error> {
        check_finite("angular impulse", impulse)?;
        let body = self.body(id).ok_or(Error::Stale("body"))?;
        let angular_velocity = body.angular_velocity + impulse * body.inverse_inertia;
        check_finite("the resulting angular velocity", angular_velocity)?;
        if let Some(body) = self.pushable_body(id, impulse == 0.0)? {
            body.angular_velocity = angular_velocity;
        }
        Ok(())
    }

    /// Wakes a body and all that fell asleep with it. Every edit that changes a body does this
    /// too; a push of zero, or setting what is already so, does not.
    pub fn wake(&mut self, id: BodyId) -> Result<(), Error> {
        self.wake_for_edit(id)?;
        Ok(())
    }

    /// Wakes a body in order to give it a velocity, unless it has that already.
    fn movable_body(
        &mut self,
        id: BodyId,
        has_it: impl Fn(&Body) -> bool,
    ) -> Result<&mut Body, Error> {
        if !self.body(id).is_some_and(has_it) {
            self.wake_for_edit(id)?;
        }
        let body = &mut self.scene.bodies[id.index()];
        if body.kind == BodyKind::Static {
            return Err(Error::StaticBody);
        }
        Ok(body)
    }

    /// Wakes a body in order to push it; `None` unless it is dynamic and the push is something.
    fn pushable_body(&mut self, id: BodyId, is_nothing: bool) -> Result<Option<&mut Body>, Error> {
        if is_nothing {
            return self.body(id).map(|_| None).ok_or(Error::Stale("body"));
        }
        let index = self.wake_for_edit(id)?;
        let body = &mut self.scene.bodies[index];
        Ok(body.is_dynamic().then_some(body))
    }

    /// A fast bullet has no contacts, and needs them if it has been slowed.
    pub(super) fn recheck_bullet(&mut self, index: u32) {
        if self.scene.bodies[index].is_fast_bullet {
            self.sync_body(index);
        }
    }
}
