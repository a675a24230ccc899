//! The sky and the rock.

use k14_game::Level;
use k14_geom::{Aabb, Vec2, vec2};
use k14_world::Planet;

use super::{Canvas, Ink};

/// The size of the rock's facets, in metres.
const FACET: f32 = 2.6;

/// Three numbers from 0 to 1 that depend only on the cell and the layer.
fn noise(x: i64, y: i64, layer: i64) -> [f32; 3] {
    let mut rng = fastrand::Rng::with_seed(
        (x.wrapping_mul(0x9e37_79b9_7f4a) ^ y.wrapping_mul(0x85eb_ca6b_c2b3) ^ layer << 56) as u64,
    );
    [rng.f32(), rng.f32(), rng.f32()]
}

fn cells(area: Aabb, size: Vec2) -> impl Iterator<Item = (i64, i64)> {
    let (low, high) = ((area.min / size).floor() - 1.0, (area.max / size).floor());
    (low.x as i64..=high.x as i64).take(200).flat_map(move |x| {
        (low.y as i64..=high.y as i64)
            .take(200)
            .map(move |y| (x, y))
    })
}

/// The shifts, in whole periods, that bring something with these bounds into view.
pub fn laps(planet: &Planet, thing: Aabb, view: Aabb) -> impl Iterator<Item = Vec2> + use<> {
    let period = planet.bounds().size().x;
    let (first, last) = (
        ((view.min.x - thing.max.x) / period).ceil(),
        ((view.max.x - thing.min.x) / period).floor(),
    );
    let is_level = thing.min.y <= view.max.y && view.min.y <= thing.max.y;
    (first as i32..=last as i32)
        .take(if is_level { 64 } else { 0 })
        .map(move |lap| vec2(lap as f32 * period, 0.0))
}

pub fn draw_sky(canvas: &mut Canvas, level: &Level, view: Aabb) {
    let (ceiling, air) = (
        level.planet().bounds().max.y,
        Ink::from(level.palette().sky),
    );
    canvas.wash(air);
    // The air thins to space in bands too close in colour to see.
    for band in 0..12u8 {
        let bottom = ceiling - 11.0 + f32::from(band);
        let top = if band == 11 {
            view.max.y
        } else {
            (bottom + 1.1).min(view.max.y)
        };
        if top > view.min.y && bottom < top {
            canvas
                .add_box(Aabb::new(
                    vec2(view.min.x, bottom.max(view.min.y)),
                    vec2(view.max.x, top),
                ))
                .fill(air.towards(Ink::hex(0x020308), f32::from(band + 1) / 12.0));
        }
    }
    for (layer, parallax, size, brightness) in [
        (0, 0.12, 0.028, 0.4),
        (1, 0.25, 0.04, 0.65),
        (2, 0.45, 0.05, 0.9),
    ] {
        let (drift, spacing) = (view.center() * (1.0 - parallax), 3.2 + 2.2 * layer as f32);
        for (x, y) in cells(view.translated(-drift), Vec2::splat(spacing)) {
            let [across, up, _] = noise(x, y, layer);
            canvas.add_box(Aabb::around(
                drift + vec2(x as f32 + across, y as f32 + up) * spacing,
                Vec2::splat(size),
            ));
        }
        // Stars fade deep in a cave, where they would read as holes in the roof.
        canvas.fill(Ink::WHITE.faded(
            brightness * (1.0 - (ceiling - 14.0 - view.center().y) / 22.0).clamp(0.15, 1.0),
        ));
    }
    let dash = level.planet().bounds().size().x / (level.planet().bounds().size().x / 1.5).round();
    for (x, _) in cells(
        Aabb::new(vec2(view.min.x, 0.0), vec2(view.max.x, 0.0)),
        Vec2::splat(dash),
    )
    .filter(|&(_, y)| y == 0)
    {
        canvas.add([
            vec2(x as f32 * dash, ceiling),
            vec2((x as f32 + 0.5) * dash, ceiling),
        ]);
    }
    canvas.stroke(0.04, Ink::from(level.palette().rim).faded(0.45));
}

/// Leaves out points that, with both their neighbours, are off one side of the view.
fn culled(points: impl Iterator<Item = Vec2>, view: Aabb) -> Vec<Vec2> {
    let side = |p: Vec2| p.cmplt(view.min).bitmask() | p.cmpgt(view.max).bitmask() << 2;
    let mut kept: Vec<Vec2> = Vec::new();
    for point in points {
        if matches!(kept[..], [.., a, b] if side(a) & side(b) & side(point) != 0) {
            kept.pop();
        }
        kept.push(point);
    }
    kept
}

/// The outlines of all the rock in view. The ground's is closed outside it.
pub fn rock_outlines(planet: &Planet, view: Aabb) -> Vec<Vec<Vec2>> {
    let view = view.inflated(1.0);
    let column = Aabb::new(
        vec2(planet.bounds().min.x, view.min.y),
        vec2(planet.bounds().max.x, view.max.y),
    );
    let mut ground = culled(
        laps(planet, column, view)
            .flat_map(|lap| planet.ground().points().iter().map(move |&p| p + lap)),
        view,
    );
    if let [first, .., last] = ground[..] {
        let bottom = planet.bounds().min.y.min(view.min.y);
        ground.extend([vec2(last.x, bottom), vec2(first.x, bottom)]);
    }
    let rocks = planet.rocks().iter().flat_map(|rock| {
        laps(planet, rock.bounds(), view)
            .map(move |lap| culled(rock.points().iter().map(|&p| p + lap), view))
    });
    [ground].into_iter().chain(rocks).collect()
}

pub fn add_outlines<'a>(canvas: &'a mut Canvas, outlines: &[Vec<Vec2>]) -> &'a mut Canvas {
    outlines.iter().fold(canvas, |canvas, outline| {
        canvas.add_loop(outline.iter().copied())
    })
}

pub fn draw_rock(canvas: &mut Canvas, level: &Level, view: Aabb) {
    let (outlines, rock, rim) = (
        rock_outlines(level.planet(), view),
        Ink::from(level.palette().rock),
        Ink::from(level.palette().rim),
    );
    add_outlines(canvas, &outlines)
        .fill_and_keep(rock)
        .clip(|canvas| {
            // A whole number of facets goes round the planet, so that the pattern has no seam.
            let period = level.planet().bounds().size().x;
            let facet = FACET.max(view.size().max_element() / 90.0);
            let columns = (period / facet).round().max(1.0);
            let size = vec2(period / columns, facet);
            let noise = |x: i64, y: i64, layer| noise(x.rem_euclid(columns as i64), y, layer);
            let corner = |x: i64, y: i64| {
                (vec2(x as f32, y as f32) + Vec2::from_slice(&noise(x, y, 3)) * 0.5 - 0.25) * size
            };
            for (shades, ink) in [
                (0.0..0.2, rock.towards(rim, 0.045)),
                (0.72..1.0, rock.towards(Ink::NIGHT, 0.2)),
            ] {
                for (x, y) in cells(view.inflated(1.0), size) {
                    let [upper, lower, _] = noise(x, y, 4);
                    for (_, corners) in [
                        (upper, [(x + 1, y + 1), (x, y + 1)]),
                        (lower, [(x + 1, y), (x + 1, y + 1)]),
                    ]
                    .into_iter()
                    .filter(|(shade, _)| shades.contains(shade))
                    {
                        canvas
                            .add_loop([(x, y), corners[0], corners[1]].map(|(x, y)| corner(x, y)));
                    }
                }
                canvas.fill(ink);
            }
        });
    add_outlines(canvas, &outlines)
        .stroke_and_keep(0.6, rim.faded(0.08))
        .stroke_and_keep(0.24, rim.faded(0.2))
        .stroke(0.07, rim);
}
