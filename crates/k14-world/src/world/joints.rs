//! Joints. The engine's own definitions and handles pass through, so the world need not know one
//! kind from another.

use k14_physics::{BodyId, Joint, JointDef, JointId, JointKind, JointState};

use super::World;
use crate::{EntityId, Error, Target};

impl World {
    /// The name that a [`JointDef`] knows an entity or the surface by. The surface's frame is the
    /// world's, so an anchor on it is a point of the world.
    pub fn body_id(&self, target: impl Into<Target>) -> Result<BodyId, Error> {
        match target.into() {
            Target::Surface => Ok(self.terrain),
            Target::Entity(id) => self.body_of(id),
        }
    }

    /// The entity or the surface that a body stands for, in a [`Joint`], a drawing or a mover's
    /// report; `None` if it has been removed.
    pub fn target_of(&self, body: BodyId) -> Option<Target> {
        Some(Target::from_body_data(self.physics.body(body)?.user_data()))
    }

    /// Adds a joint of any kind. Two entities may have several. It goes when either end is removed.
    ///
    /// ```
    /// # use k14_geom::{Shape, Vec2, vec2};
    /// # use k14_world::*;
    /// # let mut world = World::new(Planet::new(&[Vec2::ZERO, vec2(40.0, 0.0)], &[], 14.0)?, 9.8)?;
    /// let lamp = EntityDef::new(Shape::circle(0.5)?, vec2(5.0, 6.0)).movement(Movement::Free);
    /// let lamp = world.spawn(lamp)?;
    /// let rope = JointDef::rope(world.body_id(lamp)?, world.body_id(Target::Surface)?, 0.0, 2.0);
    /// let rope = world.add_joint(rope.anchors(Vec2::ZERO, vec2(5.0, 8.0)))?;
    /// for _ in 0..60 {
    ///     world.step(1.0 / 60.0)?;
    /// }
    /// assert!((world.joint(rope).unwrap().tension() - 9.8).abs() < 0.1);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn add_joint(&mut self, def: JointDef) -> Result<JointId, Error> {
        Ok(self.physics.add_joint(def)?)
    }

    /// Removes a joint. Returns whether it was there.
    pub fn remove_joint(&mut self, id: JointId) -> bool {
        self.rods.remove(&id);
        self.physics.remove_joint(id)
    }

    /// Changes a joint's limits, spring or motor while it runs. `change` is given its parameters,
    /// as the type of its kind, and returns the new ones: `|it: HingeJoint| it.motor(2.0, 50.0)`.
    pub fn change_joint<K>(&mut self, id: JointId, change: impl FnOnce(K) -> K) -> Result<(), Error>
    where
        K: TryFrom<JointKind, Error = k14_physics::Error> + Into<JointKind>,
    {
        Ok(self.physics.change_joint(id, change)?)
    }

    /// Changes anything about a joint but its bodies. Start from [`Joint::def`] to keep the rest.
    pub fn set_joint(&mut self, id: JointId, def: JointDef) -> Result<(), Error> {
        Ok(self.physics.set_joint(id, def)?)
    }

    /// A joint's anchors, angle and translation as they are now; `None` if it has gone.
    pub fn joint_state(&self, id: JointId) -> Option<JointState> {
        self.physics.joint_state(id)
    }

    /// A joint's settings and forces; `None` if it has broken or been removed.
    pub fn joint(&self, id: JointId) -> Option<&Joint> {
        self.physics.joint(id)
    }

    /// Every joint, with the rods that [`join`](Self::join) made.
    pub fn joints(&self) -> impl Iterator<Item = (JointId, &Joint)> {
        self.physics.joints()
    }

    /// The joints on an entity or the surface; none if it has been removed.
    pub fn joints_of(&self, target: impl Into<Target>) -> Vec<JointId> {
        match self.body_id(target) {
            Ok(body) => self.physics.joints_of(body).collect(),
            Err(_) => Vec::new(),
        }
    }

    /// Joins two entities' centres with a rigid rod, in place of any that this call has already put
    /// between them.
    ///
    /// Such a rod is known by its two ends, and needs no handle. This, [`unjoin`](Self::unjoin) and
    /// [`are_joined`](Self::are_joined) pay no heed to joints from [`add_joint`](Self::add_joint).
    pub fn join(&mut self, a: EntityId, b: EntityId, length: f32) -> Result<(), Error> {
        // The new rod goes in first, so that the old one stays if it is refused.
        let old = self.rod_between(a, b);
        let rod = self.add_joint(JointDef::rod(self.body_of(a)?, self.body_of(b)?, length))?;
        self.rods.insert(rod);
        if let Some(old) = old {
            self.remove_joint(old);
        }
        Ok(())
    }

    /// Removes the rod that [`join`](Self::join) put between two entities. Returns whether there
    /// was one.
    pub fn unjoin(&mut self, a: EntityId, b: EntityId) -> bool {
        match self.rod_between(a, b) {
            Some(rod) => self.remove_joint(rod),
            None => false,
        }
    }

    /// Whether a rod from [`join`](Self::join) is between two entities.
    pub fn are_joined(&self, a: EntityId, b: EntityId) -> bool {
        self.rod_between(a, b).is_some()
    }

    fn rod_between(&self, a: EntityId, b: EntityId) -> Option<JointId> {
        let (a, b) = (self.body_of(a).ok()?, self.body_of(b).ok()?);
        let is_between = |joint: &Joint| joint.bodies() == [a, b] || joint.bodies() == [b, a];
        self.physics
            .joints_of(a)
            .find(|&id| self.joint(id).is_some_and(is_between) && self.rods.contains(&id))
    }
}
