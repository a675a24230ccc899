//! Other sizes and seeds of a scene, and the pieces that scenes share.

use fastrand::Rng;
use k14_geom::{Aabb, Angle, Vec2, vec2};
use k14_physics::BodyKind;

use super::plan::{Part, Plan, Regular};
use crate::between;

/// An assorted body fits in a square this wide, however it is turned.
pub(super) const ASSORTED_WIDTH: f32 = 0.8;

/// Which version of a scene to make.
#[derive(Clone, Copy, Debug)]
pub struct Variety {
    /// Multiplies the number of bodies or tiles.
    pub scale: f32,
    /// For all that is random.
    pub seed: u64,
}

impl Default for Variety {
    fn default() -> Self {
        Self {
            scale: 1.0,
            seed: 14,
        }
    }
}

impl Variety {
    pub(super) fn rng(self) -> Rng {
        Rng::with_seed(self.seed)
    }

    pub(super) fn count(self, usual: usize) -> usize {
        ((usual as f32 * self.scale).round() as usize).max(1)
    }

    /// The count along one side of something that grows both ways.
    pub(super) fn side(self, usual: usize) -> usize {
        ((usual as f32 * self.scale.sqrt()).round() as usize).max(1)
    }
}

/// A place in a grid with a spacing of 1, which fills row by row from the origin.
pub(super) fn cell(index: usize, columns: usize) -> Vec2 {
    vec2((index % columns) as f32, (index / columns) as f32)
}

/// A circle, box, capsule or polygon, at any angle.
pub(super) fn assorted(rng: &mut Rng, position: Vec2) -> Plan {
    let reach = between(rng, 0.25, 0.48) * ASSORTED_WIDTH;
    let part = match rng.u8(..4) {
        0 => Part::Circle(reach),
        1 => Part::Rect(
            Vec2::ZERO,
            Angle::degrees(between(rng, 30.0, 45.0)).direction() * reach,
        ),
        2 => Part::Capsule {
            half_length: 0.45 * reach,
            radius: 0.55 * reach,
        },
        _ => Part::Polygon(Regular {
            corners: rng.u16(5..=8),
            radius: reach,
        }),
    };
    Plan {
        angle: Angle::degrees(between(rng, 0.0, 360.0)),
        ..Plan::new(BodyKind::Dynamic, position, part)
    }
}

/// A floor, two walls and a ceiling round this space.
pub(super) fn room(inside: Aabb) -> Plan {
    const HALF_THICKNESS: f32 = 1.0;
    let half = inside.size() / 2.0 + HALF_THICKNESS;
    let wall = |side: Vec2| {
        let extents = side.abs() * HALF_THICKNESS + side.perp().abs() * (half + HALF_THICKNESS);
        Part::Rect(inside.center() + side * half, extents)
    };
    Plan::fixed(
        [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
            .map(wall)
            .to_vec(),
    )
}
