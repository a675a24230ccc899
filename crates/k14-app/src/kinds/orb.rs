use k14_game::{Happening, Kind};
use k14_geom::{Angle, Vec2};

use super::look::{Effect, Figure, Look, usual_effect};
use super::parts::{LINE, casing, lamp};
use crate::canvas::{Canvas, Ink};

/// In metres, to the middle of its outline.
pub const RADIUS: f32 = 0.33;
const PEDESTAL: &[(f32, f32)] = &[
    (-0.42, -1.0),
    (-0.1, -0.8),
    (-0.1, -0.55),
    (-0.3, -0.36),
    (0.3, -0.36),
    (0.1, -0.55),
    (0.1, -0.8),
    (0.42, -1.0),
];

pub const LOOK: Look = Look {
    size: Some(Vec2::new(0.7, 0.7)),
    mark: |canvas, spot| canvas.add_circle(spot.at, 1.4 * spot.dot).fill(Ink::CYAN),
    effect: |event, _| match event.happening {
        Happening::Died => Some(Effect::Explosion {
            at: event.at,
            shards: Ink::CYAN,
        }),
        _ => usual_effect(event),
    },
    ..Look::new(Kind::Orb, draw)
};

/// A glowing ball with a highlight.
fn draw(canvas: &mut Canvas, figure: &Figure<'_>) {
    let brightness = 0.85 + 0.15 * figure.wave(3.0);
    lamp(canvas, Vec2::ZERO, RADIUS, Ink::CYAN, brightness);
    canvas
        .add_circle(Vec2::ZERO, RADIUS)
        .stroke(LINE, Ink::WHITE);
    canvas
        .add_arc(Vec2::ZERO, 0.19, Angle::degrees(80.0), Angle::degrees(90.0))
        .stroke(0.06, Ink::WHITE);
}

/// About the centre of the orb that it holds.
pub fn draw_pedestal(canvas: &mut Canvas) {
    casing(canvas, PEDESTAL, Ink::GREY.towards(Ink::NIGHT, 0.25));
}
