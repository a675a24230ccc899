use k14_game::{Happening, Kind};
use k14_geom::{Angle, Pose, Vec2, vec2};

use super::look::{Effect, Figure, Look, usual_effect};
use super::parts::{CORNERS, casing, lamp, solid};
use crate::canvas::{Canvas, Ink};

const INK: Ink = Ink::hex(0xff8db8);
/// It faces up here. Both are mirrored for its other side.
const FIN: [(f32, f32); 4] = [(0.24, 0.14), (0.47, -0.1), (0.42, -0.42), (0.18, -0.22)];
const PINCER: [(f32, f32); 3] = [(0.28, 0.14), (0.27, 0.38), (0.11, 0.5)];
const HULL_RADIUS: f32 = 0.3;

pub const LOOK: Look = Look {
    size: Some(Vec2::new(0.9, 0.9)),
    mark: |canvas, spot| {
        for corner in &CORNERS[..2] {
            canvas.add([
                spot.at - *corner * 0.7 * spot.dot,
                spot.at + *corner * 0.7 * spot.dot,
            ]);
        }
        canvas.stroke(0.55 * spot.dot, INK);
    },
    coverage_ink: INK.faded(0.05),
    effect: |event, _| match event.happening {
        Happening::Activated => Some(Effect::Ring {
            at: event.at,
            ink: Ink::RED,
        }),
        Happening::Died => Some(Effect::Explosion {
            at: event.at,
            shards: INK,
        }),
        _ => usual_effect(event),
    },
    activated: "gave chase",
    ..Look::new(Kind::Drone, draw)
};

/// An eye with fins and pincers. On patrol the eye roves; in a chase it is red, and the pincers snap.
fn draw(canvas: &mut Canvas, figure: &Figure<'_>) {
    let is_chasing = figure.appearance.active;
    let (jet, gape, glance, eye) = if is_chasing {
        (0.55, 0.3 + 0.25 * figure.wave(16.0), 0.0, Ink::RED)
    } else {
        (0.25, 0.0, 0.8 * figure.wave(2.2), Ink::AMBER)
    };
    canvas.at(Pose::new(Vec2::ZERO, figure.appearance.aim), |canvas| {
        let tail = -HULL_RADIUS - jet * (1.0 + 0.2 * figure.wave(47.0));
        canvas
            .add_loop([vec2(-0.12, -0.26), vec2(0.12, -0.26), vec2(0.0, tail)])
            .fill(eye.faded(0.8));
        for side in [-1.0, 1.0] {
            casing(canvas, &FIN.map(|(x, y)| (side * x, y)), INK);
            let root = PINCER[0].1;
            canvas
                .add(PINCER.map(|(x, y)| vec2(side * (x + gape * (y - root)), y)))
                .stroke(0.06, INK);
        }
        solid(canvas.add_circle(Vec2::ZERO, HULL_RADIUS), INK);
        canvas.add_circle(Vec2::ZERO, 0.2).fill(Ink::NIGHT);
        let pupil = Angle::radians(glance).direction().perp() * 0.07;
        lamp(canvas, pupil, if is_chasing { 0.14 } else { 0.1 }, eye, 1.0);
        canvas.add_circle(pupil, 0.04).fill(Ink::WHITE);
    });
}
