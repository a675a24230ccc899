use k14_game::Kind;
use k14_geom::{Vec2, vec2};

use super::look::{Figure, Look, MapSpot, danger_mark};
use super::parts::{casing, death_ray, lamp};
use crate::canvas::{Canvas, Ink};

const FORK: &[(f32, f32)] = &[
    (-0.3, -0.25),
    (-0.3, 0.25),
    (-0.14, 0.25),
    (-0.14, 0.0),
    (0.14, 0.0),
    (0.14, 0.25),
    (0.3, 0.25),
    (0.3, -0.25),
];

pub const LOOK: Look = Look {
    size: Some(Vec2::new(0.6, 0.5)),
    draw_line,
    mark,
    coverage_ink: Ink::RED.faded(0.16),
    aim_ink: Some(Ink::RED),
    ..Look::new(Kind::Laser, draw)
};

fn draw(canvas: &mut Canvas, figure: &Figure<'_>) {
    casing(canvas, FORK, Ink::hex(0xff9db0));
    let charge = figure.appearance.glow;
    lamp(canvas, vec2(0.0, 0.12), 0.09, Ink::RED, charge);
}

/// The beam; or before it comes on, a thread that brightens in warning.
fn draw_line(canvas: &mut Canvas, from: Vec2, figure: &Figure<'_>) {
    let look = figure.appearance;
    if look.active {
        death_ray(canvas, from, from + look.line, figure.seconds);
    } else {
        canvas
            .add([from, from + look.line])
            .stroke(0.03, Ink::RED.faded(0.15 + 0.4 * look.glow));
    }
}

fn mark(canvas: &mut Canvas, spot: MapSpot<'_>) {
    let look = spot.figure.appearance;
    let ink = Ink::RED.faded(if look.active { 1.0 } else { 0.3 });
    canvas
        .add([spot.at, spot.at + look.line])
        .stroke(0.45 * spot.dot, ink);
    danger_mark(canvas, spot);
}
