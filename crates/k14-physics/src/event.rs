//! What a step reports.

use k14_geom::Vec2;

use crate::body::BodyId;
use crate::collider::ColliderId;
use crate::joint::Breakage;

/// One side of a touch, or what a query found. It is a copy, so it can be read after the things are
/// removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Party {
    /// The body.
    pub body: BodyId,
    /// The collider.
    pub collider: ColliderId,
    /// The body's user data.
    pub body_data: u64,
    /// The collider's user data.
    pub collider_data: u64,
}

/// Where two colliders touch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// The two sides.
    pub parties: [Party; 2],
    /// Where.
    pub point: Vec2,
    /// The unit normal, from the first party to the second.
    pub normal: Vec2,
    /// Whether either is a sensor.
    pub is_sensor: bool,
}

/// What happened in a step. For each pair of colliders, `Began` and `Ended` strictly alternate.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// They started to touch.
    Began(Touch),
    /// They parted, or one was removed, moved away or filtered out. This repeats the touch that
    /// began.
    Ended(Touch),
    /// A joint broke.
    Broke(Breakage),
}
