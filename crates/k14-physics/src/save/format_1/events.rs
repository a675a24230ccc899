//! What a step reported. The ids in it may be stale.

use serde::{Deserialize, Serialize};

use super::{Id, Vector};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Event {
    Began(Touch),
    Ended(Touch),
    Broke(Breakage),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Touch {
    pub parties: [Party; 2],
    pub point: Vector,
    pub normal: Vector,
    pub is_sensor: bool,
    pub approach_speed: f32,
    pub impulse: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Party {
    pub body: Id,
    pub collider: Id,
    pub body_data: u64,
    pub collider_data: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Breakage {
    pub joint: Id,
    pub bodies: [Id; 2],
    pub user_data: u64,
    pub point: Vector,
    pub force: Vector,
    pub torque: f32,
}
