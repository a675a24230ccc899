//! What is reported of a joint that broke.

use k14_geom::Vec2;

use super::def::JointId;
use crate::body::BodyId;

/// A joint that bore more than its breaking force or torque, and has been removed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Breakage {
    /// The id that it had.
    pub joint: JointId,
    /// The bodies that it joined.
    pub bodies: [BodyId; 2],
    /// The number given to [`JointDef::user_data`](crate::JointDef::user_data).
    pub user_data: u64,
    /// Where its anchor on the second body is.
    pub point: Vec2,
    /// What it exerted on the second body as it broke, in newtons.
    pub force: Vec2,
    /// The same, in newton metres.
    pub torque: f32,
}
