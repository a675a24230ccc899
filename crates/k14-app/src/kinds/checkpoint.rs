use k14_game::Kind;
use k14_geom::{Angle, Vec2, vec2};

use super::look::{Figure, Look, friendly_effect};
use crate::canvas::{Canvas, Ink};

const FLAG: [Vec2; 4] = [
    vec2(-0.14, -0.3),
    vec2(-0.14, 0.3),
    vec2(0.26, 0.14),
    vec2(-0.14, -0.02),
];
/// Degrees a second.
const RING_SPIN: f32 = 30.0;

pub const LOOK: Look = Look {
    effect: friendly_effect,
    ..Look::new(Kind::Checkpoint, draw)
};

/// A flag in a broken ring, green while the ship would come back to it.
fn draw(canvas: &mut Canvas, figure: &Figure<'_>) {
    let ink = if figure.appearance.active {
        Ink::GREEN
    } else {
        Ink::GREY.faded(0.6)
    };
    for degrees in [0.0, 90.0, 180.0, 270.0] {
        let start = Angle::degrees(degrees + figure.seconds * RING_SPIN);
        canvas.add_arc(Vec2::ZERO, 0.62, start, Angle::degrees(50.0));
    }
    canvas.add(FLAG).stroke(0.045, ink);
}
