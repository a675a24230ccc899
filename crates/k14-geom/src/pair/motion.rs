use glam::Vec2;

use crate::{Angle, Pose, Rotation};

/// A shape's movement from fraction 0 to 1: a steady slide, with a steady turn about a pivot that
/// it carries along.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    pub(crate) start: Pose,
    pub(crate) translation: Vec2,
    pub(crate) turn: Angle,
    pub(crate) pivot: Vec2,
}

impl Motion {
    /// Staying still at `start`.
    #[inline]
    pub fn new(start: Pose) -> Self {
        Self {
            start,
            ..Self::default()
        }
    }

    /// Sets how far the pivot moves.
    #[inline]
    pub fn translation(self, translation: Vec2) -> Self {
        Self {
            translation,
            ..self
        }
    }

    /// Sets how far the shape turns, which may be more than a whole turn.
    #[inline]
    pub fn turn(self, turn: Angle) -> Self {
        Self { turn, ..self }
    }

    /// Sets the pivot, in the shape's own frame. It is the origin otherwise.
    #[inline]
    pub fn pivot(self, pivot: Vec2) -> Self {
        Self { pivot, ..self }
    }

    /// The pose a fraction of the way through.
    #[inline]
    pub fn at(self, fraction: f32) -> Pose {
        let slid = self.start.translated(self.translation * fraction);
        if self.turn == Angle::ZERO {
            return slid;
        }
        let rotation = Rotation::from(self.turn * fraction) * slid.rotation;
        // Turning about the origin would carry the pivot off its line, so put it back.
        let correction = slid.rotation.apply(self.pivot) - rotation.apply(self.pivot);
        Pose {
            position: slid.position + correction,
            rotation,
        }
    }
}
