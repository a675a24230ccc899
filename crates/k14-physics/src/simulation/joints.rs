//! Adding, reading and removing joints, of any kind.

use super::state::Simulation;
use crate::body::BodyId;
use crate::error::Error;
use crate::joint::{Joint, JointDef, JointId};

impl Simulation {
    /// Joins two bodies, and wakes them.
    pub fn add_joint(&mut self, def: JointDef) -> Result<JointId, Error> {
        def.check(&self.scene.settings)?;
        let joint = Joint::new(def);
        for BodyId(key) in joint.bodies() {
            self.scene.bodies.get(key).ok_or(Error::Stale("body"))?;
        }
        for body in joint.body_indices() {
            self.scene.wake(body);
            self.scene.bodies[body].joint_count += 1;
            self.scene.review_strain(body);
        }
        Ok(JointId(self.scene.joints.insert(joint)))
    }

    /// Removes a joint. Returns whether it was there.
    pub fn remove_joint(&mut self, id: JointId) -> bool {
        let Some(bodies) = self.joint(id).map(Joint::body_indices) else {
            return false;
        };
        for body in bodies {
            self.scene.wake(body);
            self.scene.bodies[body].joint_count -= 1;
        }
        self.scene.joints.remove(id.index());
        true
    }

    /// A joint's state; `None` if it has been removed.
    pub fn joint(&self, id: JointId) -> Option<&Joint> {
        let JointId(key) = id;
        self.scene.joints.get(key)
    }

    /// Every joint.
    pub fn joints(&self) -> impl Iterator<Item = (JointId, &Joint)> {
        self.scene
            .joints
            .iter()
            .map(|(index, joint)| (JointId(self.scene.joints.key(index)), joint))
    }

    /// The joints on a body.
    pub fn joints_of(&self, body: BodyId) -> impl Iterator<Item = JointId> + '_ {
        // Joints are not linked to their bodies, so this searches, until it has found them all.
        let BodyId(key) = body;
        let count = self
            .scene
            .bodies
            .get(key)
            .map_or(0, |body| body.joint_count as usize);
        self.joints()
            .filter(move |(_, joint)| joint.bodies().contains(&body))
            .map(|(id, _)| id)
            .take(count)
    }
}
