use k14_game::Kind;
use k14_geom::{Aabb, vec2};

use super::look::{Figure, Layer, Look};
use crate::canvas::{Canvas, Ink};

const INKS: [Ink; 4] = [Ink::CYAN, Ink::GREEN, Ink::VIOLET, Ink::AMBER];
/// In metres.
const STRIPE_SPACING: f32 = 0.9;
const MAX_STRIPES: f32 = 400.0;
/// Its edge turns red when less than this part of its open time is left.
const WARNING: f32 = 0.25;

pub const LOOK: Look = Look {
    size: None,
    // It slides into the rock.
    layer: Layer::BehindRock,
    ..Look::new(Kind::Door, draw)
};

/// The ink that a door shares with its switches.
pub fn link_ink(figure: &Figure<'_>) -> Ink {
    let link = figure.model.map_or("", |model| &model.link);
    INKS[link.bytes().map(usize::from).sum::<usize>() % INKS.len()]
}

fn draw(canvas: &mut Canvas, figure: &Figure<'_>) {
    if figure.outline().is_empty() {
        return;
    }
    let corners = || figure.outline().iter().copied();
    let ink = link_ink(figure);
    let area = Aabb::of_points(corners());
    let size = area.size();
    canvas
        .add_loop(corners())
        .fill_and_keep(Ink::NIGHT.towards(ink, 0.16))
        .clip(|canvas| {
            let stripes = ((size.x + size.y) / STRIPE_SPACING).min(MAX_STRIPES) as u16;
            for stripe in 0..stripes {
                let top = area.min.x + STRIPE_SPACING * f32::from(stripe);
                canvas.add([vec2(top - size.y, area.min.y), vec2(top, area.max.y)]);
            }
            canvas.stroke(0.22, ink.faded(0.3));
        });
    let time_left = figure.appearance.glow;
    let is_closing = time_left > 0.0 && time_left < WARNING;
    let edge = if is_closing { Ink::RED } else { ink };
    canvas.add_loop(corners()).stroke(0.07, edge);
}
