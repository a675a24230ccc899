use k14_game::Kind;
use k14_geom::{Aabb, Vec2, vec2};

use super::badge::Badge;
use super::look::{Figure, Look, MapSpot, badge_variety, friendly_effect};
use super::parts::{LINE, casing};
use super::stencil::stencil;
use crate::canvas::{Canvas, Ink};

/// It is sunk into what the plate stands on, where no load can hide it.
const HOUSING: &[(f32, f32)] = &[
    (-0.8, -0.1),
    (0.8, -0.1),
    (0.8, -0.5),
    (0.68, -0.64),
    (-0.68, -0.64),
    (-0.8, -0.5),
];
const DIALS_Y: f32 = -0.37;
const BADGE_X: f32 = -0.52;
const GAUGE_CELLS: u8 = 5;

pub const LOOK: Look = Look {
    size: Some(Vec2::new(1.6, 0.2)),
    mark,
    variety: badge_variety,
    effect: friendly_effect,
    activated: "pressed",
    ..Look::new(Kind::Plate, draw)
};

/// A weighing pan, over its door's badge and a gauge of its load. Arrows point at it until it is pressed.
fn draw(canvas: &mut Canvas, figure: &Figure<'_>) {
    let (look, badge) = (figure.appearance, Badge::of(figure.model));
    let ink = badge.ink();
    casing(canvas, HOUSING, ink);
    badge.draw(
        canvas,
        vec2(BADGE_X, DIALS_Y),
        0.2,
        if look.active { 1.0 } else { 0.6 },
    );
    for x in [-0.5, 0.0, 0.5] {
        canvas.add([vec2(x, -0.1), vec2(x, 0.0)]);
    }
    canvas.stroke(0.12, Ink::GREY);
    let pan = Aabb::new(vec2(-0.78, 0.01), vec2(0.78, 0.08));
    let pan_ink = if look.active { Ink::WHITE } else { ink };
    canvas
        .add_box(pan)
        .fill_and_keep(pan_ink)
        .stroke(LINE, pan_ink);

    let needs = figure.model.and_then(|model| model.mass);
    let (left, right) = (-0.22, if needs.is_some() { 0.3 } else { 0.68 });
    let pitch = (right - left) / f32::from(GAUGE_CELLS);
    for cell in (0..GAUGE_CELLS).map(f32::from) {
        let corner = vec2(left + pitch * cell, DIALS_Y - 0.14);
        let fullness = (look.glow * f32::from(GAUGE_CELLS) - cell).clamp(0.0, 1.0);
        canvas
            .add_box(Aabb::new(
                corner,
                corner + vec2(0.7 * pitch, 0.12 + 0.045 * cell),
            ))
            .fill(ink.faded(0.3).towards(Ink::WHITE, fullness));
    }
    if let Some(needs) = needs {
        stencil(
            canvas,
            needs,
            vec2(0.52, DIALS_Y),
            vec2(0.34, 0.26),
            Ink::WHITE,
        );
    }

    if !look.active {
        let tip = 0.34 + 0.06 * figure.wave(3.5);
        for x in [-0.45, 0.0, 0.45] {
            canvas.add([
                vec2(x - 0.13, tip + 0.13),
                vec2(x, tip),
                vec2(x + 0.13, tip + 0.13),
            ]);
        }
        canvas.stroke(0.045, ink.faded(0.6));
    }
}

/// Its door's badge, over a pan.
fn mark(canvas: &mut Canvas, spot: MapSpot<'_>) {
    let badge = Badge::of(spot.figure.model);
    let [left, right] = [-1.9, 1.9].map(|x| spot.place(vec2(x, -0.6)));
    canvas
        .add_bar(left, right, [0.7 * spot.dot; 2])
        .fill(badge.ink());
    badge
        .add_shape(canvas, spot.place(vec2(0.0, 1.1)), 1.15 * spot.dot)
        .fill(badge.ink());
}
