//! What all joints have: two bodies, an anchor on each, and a kind.

use k14_geom::Vec2;

use super::kinds::{DistanceJoint, JointForces, JointKind};
use crate::adjacency::EdgeId;
use crate::arena::Key;
use crate::body::BodyId;
use crate::error::{Error, check_vector};
use crate::settings::Settings;

/// Names a joint. It goes stale when the joint or either of its bodies is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct JointId(pub(crate) Key);

impl JointId {
    pub(crate) fn index(self) -> u32 {
        let Self(key) = self;
        key.index
    }
}

/// A joint to add between two bodies. They still collide with each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JointDef {
    bodies: [BodyId; 2],
    anchors: [Vec2; 2],
    kind: JointKind,
}

impl JointDef {
    /// A joint of any [`JointKind`].
    pub fn new(a: BodyId, b: BodyId, kind: impl Into<JointKind>) -> Self {
        Self {
            bodies: [a, b],
            anchors: [Vec2::ZERO; 2],
            kind: kind.into(),
        }
    }

    /// Holds the anchors exactly `length` apart.
    pub fn rod(a: BodyId, b: BodyId, length: f32) -> Self {
        Self::new(a, b, DistanceJoint::rod(length))
    }

    /// Keeps the anchors from `least` to `greatest` apart, and is slack in between.
    pub fn rope(a: BodyId, b: BodyId, least: f32, greatest: f32) -> Self {
        Self::new(a, b, DistanceJoint::rope(least, greatest))
    }

    /// Draws the anchors towards `length` apart, swinging `hertz` times a second whatever the
    /// masses. A damping ratio of 0 swings for ever, and 1 settles without overshoot.
    pub fn spring(a: BodyId, b: BodyId, length: f32, hertz: f32, damping_ratio: f32) -> Self {
        Self::new(a, b, DistanceJoint::spring(length, hertz, damping_ratio))
    }

    /// Sets a distance joint's least and greatest length, which lets a spring have hard stops. Only
    /// distance joints respond.
    pub fn limits(mut self, least: f32, greatest: f32) -> Self {
        #[allow(
            irrefutable_let_patterns,
            reason = "the table may hold one kind or many"
        )]
        if let JointKind::Distance(joint) = &mut self.kind {
            *joint = joint.limits(least, greatest);
        }
        self
    }

    /// Sets where it is fixed to each body, in that body's frame. It is fixed to their origins
    /// otherwise.
    pub fn anchors(self, on_a: Vec2, on_b: Vec2) -> Self {
        Self {
            anchors: [on_a, on_b],
            ..self
        }
    }

    pub(crate) fn check(&self, settings: &Settings) -> Result<(), Error> {
        for anchor in self.anchors {
            check_vector("anchor", anchor)?;
        }
        self.kind.check(settings)?;
        let [a, b] = self.bodies;
        if a == b {
            return Err(Error::SameBody);
        }
        Ok(())
    }
}

/// A joint, as [`Simulation::joint`](crate::Simulation::joint) shows it.
#[derive(Clone, Copy, Debug)]
pub struct Joint {
    def: JointDef,
    /// Always of the same kind as the definition.
    pub(crate) forces: JointForces,
    /// In the graph of bodies, from when it is added to the scene.
    pub(crate) edge: Option<EdgeId>,
}

impl Joint {
    pub(crate) fn new(def: JointDef) -> Self {
        Self {
            def,
            forces: def.kind.no_forces(),
            edge: None,
        }
    }

    /// The two bodies.
    pub fn bodies(&self) -> [BodyId; 2] {
        self.def.bodies
    }

    /// Where it is fixed to each, in that body's frame.
    #[inline]
    pub fn anchors(&self) -> [Vec2; 2] {
        self.def.anchors
    }

    /// Its kind, with that kind's parameters.
    #[inline]
    pub fn kind(&self) -> &JointKind {
        &self.def.kind
    }

    /// The force that it pulled with at the end of the last step, in newtons; negative when
    /// pushing.
    pub fn tension(&self) -> f32 {
        self.forces.tension()
    }

    #[inline]
    pub(crate) fn body_indices(&self) -> [u32; 2] {
        self.def.bodies.map(BodyId::index)
    }
}
