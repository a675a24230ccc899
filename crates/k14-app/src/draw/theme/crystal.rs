//! Facets and prisms, under an aurora.

use k14_geom::{Angle, Vec2, vec2};

use super::art::{Art, Setting};
use super::parts::{add_ridge, draw_faces, draw_facets, some, spaced};
use crate::canvas::{Canvas, Ink};
use crate::draw::footprint::Footprint;
use crate::draw::pattern::{Grid, noise, swell};
use crate::draw::rim::Stretch;

pub const ART: Art = Art {
    rock: Ink::hex(0x484a9c),
    zenith: Ink::hex(0x070620),
    horizon: Ink::hex(0x4a3278),
    wall: Ink::hex(0x1a1638),
    starlight: 0.9,
    is_daytime: false,
    heavens,
    distance,
    cavern,
    texture,
    crust,
    scenery,
};

/// A prism shows two faces, and each is filled with its own ink.
const FACES: [f32; 2] = [-1.0, 1.0];

fn add_prism_face(canvas: &mut Canvas, root: Vec2, tip: Vec2, width: f32, face: f32) {
    let way = (tip - root).normalize_or_zero();
    let side = way.perp() * -0.5 * width * face;
    canvas.add_loop([root, root + side * 0.7, tip - way * width * 0.9 + side, tip]);
}

fn heavens(canvas: &mut Canvas, setting: &Setting) {
    let drift = 0.12 * setting.seconds;
    let ink = Ink::hex(0x40e0b0).towards(setting.tones.rim, 0.3);
    let places: Vec<f32> = Grid::endless(Vec2::splat(0.8))
        .columns(setting.view)
        .map(|it| it as f32 * 0.8)
        .collect();
    // Curtains with one hem, so that they are brightest along it and fade upward.
    let hem = |x: f32| 2.6 + 0.07 * x + 2.6 * swell(x / 7.0 + 0.3 * drift, 1);
    for (layer, height) in [(2, 0.35), (3, 0.9), (4, 1.7), (5, 2.8)] {
        let top = |&x: &f32| {
            vec2(
                x + 0.2 * height,
                hem(x) + height * (0.45 + swell(x / 2.2 - drift, layer)),
            )
        };
        let bottom = places.iter().map(|&x| vec2(x, hem(x)));
        canvas
            .add_loop(bottom.chain(places.iter().rev().map(top)))
            .fill(ink.faded(0.06));
    }
}

fn distance(canvas: &mut Canvas, setting: &Setting) {
    for (layer, parallax, nearness) in [(1, 0.15, 0.3), (3, 0.28, 0.56), (5, 0.45, 0.82)] {
        setting.far(canvas, parallax, |canvas, view| {
            let ground = |x: f32| 1.4 * swell(x / 3.0, layer) - 4.5 * parallax;
            let ink = setting.tones.hazy(nearness);
            for (face, ink) in FACES.into_iter().zip([ink.times(1.16), ink]) {
                for (x, seed) in spaced(view.inflated(2.0), 5.0 * parallax + 0.8, layer) {
                    let [lean, size] = noise(seed, 0, 2).to_array();
                    let (root, height) = (vec2(x, ground(x) - 0.8), 1.6 + 4.2 * size.powi(3));
                    add_prism_face(
                        canvas,
                        root,
                        root + vec2(0.6 * lean - 0.3, 1.0) * height,
                        0.22 * height,
                        face,
                    );
                }
                canvas.fill(ink);
            }
            add_ridge(canvas, view, 1.5, ground).fill(ink);
        });
    }
}

fn cavern(canvas: &mut Canvas, setting: &Setting) {
    for (layer, parallax, size, lights) in
        [(20, 0.4, 8.0, [1.12, 0.88]), (24, 0.65, 13.0, [0.82, 0.62])]
    {
        setting.far(canvas, parallax, |canvas, view| {
            // Great beams that cross the cave, with a point at each end.
            let grid = Grid::endless(Vec2::splat(size));
            for (face, light) in FACES.into_iter().zip(lights) {
                for cell in grid.cells(view) {
                    let [lean, girth] = grid.noise(cell, layer).to_array();
                    let arm = Angle::degrees(50.0 + 80.0 * lean).direction() * size * 0.8;
                    let (middle, side) =
                        (grid.jittered(cell, Vec2::splat(0.7)), arm.perp() * -face);
                    let side = side * (0.06 + 0.07 * girth);
                    let shape = [-arm, side - arm * 0.8, side + arm * 0.8, arm];
                    canvas.add_loop(shape.map(|corner| middle + corner));
                }
                canvas.fill(setting.tones.on_wall(light));
            }
        });
    }
}

fn texture(canvas: &mut Canvas, setting: &Setting, seen: &Footprint) {
    let (tones, grid) = (setting.tones, setting.grid(1.9, 2.6));
    draw_facets(
        canvas,
        grid,
        seen,
        &[0.28, 0.39, 0.58, 0.68].map(|it| tones.shade(it)),
        2,
    );
    // Light catches some of the edges.
    let corner = |cell| grid.jittered(cell, Vec2::splat(0.6));
    for (x, y) in seen.cells(grid, 0.3) {
        let chance = grid.noise((x, y), 7).x;
        if chance < 0.3 {
            let to = corner((x + i64::from(chance < 0.15), y + 1));
            canvas.add_bar(corner((x, y)), to, [0.06, 0.0]);
        }
    }
    canvas.fill(tones.rock.towards(tones.rim, 0.5));
}

fn crust(canvas: &mut Canvas, setting: &Setting, all: &[Stretch]) {
    let tip = |stretch: &Stretch| {
        stretch.point(stretch.noise(2).x - 0.5, -0.4 - 0.8 * stretch.noise(2).y)
    };
    draw_faces(canvas, setting, all, |canvas, stretch| {
        canvas.add_loop([
            stretch.point(-1.3, 0.0),
            tip(stretch),
            stretch.point(1.3, 0.0),
        ]);
    });
    for stretch in some(all, 0.6, 3) {
        canvas.add_loop([
            stretch.point(-1.3, 0.0),
            tip(stretch),
            stretch.point(-0.1, 0.0),
        ]);
    }
    canvas.fill(setting.tones.rim.faded(0.16));
}

fn scenery(canvas: &mut Canvas, setting: &Setting, all: &[Stretch]) {
    let tones = setting.tones;
    let gem = tones.dim(0.7).towards(tones.rim, 0.14);
    for (layer, longest, ink) in [(10, 1.5, tones.dim(0.22)), (30, 0.7, gem)] {
        for (face, ink) in FACES.into_iter().zip([ink.times(1.25), ink.times(0.85)]) {
            for stretch in some(all, 0.27, layer) {
                for (shard, fan, size) in [(1, -0.6, 0.65), (2, 0.0, 1.0), (3, 0.6, 0.55)] {
                    let [lean, length] = stretch.noise(layer + shard).to_array();
                    let length = longest * size * (0.55 + 0.45 * length);
                    let way = Angle::radians(0.4 * lean - 0.2 - fan)
                        .direction()
                        .rotate(stretch.out);
                    let root = stretch.point(0.3 * fan, -0.08);
                    add_prism_face(canvas, root, root + way * length, 0.3 * length, face);
                }
            }
            canvas.fill(ink);
        }
    }
}
