//! Pairs of proxies, and what is known of each.

use serde::{Deserialize, Serialize};

use super::{Pose, Touch, Vector};

/// A pair that is in none of the three lists is parked and apart.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Contacts {
    /// In an order in which they could have been added.
    pub pairs: Vec<Pair>,
    /// The last is the next to be used.
    pub free_pairs: Vec<u32>,
    pub moving: Vec<Contact>,
    pub parked: Vec<Contact>,
    pub apart: Vec<Apart>,
    /// Those that have begun and not ended, as they began, in order of their colliders' indices.
    pub touches: Vec<Touch>,
    pub sunk: Vec<u32>,
    pub has_blows: bool,
    pub replaced: Vec<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pair {
    pub index: u32,
    /// The lower first.
    pub proxies: [u32; 2],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Contact {
    pub pair: u32,
    /// Whether A is the pair's second proxy.
    pub is_swapped: bool,
    pub response: Response,
    pub is_touching: bool,
    pub is_one_way: bool,
    pub has_belt: bool,
    pub steps_loaded: u8,
    pub friction: f32,
    pub restitution: f32,
    pub rolling_resistance: f32,
    pub rolling_torque: f32,
    pub set: f32,
    pub normal: Vector,
    pub local_normal: Vector,
    pub found_at: Pose,
    pub reuse_distance: f32,
    pub point_count: u8,
    /// Those beyond the count say where it last touched.
    pub points: [ContactPoint; 2],
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Response {
    Plain,
    Surfaced,
    Sensor,
    Undecided,
    Passing,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ContactPoint {
    pub id: u32,
    /// Of A and of B.
    pub normal_arms: [f32; 2],
    pub tangent_arms: [f32; 2],
    pub separation: f32,
    pub found_separation: f32,
    pub normal_force: f32,
    pub friction_force: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Apart {
    pub pair: u32,
    pub clearance: f32,
    pub looks_ahead: bool,
}
