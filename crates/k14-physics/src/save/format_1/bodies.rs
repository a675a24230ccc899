//! Bodies, with their colliders and those colliders' proxies.

use serde::{Deserialize, Serialize};

use super::{Bounds, Id, Vector};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Body {
    pub id: Id,
    pub kind: BodyKind,
    pub center: Vector,
    /// The cosine and the sine.
    pub rotation: Vector,
    pub velocity: Vector,
    pub angular_velocity: f32,
    pub force: Vector,
    pub torque: f32,
    pub properties: Properties,
    /// Newest first.
    pub colliders: Vec<Collider>,
    pub room: Bounds,
    pub sleep_time: f32,
    pub is_fast_bullet: bool,
    pub is_edited: bool,
    pub upset: Upset,
    pub was_put_to_sleep: bool,
    pub refinement: u8,
    pub strain: f32,
    pub energy_credit: f32,
    pub excuse: Excuse,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Upset {
    None,
    Deflected,
    HeldUp,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum BodyKind {
    Static,
    Kinematic(Bulk),
    Dynamic(Bulk),
}

/// The running totals of a body's colliders, whose rounding depends on how they came and went.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bulk {
    pub mass: f64,
    pub center: [f64; 2],
    pub inertia: f64,
    pub peaks: [f64; 2],
    pub changes: u32,
    pub max_extent: f32,
    pub core_extent: f32,
    pub min_extent: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Properties {
    pub gravity_scale: f32,
    pub linear_damping: f32,
    pub angular_damping: f32,
    pub is_bullet: bool,
    pub fixed_rotation: bool,
    pub fast_rotation: bool,
    pub can_sleep: bool,
    pub is_mover: bool,
    pub mass: Option<f32>,
    pub inertia: Option<f32>,
    pub center: Option<Vector>,
    pub ignored: Option<Id>,
    pub user_data: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Excuse {
    pub until: u64,
    pub constraints: u32,
    pub is_heap: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Collider {
    pub id: Id,
    /// Its place in [`Simulation::shapes`](super::Simulation::shapes).
    pub shape: u32,
    pub density: f32,
    pub friction: f32,
    pub restitution: f32,
    pub rolling_resistance: f32,
    pub surface_speed: f32,
    pub one_way: Option<Vector>,
    pub categories: u32,
    pub mask: u32,
    pub is_sensor: bool,
    pub user_data: u64,
    /// One for each piece.
    pub proxies: Vec<Proxy>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Piece {
    Convex {
        points: Vec<Vector>,
        radius: f32,
    },
    Link {
        ends: [Vector; 2],
        neighbours: [Option<Vector>; 2],
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Proxy {
    pub index: u32,
    pub fat_bounds: Bounds,
    /// `None` if it is the same as the fat box.
    pub reach: Option<Bounds>,
    pub offered: Offered,
    pub is_buffered: bool,
    pub is_clear: bool,
}

/// A proxy's reach when pairs were last offered.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Offered {
    Unknown,
    AsNow,
    Was(Bounds),
}

/// Its body and its collider may be gone, and their slots used again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RemovedProxy {
    pub index: u32,
    pub body: u32,
    pub collider: u32,
    pub kind: ProxyKind,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum ProxyKind {
    Static,
    Kinematic,
    Dynamic,
    Bullet,
    Sensor,
}
