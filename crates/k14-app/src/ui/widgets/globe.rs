//! Planets as the menus show them: round, as stops along a route, or in a frame.

use k14_game::Level;
use k14_geom::{Aabb, Angle, Vec2, vec2};

use super::medal::{draw_earned, draw_pending};
use super::parts::{Pen, add_rounded};
use super::space::draw_glow;
use crate::campaign::chapter_ended_by;
use crate::canvas::{Canvas, Ink};
use crate::store::Record;
use crate::ui::services::Services;

/// How wide a name under a globe may be, and how far down its baseline is.
const NAME_ROOM: f32 = 144.0;
const NAME_DROP: f32 = 38.0;

/// Its map, in a frame.
pub fn draw_preview(
    canvas: &mut Canvas,
    level: &Level,
    place: Aabb,
    is_won: bool,
    services: &Services,
) {
    let thumbnail = services.thumbnails.of(level);
    thumbnail.draw(add_rounded(canvas, place), place, is_won);
    add_rounded(canvas, place).stroke(1.0, Ink::from(level.palette().rim).faded(0.5));
}

/// Its map, seen in a ball with an atmosphere.
pub fn draw_globe(canvas: &mut Canvas, level: &Level, at: Vec2, radius: f32, services: &Services) {
    let is_won = services.store.record(level).is_some();
    draw_ball(canvas, level, at, radius, is_won, services);
}

fn draw_ball(
    canvas: &mut Canvas,
    level: &Level,
    at: Vec2,
    radius: f32,
    is_won: bool,
    services: &Services,
) {
    let rim = Ink::from(level.palette().rim);
    draw_glow(canvas, at, [radius, 1.3 * radius], rim.faded(0.7));
    let place = Aabb::around(at, Vec2::splat(0.92 * radius));
    let thumbnail = services.thumbnails.of(level);
    thumbnail.draw(canvas.add_circle(at, radius), place, is_won);
    canvas.add_circle(at, radius).stroke(1.6, rim);
}

/// A globe with its name and its medals. A guardian's has a ring of spikes.
pub fn draw_stop(
    canvas: &mut Canvas,
    level: &Level,
    record: Option<Record>,
    at: Vec2,
    radius: f32,
    services: &Services,
) {
    const SPIKES: u8 = 14;

    const MEDAL_RADIUS: f32 = 15.0;

    if chapter_ended_by(level).is_some() {
        for spike in 0..SPIKES {
            let out =
                (Angle::FULL_TURN * (f32::from(spike) / f32::from(SPIKES))).direction() * radius;
            canvas.add_loop([
                at + 1.22 * out,
                at + 0.98 * out + 0.11 * out.perp(),
                at + 0.98 * out - 0.11 * out.perp(),
            ]);
        }
        canvas.fill(Ink::from(level.palette().rim).faded(0.8));
    }
    draw_ball(canvas, level, at, radius, record.is_some(), services);
    let pen = Pen::new(
        13.0,
        if record.is_some() {
            Ink::WHITE
        } else {
            Ink::GREY
        },
    );
    let foot = at + vec2(0.0, radius);
    pen.centred()
        .within(NAME_ROOM)
        .write(canvas, level.name(), foot + vec2(0.0, NAME_DROP));
    if let Some(record) = record {
        match services.medals(level, record.best) {
            Some(medals) => draw_earned(canvas, medals, foot, MEDAL_RADIUS),
            None => draw_pending(canvas, foot, MEDAL_RADIUS),
        }
        if record.was_helped {
            Pen::NAME
                .ink(Ink::AMBER)
                .write(canvas, "*", foot + vec2(36.0, 16.0));
        }
    }
}

/// In the place of a stop, for a file that cannot be played.
pub fn draw_broken_stop(canvas: &mut Canvas, name: &str, at: Vec2, radius: f32) {
    draw_broken_globe(canvas, at, radius);
    let pen = Pen::new(13.0, Ink::RED).centred().within(NAME_ROOM);
    pen.write(canvas, name, at + vec2(0.0, radius + NAME_DROP));
}

/// A dead planet, split in two.
pub fn draw_broken_globe(canvas: &mut Canvas, at: Vec2, radius: f32) {
    /// In radii, from the top of the ball to the bottom.
    const CRACK: [Vec2; 7] = [
        vec2(0.0, -1.0),
        vec2(-0.17, -0.58),
        vec2(0.14, -0.3),
        vec2(-0.15, 0.06),
        vec2(0.2, 0.34),
        vec2(-0.08, 0.64),
        vec2(0.0, 1.0),
    ];
    const ARC_STEPS: u8 = 24;

    canvas.add_circle(at, radius).fill(Ink::NIGHT);
    for side in [-1.0, 1.0] {
        let arc = (1..ARC_STEPS).map(|step| {
            let part = f32::from(step) / f32::from(ARC_STEPS);
            Angle::degrees(90.0 + side * 180.0 * part).direction()
        });
        let centre = at - side * radius * vec2(0.08, 0.03);
        let half = CRACK.into_iter().chain(arc);
        canvas
            .add_loop(half.map(|it| centre + it * 0.9 * radius))
            .fill_and_keep(Ink::NIGHT.towards(Ink::RED, 0.13))
            .stroke(1.6, Ink::RED.faded(0.8));
    }
}

/// A dotted line from each place to the next.
pub fn draw_route(canvas: &mut Canvas, places: &[Vec2], ink: Ink) {
    const DOTS: u8 = 16;
    for leg in places.windows(2) {
        for dot in 0..DOTS {
            canvas.add_circle(leg[0].lerp(leg[1], f32::from(dot) / f32::from(DOTS)), 1.7);
        }
    }
    canvas.fill(ink.faded(0.7));
}
