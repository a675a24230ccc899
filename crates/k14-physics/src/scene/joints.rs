//! What the phases of a step ask about the joints between bodies.

use super::Scene;
use crate::joint::Joint;

impl Scene {
    /// The joints on a body, newest first.
    pub fn joints_of(&self, body: u32) -> impl Iterator<Item = u32> + '_ {
        let edges = self.joint_graph.edges_of(body);
        edges.map(|edge| self.joint_graph[edge])
    }

    /// The joints in which a body moves, in order of index.
    pub fn awake_joints(&self) -> impl Iterator<Item = (u32, &Joint)> {
        let indices = self.awake.joints.members().iter();
        indices.map(|&index| (index, &self.joints[index]))
    }

    /// Whether a joint between two bodies lets them pass through each other.
    #[inline]
    pub fn is_collision_waived(&self, _bodies: [u32; 2]) -> bool {
        false
    }

    /// Has the joints of a body that has started or stopped follow it, and lists the bodies of
    /// those that pull on a sleeper.
    #[inline]
    pub fn review_joints_of(&mut self, body: u32, disturbed: &mut Vec<[u32; 2]>) {
        for edge in self.joint_graph.edges_of(body) {
            let indices = self.joint_graph.vertices(edge);
            let [a, b] = indices.map(|body| &self.bodies[body]);
            let is_awake = a.is_moving() || b.is_moving();
            self.awake.joints.set(self.joint_graph[edge], is_awake);
            if is_awake && (a.is_asleep() || b.is_asleep()) {
                disturbed.push(indices);
            }
        }
    }
}
