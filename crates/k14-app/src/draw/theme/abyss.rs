//! Black pillows of lava, and things that glow, under an eclipse.

use k14_geom::{Aabb, Angle, Vec2, vec2};

use super::art::{Art, SUN, Setting};
use super::parts::{add_pebble, add_pillars, add_ridge, draw_faces, draw_halo, some, spaced};
use crate::canvas::{Canvas, Ink};
use crate::draw::footprint::Footprint;
use crate::draw::pattern::{Grid, noise, swell};
use crate::draw::rim::Stretch;

pub const ART: Art = Art {
    rock: Ink::hex(0x2c3c50),
    zenith: Ink::hex(0x010409),
    horizon: Ink::hex(0x0f3f4a),
    wall: Ink::hex(0x0b1a24),
    starlight: 0.6,
    is_daytime: false,
    heavens,
    distance,
    cavern,
    texture,
    crust,
    scenery,
};

/// Adds a stalk that tapers and bends by this many radians, and gives its tip.
fn add_stalk(canvas: &mut Canvas, root: Vec2, reach: Vec2, bend: f32, width: f32) -> Vec2 {
    const JOINTS: usize = 5;
    let turn = Angle::radians(bend / JOINTS as f32).direction();
    let (mut at, mut step) = (root, reach / JOINTS as f32);
    let spine: [(Vec2, Vec2); JOINTS + 1] = std::array::from_fn(|joint| {
        let half = 0.5 * width * (1.0 - 0.8 * joint as f32 / JOINTS as f32);
        let here = (at, step.normalize_or_zero().perp() * half);
        (at, step) = (at + step, turn.rotate(step));
        here
    });
    let back = spine.iter().rev().map(|&(at, side)| at + side);
    canvas.add_loop(spine.iter().map(|&(at, side)| at - side).chain(back));
    spine[JOINTS].0
}

/// The dome of a toadstool.
fn add_cap(canvas: &mut Canvas, at: Vec2, up: Vec2, radius: f32) {
    canvas.add_loop((0..=8u8).map(|step| {
        let way = Angle::degrees(22.5 * f32::from(step)).direction();
        at + (up * (0.62 * way.y - 0.1) - up.perp() * way.x) * radius
    }));
}

fn heavens(canvas: &mut Canvas, setting: &Setting) {
    let (at, tones) = (vec2(6.5, 4.4), setting.tones);
    let corona = tones.rim.towards(Ink::WHITE, 0.3);
    draw_halo(canvas, at, 1.9, corona.faded(0.05));
    canvas
        .add_circle(at + SUN * 0.04, 1.96)
        .fill(corona.faded(0.55));
    canvas.add_circle(at, 1.9).fill(tones.zenith.times(0.5));
}

fn distance(canvas: &mut Canvas, setting: &Setting) {
    for (layer, parallax, nearness) in [(1, 0.15, 0.35), (3, 0.28, 0.65), (5, 0.45, 0.92)] {
        setting.far(canvas, parallax, |canvas, view| {
            let ground = |x: f32| 2.0 * swell(x / 4.0, layer) - 5.0 * parallax;
            let ink = setting.tones.hazy(nearness);
            for (x, seed) in spaced(view.inflated(2.0), 9.0 * parallax + 2.0, layer) {
                let [bend, size] = noise(seed, 0, 2).to_array();
                let (root, height) = (
                    vec2(x, ground(x) - 0.4),
                    1.3 + (2.0 + 4.0 * parallax) * size * size,
                );
                let tip = add_stalk(canvas, root, Vec2::Y * height, bend - 0.5, 0.2 * height);
                add_cap(
                    canvas,
                    tip,
                    Angle::radians(0.6 * bend - 0.3).direction().perp(),
                    0.36 * height,
                );
            }
            canvas.fill(ink);
            add_ridge(canvas, view, 0.6, ground).fill(ink);
        });
    }
}

fn cavern(canvas: &mut Canvas, setting: &Setting) {
    let tones = setting.tones;
    setting.far(canvas, 0.4, |canvas, view| {
        add_pillars(canvas, view, 6.0, 0.6, 20).fill(tones.on_wall(0.8));
        // Colonies of spores, too small and dim to be taken for shots.
        let grid = Grid::endless(Vec2::splat(4.5));
        for cell in grid.cells(view) {
            for spore in 0..(9.0 * grid.noise(cell, 21).x.powi(2)) as i64 {
                let at = grid.jittered(cell, Vec2::ONE) + grid.noise(cell, 30 + spore) * 1.4;
                canvas.add_circle(at, 0.025 + 0.03 * grid.noise(cell, 40 + spore).x);
            }
        }
        canvas.fill(tones.wall.towards(tones.rim, 0.16));
    });
    setting.far(canvas, 0.65, |canvas, view| {
        add_pillars(canvas, view, 11.0, 0.6, 24).fill(tones.on_wall(0.55));
    });
}

fn texture(canvas: &mut Canvas, setting: &Setting, seen: &Footprint) {
    let (tones, grid) = (setting.tones, setting.grid(2.3, 1.7));

    let place = |cell: (i64, i64)| {
        grid.jittered(cell, Vec2::splat(0.3))
            + Vec2::X * 0.5 * grid.size.x * cell.1.rem_euclid(2) as f32
    };
    let mut cells = seen.cells(grid, 0.8);
    cells.retain(|&cell| seen.touches(Aabb::around(place(cell), 0.6 * grid.size)));
    // Each pillow is a pale crown, and then its body a little lower.
    for (light, lift) in [(0.62, 0.07), (0.3, -0.04)] {
        for &cell in &cells {
            let [girth, seed] = grid.noise(cell, 4).to_array();
            add_pebble(
                canvas,
                place(cell) + SUN * lift,
                grid.size * (0.36 + 0.16 * girth),
                seed,
            );
        }
        canvas.fill(tones.shade(light));
    }
    for &cell in cells.iter().filter(|&&it| grid.noise(it, 5).x < 0.3) {
        for spot in 0..4 {
            let at = place(cell) + (grid.noise(cell, 6 + spot) - 0.5) * 0.8;
            canvas.add_circle(at, 0.03 + 0.015 * spot as f32);
        }
    }
    canvas.fill(tones.rock.towards(tones.rim, 0.6));
}

fn crust(canvas: &mut Canvas, setting: &Setting, all: &[Stretch]) {
    draw_faces(canvas, setting, all, |canvas, stretch| {
        let [big, small] = stretch.noise(2).to_array();
        canvas.add_circle(stretch.point(-0.4, 0.0), 0.36 + 0.26 * big);
        canvas.add_circle(stretch.point(0.6, 0.0), 0.24 + 0.16 * small);
    });
}

fn scenery(canvas: &mut Canvas, setting: &Setting, all: &[Stretch]) {
    let tones = setting.tones;
    let sway =
        |stretch: &Stretch, layer| (0.9 * setting.seconds + 9.0 * stretch.noise(layer).y).sin();
    for stretch in some(all, 0.5, 10) {
        let way = if stretch.is_roof() {
            Vec2::NEG_Y
        } else {
            (stretch.out + Vec2::Y * 0.6).normalize()
        };
        for frond in 11..13 {
            let [along, length] = stretch.noise(frond).to_array();
            let root = stretch.point(1.6 * along - 0.8, -0.05);
            add_stalk(
                canvas,
                root,
                way * (0.5 + length),
                2.0 * along - 1.0 + 0.6 * sway(stretch, frond),
                0.12,
            );
        }
    }
    canvas.fill(tones.dim(0.45));

    let mut caps = Vec::new();
    for stretch in some(all, 0.33, 15).filter(|it| !it.is_roof()) {
        for toadstool in 16..18 {
            let [along, size] = stretch.noise(toadstool).to_array();
            let (root, height) = (stretch.point(1.4 * along - 0.7, 0.0), 0.2 + 0.3 * size);
            let up = (stretch.out + Vec2::Y).normalize();
            caps.push((
                add_stalk(canvas, root, up * height, along - 0.5, 0.08),
                up,
                0.45 * height,
            ));
        }
    }
    canvas.fill(tones.dim(1.0));
    for &(at, _, radius) in &caps {
        canvas.add_circle(at, 2.0 * radius);
    }
    canvas.fill(tones.rim.faded(0.06));
    for &(at, up, radius) in &caps {
        add_cap(canvas, at, up, radius);
    }
    canvas.fill(tones.rock.towards(tones.rim, 0.5));
}
