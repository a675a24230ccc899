//! Adding, reading and removing joints, of any kind.

use smallvec::SmallVec;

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
        let bodies = joint.body_indices();
        for body in bodies {
            self.scene.wake(body);
            self.scene.bodies[body].joint_count += 1;
            self.scene.review_strain(body);
        }
        let scene = &mut self.scene;
        let key = scene.joints.insert(joint);
        scene.joints[key.index].edge = Some(scene.joint_graph.add(bodies, key.index));
        let is_awake = bodies.iter().any(|&body| scene.bodies[body].is_moving());
        scene.awake.joints.set(key.index, is_awake);
        Ok(JointId(key))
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
        if let Some(edge) = self.scene.joints[id.index()].edge.take() {
            self.scene.joint_graph.remove(edge);
        }
        self.scene.awake.joints.set(id.index(), false);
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
}
