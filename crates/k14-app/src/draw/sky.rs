//! The air, the stars and the edge of the atmosphere. Lengths are in metres.

use k14_game::Scenery;
use k14_geom::{Aabb, Vec2, vec2};

use super::pattern::{cells, noise};
use crate::canvas::{Canvas, Ink};

const SPACE: Ink = Ink::hex(0x020308);
/// The air thins to space in this many bands a metre high, too close in colour to see.
const BANDS: u8 = 12;
/// Stars would read as holes in a cave's roof. They start to fade this far under the top of the
/// atmosphere, and would be gone after this much more.
const STARS_FADE_FROM: f32 = 14.0;
const STARS_FADE_OVER: f32 = 22.0;
const DASH_SPACING: f32 = 1.5;

struct StarLayer {
    /// How far it moves when the rock moves by 1.
    parallax: f32,
    spacing: f32,
    half_size: f32,
    brightness: f32,
}

const STARS: [StarLayer; 3] = [
    StarLayer {
        parallax: 0.12,
        spacing: 3.2,
        half_size: 0.028,
        brightness: 0.4,
    },
    StarLayer {
        parallax: 0.25,
        spacing: 5.4,
        half_size: 0.04,
        brightness: 0.65,
    },
    StarLayer {
        parallax: 0.45,
        spacing: 7.6,
        half_size: 0.05,
        brightness: 0.9,
    },
];

pub fn draw_sky(canvas: &mut Canvas, scenery: &Scenery, view: Aabb) {
    let ceiling = scenery.bounds.max.y;
    draw_air(canvas, scenery.palette.sky.into(), ceiling, view);
    draw_stars(canvas, ceiling, view);

    // A whole number of dashes goes round the planet.
    let period = scenery.bounds.size().x;
    let spacing = period / (period / DASH_SPACING).round();
    let line = Aabb::new(vec2(view.min.x, 0.0), vec2(view.max.x, 0.0));
    for (dash, _) in cells(line, Vec2::splat(spacing)).filter(|&(_, row)| row == 0) {
        canvas.add([0.0, 0.5].map(|part| vec2((dash as f32 + part) * spacing, ceiling)));
    }
    canvas.stroke(0.04, Ink::from(scenery.palette.rim).faded(0.45));
}

fn draw_air(canvas: &mut Canvas, air: Ink, ceiling: f32, view: Aabb) {
    canvas.wash(air);
    for band in 1..=BANDS {
        let bottom = ceiling - f32::from(BANDS - 1) + f32::from(band - 1);
        // Bands overlap a little, so that no crack shows between them.
        let top = match band {
            BANDS => view.max.y,
            _ => (bottom + 1.1).min(view.max.y),
        };
        if top > view.min.y && bottom < top {
            let low = vec2(view.min.x, bottom.max(view.min.y));
            canvas
                .add_box(Aabb::new(low, vec2(view.max.x, top)))
                .fill(air.towards(SPACE, f32::from(band) / f32::from(BANDS)));
        }
    }
}

fn draw_stars(canvas: &mut Canvas, ceiling: f32, view: Aabb) {
    let depth = ceiling - STARS_FADE_FROM - view.center().y;
    let clearness = (1.0 - depth / STARS_FADE_OVER).clamp(0.15, 1.0);
    for (index, layer) in (0..).zip(STARS) {
        let drift = view.center() * (1.0 - layer.parallax);
        for (column, row) in cells(view.translated(-drift), Vec2::splat(layer.spacing)) {
            let place = vec2(column as f32, row as f32) + noise(column, row, index);
            let star = drift + place * layer.spacing;
            canvas.add_box(Aabb::around(star, Vec2::splat(layer.half_size)));
        }
        canvas.fill(Ink::WHITE.faded(layer.brightness * clearness));
    }
}
