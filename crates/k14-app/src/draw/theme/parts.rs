//! Shapes that several themes use.

use k14_geom::{Aabb, Angle, Vec2, vec2};

use super::art::{SUN, Setting};
use crate::canvas::{Canvas, Ink};
use crate::draw::footprint::Footprint;
use crate::draw::pattern::{Grid, noise, swell};
use crate::draw::rim::Stretch;

/// Which of `count` choices a number from 0 to 1 makes.
pub fn pick(part: f32, count: usize) -> usize {
    ((part * count as f32) as usize).min(count - 1)
}

/// The stretches, about this part of them, that the layer of noise chooses.
pub fn some(all: &[Stretch], part: f32, layer: i64) -> impl Iterator<Item = &Stretch> {
    all.iter().filter(move |it| it.noise(layer).x < part)
}

/// Land up to a line, which has a corner every `step` metres.
pub fn add_ridge(
    canvas: &mut Canvas,
    view: Aabb,
    step: f32,
    height: impl Fn(f32) -> f32,
) -> &mut Canvas {
    let places = Grid::endless(Vec2::splat(step))
        .columns(view)
        .map(|it| it as f32 * step);
    let top = places.map(|x| vec2(x, height(x).max(view.min.y)));
    canvas.add_loop(top.chain([
        vec2(view.max.x + step, view.min.y),
        view.min - Vec2::X * step,
    ]))
}

/// The x of things about `spacing` apart that may be in view, each with a number of its own.
pub fn spaced(view: Aabb, spacing: f32, layer: i64) -> impl Iterator<Item = (f32, i64)> {
    let columns = Grid::endless(Vec2::splat(spacing)).columns(view);
    columns.map(move |it| {
        (
            (it as f32 + 0.6 * noise(it, 1, layer).x) * spacing,
            it * 64 + layer,
        )
    })
}

/// Natural pillars, which swell and wander with a corner every `step` metres.
pub fn add_pillars(
    canvas: &mut Canvas,
    view: Aabb,
    spacing: f32,
    step: f32,
    layer: i64,
) -> &mut Canvas {
    let rows: Vec<i64> = Grid::endless(Vec2::splat(step)).rows(view).collect();
    for (x, seed) in spaced(view, spacing, layer) {
        let side = |row: i64, sign: f32| {
            let y = row as f32 * step;
            let along = y + 900.0 * noise(seed, 0, layer).x;
            let girth = 0.04 + 0.24 * swell(along / 7.0, layer).powi(2);
            let half = spacing * girth + 0.3 * step * noise(seed, row, layer + sign as i64).x;
            vec2(x + 2.0 * swell(along / 11.0, layer + 1) + sign * half, y)
        };
        let up = rows.iter().map(|&row| side(row, 1.0));
        canvas.add_loop(up.chain(rows.iter().rev().map(|&row| side(row, -1.0))));
    }
    canvas
}

/// A jittered mesh of triangles. Each ink takes an equal share of them, and `bare` shares are left.
pub fn draw_facets(canvas: &mut Canvas, grid: Grid, seen: &Footprint, inks: &[Ink], bare: usize) {
    let cells = seen.cells(grid, 0.3);
    let corner = |cell| grid.jittered(cell, Vec2::splat(0.6));
    for (index, &ink) in inks.iter().enumerate() {
        for &(x, y) in &cells {
            let shares = grid.noise((x, y), 4).to_array();
            for (share, third) in shares.into_iter().zip([(x, y + 1), (x + 1, y)]) {
                if pick(share, inks.len() + bare) == index {
                    let corners = [(x, y), (x + 1, y + 1), third].map(corner);
                    if seen.touches(Aabb::of_points(corners)) {
                        canvas.add_loop(corners);
                    }
                }
            }
        }
        canvas.fill(ink);
    }
}

/// A shape on each stretch, paler where the rock faces the light, and each a little different.
pub fn draw_faces(
    canvas: &mut Canvas,
    setting: &Setting,
    all: &[Stretch],
    add: impl Fn(&mut Canvas, &Stretch),
) {
    const LIGHTS: [f32; 5] = [0.42, 0.56, 0.68, 0.8, 0.92];
    for (index, light) in LIGHTS.into_iter().enumerate() {
        for stretch in all {
            let facing = 0.3 + 0.3 * stretch.out.dot(SUN) + 0.4 * stretch.noise(1).x;
            if pick(facing, LIGHTS.len()) == index {
                add(canvas, stretch);
            }
        }
        canvas.fill(setting.tones.shade(light));
    }
}

/// An uneven stone.
pub fn add_pebble(canvas: &mut Canvas, at: Vec2, size: Vec2, seed: f32) {
    const CORNERS: u8 = 7;
    canvas.add_loop((0..CORNERS).map(|corner| {
        let jitter = noise((seed * 1e6) as i64, corner.into(), 2);
        let turn = Angle::FULL_TURN * ((f32::from(corner) + 0.6 * jitter.x) / f32::from(CORNERS));
        at + turn.direction() * size * (0.8 + 0.3 * jitter.y)
    }));
}

/// Stones that lie half sunk in the floor.
pub fn draw_rubble(canvas: &mut Canvas, setting: &Setting, all: &[Stretch]) {
    for (layer, size, part) in [(10, 0.36, 0.45), (12, 0.17, 0.9)] {
        for stretch in some(all, 0.4, layer).filter(|it| it.is_floor()) {
            let [along, girth] = stretch.noise(layer + 1).to_array();
            let size = vec2(1.3, 1.0) * size * (0.45 + 0.55 * girth);
            add_pebble(
                canvas,
                stretch.point(along - 0.5, 0.3 * size.y),
                size,
                girth,
            );
        }
        canvas.fill(setting.tones.dim(part));
    }
}

/// Dim spikes that hang from the roof, well behind the ship's plane.
pub fn draw_stalactites(canvas: &mut Canvas, setting: &Setting, all: &[Stretch]) {
    for (layer, longest, part) in [(14, 1.7, 0.16), (16, 0.8, 0.38)] {
        for stretch in some(all, 0.65, layer).filter(|it| it.is_roof()) {
            let [along, length] = stretch.noise(layer + 1).to_array();
            let (root, length) = (
                stretch.point(along - 0.5, -0.15),
                longest * (0.35 + 0.65 * length),
            );
            let shape = [
                (-0.26, 0.0),
                (-0.1, -0.45),
                (0.0, -1.0),
                (0.08, -0.55),
                (0.26, 0.0),
            ];
            canvas.add_loop(shape.map(|corner| root + Vec2::from(corner) * length));
        }
        canvas.fill(setting.tones.dim(part));
    }
}

/// Two rails with a zigzag between them.
pub fn add_truss(canvas: &mut Canvas, from: Vec2, to: Vec2, width: f32) {
    let side = (to - from).normalize_or_zero().perp() * 0.5 * width;
    let bays = (from.distance(to) / width).round().clamp(1.0, 200.0);
    for rail in [side, -side] {
        canvas.add_bar(from + rail, to + rail, [0.16 * width; 2]);
    }
    let node = |bay: u8| from.lerp(to, f32::from(bay) / bays) + [side, -side][usize::from(bay % 2)];
    for bay in 0..bays as u8 {
        canvas.add_bar(node(bay), node(bay + 1), [0.11 * width; 2]);
    }
}

/// Rings of faint ink round something in the sky.
pub fn draw_halo(canvas: &mut Canvas, at: Vec2, radius: f32, ink: Ink) {
    for reach in [1.7, 1.35, 1.13] {
        canvas.add_circle(at, radius * reach).fill(ink);
    }
}
