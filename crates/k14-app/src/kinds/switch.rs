use k14_game::Kind;
use k14_geom::{Angle, Vec2, vec2};

use super::badge::Badge;
use super::look::{Figure, Look, MapSpot, badge_variety};
use super::parts::{casing, lamp};
use crate::canvas::Canvas;

const BASE: &[(f32, f32)] = &[(-0.3, -0.25), (-0.22, 0.0), (0.22, 0.0), (0.3, -0.25)];
const BUTTON: Vec2 = vec2(0.0, 0.08);

pub const LOOK: Look = Look {
    size: Some(Vec2::new(0.6, 0.5)),
    mark,
    variety: badge_variety,
    ..Look::new(Kind::Switch, draw)
};

/// A pulsing button with its door's badge, under an arc that runs down while its door is open.
fn draw(canvas: &mut Canvas, figure: &Figure<'_>) {
    let badge = Badge::of(figure.model);
    let ink = badge.ink();
    let time_left = figure.appearance.glow;
    let (brightness, arc) = if time_left > 0.0 {
        (1.0, time_left)
    } else {
        (0.6 + 0.3 * figure.wave(4.0), 1.0)
    };
    casing(canvas, BASE, ink);
    lamp(canvas, BUTTON, 0.15, ink, brightness);
    badge.draw(canvas, BUTTON, 0.22, brightness);
    canvas
        .add_arc(
            BUTTON,
            0.36,
            Angle::degrees(-10.0),
            Angle::degrees(200.0 * arc),
        )
        .stroke(0.04, ink);
}

/// Its door's badge, on a round button.
fn mark(canvas: &mut Canvas, spot: MapSpot<'_>) {
    Badge::of(spot.figure.model).draw(canvas, spot.at, 1.7 * spot.dot, 1.0);
}
