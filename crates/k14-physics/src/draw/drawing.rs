//! What a drawing is made of.

use k14_geom::Vec2;

use crate::body::BodyId;

/// Lines and points in the world's frame, from [`Simulation::draw`](crate::Simulation::draw).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Drawing {
    /// From back to front: bounds, shapes, joints and then normals.
    pub lines: Vec<DrawnLine>,
    /// To be drawn over the lines, a few pixels wide.
    pub points: Vec<DrawnPoint>,
}

/// A straight line of a [`Drawing`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawnLine {
    /// One end.
    pub from: Vec2,
    /// The other.
    pub to: Vec2,
    /// What it shows.
    pub kind: DrawnKind,
    /// Whose it is. A joint's is its second body, and a contact's is the one that its normal points
    /// into.
    pub body: BodyId,
}

/// A dot of a [`Drawing`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawnPoint {
    /// Where.
    pub point: Vec2,
    /// What it shows.
    pub kind: DrawnKind,
    /// Whose it is, as for a [line](DrawnLine::body).
    pub body: BodyId,
}

/// What a line or a point shows, by which to choose its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DrawnKind {
    /// The outline of a piece of a static body.
    Static,
    /// The same on a kinematic body.
    Kinematic,
    /// The same on a dynamic body that is awake.
    Awake,
    /// The same on one that is asleep.
    Asleep,
    /// The outline of a piece of a sensor, on any body.
    Sensor,
    /// A tick that stands on the solid side of a one-way platform.
    OneWay,
    /// A line between a joint's anchors, from one to its body's centre of mass, or along its axis.
    /// On a joint with angle limits, also the hand that shows its angle.
    Joint,
    /// The point where a joint is fixed to a body, or the target of a drag.
    Anchor,
    /// The stops of a joint, and the range between them.
    Limit,
    /// A point where two solid pieces touch.
    Contact,
    /// The normal there.
    Normal,
    /// A piece's box in the broadphase.
    Bounds,
    /// The centre of mass of a dynamic body.
    CenterOfMass,
}
