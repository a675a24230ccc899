use k14_game::Kind;
use k14_geom::{Angle, Vec2, vec2};

use super::look::{Figure, Look};
use super::parts::{casing, lamp};
use crate::canvas::{Canvas, Ink};

const BUILDING: &[(f32, f32)] = &[
    (-0.8, -0.8),
    (-0.8, 0.25),
    (-0.55, 0.5),
    (-0.55, 0.8),
    (-0.3, 0.8),
    (-0.3, 0.55),
    (0.3, 0.55),
    (0.3, 0.8),
    (0.55, 0.8),
    (0.55, 0.5),
    (0.8, 0.25),
    (0.8, -0.8),
];
const CORE: Vec2 = vec2(0.0, -0.05);
/// Degrees a second.
const FAN_SPIN: f32 = 70.0;

pub const LOOK: Look = Look {
    size: Some(Vec2::new(1.6, 1.6)),
    ..Look::new(Kind::Reactor, draw)
};

/// It reddens, and its core beats faster, as it nears melting. Its fan stops with the turrets.
fn draw(canvas: &mut Canvas, figure: &Figure<'_>) {
    let heat = figure.appearance.glow;
    let ink = Ink::VIOLET.towards(Ink::RED, heat);
    casing(canvas, BUILDING, ink);
    let is_stopped = figure.appearance.active;
    let turned = if is_stopped {
        0.0
    } else {
        figure.seconds * FAN_SPIN
    };
    for blade in [0.0, 120.0, 240.0] {
        let start = Angle::degrees(blade + turned);
        canvas.add_arc(CORE, 0.36, start, Angle::degrees(55.0));
    }
    canvas.stroke(0.17, ink);
    let beat = 0.7 + 0.3 * figure.wave(3.0 + 9.0 * heat);
    lamp(
        canvas,
        CORE,
        0.13,
        Ink::WHITE.towards(Ink::AMBER, heat),
        beat,
    );
}
