use k14_game::Kind;
use k14_geom::{Aabb, Pose, Vec2, vec2};

use super::look::{Figure, Look, MapSpot, friendly_effect};
use super::parts::{casing, lamp};
use crate::canvas::{Canvas, Ink};

const DECK: &[(f32, f32)] = &[
    (-1.48, 0.13),
    (1.48, 0.13),
    (1.48, 0.0),
    (1.34, -0.14),
    (-1.34, -0.14),
    (-1.48, 0.0),
];
const DECK_TOP: f32 = 0.13;
const BEACON_X: f32 = 1.38;
/// The guide lights that run down to each beacon.
const GUIDES: u8 = 4;
const GUIDE_STEP: Vec2 = vec2(0.09, 0.36);

pub const LOOK: Look = Look {
    size: Some(Vec2::new(3.0, 0.3)),
    mark,
    has_exhaust: false,
    effect: friendly_effect,
    ..Look::new(Kind::Pad, draw)
};

/// A striped deck between two rows of guide lights, green while the ship would come back to it.
fn draw(canvas: &mut Canvas, figure: &Figure<'_>) {
    let look = figure.appearance;
    let ink = if look.active { Ink::GREEN } else { Ink::WHITE };
    for height in [0.35, 0.8, 1.4] {
        let top = vec2(
            BEACON_X + height * GUIDE_STEP.x / GUIDE_STEP.y,
            DECK_TOP + height,
        );
        let foot = vec2(BEACON_X, DECK_TOP);
        canvas
            .add_loop([foot, top, top * vec2(-1.0, 1.0), foot * vec2(-1.0, 1.0)])
            .fill(Ink::GREEN.faded(0.035));
    }
    casing(canvas, DECK, Ink::GREY);
    for stripe in -4..4 {
        let x = 0.3 * stripe as f32 + 0.02;
        canvas.add_loop([
            vec2(x, -0.09),
            vec2(x + 0.14, -0.09),
            vec2(x + 0.26, 0.07),
            vec2(x + 0.12, 0.07),
        ]);
    }
    canvas.fill(if look.active { Ink::GREEN } else { Ink::AMBER });
    canvas
        .add([vec2(-1.46, DECK_TOP), vec2(1.46, DECK_TOP)])
        .stroke(0.07, ink);
    for side in [vec2(-1.0, 1.0), Vec2::ONE] {
        let beacon = vec2(BEACON_X, DECK_TOP + 0.09);
        lamp(canvas, beacon * side, 0.08, Ink::GREEN, 1.0);
        for guide in (1..=GUIDES).map(f32::from) {
            let lit = 1.0 - (1.2 * figure.seconds + guide / f32::from(GUIDES + 1)).fract();
            canvas
                .add_circle((beacon + GUIDE_STEP * guide) * side, 0.04)
                .fill(Ink::GREEN.faded(0.15 + 0.7 * lit * lit));
        }
    }
    if look.thrusting {
        for (x, start) in [(-0.75, 0.0), (-0.5, 0.5), (0.5, 0.25), (0.75, 0.75)] {
            let part = (2.5 * figure.seconds + start).fract();
            let at = vec2(x * (1.0 - part * part), DECK_TOP + 0.5 * part);
            lamp(canvas, at, 0.05, Ink::GREEN, 1.0);
        }
    }
}

fn mark(canvas: &mut Canvas, spot: MapSpot<'_>) {
    let Aabb { min, max } = Aabb::around(vec2(0.0, 0.5 * spot.dot), vec2(1.6, 0.5) * spot.dot);
    let tray = [vec2(min.x, max.y), min, vec2(max.x, min.y), max];
    let pose = Pose::new(spot.at, spot.angle);
    canvas
        .add(tray.map(|corner| pose.to_world(corner)))
        .stroke(0.6 * spot.dot, Ink::GREEN);
}
