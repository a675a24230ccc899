//! A character mover, which is saved apart from its simulation.

use serde::{Deserialize, Serialize};

use super::{Id, Party, Pose, Vector};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mover {
    pub def: MoverDef,
    pub body: Id,
    pub collider: Id,
    pub pose: Pose,
    pub velocity: Vector,
    pub drift: Vector,
    pub stance: Option<Stance>,
    pub hits: Vec<MoverHit>,
    pub is_crushed: bool,
    pub is_dropping: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MoverDef {
    /// Its shape.
    pub points: Vec<Vector>,
    pub radius: f32,
    pub skin: f32,
    pub up: Option<Vector>,
    /// In radians.
    pub max_slope: f32,
    pub step_height: f32,
    pub snap_distance: f32,
    pub mass: Option<f32>,
    pub strength: Option<f32>,
    pub categories: u32,
    pub mask: u32,
    pub user_data: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stance {
    /// These four are its ground's.
    pub party: Party,
    pub point: Vector,
    pub normal: Vector,
    pub velocity: Vector,
    pub expected: Pose,
    pub sink_speed: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MoverHit {
    pub party: Party,
    pub point: Vector,
    pub normal: Vector,
    pub speed: f32,
    pub side: MoverSide,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum MoverSide {
    Floor,
    Wall,
    Ceiling,
}
