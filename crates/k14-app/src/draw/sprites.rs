//! The entities. Each has a shape of its own, so none is told by colour alone.

use k14_game::{Appearance, Kind, Level, Sprite};
use k14_geom::{Aabb, Angle, Pose, Vec2, vec2};

use super::{Canvas, Ink};

const LINE: f32 = 0.055;
/// A door and its switches share one of these.
const DOOR_INKS: [Ink; 4] = [Ink::CYAN, Ink::GREEN, Ink::VIOLET, Ink::AMBER];
pub const HULL: [Vec2; 4] = [
    vec2(0.0, 0.667),
    vec2(-0.39, -0.34),
    vec2(0.0, -0.17),
    vec2(0.39, -0.34),
];

fn body<const N: usize>(canvas: &mut Canvas, points: [(f32, f32); N], ink: Ink) {
    canvas.add_loop(points.map(Vec2::from));
    solid(canvas, ink);
}

fn solid(canvas: &mut Canvas, ink: Ink) {
    canvas
        .fill_and_keep(Ink::NIGHT.towards(ink, 0.22))
        .stroke(LINE, ink);
}

fn lamp(canvas: &mut Canvas, at: Vec2, radius: f32, ink: Ink, brightness: f32) {
    for (reach, opacity) in [(3.0, 0.07), (1.9, 0.16)] {
        canvas
            .add_circle(at, radius * reach)
            .fill(ink.faded(opacity * brightness));
    }
    canvas
        .add_circle(at, radius)
        .fill(Ink::NIGHT.towards(ink, 0.35 + 0.65 * brightness.clamp(0.0, 1.0)));
}

/// A shimmering pair of waves between two points.
pub fn draw_beam(canvas: &mut Canvas, from: Vec2, to: Vec2, ink: Ink, seconds: f32) {
    canvas.add([from, to]).stroke(0.3, ink.faded(0.13));
    for side in [-1.0, 1.0] {
        let sway = |part: f32| {
            side * 0.11 * (part * 13.0 - seconds * 18.0).sin() * (part * std::f32::consts::PI).sin()
        };
        canvas.add(
            (0..=24u8).map(|i| f32::from(i) / 24.0).map(|part| {
                from.lerp(to, part) + (to - from).normalize_or_zero().perp() * sway(part)
            }),
        );
    }
    canvas.stroke(0.035, ink);
}

pub fn draw_pedestal(canvas: &mut Canvas, orb: Pose) {
    canvas.at(orb, |canvas| {
        body(
            canvas,
            [
                (-0.42, -1.0),
                (-0.1, -0.8),
                (-0.1, -0.55),
                (-0.3, -0.36),
                (0.3, -0.36),
                (0.1, -0.55),
                (0.1, -0.8),
                (0.42, -1.0),
            ],
            Ink::GREY.towards(Ink::NIGHT, 0.25),
        );
    });
}

/// Beams, which go under everything and are not turned with their entity.
pub fn draw_line(canvas: &mut Canvas, sprite: &Sprite, seconds: f32) {
    let (
        Appearance {
            line, active, glow, ..
        },
        from,
    ) = (sprite.appearance, sprite.position);
    match sprite.kind {
        _ if line == Vec2::ZERO => {}
        Kind::Fuel => draw_beam(canvas, from, from + line, Ink::GREEN, seconds),
        Kind::Laser if !active => canvas
            .add([from, from + line])
            .stroke(0.03, Ink::RED.faded(0.15 + 0.4 * glow)),
        _ => {
            canvas
                .add([from, from + line])
                .stroke_and_keep(0.34, Ink::RED.faded(0.16))
                .stroke_and_keep(0.11, Ink::RED)
                .stroke(0.035, Ink::WHITE);
            lamp(
                canvas,
                from + line,
                0.13 + 0.03 * (seconds * 40.0).sin(),
                Ink::hex(0xffd9d0),
                1.0,
            );
        }
    }
}

pub fn draw_sprite(canvas: &mut Canvas, level: &Level, sprite: &Sprite, seconds: f32) {
    let custom = if let Kind::Custom(index) = sprite.kind {
        level.kinds().get(usize::from(index))
    } else {
        None
    };
    let placement = sprite
        .placement
        .and_then(|index| level.entities().get(usize::from(index)));
    let door_ink = placement.map_or(Ink::CYAN, |it| {
        DOOR_INKS[it.link.bytes().map(usize::from).sum::<usize>() % DOOR_INKS.len()]
    });
    let look = sprite.appearance;
    canvas.at(
        Pose::new(sprite.position, sprite.angle),
        |canvas| match custom.and_then(|kind| kind.look).unwrap_or(sprite.kind) {
            Kind::Ship => ship(canvas, look, seconds),
            Kind::Orb => {
                lamp(
                    canvas,
                    Vec2::ZERO,
                    0.33,
                    Ink::CYAN,
                    0.85 + 0.15 * (seconds * 3.0).sin(),
                );
                canvas.add_circle(Vec2::ZERO, 0.33).stroke(LINE, Ink::WHITE);
                canvas
                    .add_arc(Vec2::ZERO, 0.19, Angle::degrees(80.0), Angle::degrees(90.0))
                    .stroke(0.06, Ink::WHITE);
            }
            Kind::Fuel => fuel(canvas, look),
            Kind::Turret => turret(canvas, look),
            Kind::Bullet => lamp(
                canvas,
                Vec2::ZERO,
                0.085,
                if look.active {
                    Ink::hex(0xff8a70)
                } else {
                    Ink::WHITE
                },
                1.0,
            ),
            Kind::Reactor => reactor(canvas, look, seconds),
            Kind::Laser => {
                body(
                    canvas,
                    [
                        (-0.3, -0.25),
                        (-0.3, 0.25),
                        (-0.14, 0.25),
                        (-0.14, 0.0),
                        (0.14, 0.0),
                        (0.14, 0.25),
                        (0.3, 0.25),
                        (0.3, -0.25),
                    ],
                    Ink::hex(0xff9db0),
                );
                lamp(canvas, vec2(0.0, 0.12), 0.09, Ink::RED, look.glow);
            }
            Kind::Switch => {
                body(
                    canvas,
                    [(-0.3, -0.25), (-0.22, 0.0), (0.22, 0.0), (0.3, -0.25)],
                    door_ink,
                );
                lamp(
                    canvas,
                    vec2(0.0, 0.08),
                    0.12,
                    door_ink,
                    if look.glow > 0.0 {
                        1.0
                    } else {
                        0.6 + 0.3 * (seconds * 4.0).sin()
                    },
                );
                canvas
                    .add_arc(
                        vec2(0.0, 0.08),
                        0.36,
                        Angle::degrees(-10.0),
                        Angle::degrees(200.0 * if look.glow > 0.0 { look.glow } else { 1.0 }),
                    )
                    .stroke(0.04, door_ink);
            }
            Kind::Door => placement
                .iter()
                .flat_map(|it| &it.outline)
                .for_each(|outline| door(canvas, outline, door_ink, look)),
            Kind::Checkpoint => {
                let ink = if look.active {
                    Ink::GREEN
                } else {
                    Ink::GREY.faded(0.6)
                };
                for quarter in 0..4u8 {
                    canvas.add_arc(
                        Vec2::ZERO,
                        0.62,
                        Angle::degrees(90.0 * f32::from(quarter) + seconds * 30.0),
                        Angle::degrees(50.0),
                    );
                }
                canvas
                    .add([
                        vec2(-0.14, -0.3),
                        vec2(-0.14, 0.3),
                        vec2(0.26, 0.14),
                        vec2(-0.14, -0.02),
                    ])
                    .stroke(0.045, ink);
            }
            _ => custom
                .into_iter()
                .filter(|kind| !kind.outline.is_empty())
                .for_each(|kind| {
                    let (ink, size) = (
                        Ink::from(kind.colour),
                        Aabb::of_points(kind.outline.iter().copied())
                            .size()
                            .min_element(),
                    );
                    kind.outline
                        .iter()
                        .step_by(kind.outline.len().div_ceil(8))
                        .fold(&mut *canvas, |canvas, &corner| {
                            canvas.add([corner, corner * 1.25])
                        })
                        .stroke(LINE, ink);
                    solid(canvas.add_loop(kind.outline.iter().copied()), ink);
                    lamp(
                        canvas,
                        Vec2::ZERO,
                        0.18 * size.min(1.5),
                        if look.active { Ink::WHITE } else { ink },
                        0.3 + 0.7 * look.glow,
                    );
                }),
        },
    );
}

fn ship(canvas: &mut Canvas, look: Appearance, seconds: f32) {
    if look.thrusting {
        let length = 0.75 + 0.18 * (seconds * 61.0).sin();
        for (width, reach, ink) in [
            (0.24, length, Ink::hex(0xff7a2e)),
            (0.12, 0.6 * length, Ink::hex(0xfff0b8)),
        ] {
            canvas
                .add_loop([
                    vec2(-width, -0.25),
                    vec2(0.0, -0.1),
                    vec2(width, -0.25),
                    vec2(0.0, -0.3 - reach),
                ])
                .fill(ink);
        }
    }
    canvas
        .add_loop(HULL)
        .fill_and_keep(Ink::hex(0x33415f))
        .stroke(LINE, Ink::WHITE);
    canvas
        .add_loop([vec2(0.0, 0.32), vec2(-0.09, 0.04), vec2(0.09, 0.04)])
        .fill(Ink::CYAN);
    if look.active {
        let radius = 0.82 + 0.025 * (seconds * 25.0).sin();
        canvas
            .add_circle(vec2(0.0, 0.06), radius)
            .fill_and_keep(Ink::CYAN.faded(0.09))
            .stroke_and_keep(0.16, Ink::CYAN.faded(0.18))
            .stroke(0.04, Ink::CYAN);
    }
}

fn fuel(canvas: &mut Canvas, look: Appearance) {
    canvas
        .add([vec2(-0.42, -0.5), vec2(-0.28, -0.25)])
        .add([vec2(0.42, -0.5), vec2(0.28, -0.25)])
        .stroke(LINE, Ink::GREEN);
    body(
        canvas,
        [
            (-0.48, -0.15),
            (-0.48, 0.33),
            (-0.33, 0.48),
            (0.33, 0.48),
            (0.48, 0.33),
            (0.48, -0.15),
            (0.33, -0.3),
            (-0.33, -0.3),
        ],
        Ink::GREEN,
    );
    canvas
        .add_box(Aabb::new(
            vec2(-0.38, -0.2),
            vec2(0.38, 0.38 - 0.58 * look.glow),
        ))
        .fill(Ink::GREEN.faded(0.35));
    canvas
        .add([vec2(-0.11, -0.12), vec2(-0.11, 0.3), vec2(0.16, 0.3)])
        .add([vec2(-0.11, 0.1), vec2(0.09, 0.1)])
        .stroke(0.065, Ink::WHITE);
}

fn turret(canvas: &mut Canvas, look: Appearance) {
    let (ink, pivot) = (Ink::hex(0xff8d6b), vec2(0.0, -0.02));
    let muzzle = pivot + look.aim.direction().perp() * 0.66;
    canvas.add([pivot, muzzle]).stroke(0.13, ink);
    solid(
        canvas.add_arc(vec2(0.0, -0.08), 0.36, Angle::ZERO, Angle::degrees(180.0)),
        ink,
    );
    body(
        canvas,
        [(-0.6, -0.35), (-0.46, -0.08), (0.46, -0.08), (0.6, -0.35)],
        ink,
    );
    if look.active {
        lamp(
            canvas,
            muzzle,
            0.05 + 0.09 * look.glow,
            Ink::AMBER.towards(Ink::WHITE, look.glow),
            1.0,
        );
    }
    lamp(
        canvas,
        vec2(0.0, 0.08),
        0.08,
        Ink::RED,
        f32::from(look.active),
    );
}

fn reactor(canvas: &mut Canvas, look: Appearance, seconds: f32) {
    let (ink, middle) = (Ink::VIOLET.towards(Ink::RED, look.glow), vec2(0.0, -0.05));
    body(
        canvas,
        [
            (-0.8, -0.8),
            (-0.8, 0.25),
            (-0.55, 0.5),
            (-0.55, 0.8),
            (-0.3, 0.8),
            (-0.3, 0.55),
            (0.3, 0.55),
            (0.3, 0.8),
            (0.55, 0.8),
            (0.55, 0.5),
            (0.8, 0.25),
            (0.8, -0.8),
        ],
        ink,
    );
    let spin = if look.active { 0.0 } else { seconds * 70.0 };
    for third in 0..3u8 {
        canvas.add_arc(
            middle,
            0.36,
            Angle::degrees(120.0 * f32::from(third) + spin),
            Angle::degrees(55.0),
        );
    }
    canvas.stroke(0.17, ink);
    lamp(
        canvas,
        middle,
        0.13,
        Ink::WHITE.towards(Ink::AMBER, look.glow),
        0.7 + 0.3 * (seconds * (3.0 + 9.0 * look.glow)).sin(),
    );
}

fn door(canvas: &mut Canvas, outline: &k14_geom::Outline, ink: Ink, look: Appearance) {
    let area = outline.bounds();
    canvas
        .add_loop(outline.points().iter().copied())
        .fill_and_keep(Ink::NIGHT.towards(ink, 0.16))
        .clip(|canvas| {
            for stripe in (0..((area.size().x + area.size().y) / 0.9).min(400.0) as u16)
                .map(|i| area.min.x + 0.9 * f32::from(i))
            {
                canvas.add([
                    vec2(stripe - area.size().y, area.min.y),
                    vec2(stripe, area.max.y),
                ]);
            }
            canvas.stroke(0.22, ink.faded(0.3));
        });
    let is_closing = look.glow > 0.0 && look.glow < 0.25;
    canvas
        .add_loop(outline.points().iter().copied())
        .stroke(0.07, if is_closing { Ink::RED } else { ink });
}
