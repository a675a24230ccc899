//! Adding, reading, changing and removing joints, of any kind.

use smallvec::SmallVec;

use super::state::Simulation;
use crate::body::BodyId;
use crate::error::Error;
use crate::event::Event;
use crate::joint::kinds::JointKind;
use crate::joint::{Breakage, Joint, JointDef, JointId, JointState};

impl Simulation {
    /// Joins two bodies, and wakes them.
    pub fn add_joint(&mut self, def: JointDef) -> Result<JointId, Error> {
        let joint = self.make_joint(&def)?;
        let bodies = joint.body_indices();
        self.wake_to_join(bodies);
        for &body in ends(&bodies) {
            self.scene.bodies[body].joint_count += 1;
            self.scene.review_strain(body);
        }
        let scene = &mut self.scene;
        let key = scene.joints.insert(joint);
        scene.joints[key.index].edge = Some(scene.joint_graph.add(bodies, key.index));
        let is_awake = bodies.iter().any(|&body| scene.bodies[body].is_moving());
        scene.awake.joints.set(key.index, is_awake);
        if !joint.collides {
            self.review_collision(bodies);
        }
        Ok(JointId(key))
    }

    /// Changes a joint's limits, spring or motor while it runs. `change` is given its parameters,
    /// as the type of its kind, and returns the new ones.
    ///
    /// ```
    /// # use k14_physics::*;
    /// # let mut simulation = Simulation::new(Settings::new(Vec2::ZERO))?;
    /// # let door = simulation.add_body(BodyDef::new(BodyKind::Dynamic, Vec2::ZERO))?;
    /// let hinge = simulation.add_joint(JointDef::to_world(door, HingeJoint::new()))?;
    /// simulation.change_joint(hinge, |it: HingeJoint| it.motor(2.0, 500.0))?;
    /// # Ok::<(), Error>(())
    /// ```
    pub fn change_joint<K>(&mut self, id: JointId, change: impl FnOnce(K) -> K) -> Result<(), Error>
    where
        K: TryFrom<JointKind, Error = Error> + Into<JointKind>,
    {
        let joint = self.joint(id).ok_or(Error::Stale("joint"))?;
        let kind = change(K::try_from(joint.kind)?);
        self.set_joint(id, joint.def().kind(kind))
    }

    /// Changes anything about a joint but its bodies, and keeps its id. Start from [`Joint::def`]
    /// to keep the rest. It wakes the bodies, unless nothing that acts on them has changed.
    pub fn set_joint(&mut self, id: JointId, def: JointDef) -> Result<(), Error> {
        let old = *self.joint(id).ok_or(Error::Stale("joint"))?;
        let mut new = self.make_joint(&def)?;
        if new.bodies != old.bodies {
            return Err(Error::OtherBodies);
        }
        new.succeed(&old);
        self.scene.joints[id.index()] = new;
        if new.def().user_data(0) != old.def().user_data(0) {
            for body in new.body_indices() {
                self.scene.wake(body);
            }
        }
        if new.kind.index() != old.kind.index() {
            for body in new.body_indices() {
                self.scene.review_strain(body);
            }
        }
        if new.collides != old.collides {
            self.review_collision(new.body_indices());
        }
        Ok(())
    }

    /// Removes a joint. Returns whether it was there.
    pub fn remove_joint(&mut self, id: JointId) -> bool {
        let Some(&joint) = self.joint(id) else {
            return false;
        };
        let bodies = joint.body_indices();
        for &body in ends(&bodies) {
            self.scene.wake(body);
            self.scene.bodies[body].joint_count -= 1;
        }
        if let Some(edge) = self.scene.joints[id.index()].edge.take() {
            self.scene.joint_graph.remove(edge);
        }
        self.scene.awake.joints.set(id.index(), false);
        self.scene.joints.remove(id.index());
        if !joint.collides {
            self.review_collision(bodies);
        }
        true
    }

    /// A joint's settings and forces; `None` if it has broken or been removed.
    pub fn joint(&self, id: JointId) -> Option<&Joint> {
        let JointId(key) = id;
        self.scene.joints.get(key)
    }

    /// A joint's anchors, angle and translation as they are now; `None` if it has broken or been
    /// removed.
    pub fn joint_state(&self, id: JointId) -> Option<JointState> {
        let joint = self.joint(id)?;
        Some(joint.state(self.scene.bodies_on(joint), self.wrap()))
    }

    /// Every joint.
    pub fn joints(&self) -> impl Iterator<Item = (JointId, &Joint)> {
        self.scene
            .joints
            .iter()
            .map(|(index, joint)| (JointId(self.scene.joints.key(index)), joint))
    }

    /// The joints on a body, in the order of [`joints`](Self::joints).
    pub fn joints_of(&self, body: BodyId) -> impl Iterator<Item = JointId> + '_ {
        let mut indices = SmallVec::<[u32; 8]>::new();
        if self.body(body).is_some() {
            indices.extend(self.scene.joints_of(body.index()));
        }
        indices.sort_unstable();
        let keys = indices
            .into_iter()
            .map(|index| self.scene.joints.key(index));
        keys.map(JointId)
    }

    /// Removes and reports the joints that gave way in this step.
    pub(super) fn break_joints(&mut self) {
        for index in self.solver.take_broken() {
            let id = JointId(self.scene.joints.key(index));
            let joint = &self.scene.joints[index];
            let [_, point] = joint
                .state(self.scene.bodies_on(joint), self.wrap())
                .anchors;
            let breakage = Breakage {
                joint: id,
                bodies: joint.bodies(),
                user_data: joint.user_data(),
                point: self.wrap().normalize(point),
                force: joint.force(),
                torque: joint.torque(),
            };
            self.contacts.touches.events.push(Event::Broke(breakage));
            self.remove_joint(id);
        }
    }

    fn make_joint(&self, def: &JointDef) -> Result<Joint, Error> {
        def.check(&self.scene.settings)?;
        let [a, b] = def
            .bodies()
            .map(|id| self.body(id).ok_or(Error::Stale("body")));
        Ok(Joint::new(def, [a?, b?], self.wrap()))
    }

    /// Has the next step end or find the contacts between two bodies. Either body's pieces lead to
    /// them all, so it takes the one that has fewer.
    pub(super) fn review_collision(&mut self, [a, b]: [u32; 2]) {
        if a == b {
            return;
        }
        let scene = &mut self.scene;
        let shared = scene.proxies_of(a).zip(scene.proxies_of(b)).count();
        let smaller = if scene.proxies_of(b).nth(shared).is_some() {
            a
        } else {
            b
        };
        let first = self.edited_proxies.len();
        self.edited_proxies.extend(scene.proxies_of(smaller));
        for &proxy in &self.edited_proxies[first..] {
            let collider = scene.collider_of(proxy);
            let (categories, mask) = (collider.categories(), collider.mask());
            scene.broadphase.refilter(proxy, categories, mask);
        }
    }
}

/// A joint's bodies, each once.
fn ends(bodies: &[u32; 2]) -> &[u32] {
    &bodies[usize::from(bodies[0] == bodies[1])..]
}
