//! The definition of a joint: two bodies, where it is fixed to each, and a kind.

use k14_geom::{Angle, Rotation, Vec2, Wrap};

use super::frame::Fixing;
use super::kinds::{
    DistanceJoint, DragJoint, HingeJoint, JointKind, SliderJoint, WeldJoint, WheelJoint,
};
use crate::arena::Key;
use crate::body::{Body, BodyId};
use crate::error::{Error, check, check_finite, check_vector};
use crate::settings::Settings;

/// Names a joint. It goes stale when the joint breaks, or it or either of its bodies is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct JointId(pub(crate) Key);

impl JointId {
    /// A number that [`from_bits`](Self::from_bits) turns back into this id.
    pub const fn to_bits(self) -> u64 {
        self.0.to_bits()
    }

    /// Any number is safe: one that names no joint is a stale id.
    pub const fn from_bits(bits: u64) -> Self {
        Self(Key::from_bits(bits))
    }

    pub(crate) fn index(self) -> u32 {
        let Self(key) = self;
        key.index
    }
}

/// A joint to add between two bodies.
///
/// Unless it is told otherwise, it takes them as they stand when it is added: both anchors are
/// where the second body's origin is, and its angle is zero. A distance joint is the exception, and
/// is fixed to the two origins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JointDef {
    /// The same one twice, for a joint to the world.
    pub(super) bodies: [BodyId; 2],
    pub(super) is_to_world: bool,
    pub(super) kind: JointKind,
    pub(super) anchors: Anchors,
    pub(super) reference: Reference,
    pub(super) collides: Option<bool>,
    pub(super) breaking_force: f32,
    pub(super) breaking_torque: f32,
    pub(super) user_data: u64,
    /// A setter that its kind has no use for, and the value that it was given.
    pub(super) misplaced: Option<(&'static str, f32)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Anchors {
    Usual,
    /// In the bodies' frames.
    Local([Vec2; 2]),
    World(Vec2),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reference {
    AsTheyStand,
    Given(Angle),
    /// That of a joint which exists, to the last bit.
    Kept(Rotation),
}

impl JointDef {
    /// A joint of any [`JointKind`].
    pub fn new(a: BodyId, b: BodyId, kind: impl Into<JointKind>) -> Self {
        Self {
            bodies: [a, b],
            is_to_world: false,
            kind: kind.into(),
            anchors: Anchors::Usual,
            reference: Reference::AsTheyStand,
            collides: None,
            breaking_force: f32::INFINITY,
            breaking_torque: f32::INFINITY,
            user_data: 0,
            misplaced: None,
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

    /// A free [`HingeJoint`] at a point of the world.
    pub fn hinge(a: BodyId, b: BodyId, pivot: Vec2) -> Self {
        Self::new(a, b, HingeJoint::new()).at(pivot)
    }

    /// A free [`SliderJoint`] along `axis`, which is in the first body's frame.
    pub fn slider(a: BodyId, b: BodyId, axis: Vec2) -> Self {
        Self::new(a, b, SliderJoint::new(axis))
    }

    /// A rigid [`WeldJoint`].
    pub fn weld(a: BodyId, b: BodyId) -> Self {
        Self::new(a, b, WeldJoint::new())
    }

    /// A [`WheelJoint`] with a spring along the chassis's y axis.
    pub fn wheel(chassis: BodyId, wheel: BodyId, hertz: f32, damping_ratio: f32) -> Self {
        Self::new(
            chassis,
            wheel,
            WheelJoint::new(Vec2::Y).spring(hertz, damping_ratio),
        )
    }

    /// A [`DragJoint`] that takes hold of one body at a point of the world, which is its first
    /// target. It needs no second body, and names this one twice.
    pub fn drag(body: BodyId, point: Vec2, hertz: f32, damping_ratio: f32) -> Self {
        Self::to_world(body, DragJoint::new(point, hertz, damping_ratio)).at(point)
    }

    /// A joint of any kind between the world itself and one body, which it names twice. The world
    /// is its first body, and is static, at the origin.
    pub fn to_world(body: BodyId, kind: impl Into<JointKind>) -> Self {
        Self {
            is_to_world: true,
            ..Self::new(body, body, kind)
        }
    }

    /// Replaces its kind, and so its limits, spring and motor.
    pub fn kind(self, kind: impl Into<JointKind>) -> Self {
        Self {
            kind: kind.into(),
            ..self
        }
    }

    /// Sets the least and greatest length of a distance joint, translation of a slider or a wheel,
    /// or angle of a hinge in radians. Any other kind is then refused.
    pub fn limits(self, least: f32, greatest: f32) -> Self {
        match self.kind {
            JointKind::Distance(joint) => self.kind(joint.limits(least, greatest)),
            JointKind::Slider(joint) => self.kind(joint.limits(least, greatest)),
            JointKind::Wheel(joint) => self.kind(joint.limits(least, greatest)),
            JointKind::Hinge(joint) => {
                self.kind(joint.limits(Angle::radians(least), Angle::radians(greatest)))
            }
            _ => Self {
                misplaced: Some(("limits", least)),
                ..self
            },
        }
    }

    /// Sets how hard a drag joint can pull, in newtons. Any other kind is then refused.
    pub fn max_force(self, max_force: f32) -> Self {
        match self.kind {
            JointKind::Drag(joint) => self.kind(joint.max_force(max_force)),
            _ => Self {
                misplaced: Some(("max force", max_force)),
                ..self
            },
        }
    }

    /// Sets where it is fixed to each body, in that body's frame.
    pub fn anchors(self, on_a: Vec2, on_b: Vec2) -> Self {
        Self {
            anchors: Anchors::Local([on_a, on_b]),
            ..self
        }
    }

    /// Puts both anchors at a point of the world, as the bodies stand when it is added.
    pub fn at(self, point: Vec2) -> Self {
        Self {
            anchors: Anchors::World(point),
            ..self
        }
    }

    /// Sets the second body's angle less the first's at which the joint's own angle is zero.
    pub fn reference_angle(self, angle: Angle) -> Self {
        Self {
            reference: Reference::Given(angle),
            ..self
        }
    }

    /// Sets whether the two bodies collide with each other. Unless it is set, they do on a
    /// distance, motor or drag joint, and do not on a hinge, slider, weld or wheel.
    pub fn collide(self, collides: bool) -> Self {
        Self {
            collides: Some(collides),
            ..self
        }
    }

    /// Makes it break when its [`force`](crate::Joint::force) would pass this many newtons. It
    /// gives way within that step, is removed, and sends [`Event::Broke`](crate::Event::Broke).
    pub fn breaking_force(self, breaking_force: f32) -> Self {
        Self {
            breaking_force,
            ..self
        }
    }

    /// The same for its [`torque`](crate::Joint::torque), in newton metres.
    pub fn breaking_torque(self, breaking_torque: f32) -> Self {
        Self {
            breaking_torque,
            ..self
        }
    }

    /// Attaches a number of yours, which comes back when it breaks.
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    pub(crate) fn bodies(&self) -> [BodyId; 2] {
        self.bodies
    }

    pub(crate) fn check(&self, settings: &Settings) -> Result<(), Error> {
        if let Some((name, value)) = self.misplaced {
            return check(name, value, false, "left out for this kind of joint");
        }
        match self.anchors {
            Anchors::Usual => {}
            Anchors::Local(anchors) => {
                anchors
                    .into_iter()
                    .try_for_each(|it| check_vector("anchor", it))?;
            }
            Anchors::World(point) => check_vector("anchor", point)?,
        }
        if let Reference::Given(angle) = self.reference {
            check_finite("reference angle", angle.to_radians())?;
        }
        for (name, limit) in [
            ("breaking force", self.breaking_force),
            ("breaking torque", self.breaking_torque),
        ] {
            check(name, limit, limit > 0.0, "above 0")?;
        }
        self.kind.check(settings)?;
        let [a, b] = self.bodies;
        if a == b && !self.is_to_world {
            return Err(Error::SameBody);
        }
        Ok(())
    }

    /// Where it is fixed to these bodies, as they stand.
    pub(super) fn fix(&self, [a, b]: [&Body; 2], wrap: Wrap) -> Fixing {
        let local = |body: &Body, point: Vec2| {
            let from_center = wrap.offset(body.center, point);
            body.local_center + body.rotation.inverse().apply(from_center)
        };
        let mut anchors = match (self.anchors, self.kind) {
            (Anchors::Local(anchors), _) => anchors,
            (Anchors::World(point), _) => [local(a, point), local(b, point)],
            (Anchors::Usual, JointKind::Distance(_)) => [Vec2::ZERO; 2],
            (Anchors::Usual, _) => [local(a, b.position()), Vec2::ZERO],
        };
        if let JointKind::Drag(drag) = self.kind {
            anchors[0] = drag.spring().rest;
        }
        Fixing {
            anchors,
            reference: match self.reference {
                Reference::AsTheyStand => a.rotation.inverse() * b.rotation,
                Reference::Given(angle) => angle.into(),
                Reference::Kept(rotation) => rotation,
            },
            breaking_force: self.breaking_force,
            breaking_torque: self.breaking_torque,
        }
    }
}
