use k14_game::Kind;
use k14_geom::{Aabb, Vec2, vec2};

use super::look::{Figure, Look, friendly_effect};
use super::parts::{LINE, casing, shimmer};
use crate::canvas::{Canvas, Ink};

const TANK: &[(f32, f32)] = &[
    (-0.48, -0.15),
    (-0.48, 0.33),
    (-0.33, 0.48),
    (0.33, 0.48),
    (0.48, 0.33),
    (0.48, -0.15),
    (0.33, -0.3),
    (-0.33, -0.3),
];

pub const LOOK: Look = Look {
    draw_line: |canvas, from, figure| {
        let ship = from + figure.appearance.line;
        shimmer(canvas, from, ship, Ink::GREEN, figure.seconds);
    },
    mark: |canvas, spot| {
        let square = Aabb::around(spot.at, Vec2::splat(0.8 * spot.dot));
        canvas.add_box(square).fill(Ink::GREEN);
    },
    effect: friendly_effect,
    activated: "collected",
    ..Look::new(Kind::Fuel, draw)
};

/// A tank on two legs, with its level showing behind an F.
fn draw(canvas: &mut Canvas, figure: &Figure<'_>) {
    canvas
        .add([vec2(-0.42, -0.5), vec2(-0.28, -0.25)])
        .add([vec2(0.42, -0.5), vec2(0.28, -0.25)])
        .stroke(LINE, Ink::GREEN);
    casing(canvas, TANK, Ink::GREEN);
    let level = 0.38 - 0.58 * figure.appearance.glow;
    canvas
        .add_box(Aabb::new(vec2(-0.38, -0.2), vec2(0.38, level)))
        .fill(Ink::GREEN.faded(0.35));
    canvas
        .add([vec2(-0.11, -0.12), vec2(-0.11, 0.3), vec2(0.16, 0.3)])
        .add([vec2(-0.11, 0.1), vec2(0.09, 0.1)])
        .stroke(0.065, Ink::WHITE);
}
