use k14_game::Kind;
use k14_geom::{Aabb, Pose, Vec2, vec2};

use super::badge::Badge;
use super::look::{Figure, Layer, Look, MapSpot, badge_variety};
use crate::canvas::{Canvas, Ink};

/// In metres.
const STRIPE: f32 = 0.22;
const STRIPE_SPACING: f32 = 0.9;
const MAX_STRIPES: f32 = 400.0;
/// Its edge turns red when less than this part of its open time is left.
const WARNING: f32 = 0.25;

pub const LOOK: Look = Look {
    size: None,
    // It slides into the rock.
    layer: Layer::BehindRock,
    mark,
    variety: badge_variety,
    ..Look::new(Kind::Door, draw)
};

/// Its own shape, with its badge cut out of it.
fn mark(canvas: &mut Canvas, spot: MapSpot<'_>) {
    let (pose, badge) = (Pose::new(spot.at, spot.angle), Badge::of(spot.figure.model));
    let corners = || {
        spot.figure
            .outline()
            .iter()
            .map(|&corner| pose.to_world(corner))
    };
    if corners().next().is_none() {
        return;
    }
    canvas
        .add_loop(corners())
        .fill_and_keep(badge.ink())
        .stroke(0.4 * spot.dot, badge.ink());
    let middle = Aabb::of_points(corners()).center();
    canvas
        .add_box(Aabb::around(middle, Vec2::splat(1.4 * spot.dot)))
        .fill(badge.ink());
    badge
        .add_shape(canvas, middle, 1.2 * spot.dot)
        .fill(Ink::NIGHT);
}

fn draw(canvas: &mut Canvas, figure: &Figure<'_>) {
    if figure.outline().is_empty() {
        return;
    }
    let corners = || figure.outline().iter().copied();
    let badge = Badge::of(figure.model);
    let ink = badge.ink();
    let area = Aabb::of_points(corners());
    let size = area.size();
    canvas
        .add_loop(corners())
        .fill_and_clip(Ink::NIGHT.towards(ink, 0.16), |canvas| {
            let stripes = ((size.x + size.y) / STRIPE_SPACING).min(MAX_STRIPES) as u16;
            for stripe in 0..stripes {
                let top = area.min.x + STRIPE_SPACING * f32::from(stripe);
                // It runs down and to the left, and stops just outside the door.
                let falls = [
                    (top - area.max.x).max(0.0) - STRIPE,
                    (top - area.min.x).min(size.y) + STRIPE,
                ];
                let [from, to] = falls.map(|fall| vec2(top, area.max.y) - fall);
                canvas.add_bar(from, to, [STRIPE; 2]);
            }
            canvas.fill(ink.faded(0.3));
        });
    let time_left = figure.appearance.glow;
    let is_closing = time_left > 0.0 && time_left < WARNING;
    let edge = if is_closing { Ink::RED } else { ink };
    canvas.add_loop(corners()).stroke(0.07, edge);
    let radius = (0.42 * size.min_element()).clamp(0.28, 0.55);
    badge.draw(canvas, area.center(), radius, 1.0);
}
