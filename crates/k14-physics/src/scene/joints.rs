//! What the phases of a step ask about the joints between bodies.

use super::Scene;
use crate::body::Body;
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

    /// Whether a body is dynamic, and on a hinge, a slider, a weld or a wheel.
    #[inline]
    pub fn is_pinned(&self, index: u32) -> bool {
        let body = &self.bodies[index];
        body.joint_count > 0
            && body.is_dynamic()
            && self
                .joints_of(index)
                .any(|joint| self.joints[joint].is_pinned())
    }

    /// Whether a joint between two bodies lets them pass through each other.
    #[inline]
    pub fn is_collision_waived(&self, [a, b]: [u32; 2]) -> bool {
        let [on_a, on_b] = [a, b].map(|body| self.bodies[body].joint_count);
        if on_a == 0 || on_b == 0 {
            return false;
        }
        // The ground may have thousands.
        let (own, other) = if on_a < on_b { (a, b) } else { (b, a) };
        self.joint_graph.edges_of(own).any(|edge| {
            self.joint_graph.vertices(edge).contains(&other)
                && !self.joints[self.joint_graph[edge]].collides
        })
    }

    /// The bodies that a joint names.
    #[inline(always)]
    pub fn bodies_on(&self, joint: &Joint) -> [&Body; 2] {
        let [a, b] = joint.body_indices();
        [&self.bodies[a], &self.bodies[b]]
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
