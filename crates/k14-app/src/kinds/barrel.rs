use k14_game::{Happening, Kind};
use k14_geom::{Aabb, Vec2, vec2};

use super::look::{Figure, Look, loose_effect};
use super::parts::{LINE, lamp, points};
use crate::canvas::{Canvas, Ink};

const INK: Ink = Ink::hex(0xff7448);
const DRUM: &[(f32, f32)] = &[
    (-0.31, -0.475),
    (-0.38, -0.3),
    (-0.38, 0.3),
    (-0.31, 0.475),
    (0.31, 0.475),
    (0.38, 0.3),
    (0.38, -0.3),
    (0.31, -0.475),
];
const FLAME: &[(f32, f32)] = &[
    (-0.08, -0.19),
    (-0.16, -0.09),
    (-0.14, 0.07),
    (-0.07, 0.0),
    (0.0, 0.22),
    (0.08, 0.04),
    (0.12, 0.09),
    (0.16, -0.08),
    (0.08, -0.19),
];
const HOOP_HEIGHT: f32 = 0.3;
const HALF_HOOP: Vec2 = vec2(0.415, 0.035);

pub const LOOK: Look = Look {
    size: Some(Vec2::new(0.8, 1.0)),
    mark: |canvas, spot| {
        canvas
            .add_ring(spot.at, 0.75 * spot.dot, 0.55 * spot.dot)
            .fill(INK)
    },
    effect: |event, frame| match event.happening {
        // Its blast is all the show that it needs.
        Happening::Died => None,
        _ => loose_effect(event, frame),
    },
    ..Look::new(Kind::Barrel, draw)
};

/// A hooped drum with a flame on it. It is white-hot once it is lit.
fn draw(canvas: &mut Canvas, figure: &Figure<'_>) {
    let is_lit = figure.appearance.active;
    let body = if is_lit {
        Ink::hex(0xfff0b8)
    } else {
        Ink::NIGHT.towards(INK, 0.4)
    };
    if is_lit {
        lamp(canvas, Vec2::ZERO, 0.36, Ink::AMBER, 1.0);
    }
    canvas
        .add_loop(points(DRUM))
        .fill_and_keep(body)
        .stroke(LINE, INK);
    let sheen = Aabb::new(vec2(-0.29, -0.42), vec2(-0.21, 0.42));
    canvas.add_box(sheen).fill(Ink::WHITE.faded(0.16));
    for y in [-HOOP_HEIGHT, HOOP_HEIGHT] {
        canvas.add_box(Aabb::around(Vec2::Y * y, HALF_HOOP));
    }
    canvas.fill(INK);
    canvas
        .add_loop(points(FLAME))
        .fill(if is_lit { Ink::RED } else { Ink::hex(0xffe08a) });
}
