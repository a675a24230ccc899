use k14_geom::{Pose, Vec2};

use super::Simulation;
use crate::body::check_pose;
use crate::collider::Bulk;
use crate::error::{check_finite, check_vector};
use crate::sweep::Path;
use crate::{Body, BodyDef, BodyId, BodyKind, ColliderId, Error, JointId};

impl Simulation {
    /// Adds a body. It touches nothing until it has a collider.
    pub fn add_body(&mut self, def: BodyDef) -> Result<BodyId, Error> {
        let id = BodyId(self.scene.bodies.insert(def.build()?));
        self.reshape(id.0.index);
        Ok(id)
    }

    /// Removes a body with its colliders and joints. Returns whether it was there.
    pub fn remove_body(&mut self, id: BodyId) -> bool {
        let Ok(index) = self.rouse(id) else {
            return false;
        };
        while let Some(collider) = self.scene.bodies[index].first_collider {
            self.detach_collider(collider);
        }
        let joints: Vec<JointId> = self.joints_of(id).collect();
        for joint in joints {
            self.remove_joint(joint);
        }
        self.scene.bodies[index].kind = BodyKind::Static;
        self.scene.bodies.remove(index);
        true
    }

    /// A body's state; `None` if it has been removed.
    #[inline]
    pub fn body(&self, id: BodyId) -> Option<&Body> {
        self.scene.bodies.get(id.0)
    }

    /// Every body.
    pub fn bodies(&self) -> impl Iterator<Item = (BodyId, &Body)> {
        self.scene
            .bodies
            .iter()
            .map(|(index, body)| (BodyId(self.scene.bodies.key(index)), body))
    }

    /// A body's colliders, newest first.
    pub fn colliders_of(&self, id: BodyId) -> impl Iterator<Item = ColliderId> + '_ {
        let indices = self
            .body(id)
            .into_iter()
            .flat_map(move |_| self.scene.colliders_of(id.0.index));
        indices.map(|index| ColliderId(self.scene.colliders.key(index)))
    }

    /// Puts a body at a position or a [`Pose`] at once. It hits nothing on the way.
    pub fn set_pose(&mut self, id: BodyId, pose: impl Into<Pose>) -> Result<(), Error> {
        let pose = pose.into();
        check_pose(pose)?;
        let index = self.rouse(id)?;
        let body = &mut self.scene.bodies[index];
        (body.center, body.rotation) = (pose.to_world(body.local_center), pose.rotation);
        self.settle(index);
        if self.scene.sleepers > 0 {
            let joined: Vec<_> = self
                .joints_of(id)
                .flat_map(|joint| self.scene.joints[joint.0.index].body_indices())
                .collect();
            joined.into_iter().for_each(|body| self.scene.wake(body));
        }
        Ok(())
    }

    /// Sets the velocity of the centre of mass.
    pub fn set_velocity(&mut self, id: BodyId, velocity: Vec2) -> Result<(), Error> {
        check_vector("velocity", velocity)?;
        self.movable(id)?.velocity = velocity;
        self.recheck_bullet(id.0.index);
        Ok(())
    }

    /// Sets the angular velocity in rad/s.
    pub fn set_angular_velocity(&mut self, id: BodyId, angular_velocity: f32) -> Result<(), Error> {
        check_finite("angular velocity", angular_velocity)?;
        self.movable(id)?.spin = angular_velocity;
        Ok(())
    }

    /// Changes what moves a body. One made static stops. Its touches end, and begin again if they still can.
    pub fn set_kind(&mut self, id: BodyId, kind: BodyKind) -> Result<(), Error> {
        let index = self.rouse(id)?;
        let body = &mut self.scene.bodies[index];
        if std::mem::replace(&mut body.kind, kind) == kind {
            return Ok(());
        }
        if kind == BodyKind::Static {
            (body.velocity, body.spin) = (Vec2::ZERO, 0.0);
        }
        for collider in self.scene.colliders_of(index).collect::<Vec<_>>() {
            self.place_parts(collider);
        }
        self.reshape(index);
        Ok(())
    }

    /// Pushes on the centre of mass throughout the next step, in newtons. Only dynamic bodies respond.
    pub fn apply_force(&mut self, id: BodyId, force: Vec2) -> Result<(), Error> {
        check_vector("force", force)?;
        self.push(id, |body| body.force += force)
    }

    /// Pushes on a point of the world throughout the next step.
    pub fn apply_force_at(&mut self, id: BodyId, force: Vec2, point: Vec2) -> Result<(), Error> {
        check_vector("force", force).and(check_vector("point", point))?;
        let wrap = self.wrap();
        self.push(id, |body| {
            body.force += force;
            body.torque += wrap.offset(body.center, point).perp_dot(force);
        })
    }

    /// Twists a body throughout the next step, in newton metres.
    pub fn apply_torque(&mut self, id: BodyId, torque: f32) -> Result<(), Error> {
        check_finite("torque", torque)?;
        self.push(id, |body| body.torque += torque)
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
        check_vector("impulse", impulse).and(check_vector("point", point))?;
        let body = self.body(id).ok_or(Error::Stale("body"))?;
        let velocity = body.velocity + impulse * body.inverse_mass;
        let spin = body.spin
            + self.wrap().offset(body.center, point).perp_dot(impulse) * body.inverse_inertia;
        check_vector("the resulting velocity", velocity)
            .and(check_finite("the resulting angular velocity", spin))?;
        self.push(id, |body| (body.velocity, body.spin) = (velocity, spin))?;
        self.recheck_bullet(id.0.index);
        Ok(())
    }

    /// Wakes a body and all that fell asleep with it. Every other edit to a body does this too.
    pub fn wake(&mut self, id: BodyId) -> Result<(), Error> {
        self.rouse(id).map(|_| ())
    }

    pub(super) fn rouse(&mut self, id: BodyId) -> Result<u32, Error> {
        self.body(id).ok_or(Error::Stale("body"))?;
        self.scene.wake(id.0.index);
        Ok(id.0.index)
    }

    fn movable(&mut self, id: BodyId) -> Result<&mut Body, Error> {
        let index = self.rouse(id)?;
        Some(&mut self.scene.bodies[index])
            .filter(|body| body.kind != BodyKind::Static)
            .ok_or(Error::StaticBody)
    }

    fn push(&mut self, id: BodyId, apply: impl FnOnce(&mut Body)) -> Result<(), Error> {
        let index = self.rouse(id)?;
        Some(&mut self.scene.bodies[index])
            .filter(|body| body.is_dynamic())
            .map(apply);
        Ok(())
    }

    /// A flying bullet has no contacts, and needs them if it has been slowed.
    fn recheck_bullet(&mut self, index: u32) {
        if self.scene.bodies[index].is_flying {
            self.settle(index);
        }
    }

    /// Works out a body's mass and extent again. Its origin and its velocity stay as they are.
    pub(super) fn reshape(&mut self, index: u32) {
        let body = &self.scene.bodies[index];
        // Nothing reads a static body's bulk, and terrain may have thousands of pieces.
        let bulk = if body.kind == BodyKind::Static {
            Bulk {
                mass: 1.0,
                center: Vec2::ZERO,
                inertia: 1.0,
                reach: f32::MAX,
                thickness: f32::INFINITY,
            }
        } else {
            Bulk::of(
                self.scene
                    .colliders_of(index)
                    .map(|collider| &self.scene.colliders[collider]),
                body.traits.mass,
            )
        };
        let body = &mut self.scene.bodies[index];
        let local_center = if body.is_dynamic() {
            bulk.center
        } else {
            Vec2::ZERO
        };
        let is_recentred = local_center != body.local_center;
        body.center += body.rotation.apply(local_center - body.local_center);
        (body.local_center, body.thickness) = (local_center, bulk.thickness);
        body.reach = bulk.reach + (bulk.center - local_center).length();
        body.inverse_mass = if body.is_dynamic() {
            1.0 / bulk.mass
        } else {
            0.0
        };
        body.inverse_inertia = if body.is_dynamic() && !body.traits.fixed_rotation {
            1.0 / bulk.inertia
        } else {
            0.0
        };
        (body.is_disturbed, self.is_edited) = (true, true);
        if body.kind != BodyKind::Static || is_recentred || body.first_collider.is_none() {
            self.settle(index);
        }
    }

    /// Makes queries and the next step see a body where it now is.
    fn settle(&mut self, index: u32) {
        let body = &mut self.scene.bodies[index];
        body.center = self.scene.settings.wrap.normalize(body.center);
        (body.is_disturbed, self.is_edited) = (true, true);
        self.scene
            .cover(&Path::resting(index, &self.scene.bodies[index]), true);
        self.scene.broadphase.commit();
    }
}
