//! What a door shares with the switches and plates that open it: an ink, and a shape.

use k14_game::Model;
use k14_geom::{Angle, Vec2, vec2};

use crate::canvas::{Canvas, Ink};

/// There is one fewer of these than of shapes, so twenty doors go by before a badge comes again.
const INKS: [Ink; 4] = [Ink::CYAN, Ink::GREEN, Ink::VIOLET, Ink::AMBER];
/// Each shape's corners, and how far out every second one is: a diamond, a triangle, a star, a cross and a
/// burst. None is round, as the orb is.
const SHAPES: [(u8, f32); 5] = [(4, 1.0), (3, 1.0), (10, 0.45), (8, 0.3), (16, 0.55)];

#[derive(Clone, Copy)]
pub struct Badge(usize);

impl Badge {
    /// Older films have only the id's text to go by.
    pub fn of(model: Option<&Model>) -> Self {
        Self(model.map_or(0, |model| match model.link_number {
            Some(number) => number.into(),
            None => model.link.bytes().map(usize::from).sum(),
        }))
    }

    /// It is the same for two badges only if they look the same.
    pub fn variety(self) -> usize {
        self.0 % (INKS.len() * SHAPES.len())
    }

    pub fn ink(self) -> Ink {
        INKS[self.0 % INKS.len()]
    }

    pub fn add_shape(self, canvas: &mut Canvas, at: Vec2, radius: f32) -> &mut Canvas {
        let (corners, notch) = SHAPES[self.0 % SHAPES.len()];
        canvas.add_loop((0..corners).map(|corner| {
            let (sin, cos) =
                (Angle::FULL_TURN * (f32::from(corner) / f32::from(corners))).sin_cos();
            at + vec2(sin, cos) * radius * if corner % 2 == 0 { 1.0 } else { notch }
        }))
    }

    /// Its shape on a dark disc of this radius. `brightness` is from 0 to 1.
    pub fn draw(self, canvas: &mut Canvas, at: Vec2, radius: f32, brightness: f32) {
        let ink = self.ink();
        canvas
            .add_circle(at, radius)
            .fill_and_keep(Ink::NIGHT)
            .stroke(0.14 * radius, ink);
        self.add_shape(canvas, at, 0.68 * radius)
            .fill(Ink::NIGHT.towards(ink, 0.45 + 0.55 * brightness));
    }
}
