//! Stars and distant planets, behind the screens that have no flight behind them.

use k14_game::Theme;
use k14_geom::{Aabb, Vec2, vec2};

use super::sheet::SHEET;
use crate::canvas::{Canvas, Ink};

/// The colour that stands for a chapter.
pub fn theme_ink(theme: Theme) -> Ink {
    match theme {
        Theme::Quarry => Ink::hex(0xf0a860),
        Theme::Crystal => Ink::hex(0xd08cff),
        Theme::Foundry => Ink::hex(0xff7658),
        Theme::Abyss => Ink::hex(0x4fe6c4),
        _ => Ink::hex(0xa9c4f5),
    }
}

/// `travel` is how far the nearest have gone by.
pub fn draw_stars(canvas: &mut Canvas, page: Aabb, travel: Vec2) {
    /// Each layer's count, nearness and brightness.
    const LAYERS: [(u32, f32, f32); 3] = [(150, 0.45, 0.3), (60, 0.7, 0.5), (22, 1.0, 0.8)];
    canvas.wash(Ink::hex(0x050711));
    let mut random = fastrand::Rng::with_seed(14);
    for (count, nearness, brightness) in LAYERS {
        for _ in 0..count {
            let part = vec2(random.f32(), random.f32()) - travel * nearness / page.size();
            canvas.add_circle(
                page.min + (part - part.floor()) * page.size(),
                1.5 * nearness,
            );
        }
        canvas.fill(Ink::WHITE.faded(brightness));
    }
}

/// Light that fades out from one radius to another.
pub fn draw_glow(canvas: &mut Canvas, centre: Vec2, [inner, outer]: [f32; 2], ink: Ink) {
    /// All the rings together, each of which is about this wide.
    const OPACITY: f32 = 0.45;
    const RING_WIDTH: f32 = 10.0;
    let rings = ((outer - inner) / RING_WIDTH).clamp(8.0, 28.0) as u8;
    for ring in 1..=rings {
        let part = f32::from(ring) / f32::from(rings);
        let radius = inner + (outer - inner) * part * part;
        canvas
            .add_circle(centre, radius)
            .fill(ink.faded(OPACITY / f32::from(rings)));
    }
}

/// The edge of a great planet, whose top is at `top`.
pub fn draw_horizon(canvas: &mut Canvas, page: Aabb, top: f32, ink: Ink) {
    const RADIUS: f32 = 1900.0;
    const AIR: f32 = 230.0;
    const BANDS: u8 = 20;
    const STEPS: u8 = 48;
    let edge = |height: f32| {
        let curve = (0..=STEPS).map(move |step| {
            let x = page.min.x + page.size().x * f32::from(step) / f32::from(STEPS);
            vec2(
                x,
                top - height + (x - 0.5 * SHEET.x).powi(2) / (2.0 * RADIUS),
            )
        });
        let below = top + page.size().element_sum();
        curve.chain([vec2(page.max.x, below), vec2(page.min.x, below)])
    };
    for band in 1..=BANDS {
        let height = AIR * (f32::from(band) / f32::from(BANDS)).powi(2);
        canvas.add_loop(edge(height)).fill(ink.faded(0.013));
    }
    canvas.add_loop(edge(1.5)).fill(ink.faded(0.55));
    canvas
        .add_loop(edge(0.0))
        .fill(Ink::NIGHT.towards(ink, 0.07));
}
