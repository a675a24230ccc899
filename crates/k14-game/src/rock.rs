//! Rock as a frame shows it.

use std::sync::Arc;

use k14_geom::{Aabb, Angle, Vec2};

/// The ground, or one piece of rock. Frames share its shape for as long as that lasts, so it costs
/// a frame, and a film, only what changes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rock {
    /// Identifies it from frame to frame.
    pub id: u32,
    /// Changes whenever its shape does.
    pub version: u32,
    /// Where its shape's origin is.
    pub position: Vec2,
    /// How far its shape is turned, anticlockwise.
    pub angle: Angle,
    /// Its shape, in its own frame.
    pub shape: Arc<RockShape>,
}

impl Rock {
    /// As it is at the start, with its shape in the world's frame.
    pub(crate) fn new(id: u32, shape: Arc<RockShape>) -> Self {
        Self {
            id,
            version: 0,
            position: Vec2::ZERO,
            angle: Angle::ZERO,
            shape,
        }
    }
}

/// The edges of a [`Rock`], with the air on their left.
#[derive(Clone, Debug, PartialEq)]
pub struct RockShape {
    is_ground: bool,
    rings: Vec<Vec<Vec2>>,
    bounds: Aabb,
}

impl RockShape {
    pub(crate) fn new(is_ground: bool, rings: Vec<Vec<Vec2>>) -> Self {
        let bounds = Aabb::of_points(rings.iter().flatten().copied());
        Self {
            is_ground,
            rings,
            bounds,
        }
    }

    /// Whether its first ring is not closed, but runs from seam to seam with rock beneath.
    pub fn is_ground(&self) -> bool {
        self.is_ground
    }

    /// Its outer edge, and then any holes.
    pub fn rings(&self) -> &[Vec<Vec2>] {
        &self.rings
    }

    /// The box round its points.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }
}
