use super::Simulation;
use crate::{BodyId, Error, Joint, JointDef, JointId};

impl Simulation {
    /// Joins two bodies, and wakes them.
    pub fn add_joint(&mut self, def: JointDef) -> Result<JointId, Error> {
        def.check(&self.scene.settings)?;
        def.bodies
            .iter()
            .try_for_each(|&body| self.body(body).map(|_| ()).ok_or(Error::Stale("body")))?;
        let joint = Joint { def, tension: 0.0 };
        for body in joint.body_indices() {
            self.scene.wake(body);
            self.scene.bodies[body].joint_count += 1;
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
        self.scene.joints.remove(id.0.index);
        true
    }

    /// A joint's state; `None` if it has been removed.
    pub fn joint(&self, id: JointId) -> Option<&Joint> {
        self.scene.joints.get(id.0)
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
        let count = self.body(body).map_or(0, |body| body.joint_count as usize);
        self.joints()
            .filter(move |(_, joint)| joint.bodies().contains(&body))
            .map(|(id, _)| id)
            .take(count)
    }
}
