//! A joint that is in a simulation.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use k14_geom::{Angle, Vec2, Wrap, greater, lesser};

use super::def::{Anchors, JointDef, Reference};
use super::frame::{Fixing, JointFrame};
use super::kinds::{JointForces, JointKind};
use super::reaction::Reaction;
use super::state::JointState;
use crate::adjacency::EdgeId;
use crate::body::{Body, BodyDef, BodyId, BodyKind};

/// Stands for the first body of a joint to the world.
static WORLD: LazyLock<Body> = LazyLock::new(|| {
    let def = BodyDef::new(BodyKind::Static, Vec2::ZERO);
    def.build().expect("nothing in it is out of range")
});

/// A joint, as [`Simulation::joint`](crate::Simulation::joint) shows it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Joint {
    // Colouring reads the first cache line, storing the results two, and loading a batch three.
    /// The same one twice, for a joint to the world.
    pub(crate) bodies: [BodyId; 2],
    /// Always of the same kind as `kind`.
    pub(crate) forces: JointForces,
    pub(crate) reaction: Reaction,
    /// Within a half turn of its angle, in radians, which tells how many whole turns it has made.
    pub(crate) rough_angle: f32,
    pub(crate) fixing: Fixing,
    pub(crate) kind: JointKind,
    pub(crate) collides: bool,
    pub(crate) user_data: u64,
    /// In the graph of bodies, from when it is added to the scene.
    pub(crate) edge: Option<EdgeId>,
}

impl Joint {
    /// For a definition that has been checked, and its bodies.
    pub(crate) fn new(def: &JointDef, bodies: [&Body; 2], wrap: Wrap) -> Self {
        let [a, b] = bodies;
        let mut joint = Self {
            bodies: def.bodies,
            fixing: def.fix([if def.is_to_world { &WORLD } else { a }, b], wrap),
            forces: def.kind.no_forces(),
            reaction: Reaction::default(),
            rough_angle: 0.0,
            kind: def.kind,
            collides: def.collides.unwrap_or(def.kind.collides()),
            user_data: def.user_data,
            edge: None,
        };
        joint.drop_whole_turns();
        joint
    }

    /// Takes over the motion and the forces of the joint that it replaces.
    pub(crate) fn succeed(&mut self, old: &Self) {
        self.edge = old.edge;
        self.reaction = old.reaction;
        if self.kind.index() == old.kind.index() {
            self.forces = old.forces;
        }
        let [before, now] = [old, self].map(|joint| joint.kind.freedoms().turning);
        let was_free = before.limits.is_none() && before.spring.is_none();
        let is_allowed = match now.limits {
            Some(limits) => (limits.least..=limits.greatest).contains(&old.rough_angle),
            None => now.spring.is_none(),
        };
        // A wheel that has spun freely and is then held does not have to unwind.
        if self.fixing.reference == old.fixing.reference && (is_allowed || !was_free) {
            self.rough_angle = old.rough_angle;
        }
    }

    /// For bodies that may have been turned anyhow: of the angles that look alike, takes the one
    /// that is nearest to where its limits or its spring would have it.
    pub(crate) fn drop_whole_turns(&mut self) {
        let turning = self.kind.freedoms().turning;
        match (turning.limits, turning.spring) {
            (Some(limits), _) if limits.greatest - limits.least < TAU => {
                self.rough_angle = 0.5 * (limits.least + limits.greatest);
            }
            (Some(limits), _) => {
                self.rough_angle = lesser(limits.greatest, greater(limits.least, self.rough_angle));
            }
            (None, _) => {}
        }
    }

    /// The two bodies. A joint to the world names its one body twice.
    pub fn bodies(&self) -> [BodyId; 2] {
        self.bodies
    }

    /// Where it is fixed to each, in that body's frame.
    #[inline]
    pub fn anchors(&self) -> [Vec2; 2] {
        self.fixing.anchors
    }

    /// Its kind, with that kind's parameters.
    #[inline]
    pub fn kind(&self) -> &JointKind {
        &self.kind
    }

    /// The second body's angle less the first's at which its own angle is zero.
    pub fn reference_angle(&self) -> Angle {
        self.fixing.reference.angle()
    }

    /// Whether it lets its bodies collide with each other.
    pub fn collides(&self) -> bool {
        self.collides
    }

    /// The force that breaks it, which is infinite unless it was set.
    pub fn breaking_force(&self) -> f32 {
        self.fixing.breaking_force
    }

    /// The torque that breaks it, which is infinite unless it was set.
    pub fn breaking_torque(&self) -> f32 {
        self.fixing.breaking_torque
    }

    /// The number given to [`JointDef::user_data`].
    pub fn user_data(&self) -> u64 {
        self.user_data
    }

    /// A definition of it as it is, to change and pass to
    /// [`Simulation::set_joint`](crate::Simulation::set_joint).
    pub fn def(&self) -> JointDef {
        JointDef {
            bodies: self.bodies,
            is_to_world: self.is_to_world(),
            kind: self.kind,
            anchors: Anchors::Local(self.fixing.anchors),
            reference: Reference::Kept(self.fixing.reference),
            collides: Some(self.collides),
            breaking_force: self.fixing.breaking_force,
            breaking_torque: self.fixing.breaking_torque,
            user_data: self.user_data,
            misplaced: None,
        }
    }

    /// The force that it exerted on the second body's anchor, in newtons: its mean through the last
    /// step in which it was awake. The first body had the opposite.
    pub fn force(&self) -> Vec2 {
        self.reaction.force
    }

    /// The torque that it exerted on the second body besides, in newton metres.
    pub fn torque(&self) -> f32 {
        self.reaction.torque
    }

    /// The force or the torque of its motor alone, at the end of the last step. For a
    /// [`MotorJoint`](crate::MotorJoint) it is the size of the linear motor's.
    pub fn motor_effort(&self) -> f32 {
        self.reaction.motor
    }

    /// The force that a distance joint pulled with at the end of the last step, in newtons;
    /// negative when pushing. For any other kind, it is the size of its force then.
    pub fn tension(&self) -> f32 {
        self.forces.tension()
    }

    #[inline]
    pub(crate) fn body_indices(&self) -> [u32; 2] {
        self.bodies.map(BodyId::index)
    }

    #[inline(always)]
    pub(crate) fn is_to_world(&self) -> bool {
        let [a, b] = self.body_indices();
        a == b
    }

    /// Given the bodies that it names.
    #[inline(always)]
    pub(crate) fn frame<'a>(&'a self, [a, b]: [&'a Body; 2], wrap: Wrap) -> JointFrame<'a> {
        let a = if self.is_to_world() { &WORLD } else { a };
        JointFrame::new(a, b, &self.fixing, wrap)
    }

    pub(crate) fn state(&self, bodies: [&Body; 2], wrap: Wrap) -> JointState {
        let axis = self.kind.freedoms().axis;
        JointState::new(&self.frame(bodies, wrap), axis, self.rough_angle, wrap)
    }
}
