use k14_game::Kind;
use k14_geom::{Vec2, vec2};

use super::look::{Figure, Look, MapSpot};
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

/// In metres, as in the game.
const REACH: f32 = 40.0;
/// On the map: the dots from one dash to the next, and the most dashes in a beam.
const DASH_PITCH: f32 = 1.8;
const MAX_DASHES: f32 = 60.0;

pub const LOOK: Look = Look {
    size: Some(Vec2::new(0.6, 0.5)),
    draw_line,
    mark,
    line_reach: Some(REACH),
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

/// A fork and its beam, which is dashed while it is off.
fn mark(canvas: &mut Canvas, spot: MapSpot<'_>) {
    let look = spot.figure.appearance;
    let (dashes, lit) = if look.active {
        (1.0, 1.0)
    } else {
        (
            (look.line.length() / (DASH_PITCH * spot.dot))
                .ceil()
                .min(MAX_DASHES),
            0.55,
        )
    };
    for dash in (0..dashes as u8).map(f32::from) {
        let [from, to] = [dash, dash + lit].map(|it| spot.at + look.line * it / dashes);
        canvas.add_bar(from, to, [0.45 * spot.dot; 2]);
    }
    canvas.fill(Ink::RED);
    canvas
        .add_loop(FORK.iter().map(|&(x, y)| spot.place(4.5 * vec2(x, y))))
        .fill(Ink::RED);
}
