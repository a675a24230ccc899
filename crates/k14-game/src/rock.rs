//! Rock as a frame shows it.

use std::sync::Arc;

use k14_geom::{Aabb, Angle, Pose, Vec2};
use k14_world::Movement;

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
    /// Its place and its angle together.
    pub fn pose(&self) -> Pose {
        Pose::new(self.position, self.angle)
    }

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
    movement: Movement,
    is_brittle: bool,
}

impl RockShape {
    pub(crate) fn new(is_ground: bool, rings: Vec<Vec<Vec2>>) -> Self {
        let bounds = Aabb::of_points(rings.iter().flatten().copied());
        Self {
            is_ground,
            rings,
            bounds,
            movement: Movement::Fixed,
            is_brittle: false,
        }
    }

    pub(crate) fn made_of(self, movement: Movement, is_brittle: bool) -> Self {
        Self {
            movement,
            is_brittle,
            ..self
        }
    }

    /// `Fixed`; `Driven` for moving rock; or `Free` for loose rock.
    pub fn movement(&self) -> Movement {
        self.movement
    }

    /// Whether shots and blasts carve it.
    pub fn is_brittle(&self) -> bool {
        self.is_brittle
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
