//! Beds of cut stone, with mesas and cranes against a low sun.

use k14_geom::{Aabb, Vec2, vec2};

use super::art::{Art, Setting};
use super::parts::{
    add_pebble, add_pillars, add_ridge, add_truss, draw_faces, draw_halo, draw_rubble,
    draw_stalactites, pick, some, spaced,
};
use crate::canvas::{Canvas, Ink};
use crate::draw::footprint::Footprint;
use crate::draw::pattern::{Grid, ease, noise, swell};
use crate::draw::rim::Stretch;

pub const ART: Art = Art {
    rock: Ink::hex(0x86603f),
    zenith: Ink::hex(0x1a1533),
    horizon: Ink::hex(0x8c4a3c),
    wall: Ink::hex(0x281b22),
    starlight: 0.45,
    is_daytime: true,
    heavens,
    distance,
    cavern,
    texture,
    crust,
    scenery,
};

fn heavens(canvas: &mut Canvas, setting: &Setting) {
    let (sun, ink) = (vec2(-7.0, 1.6), Ink::hex(0xc9784a));
    draw_halo(canvas, sun, 2.2, ink.faded(0.1));
    canvas.add_circle(sun, 2.2).fill(ink);
    for (x, y, half) in [
        (-8.5, 1.9, 4.5),
        (-4.5, 2.7, 3.5),
        (7.0, 4.2, 6.0),
        (10.5, 3.6, 4.0),
        (-12.0, 5.2, 4.0),
    ] {
        let shape = [
            (-1.0, 0.0),
            (-0.2, 0.2),
            (0.4, 0.13),
            (1.0, 0.0),
            (0.1, -0.08),
        ];
        canvas.add_loop(shape.map(|(along, up)| vec2(x + along * half, y + up)));
    }
    canvas.fill(setting.tones.horizon.times(0.85).faded(0.7));
}

fn distance(canvas: &mut Canvas, setting: &Setting) {
    for (layer, parallax, nearness) in [(1, 0.15, 0.3), (3, 0.28, 0.56), (5, 0.45, 0.8)] {
        setting.far(canvas, parallax, |canvas, view| {
            // Benches: level, with short slopes between.
            let height = |x: f32| {
                let benches = 3.4 * swell(x / 5.5, layer);
                let stepped = benches.floor() + ease(4.0 * benches.fract() - 3.0);
                stepped + 0.12 * swell(x, layer + 1) - 5.0 * parallax
            };
            let ink = setting.tones.hazy(nearness);
            if layer > 1 {
                for (x, seed) in spaced(view, 21.0, layer) {
                    add_crane(canvas, vec2(x, height(x) - 1.0), 9.0 * parallax + 1.5, seed);
                }
                canvas.fill(ink);
            }
            add_ridge(canvas, view, 0.5, height).fill(ink);
        });
    }
}

fn add_crane(canvas: &mut Canvas, foot: Vec2, size: f32, seed: i64) {
    let [facing, drop] = noise(seed, 0, 7).to_array();
    let at = |x: f32, y: f32| foot + vec2(x * (facing - 0.5).signum(), y) * size;
    add_truss(canvas, foot, at(0.0, 1.0), 0.07 * size);
    add_truss(canvas, at(-0.25, 0.85), at(0.7, 0.85), 0.05 * size);
    let hook = at(0.55, 0.65 - 0.25 * drop);
    for (from, to) in [
        (at(-0.25, 0.87), at(0.0, 1.0)),
        (at(0.0, 1.0), at(0.6, 0.87)),
        (at(0.55, 0.85), hook),
    ] {
        canvas.add_bar(from, to, [0.008 * size; 2]);
    }
    for weight in [hook, at(-0.2, 0.8)] {
        canvas.add_box(Aabb::around(weight, vec2(0.05, 0.035) * size));
    }
}

fn cavern(canvas: &mut Canvas, setting: &Setting) {
    let tones = setting.tones;
    setting.far(canvas, 0.4, |canvas, view| {
        add_pillars(canvas, view, 8.0, 1.6, 20).fill(tones.on_wall(0.85));
    });
    // Timber staging.
    setting.far(canvas, 0.65, |canvas, view| {
        let grid = Grid::endless(vec2(2.6, 2.8));
        for (x, seed) in spaced(view, 14.0, 24) {
            for post in [x, x + grid.size.x] {
                canvas.add_bar(vec2(post, view.min.y), vec2(post, view.max.y), [0.24; 2]);
            }
            for row in grid.rows(view) {
                let at =
                    |across: f32, up: f32| vec2(x, 0.0) + vec2(across, row as f32 + up) * grid.size;
                let [brace, jut] = noise(seed, row, 25).to_array();
                canvas.add_bar(at(-0.2, 0.0), at(1.2 + jut * jut, 0.0), [0.2; 2]);
                if brace < 0.65 {
                    canvas.add_bar(at(0.0, 0.0), at(1.0, 1.0), [0.12; 2]);
                }
                if brace > 0.35 {
                    canvas.add_bar(at(1.0, 0.0), at(0.0, 1.0), [0.12; 2]);
                }
            }
        }
        canvas.fill(tones.on_wall(0.66));
    });
}

fn texture(canvas: &mut Canvas, setting: &Setting, seen: &Footprint) {
    const LIGHTS: [f32; 5] = [0.5, 0.22, 0.36, 0.6, 0.72];
    let (tones, grid, view) = (setting.tones, setting.grid(2.4, 0.85), setting.view);
    let folds = setting.grid(9.6, 1.0);
    // The floor of a bed. All the beds fold together, and each wanders a little by itself.
    let floor = |(column, row): (i64, i64)| {
        let corner = grid.jittered((column, row), vec2(0.0, 0.22));
        let along = corner.x / folds.size.x;
        let [from, to] = [0, 1].map(|step| folds.noise((along.floor() as i64 + step, 0), 3).x);
        let fold = from + (to - from) * ease(along - along.floor());
        corner + Vec2::Y * (1.3 * fold + 0.6 * noise(0, row, 4).x)
    };
    let view = Aabb::new(view.min - Vec2::Y * 2.0, view.max);
    let columns: Vec<i64> = grid.columns(view).collect();
    // A tall view has more beds than a grid gives rows, so they are counted here.
    let rows = (view.min.y / grid.size.y) as i64 - 1..=(view.max.y / grid.size.y) as i64 + 1;
    let mut slabs: Vec<(i64, [Vec2; 4], Vec2)> = Vec::new();
    for cell @ (column, row) in rows.flat_map(|row| columns.iter().map(move |&it| (it, row))) {
        // Folding lifts a slab by up to 2 m.
        if seen.touches(Aabb::new(
            grid.corner(cell) - 0.1,
            grid.corner(cell) + grid.size + Vec2::Y * 2.0,
        )) {
            let corners =
                [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(dx, dy)| floor((column + dx, row + dy)));
            slabs.push((row, corners, grid.noise(cell, 6)));
        }
    }
    for (index, light) in LIGHTS.into_iter().enumerate().skip(1) {
        for (row, corners, _) in &slabs {
            if pick(noise(0, *row, 5).x, LIGHTS.len()) == index {
                canvas.add_loop(*corners);
            }
        }
        canvas.fill(tones.shade(light));
    }
    for (
        _,
        [a, b, c, d],
        Vec2 {
            x: chance,
            y: along,
        },
    ) in slabs
    {
        let (low, high) = (a.lerp(b, along), d.lerp(c, along));
        if chance < 0.3 {
            canvas.add_bar(low, high + Vec2::X * (chance - 0.15), [0.02, 0.07]);
        } else if chance < 0.45 {
            add_pebble(canvas, low.midpoint(high), vec2(0.5, 0.28) * chance, along);
        }
    }
    canvas.fill(tones.shade(0.16));
}

fn crust(canvas: &mut Canvas, setting: &Setting, all: &[Stretch]) {
    let block = |canvas: &mut Canvas, stretch: &Stretch, gap: f32| {
        let (depth, end) = (0.3 + 0.35 * stretch.noise(2).x - gap, 1.0 - gap);
        let shape = [
            (-end, 0.0),
            (-end, 0.1 - depth),
            (0.2 - end, -depth),
            (end - 0.1, -depth),
            (end, 0.0),
        ];
        canvas.add_loop(shape.map(|(along, height)| stretch.point(along, height)));
    };
    for stretch in all {
        block(canvas, stretch, -0.04);
    }
    canvas.fill(setting.tones.shade(0.15));
    draw_faces(canvas, setting, all, |canvas, stretch| {
        block(canvas, stretch, 0.04)
    });
}

fn scenery(canvas: &mut Canvas, setting: &Setting, all: &[Stretch]) {
    draw_stalactites(canvas, setting, all);
    draw_rubble(canvas, setting, all);
    // Tufts of dry grass.
    for stretch in some(all, 0.3, 18).filter(|it| it.is_floor()) {
        let root = stretch.point(stretch.noise(18).y - 0.5, 0.0);
        let sway = 0.04 * (1.7 * setting.seconds + 9.0 * stretch.noise(19).x).sin();
        for blade in -2..=2 {
            let height = 0.22 + 0.3 * stretch.noise(22 + i64::from(blade)).x;
            let lean = f32::from(blade as i8);
            canvas.add_bar(
                root + Vec2::X * 0.03 * lean,
                root + vec2(0.11 * lean + sway, height),
                [0.06, 0.0],
            );
        }
    }
    canvas.fill(setting.tones.dim(0.8).towards(Ink::hex(0x8a8a40), 0.4));
}
