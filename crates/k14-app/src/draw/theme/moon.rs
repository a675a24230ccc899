//! Cratered dust, under a ringed giant.

use k14_geom::{Aabb, Angle, Pose, Vec2, vec2};

use super::art::{Art, SUN, Setting};
use super::parts::{
    add_pebble, add_pillars, add_ridge, draw_faces, draw_facets, draw_rubble, draw_stalactites,
};
use crate::canvas::{Canvas, Ink};
use crate::draw::footprint::Footprint;
use crate::draw::pattern::swell;
use crate::draw::rim::Stretch;

pub const ART: Art = Art {
    rock: Ink::hex(0x585c72),
    zenith: Ink::hex(0x03040c),
    horizon: Ink::hex(0x27345c),
    wall: Ink::hex(0x151a2c),
    starlight: 1.0,
    is_daytime: false,
    heavens,
    distance,
    cavern,
    texture,
    crust,
    scenery,
};

fn heavens(canvas: &mut Canvas, setting: &Setting) {
    const RADIUS: f32 = 2.3;
    let tones = setting.tones;
    let body = Ink::hex(0x46557f).towards(tones.rim, 0.16);
    // Half of the ring, which goes behind the planet on one side and before it on the other.
    let ring = |canvas: &mut Canvas, side: f32| {
        for (inner, outer, light) in [(1.3, 1.62, 0.7), (1.68, 1.95, 0.5)] {
            let point = |step: u8, reach: f32| {
                let way = Angle::degrees(7.5 * f32::from(step)).direction();
                way * vec2(1.0, 0.2 * side) * RADIUS * reach
            };
            let back = (0..=24).rev().map(|step| point(step, inner));
            canvas
                .add_loop((0..=24).map(|step| point(step, outer)).chain(back))
                .fill(tones.zenith.towards(body, light + 0.2));
        }
    };
    canvas.at(Pose::new(vec2(8.5, 4.2), Angle::degrees(17.0)), |canvas| {
        ring(canvas, 1.0);
        canvas
            .add_circle(Vec2::ZERO, RADIUS)
            .fill_and_keep(body)
            .clip(|canvas| {
                for (y, half) in [
                    (1.5, 0.12),
                    (0.8, 0.22),
                    (0.1, 0.08),
                    (-0.9, 0.25),
                    (-1.6, 0.1),
                ] {
                    canvas.add_box(Aabb::around(vec2(0.0, y), vec2(RADIUS, half)));
                }
                canvas.fill(body.times(0.84));
                for shift in [0.7, 1.2, 1.8] {
                    canvas
                        .add_circle(vec2(shift, -0.7 * shift), 1.1 * RADIUS)
                        .fill(tones.zenith.faded(0.36));
                }
            });
        ring(canvas, -1.0);
    });
}

fn distance(canvas: &mut Canvas, setting: &Setting) {
    for (layer, parallax, size, nearness) in [
        (1, 0.15, 3.4, 0.3),
        (3, 0.28, 2.8, 0.55),
        (5, 0.45, 2.4, 0.8),
    ] {
        setting.far(canvas, parallax, |canvas, view| {
            let height = |x: f32| {
                let peaks = 1.0 - (2.0 * swell(x / 6.0, layer) - 1.0).abs();
                size * (peaks + 0.22 * swell(x / 1.1, layer + 1)) - 6.0 * parallax
            };
            add_ridge(canvas, view, 0.7, height).fill(setting.tones.hazy(nearness));
        });
    }
}

fn cavern(canvas: &mut Canvas, setting: &Setting) {
    for (layer, parallax, spacing, light) in [(20, 0.4, 7.0, 0.84), (24, 0.65, 12.0, 0.64)] {
        setting.far(canvas, parallax, |canvas, view| {
            add_pillars(canvas, view, spacing, 1.1, layer).fill(setting.tones.on_wall(light));
        });
    }
}

fn texture(canvas: &mut Canvas, setting: &Setting, seen: &Footprint) {
    let tones = setting.tones;
    draw_facets(
        canvas,
        setting.grid(3.4, 3.0),
        seen,
        &[0.43, 0.56].map(|it| tones.shade(it)),
        2,
    );

    // A crater is a pale lip, a bowl in shadow, and the part of its floor that the light reaches.
    let grid = setting.grid(3.0, 3.0);
    let cells = seen.cells(grid, 0.5);
    for (light, shift, size) in [(0.64, -0.1, 1.1), (0.24, 0.0, 1.0), (0.41, -0.2, 0.8)] {
        for &cell in &cells {
            let [chance, girth] = grid.noise(cell, 5).to_array();
            if chance < 0.6 {
                let radius = 0.2 + 0.75 * girth * girth;
                let at = grid.jittered(cell, Vec2::splat((2.8 - 2.2 * radius) / 3.0));
                canvas.add_circle(at + SUN * shift * radius, radius * size);
            }
        }
        canvas.fill(tones.shade(light));
    }
    let grid = setting.grid(1.7, 1.7);
    for cell in seen.cells(grid, 0.6) {
        let size = grid.noise(cell, 6).x;
        add_pebble(
            canvas,
            grid.jittered(cell, Vec2::ONE),
            Vec2::splat(0.03 + 0.07 * size),
            size,
        );
    }
    canvas.fill(tones.shade(0.33));
}

fn crust(canvas: &mut Canvas, setting: &Setting, all: &[Stretch]) {
    draw_faces(canvas, setting, all, |canvas, stretch| {
        for (along, size) in [-0.5, 0.5].into_iter().zip(stretch.noise(2).to_array()) {
            add_pebble(
                canvas,
                stretch.point(along, -0.04),
                Vec2::splat(0.24 + 0.24 * size),
                size,
            );
        }
    });
}

fn scenery(canvas: &mut Canvas, setting: &Setting, all: &[Stretch]) {
    draw_stalactites(canvas, setting, all);
    draw_rubble(canvas, setting, all);
}
