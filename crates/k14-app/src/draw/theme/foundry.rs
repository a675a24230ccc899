//! Riveted plate, pipes and gears, under smoke.

use k14_geom::{Aabb, Angle, Vec2, vec2};

use super::art::{Art, Setting};
use super::parts::{add_ridge, add_truss, pick, some, spaced};
use crate::canvas::{Canvas, Ink};
use crate::draw::footprint::Footprint;
use crate::draw::pattern::{Cell, Grid, noise, swell};
use crate::draw::rim::Stretch;

pub const ART: Art = Art {
    rock: Ink::hex(0x565a5e),
    zenith: Ink::hex(0x14131a),
    horizon: Ink::hex(0x74381f),
    wall: Ink::hex(0x221b1c),
    starlight: 0.0,
    is_daytime: false,
    heavens,
    distance,
    cavern,
    texture,
    crust,
    scenery,
};

const EMBER: Ink = Ink::hex(0xe07a2c);

/// Banks of cloud, lit from below.
fn heavens(canvas: &mut Canvas, setting: &Setting) {
    const POINTS: u8 = 160;
    let (tones, view) = (setting.tones, setting.view);
    for (layer, height, speed, light) in [
        (1, 3.2, 0.15, 0.36),
        (3, 5.0, 0.3, 0.22),
        (5, 6.8, 0.5, 0.1),
    ] {
        let underside = |x: f32| {
            let x = x + speed * setting.seconds;
            let billow = (x * 1.1 + 3.0 * swell(x / 3.0, layer + 1)).sin().abs();
            vec2(0.0, height + 1.8 * swell(x / 7.0, layer) - 0.4 * billow)
        };
        let line =
            (0..=POINTS).map(|it| view.min.x + view.size().x * f32::from(it) / f32::from(POINTS));
        let top = [view.max, vec2(view.min.x, view.max.y)];
        canvas
            .add_loop(line.map(|x| underside(x) + Vec2::X * x).chain(top))
            .fill(tones.zenith.towards(tones.horizon, light));
    }
}

fn distance(canvas: &mut Canvas, setting: &Setting) {
    for (layer, parallax, nearness) in [(1, 0.15, 0.32), (3, 0.28, 0.6), (5, 0.45, 0.85)] {
        setting.far(canvas, parallax, |canvas, view| {
            let (ground, size) = (0.6 - 5.0 * parallax, 0.6 + 1.6 * parallax);
            let works = || spaced(view.inflated(2.0), 2.4 * size, layer);
            let ink = setting.tones.hazy(nearness);
            for (x, seed) in works() {
                add_works(canvas, vec2(x, ground), size, seed);
            }
            canvas.fill(ink);
            add_ridge(canvas, view, 8.0, |_| ground + 0.05).fill(ink);
            for (x, seed) in works() {
                for window in (0..4u8).filter(|&it| noise(seed, it.into(), 9).x < 0.4) {
                    let at = vec2(x, ground) + vec2(0.3 * f32::from(window) - 0.45, 0.3) * size;
                    canvas.add_box(Aabb::around(at, vec2(0.07, 0.04) * size));
                }
            }
            canvas.fill(ink.towards(EMBER, 0.4));
        });
    }
}

/// A shed, a chimney, a cooling tower or a tank.
fn add_works(canvas: &mut Canvas, foot: Vec2, size: f32, seed: i64) {
    const HALVES: [&[(f32, f32)]; 4] = [
        &[(1.3, 0.0), (1.3, 0.7), (0.5, 1.0), (0.5, 1.2), (0.0, 1.35)],
        &[
            (0.8, 0.0),
            (0.8, 0.6),
            (0.22, 0.6),
            (0.13, 3.2),
            (0.19, 3.2),
            (0.19, 3.35),
        ],
        &[
            (0.95, 0.0),
            (0.65, 0.7),
            (0.5, 1.3),
            (0.5, 1.7),
            (0.56, 2.0),
        ],
        &[
            (0.75, 0.0),
            (0.75, 1.1),
            (0.55, 1.35),
            (0.04, 1.5),
            (0.02, 2.2),
        ],
    ];
    let [kind, height] = noise(seed, 0, 8).to_array();
    let half = HALVES[pick(kind, HALVES.len())];
    let outline = half
        .iter()
        .copied()
        .chain(half.iter().rev().map(|&(x, y)| (-x, y)));
    canvas.add_loop(outline.map(|(x, y)| foot + vec2(x, y * (0.75 + 0.5 * height)) * size));
}

fn cavern(canvas: &mut Canvas, setting: &Setting) {
    let tones = setting.tones;
    setting.far(canvas, 0.4, |canvas, view| {
        let grid = Grid::endless(Vec2::splat(9.0));
        for cell in grid.cells(view) {
            let [girth, rate] = grid.noise(cell, 20).to_array();
            let (at, radius) = (grid.jittered(cell, Vec2::splat(0.3)), 1.6 + 1.6 * girth);
            if view.inflated(radius).contains(at) {
                let turn = Angle::radians((rate - 0.5) * 0.3 * setting.seconds);
                add_gear(canvas, at, radius, turn);
            }
        }
        canvas.fill(tones.on_wall(0.82));
    });
    setting.far(canvas, 0.65, |canvas, view| {
        let grid = Grid::endless(vec2(2.0, 11.0));
        // The ends fall on whole pairs of bays, so that the zigzag stays put.
        let [low, high] = [
            view.min.y.div_euclid(2.0) * 2.0,
            view.max.y.div_euclid(2.0) * 2.0 + 2.0,
        ];
        for (x, _) in spaced(view, 13.0, 24) {
            add_truss(canvas, vec2(x, low), vec2(x, high), 1.0);
        }
        for y in grid.rows(view).map(|row| grid.corner((0, row)).y) {
            for (lift, girth) in [(0.0, 0.45), (0.6, 0.2)] {
                canvas.add_bar(
                    vec2(view.min.x, y + lift),
                    vec2(view.max.x, y + lift),
                    [girth; 2],
                );
            }
            for x in grid
                .columns(view)
                .filter(|it| it % 2 == 0)
                .map(|it| grid.corner((it, 0)).x)
            {
                canvas.add_bar(vec2(x, y - 0.35), vec2(x, y + 0.8), [0.2; 2]);
            }
        }
        canvas.fill(tones.on_wall(0.62));
    });
}

fn add_gear(canvas: &mut Canvas, at: Vec2, radius: f32, turn: Angle) {
    const TEETH: u8 = 14;
    const TOOTH: [(f32, f32); 4] = [(0.0, 0.87), (0.12, 1.0), (0.42, 1.0), (0.54, 0.87)];
    let point = |teeth: f32, reach: f32| {
        at + (turn + Angle::FULL_TURN * (teeth / f32::from(TEETH))).direction() * radius * reach
    };
    let teeth = (0..TEETH)
        .flat_map(|tooth| TOOTH.map(|(part, reach)| point(f32::from(tooth) + part, reach)));
    canvas.add_loop(teeth);
    // Wound the other way, these are holes.
    for first in [0.0, 3.5, 7.0, 10.5] {
        let hole = [
            (0.8, 0.25),
            (2.7, 0.25),
            (3.2, 0.68),
            (2.25, 0.68),
            (1.25, 0.68),
            (0.3, 0.68),
        ];
        canvas.add_loop(hole.map(|(part, reach)| point(first + part, reach)));
    }
}

fn texture(canvas: &mut Canvas, setting: &Setting, seen: &Footprint) {
    const LIGHTS: [f32; 4] = [0.5, 0.36, 0.43, 0.57];
    let (tones, grid, view) = (setting.tones, setting.grid(3.4, 2.0), setting.view);
    let plate = |cell: Cell| {
        let low = grid.corner(cell) + Vec2::X * 0.5 * grid.size.x * cell.1.rem_euclid(2) as f32;
        Aabb::new(low, low + grid.size)
    };
    let mut cells: Vec<Cell> = grid.cells(view).collect();
    cells.retain(|&it| seen.touches(plate(it)));
    for (index, light) in LIGHTS.into_iter().enumerate().skip(1) {
        for &cell in cells
            .iter()
            .filter(|&&it| pick(grid.noise(it, 4).x, LIGHTS.len()) == index)
        {
            canvas.add_box(plate(cell));
        }
        canvas.fill(tones.shade(light));
    }
    let plates = || cells.iter().map(|&it| (plate(it), grid.noise(it, 5).x));
    let add_slots = |canvas: &mut Canvas, plate: Aabb| {
        for slot in [-0.45, -0.15, 0.15, 0.45] {
            canvas.add_box(Aabb::around(
                plate.center() + Vec2::X * slot,
                vec2(0.06, 0.32),
            ));
        }
    };
    for (plate @ Aabb { min, max }, chance) in plates() {
        canvas.add_box(Aabb::new(min, vec2(max.x, min.y + 0.06)));
        canvas.add_box(Aabb::new(min, vec2(min.x + 0.06, max.y)));
        if chance < 0.12 {
            add_slots(canvas, plate);
        }
    }
    canvas.fill(tones.shade(0.08));
    for (plate, _) in plates() {
        for corner in [
            vec2(1.0, 1.0),
            vec2(-1.0, 1.0),
            vec2(1.0, -1.0),
            vec2(-1.0, -1.0),
        ] {
            canvas.add_circle(
                plate.center() + 0.03 + corner * (0.5 * grid.size - 0.24),
                0.06,
            );
        }
    }
    canvas.fill(tones.shade(0.72));
    for (plate, _) in plates().filter(|&(_, chance)| chance > 0.93) {
        add_slots(canvas, plate);
    }
    canvas.fill(EMBER.towards(tones.rock, 0.25));
}

/// A girder.
fn crust(canvas: &mut Canvas, setting: &Setting, all: &[Stretch]) {
    for (depth, light) in [(0.56, 0.08), (0.48, 0.68), (0.38, 0.42), (0.1, 0.74)] {
        for stretch in all {
            let shape = [(-1.04, 0.0), (-1.04, -depth), (1.04, -depth), (1.04, 0.0)];
            canvas.add_loop(shape.map(|(along, height)| stretch.point(along, height)));
        }
        canvas.fill(setting.tones.shade(light));
    }
    for stretch in all {
        canvas.add_circle(stretch.point(0.0, -0.24), 0.06);
    }
    canvas.fill(setting.tones.shade(0.85));
}

fn scenery(canvas: &mut Canvas, setting: &Setting, all: &[Stretch]) {
    let tones = setting.tones;
    // Chains.
    for stretch in some(all, 0.3, 10).filter(|it| it.is_roof()) {
        let sway = 0.05 * (setting.seconds + 9.0 * stretch.noise(11).y).sin();
        for link in 0..3 + pick(stretch.noise(11).x, 6) as u8 {
            let at =
                |links: f32| stretch.middle + vec2(sway, -1.0) * 0.2 * (f32::from(link) + links);
            canvas.add_bar(at(0.0), at(1.05), [[0.11, 0.04][usize::from(link % 2)]; 2]);
        }
    }
    // Railings.
    for stretch in some(all, 0.4, 12).filter(|it| it.out.y > 0.9) {
        let top = |along: f32, height: f32| stretch.point(along, 0.0) + Vec2::Y * height;
        for along in [-1.0, 0.0, 1.0] {
            canvas.add_bar(top(along, 0.0), top(along, 0.42), [0.04; 2]);
        }
        for height in [0.22, 0.42] {
            canvas.add_bar(top(-1.0, height), top(1.0, height), [0.04; 2]);
        }
    }
    canvas.fill(tones.dim(0.45));
    // Pipes that come out of the plate and go back in.
    for stretch in some(all, 0.22, 14) {
        let height = 0.2 + 0.2 * stretch.noise(14).y;
        let shape = [
            (-0.8, -0.1),
            (-0.8, height - 0.1),
            (-0.6, height),
            (0.6, height),
            (0.8, height - 0.1),
            (0.8, -0.1),
        ];
        canvas.add(shape.map(|(along, height)| stretch.point(along, height)));
    }
    canvas
        .stroke_and_keep(0.15, tones.dim(0.5).towards(EMBER, 0.08))
        .stroke(0.04, tones.dim(0.8).towards(EMBER, 0.12));
}
