//! The ship climbs away with the last orb, the others fall in behind it, and together they light a
//! dead star. It is all a function of the time, so it can be skipped. Spans are in seconds.

use k14_game::Chapter;
use k14_geom::{Aabb, Angle, Pose, Vec2, vec2};

use super::words::Orbs;
use crate::canvas::{Canvas, Ink};
use crate::kinds::ship::HULL;
use crate::ui::services::Services;
use crate::ui::widgets::{
    Pen, SHEET, draw_globe, draw_glow, draw_horizon, draw_stars, eased, theme_ink,
};

pub const LENGTH: f32 = 21.0;
const CLIMB: [f32; 2] = [0.0, 6.0];
/// The orbs set off one after another through this, and then go into the star through the next.
const GATHERING: [f32; 2] = [4.5, 8.5];
const DELIVERY: [f32; 2] = [12.0, 14.5];
const APPROACH: [f32; 2] = [8.5, 12.5];
const KINDLING: [f32; 2] = [15.2, 17.2];
/// The star makes room for the totals.
const PULL_BACK: [f32; 2] = [18.0, LENGTH];
/// How long an orb takes over either of its journeys.
const CROSSING: f32 = 1.6;

const CAPTIONS: [[f32; 2]; 4] = [[1.0, 5.0], [5.4, 9.6], [10.0, 14.4], [16.0, 19.6]];

const SUNLIGHT: Ink = Ink::hex(0xffc66b);
const STAR_RADIUS: f32 = 84.0;
/// In sheet units to the metre.
const SHIP_SIZE: f32 = 46.0;

pub fn draw(canvas: &mut Canvas, page: Aabb, now: f32, services: &Services) {
    let travel = eased(now, [-3.0, APPROACH[1] + 1.0]);
    draw_stars(canvas, page, vec2(3.0 * now, -1900.0 * travel));
    if let Some(last) = Chapter::all().last().filter(|_| now < CLIMB[1]) {
        let top = 400.0 + (page.max.y - 160.0) * eased(now, [1.0, CLIMB[1]]);
        draw_horizon(canvas, page, top, theme_ink(last.theme));
    }
    let far_off = vec2(0.5 * SHEET.x, page.min.y - 3.0 * STAR_RADIUS);
    let star = far_off
        .lerp(vec2(0.5 * SHEET.x, 290.0), eased(now, APPROACH))
        .lerp(vec2(366.0, 340.0), eased(now, PULL_BACK));
    draw_planets(canvas, star, now, false, services);
    draw_star(canvas, star, now, services.style().is_calm);
    draw_planets(canvas, star, now, true, services);

    let ship = ship_pose(now);
    let orbs = Orbs::of(services);
    draw_orbs(canvas, page, orbs.home, [ship.position, star], now);
    draw_ship(canvas, ship, now);
    for ([from, to], text) in CAPTIONS.into_iter().zip(orbs.captions()) {
        let opacity = eased(now, [from, from + 0.8]) - eased(now, [to - 0.8, to]);
        Pen::NAME.ink(Ink::WHITE.faded(opacity)).centred().write(
            canvas,
            &text,
            vec2(0.5 * SHEET.x, 660.0),
        );
    }
    canvas.wash(Ink::NIGHT.faded(1.0 - eased(now, [0.0, 1.0])));
}

fn ship_pose(now: f32) -> Pose {
    let sway = vec2(22.0 * (0.9 * now).sin(), 7.0 * (1.3 * now).sin());
    let at = vec2(0.5 * SHEET.x, 470.0)
        .lerp(vec2(0.5 * SHEET.x, 230.0), eased(now, CLIMB))
        .lerp(vec2(990.0, 330.0), eased(now, APPROACH))
        .lerp(vec2(620.0, 110.0), eased(now, [KINDLING[1], LENGTH]));
    let lean =
        eased(now, [KINDLING[1] - 0.5, KINDLING[1] + 1.0]) - eased(now, [LENGTH - 1.5, LENGTH]);
    Pose::new(
        at + sway,
        Angle::degrees(7.0 * (0.9 * now).cos() - 60.0 * lean),
    )
}

fn draw_ship(canvas: &mut Canvas, pose: Pose, now: f32) {
    let put = |point: Vec2| point * vec2(SHIP_SIZE, -SHIP_SIZE);
    canvas.at(pose, |canvas| {
        let length = 0.8 + 0.15 * (47.0 * now).sin();
        for (part, ink) in [(1.0, Ink::hex(0xff7a2e)), (0.55, Ink::hex(0xfff0b8))] {
            let flame = [vec2(-0.22, 0.0), vec2(0.22, 0.0), vec2(0.0, -length)];
            canvas
                .add_loop(flame.map(|it| put(it * part - vec2(0.0, 0.22))))
                .fill(ink);
        }
        canvas
            .add_loop(HULL.map(put))
            .fill_and_keep(Ink::hex(0x33415f))
            .stroke(2.4, Ink::WHITE);
        canvas.add_circle(put(vec2(0.0, 0.14)), 3.5).fill(Ink::CYAN);
    });
}

/// One for each planet that has been won. The first is on the rod, and is the last to go.
fn draw_orbs(canvas: &mut Canvas, page: Aabb, count: usize, [ship, star]: [Vec2; 2], now: f32) {
    /// Seeds in a sunflower are this far round from one another, so that no two line up.
    const GOLDEN_ANGLE: f32 = 137.5;
    let towed =
        ship + Angle::degrees(90.0 + 16.0 * (1.7 * now).sin()).direction() * 2.5 * SHIP_SIZE;
    for index in 0..count {
        let turn = index as f32 / count as f32;
        let journey = |[first, last]: [f32; 2], turn: f32| {
            let start = first + (last - first) * turn;
            eased(now, [start, start + CROSSING])
        };
        let way = Angle::degrees(GOLDEN_ANGLE * index as f32 + 34.0 * now).direction();
        let in_the_flock = towed + way * vec2(1.7, 1.0) * (48.0 + 90.0 * turn.sqrt());
        let far_off = page.center() + way * page.size().length();
        let (waiting, radius) = match index {
            0 => (towed, 15.0),
            _ => (far_off.lerp(in_the_flock, journey(GATHERING, turn)), 8.0),
        };
        let gone = journey(DELIVERY, 1.0 - turn);
        if index == 0 && gone == 0.0 {
            canvas.add([ship, towed]).stroke(2.2, Ink::CYAN.faded(0.8));
        }
        if gone < 1.0 {
            let arc = (star - waiting).perp() * gone * (1.0 - gone);
            let (at, radius) = (waiting.lerp(star, gone) + arc, radius * (1.0 - 0.6 * gone));
            draw_glow(canvas, at, [radius, 3.0 * radius], Ink::CYAN);
            canvas
                .add_circle(at, radius)
                .fill_and_keep(Ink::CYAN)
                .stroke(1.6, Ink::WHITE);
        }
    }
}

fn draw_star(canvas: &mut Canvas, at: Vec2, now: f32, is_calm: bool) {
    const RAYS: u8 = 18;
    let (warmth, light) = (
        eased(now, [DELIVERY[0] + 1.0, KINDLING[1]]),
        eased(now, KINDLING),
    );
    let radius = STAR_RADIUS * (1.0 - 0.25 * eased(now, PULL_BACK));
    for ray in 0..RAYS {
        let length = radius * light * (2.7 + 0.5 * (1.1 * now + 2.4 * f32::from(ray)).sin());
        let way = Angle::degrees(360.0 * f32::from(ray) / f32::from(RAYS) + 3.0 * now).direction();
        let side = way.perp() * 0.3 * radius * light;
        canvas.add_loop([at + side, at + way * length, at - side]);
    }
    canvas.fill(SUNLIGHT.faded(0.13));
    for reach in [1.6, 2.6, 4.6] {
        draw_glow(
            canvas,
            at,
            [radius, radius * (1.1 + (reach - 1.1) * light)],
            SUNLIGHT.faded(0.7 * warmth),
        );
    }
    let face = Ink::hex(0x222838)
        .towards(Ink::hex(0x8f2f1c), warmth)
        .towards(Ink::hex(0xfff4d2), light);
    canvas
        .add_circle(at, radius)
        .fill_and_keep(face)
        .clip(|canvas| draw_crust(canvas, at, radius, warmth, 1.0 - light));
    canvas
        .add_circle(at, radius)
        .stroke(2.0, Ink::GREY.faded(0.6).towards(SUNLIGHT, warmth));
    let blast = eased(now, [KINDLING[0], KINDLING[1] + 1.0]);
    if !is_calm && blast > 0.0 && blast < 1.0 {
        canvas
            .add_circle(at, radius + 900.0 * blast)
            .stroke(26.0 * blast, SUNLIGHT.faded(0.6 * (1.0 - blast)));
    }
}

/// The dead star's shadow, and the cracks that spread as it warms.
fn draw_crust(canvas: &mut Canvas, at: Vec2, radius: f32, warmth: f32, opacity: f32) {
    const CRACKS: u8 = 11;
    const BENDS: u8 = 6;
    for shift in [0.25, 0.45, 0.7, 1.0] {
        canvas
            .add_circle(at + vec2(0.7, 0.7) * shift * radius, 1.1 * radius)
            .fill(Ink::NIGHT.faded(0.22 * opacity));
    }
    let mut random = fastrand::Rng::with_seed(14);
    for crack in 0..CRACKS {
        let heading = 360.0 * f32::from(crack) / f32::from(CRACKS);
        canvas.add((1..=BENDS).map(|bend| {
            let way = Angle::degrees(heading + 26.0 * random.f32()).direction();
            at + way * radius * (f32::from(bend) + random.f32() - 0.5) / f32::from(BENDS - 1)
        }));
    }
    let ember = Ink::hex(0x39415a).towards(SUNLIGHT, warmth);
    canvas
        .stroke_and_keep(9.0 * warmth, ember.faded(0.25 * opacity))
        .stroke(1.2 + 1.6 * warmth, ember.faded(opacity));
}

/// Each chapter's last planet, in orbit: those on the near side of the star, or those on the far.
fn draw_planets(canvas: &mut Canvas, star: Vec2, now: f32, is_near: bool, services: &Services) {
    const TILT: Vec2 = vec2(1.0, 0.52);
    let light = eased(now, [KINDLING[0] + 0.8, KINDLING[1] + 1.0]);
    if light < 0.05 {
        return;
    }
    let planets = Chapter::all().iter().filter_map(|it| it.planets().last());
    for (index, level) in (0u8..).zip(planets) {
        let orbit = 150.0 + 170.0 * f32::from(index) / Chapter::all().len() as f32;
        let place = |degrees: f32| star + Angle::degrees(degrees).direction() * orbit * TILT;
        let half =
            (0..=45u8).map(|step| place(4.0 * f32::from(step) + if is_near { 0.0 } else { 180.0 }));
        canvas.add(half).stroke(1.0, SUNLIGHT.faded(0.22 * light));
        let at = place(151.0 * f32::from(index) + now * 1900.0 / orbit);
        if (at.y > star.y) == is_near {
            draw_globe(canvas, level, at, 23.0 * light, services);
        }
    }
}
