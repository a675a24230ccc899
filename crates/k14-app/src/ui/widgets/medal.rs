//! Medals as they are drawn. Each has a shape of its own, so that none is told by colour alone.

use k14_geom::{Angle, Vec2, vec2};

use super::parts::Pen;
use super::space::draw_glow;
use crate::canvas::{Canvas, Ink};
use crate::kinds::ship::HULL;
use crate::ui::medals::{Medal, Medals, Targets};
use crate::ui::tally::Tally;

/// One that is smaller than this has no room for an emblem.
const LEAST_WITH_EMBLEM: f32 = 12.0;

pub fn medal_ink(medal: Medal) -> Ink {
    match medal {
        Medal::Bronze => Ink::hex(0xd98c52),
        Medal::Silver => Ink::hex(0xd3dcec),
        Medal::Gold => Ink::hex(0xffd24a),
        Medal::Ace => Ink::hex(0x8fe9ff),
        Medal::Fuel => Ink::GREEN,
    }
}

/// A coin, a shield, a star, a pair of wings or a drop, about one unit in radius.
fn outline(medal: Medal) -> Vec<Vec2> {
    let ring = |corners: u8, radius: fn(u8) -> f32| {
        let turn =
            move |corner| Angle::degrees(360.0 * f32::from(corner) / f32::from(corners) - 90.0);
        (0..corners)
            .map(|corner| turn(corner).direction() * radius(corner))
            .collect()
    };
    let mirrored = |right: &[(f32, f32)]| {
        let left = right.iter().rev().map(|&(x, y)| vec2(-x, y));
        right.iter().map(|&(x, y)| vec2(x, y)).chain(left).collect()
    };
    match medal {
        Medal::Bronze => ring(28, |_| 0.84),
        Medal::Silver => mirrored(&[
            (0.0, -0.95),
            (0.78, -0.68),
            (0.78, 0.1),
            (0.52, 0.6),
            (0.0, 1.0),
        ]),
        Medal::Gold => ring(10, |corner| if corner % 2 == 0 { 1.12 } else { 0.6 }),
        Medal::Ace => mirrored(&[
            (0.0, -1.0),
            (0.42, -0.42),
            (1.3, -0.78),
            (1.1, -0.24),
            (0.86, -0.16),
            (1.0, -0.02),
            (0.82, 0.3),
            (0.56, 0.3),
            (0.0, 1.0),
        ]),
        Medal::Fuel => mirrored(&[
            (0.0, -1.05),
            (0.34, -0.56),
            (0.62, -0.08),
            (0.7, 0.26),
            (0.62, 0.58),
            (0.42, 0.83),
            (0.15, 0.95),
        ]),
    }
}

/// One that is not earned is only an outline.
pub fn draw_medal(canvas: &mut Canvas, medal: Medal, at: Vec2, radius: f32, is_earned: bool) {
    let (shape, ink) = (outline(medal), medal_ink(medal));
    let scaled = |part: f32| shape.iter().map(move |&it| at + it * radius * part);
    if !is_earned {
        return canvas
            .add_loop(scaled(1.0))
            .fill_and_keep(Ink::NIGHT.faded(0.5))
            .stroke(1.2, Ink::GREY.faded(0.45));
    }
    if radius < LEAST_WITH_EMBLEM {
        return canvas.add_loop(scaled(1.0)).fill(ink);
    }
    let dark = ink.towards(Ink::NIGHT, 0.5);
    draw_glow(canvas, at, [0.3 * radius, 1.5 * radius], ink.faded(0.6));
    canvas
        .add_loop(scaled(1.0))
        .fill_and_keep(ink)
        .clip(|canvas| {
            // The light comes from the top left.
            let shadow = [vec2(2.0, -2.0), vec2(2.0, 2.0), vec2(-2.0, 2.0)];
            canvas
                .add_loop(shadow.map(|it| at + it * radius))
                .fill(dark.faded(0.35));
        });
    canvas
        .add_loop(scaled(1.0))
        .stroke(0.05 * radius, ink.towards(Ink::WHITE, 0.6));
    canvas
        .add_loop(scaled(0.76))
        .stroke(0.04 * radius, dark.faded(0.7));
    if medal == Medal::Fuel {
        let gleam = (at + vec2(0.0, 0.26) * radius, Angle::degrees(90.0));
        canvas
            .add_arc(gleam.0, 0.3 * radius, gleam.1, gleam.1)
            .stroke(0.09 * radius, dark);
    } else {
        let ship = HULL.map(|it| at + (it - vec2(0.0, 0.1)) * vec2(0.68, -0.68) * radius);
        canvas.add_loop(ship).fill(dark);
    }
}

/// An hourglass, for a win whose medals are not yet known.
pub fn draw_pending(canvas: &mut Canvas, at: Vec2, radius: f32) {
    let glass = [
        vec2(-0.4, -0.55),
        vec2(0.4, -0.55),
        vec2(-0.4, 0.55),
        vec2(0.4, 0.55),
    ];
    canvas
        .add_circle(at, radius)
        .fill_and_keep(Ink::NIGHT)
        .stroke(1.2, Ink::GREY);
    canvas
        .add_loop(glass.map(|it| at + it * radius))
        .fill(Ink::GREY);
}

/// The medal for time and, if it is earned, the one for fuel, side by side about `at`.
pub fn draw_earned(canvas: &mut Canvas, medals: Medals, at: Vec2, radius: f32) {
    let aside = vec2(if medals.for_fuel { 1.15 * radius } else { 0.0 }, 0.0);
    draw_medal(canvas, medals.for_time, at - aside, radius, true);
    if medals.for_fuel {
        draw_medal(canvas, Medal::Fuel, at + aside, radius, true);
    }
}

/// Every medal on offer, in a row about `at`, with what it asks for. `shown` says how large each is
/// as an earned one, from 0 for not at all.
pub fn draw_ladder(
    canvas: &mut Canvas,
    targets: Targets,
    at: Vec2,
    radius: f32,
    shown: impl Fn(Medal) -> f32,
) {
    let demand = |medal| match medal {
        Medal::Bronze => Some("Any win".into()),
        Medal::Fuel => Some(format!("{} left", targets.fuel?)),
        _ => Some(targets.time(medal)?.to_string()),
    };
    let offered = Vec::from_iter(
        Medal::ALL
            .into_iter()
            .filter_map(|it| Some((it, demand(it)?))),
    );
    let spacing = 44.0 + 2.2 * radius;
    for (index, (medal, demand)) in offered.iter().enumerate() {
        let at = at
            + vec2(
                spacing * (index as f32 - 0.5 * (offered.len() - 1) as f32),
                0.0,
            );
        let size = shown(*medal);
        draw_medal(canvas, *medal, at, radius, false);
        let mut ink = Ink::GREY;
        if size > 0.0 {
            draw_medal(canvas, *medal, at, radius * size, true);
            ink = medal_ink(*medal);
        }
        let pen = Pen::NOTE.centred().within(spacing - 6.0);
        pen.ink(ink)
            .write(canvas, &format!("{medal:?}"), at + vec2(0.0, radius + 24.0));
        pen.write(canvas, demand, at + vec2(0.0, radius + 44.0));
    }
}

/// How many there are of each medal, in a row that starts at `at`.
pub fn draw_tally(canvas: &mut Canvas, tally: &Tally, at: Vec2, radius: f32) {
    for (index, medal) in (0u8..).zip(Medal::ALL) {
        let at = at + vec2(f32::from(index) * (2.7 * radius + 38.0), 0.0);
        let count = tally.count(medal);
        draw_medal(canvas, medal, at, radius, count > 0);
        let pen = if count > 0 {
            Pen::BODY
        } else {
            Pen::BODY.ink(Ink::GREY)
        };
        pen.write(
            canvas,
            &count.to_string(),
            at + vec2(1.3 * radius + 5.0, 7.0),
        );
    }
}
