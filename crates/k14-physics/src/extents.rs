//! How far a body's pieces reach, and how thin they are.

use k14_geom::{Vec2, greater, lesser};

use crate::piece::Piece;

/// A segment has no inner radius, and counts as having this one, in metres.
const MIN_INNER_RADIUS: f32 = 0.005;

/// Distances from the point that a body turns about, in metres.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extents {
    /// To the farthest point.
    pub max: f32,
    /// To the farthest point of any piece's core, which is the piece without its radius.
    pub core: f32,
    /// The inner radius of the thinnest piece.
    pub min: f32,
}

impl Extents {
    pub const EMPTY: Self = Self {
        max: 0.0,
        core: 0.0,
        min: f32::INFINITY,
    };
    /// Stands in for a static body's, which nothing measures.
    pub const STATIC: Self = Self {
        max: f32::MAX,
        core: f32::MAX,
        min: f32::INFINITY,
    };

    /// Grown to hold these pieces too.
    pub fn with(mut self, pieces: &[Piece], pivot: Vec2) -> Self {
        for piece in pieces {
            let core = piece.core_extent_from(pivot);
            self.core = greater(self.core, core);
            self.max = greater(self.max, core + piece.shape().radius());
            self.min = lesser(self.min, greater(MIN_INNER_RADIUS, piece.inner_radius()));
        }
        self
    }

    /// Bounds on them once the pivot has moved this far.
    pub fn after_shift(self, distance: f32) -> Self {
        Self {
            max: self.max + distance,
            core: self.core + distance,
            ..self
        }
    }
}
