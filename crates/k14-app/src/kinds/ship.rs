use k14_game::Kind;
use k14_geom::{Vec2, vec2};

use super::look::{Figure, Layer, Look, MapSpot};
use super::parts::LINE;
use crate::canvas::{Canvas, Ink};

pub const HULL: [Vec2; 4] = [
    vec2(0.0, 0.667),
    vec2(-0.39, -0.34),
    vec2(0.0, -0.17),
    vec2(0.39, -0.34),
];
const COCKPIT: [Vec2; 3] = [vec2(0.0, 0.32), vec2(-0.09, 0.04), vec2(0.09, 0.04)];
const MAP_ARROW: [Vec2; 3] = [vec2(0.0, 2.0), vec2(-1.5, -1.3), vec2(1.5, -1.3)];

pub const LOOK: Look = Look {
    size: Some(Vec2::new(0.75, 1.0)),
    layer: Layer::Front,
    mark,
    ..Look::new(Kind::Ship, draw)
};

fn draw(canvas: &mut Canvas, figure: &Figure<'_>) {
    if figure.appearance.thrusting {
        let length = 0.75 + 0.18 * figure.wave(61.0);
        draw_flame(canvas, 0.24, length, Ink::hex(0xff7a2e));
        draw_flame(canvas, 0.12, 0.6 * length, Ink::hex(0xfff0b8));
    }
    canvas
        .add_loop(HULL)
        .fill_and_keep(Ink::hex(0x33415f))
        .stroke(LINE, Ink::WHITE);
    canvas.add_loop(COCKPIT).fill(Ink::CYAN);
    if figure.appearance.active {
        let shield = 0.82 + 0.025 * figure.wave(25.0);
        canvas
            .add_circle(vec2(0.0, 0.06), shield)
            .fill_and_keep(Ink::CYAN.faded(0.09))
            .stroke_and_keep(0.16, Ink::CYAN.faded(0.18))
            .stroke(0.04, Ink::CYAN);
    }
}

fn draw_flame(canvas: &mut Canvas, half_width: f32, length: f32, ink: Ink) {
    let corners = [
        vec2(-half_width, -0.25),
        vec2(0.0, -0.1),
        vec2(half_width, -0.25),
        vec2(0.0, -0.3 - length),
    ];
    canvas.add_loop(corners).fill(ink);
}

/// A ship out on the plain stretch is held at the map's edge.
fn mark(canvas: &mut Canvas, spot: MapSpot<'_>) {
    let at = spot.at.clamp(spot.view.min, spot.view.max);
    canvas
        .add_loop(MAP_ARROW.map(|corner| at + corner * spot.dot))
        .fill(Ink::WHITE);
}
