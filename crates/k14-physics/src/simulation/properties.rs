//! Changing what a body was given when it was made. None of this ends a touch that can go on, and
//! setting what is already so wakes nothing.

use k14_geom::Vec2;

use super::state::Simulation;
use crate::body::{BodyId, FixedAmount, FixedPoint, Properties};
use crate::error::Error;

impl Simulation {
    /// Sets how much of the world's gravity a body feels.
    pub fn set_gravity_scale(&mut self, id: BodyId, scale: f32) -> Result<(), Error> {
        self.change_properties(id, |it| it.gravity_scale = scale)?;
        Ok(())
    }

    /// Sets the rates, per second, at which a body loses velocity and angular velocity.
    pub fn set_damping(&mut self, id: BodyId, linear: f32, angular: f32) -> Result<(), Error> {
        self.change_properties(id, |it| {
            it.linear_damping = linear;
            it.angular_damping = angular;
        })?;
        Ok(())
    }

    /// Fixes a body's mass, or with `None` has it come from the colliders again. Its velocity stays
    /// as it is. A body that is not dynamic keeps the setting for when it is.
    pub fn set_mass(&mut self, id: BodyId, mass: impl Into<Option<f32>>) -> Result<(), Error> {
        self.change_mass(id, |it| it.mass = FixedAmount::new(mass.into()))
    }

    /// Fixes a body's moment of inertia about its centre of mass, or with `None` has it follow from
    /// the mass and the colliders again.
    pub fn set_inertia(
        &mut self,
        id: BodyId,
        inertia: impl Into<Option<f32>>,
    ) -> Result<(), Error> {
        self.change_mass(id, |it| it.inertia = FixedAmount::new(inertia.into()))
    }

    /// Fixes a body's centre of mass in its own frame, or with `None` has it come from the
    /// colliders again. The body stays where it is, and the new centre has the old one's velocity.
    pub fn set_local_center_of_mass(
        &mut self,
        id: BodyId,
        center: impl Into<Option<Vec2>>,
    ) -> Result<(), Error> {
        self.change_mass(id, |it| it.center = FixedPoint::new(center.into()))
    }

    /// Sets whether contacts, joints and torques are kept from turning a body. Fixing a dynamic
    /// body's rotation also stops its spin.
    pub fn set_fixed_rotation(&mut self, id: BodyId, is_fixed: bool) -> Result<(), Error> {
        if self.change_properties(id, |it| it.fixed_rotation = is_fixed)? {
            let body = &mut self.scene.bodies[id.index()];
            if is_fixed && body.is_dynamic() {
                body.angular_velocity = 0.0;
            }
            self.recount_mass(id.index());
        }
        Ok(())
    }

    /// Sets whether a body may turn more than 90° in a step though it is not round.
    pub fn set_fast_rotation(&mut self, id: BodyId, is_allowed: bool) -> Result<(), Error> {
        self.change_properties(id, |it| it.fast_rotation = is_allowed)?;
        Ok(())
    }

    /// Sets whether a body is swept against everything; see
    /// [`BodyDef::bullet`](crate::BodyDef::bullet).
    pub fn set_bullet(&mut self, id: BodyId, is_bullet: bool) -> Result<(), Error> {
        let (is_change, index) = (
            self.change_properties(id, |it| it.is_bullet = is_bullet)?,
            id.index(),
        );
        let scene = &mut self.scene;
        if !(is_change && scene.bodies[index].is_dynamic()) {
            return Ok(());
        }
        // The next step works out whether it is.
        scene.bodies[index].is_fast_bullet = false;
        let colliders: Vec<u32> = scene.colliders_of(index).collect();
        for collider in colliders {
            let (collider, body) = (&scene.colliders[collider], &scene.bodies[index]);
            scene.broadphase.change_tree(collider, body);
        }
        self.sync_body(index);
        Ok(())
    }

    /// Lets a body pass through one other, in place of any that it ignored before; or with `None`
    /// through none.
    pub fn set_ignored(
        &mut self,
        id: BodyId,
        other: impl Into<Option<BodyId>>,
    ) -> Result<(), Error> {
        let other = other.into();
        let before = self.body(id).ok_or(Error::Stale("body"))?.ignored();
        if other != before && other.is_some_and(|other| self.body(other).is_none()) {
            return Err(Error::Stale("ignored body"));
        }
        if !self.change_properties(id, |it| it.ignored = other)? {
            return Ok(());
        }
        // Either side can find a pair. If ground looked, all that rests on it would wake.
        if self.scene.bodies[id.index()].is_dynamic() {
            self.look_for_pairs(id);
        } else {
            for other in [before, other].into_iter().flatten() {
                self.look_for_pairs(other);
            }
        }
        Ok(())
    }

    /// Sets whether a body may fall asleep. One that may not keeps awake all that it touches or is
    /// joined to.
    pub fn set_can_sleep(&mut self, id: BodyId, can_sleep: bool) -> Result<(), Error> {
        if self.change_properties(id, |it| it.can_sleep = can_sleep)? {
            self.scene.wake(id.index());
        }
        Ok(())
    }

    /// Changes the number of yours that a body carries, and wakes nothing. A touch that has begun
    /// ends with the number that it began with.
    pub fn set_user_data(&mut self, id: BodyId, user_data: u64) -> Result<(), Error> {
        self.body(id).ok_or(Error::Stale("body"))?;
        self.scene.bodies[id.index()].properties.user_data = user_data;
        Ok(())
    }

    /// Makes a change, if what it leaves is valid. Returns whether it made a difference, in which
    /// case the body has been woken.
    fn change_properties(
        &mut self,
        id: BodyId,
        change: impl FnOnce(&mut Properties),
    ) -> Result<bool, Error> {
        let before = self.body(id).ok_or(Error::Stale("body"))?.properties;
        let mut after = before;
        change(&mut after);
        after.check()?;
        if after != before {
            let index = self.wake_to_build(id)?;
            self.scene.bodies[index].properties = after;
        }
        Ok(after != before)
    }

    fn change_mass(
        &mut self,
        id: BodyId,
        change: impl FnOnce(&mut Properties),
    ) -> Result<(), Error> {
        if self.change_properties(id, change)? {
            let old_mass = self.scene.bodies[id.index()].mass();
            self.recount_mass(id.index());
            self.ease_forces(id.index(), old_mass);
        }
        Ok(())
    }

    /// Has the next step decide again what a body may touch, if it is still there.
    fn look_for_pairs(&mut self, id: BodyId) {
        let Ok(index) = self.wake_to_build(id) else {
            return;
        };
        let colliders: Vec<u32> = self.scene.colliders_of(index).collect();
        for collider in colliders {
            let collider = &self.scene.colliders[collider];
            for &proxy in &collider.proxies {
                let broadphase = &mut self.scene.broadphase;
                broadphase.refilter(proxy, collider.categories(), collider.mask());
            }
        }
        self.mark_edited(index);
    }
}
