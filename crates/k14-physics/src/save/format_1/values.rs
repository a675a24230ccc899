//! What every part of the format is made of.

use serde::{Deserialize, Serialize};

pub type Vector = [f32; 2];
/// The least corner and the greatest.
pub type Bounds = [Vector; 2];
/// A position, and a cosine and a sine.
pub type Pose = [Vector; 2];

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Id {
    pub index: u32,
    /// Odd while the slot is free.
    pub generation: u32,
}
