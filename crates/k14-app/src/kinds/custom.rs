//! Kinds that are not built in.

use k14_game::{Appearance, Kind, Model};
use k14_geom::{Aabb, Angle, Outline, Pose, Vec2, vec2};

use super::look::{Figure, Look, MapSpot};
use super::parts::{LINE, lamp, rivets, solid};
use super::stencil::stencil;
use crate::canvas::{Canvas, Ink};

// Lengths are in metres.
/// Anything thinner than this is a bare shell round its light.
const THINNEST_PLATED: f32 = 0.3;
const WIDEST_RIM: f32 = 0.26;
const LARGEST_HUB: f32 = 0.8;
const RIVET_SPACING: f32 = 0.7;
const MAX_RIVETS: f32 = 120.0;
const MAX_VENTS: u8 = 12;
const COG_TEETH: u8 = 8;
/// Degrees a second, while it is active.
const COG_SPIN: f32 = 90.0;

/// Any of a level's own kinds.
pub const LOOK: Look = Look {
    mark,
    ..Look::new(Kind::Custom(0), draw)
};
/// A kind from a later release, in a film that it recorded.
pub const STRANGER: Look = Look::new(Kind::Unknown, draw_stranger);

fn ink_of(figure: &Figure<'_>) -> Ink {
    figure
        .model
        .and_then(|model| model.colour)
        .map_or(Ink::GREY, Ink::from)
}

/// Riveted armour round a hub; or nothing, if it has no outline. `glow` heats it and fills the hub's gauge,
/// `active` opens the hub on a bright core, and `aim` turns a barrel.
pub fn draw(canvas: &mut Canvas, figure: &Figure<'_>) {
    let corners = figure.outline();
    if corners.is_empty() {
        return;
    }
    let (ink, look) = (ink_of(figure), figure.appearance);
    let Ok(outline) = Outline::new(corners) else {
        return solid(canvas.add_loop(corners.iter().copied()), ink);
    };
    let hub = if outline.contains(outline.centroid()) {
        outline.centroid()
    } else {
        Vec2::ZERO
    };
    // Twice the area over the perimeter is the radius of the circle that fits in a regular shape.
    let perimeter: f32 = sides(corners).map(|(a, b)| a.distance(b)).sum();
    let depth = (2.0 * outline.area() / perimeter).min(0.5 * outline.bounds().size().min_element());

    if look.thrusting {
        let root = vec2(hub.x, outline.bounds().min.y + 0.3 * depth);
        let tip = root - Vec2::Y * depth * (2.0 + 0.4 * figure.wave(61.0));
        let half = Vec2::X * 0.45 * depth;
        canvas
            .add_loop([root - half, root + half, tip])
            .fill(Ink::hex(0xff7a2e));
    }
    let armour = Ink::NIGHT
        .towards(ink, 0.4)
        .towards(Ink::AMBER, 0.3 * look.glow);
    canvas
        .add_loop(corners.iter().copied())
        .fill_and_keep(armour)
        .stroke(LINE * (1.0 + depth.min(1.0) * 0.5), ink);
    if 2.0 * depth < THINNEST_PLATED {
        let eye = if look.active { Ink::WHITE } else { ink };
        return lamp(canvas, hub, 0.5 * depth, eye, 0.3 + 0.7 * look.glow);
    }
    draw_plating(
        canvas,
        &outline,
        (0.3 * depth).min(WIDEST_RIM),
        perimeter,
        ink,
    );
    let radius = (0.52 * depth).min(LARGEST_HUB);
    draw_vents(
        canvas,
        &outline,
        hub,
        radius,
        ink.faded(0.5).towards(Ink::AMBER, look.glow),
    );
    canvas.at(Pose::from(hub), |canvas| {
        if look.aim != Angle::ZERO {
            let muzzle = look.aim.direction().perp() * (depth + radius);
            canvas
                .add([Vec2::ZERO, muzzle])
                .stroke_and_keep(0.7 * radius, ink)
                .stroke(0.4 * radius, armour);
        }
        canvas.scaled(radius, |canvas| draw_hub(canvas, look, figure.seconds, ink));
    });
}

fn sides(corners: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    corners
        .iter()
        .copied()
        .zip(corners.iter().copied().cycle().skip(1))
}

/// The outline, moved this far in.
fn inset(outline: &Outline, by: f32) -> Vec<Vec2> {
    let corners = outline.points();
    let winding = sides(corners)
        .map(|(a, b)| a.perp_dot(b))
        .sum::<f32>()
        .signum();
    let inward = |(a, b): (Vec2, Vec2)| (b - a).normalize_or_zero().perp() * winding;
    let normals = Vec::from_iter(sides(corners).map(inward));
    let moved = sides(&normals)
        .zip(sides(corners))
        .map(|((before, after), (_, corner))| {
            // A mitre, which is held short at a sharp corner.
            corner + (before + after) * by / (1.0 + before.dot(after)).max(0.25)
        });
    moved.collect()
}

/// A sunken panel, inside a rim this wide with rivets along it.
fn draw_plating(canvas: &mut Canvas, outline: &Outline, rim: f32, perimeter: f32, ink: Ink) {
    canvas
        .add_loop(inset(outline, rim))
        .fill_and_keep(Ink::NIGHT.towards(ink, 0.15))
        .stroke(0.025, ink.faded(0.6));
    let count = (perimeter / RIVET_SPACING).clamp(6.0, MAX_RIVETS).round();
    let seam = inset(outline, 0.55 * rim);
    let spacing = sides(&seam).map(|(a, b)| a.distance(b)).sum::<f32>() / count;
    let (mut places, mut along) = (Vec::new(), 0.5 * spacing);
    for (a, b) in sides(&seam) {
        while along < a.distance(b) && (places.len() as f32) < count {
            places.push(a.move_towards(b, along));
            along += spacing;
        }
        along -= a.distance(b);
    }
    rivets(canvas, places, 0.17 * rim, ink.towards(Ink::WHITE, 0.4));
}

/// Slats that run out from the hub along a long body.
fn draw_vents(canvas: &mut Canvas, outline: &Outline, hub: Vec2, radius: f32, ink: Ink) {
    let size = outline.bounds().size();
    let along = if size.x >= size.y { Vec2::X } else { Vec2::Y };
    let half = along.perp() * 0.7 * radius;
    let pitch = (0.6 * radius).max(0.4 * size.max_element() / f32::from(MAX_VENTS));
    for side in [along, -along] {
        for vent in (0..MAX_VENTS).map(f32::from) {
            let at = hub + side * (1.9 * radius + pitch * vent);
            let ahead = at + side * radius;
            if !(outline.contains(ahead + 1.7 * half) && outline.contains(ahead - 1.7 * half)) {
                break;
            }
            canvas.add([at - half, at + half]);
        }
    }
    canvas.stroke(0.2 * radius, ink);
}

/// A cog of radius 1, which is shuttered unless it is active.
fn draw_hub(canvas: &mut Canvas, look: Appearance, seconds: f32, ink: Ink) {
    let turned = if look.active { seconds * COG_SPIN } else { 0.0 };
    let spoke = |tooth: u8| {
        Angle::degrees(turned + 360.0 * f32::from(tooth) / f32::from(COG_TEETH)).direction()
    };
    for tooth in (0..COG_TEETH).map(spoke) {
        let half = tooth.perp() * 0.16;
        canvas.add_loop([
            tooth * 0.9 - half,
            tooth * 1.2 - half,
            tooth * 1.2 + half,
            tooth * 0.9 + half,
        ]);
    }
    canvas.fill(ink);
    canvas
        .add_circle(Vec2::ZERO, 0.95)
        .fill_and_keep(Ink::NIGHT)
        .stroke(0.14, ink);
    if look.active {
        lamp(canvas, Vec2::ZERO, 0.55, ink.towards(Ink::WHITE, 0.35), 1.0);
        canvas
            .add_circle(Vec2::ZERO, 0.3 + 0.05 * (7.0 * seconds).sin())
            .fill(Ink::WHITE);
    } else {
        lamp(canvas, Vec2::ZERO, 0.55, ink, 0.1 + 0.9 * look.glow);
        for y in [-0.2, 0.2] {
            canvas.add([vec2(-0.6, y), vec2(0.6, y)]);
        }
        canvas.stroke(0.14, Ink::NIGHT);
    }
    if look.glow > 0.0 {
        canvas
            .add_arc(
                Vec2::ZERO,
                0.74,
                Angle::degrees(90.0),
                Angle::FULL_TURN * -look.glow,
            )
            .stroke(0.17, Ink::AMBER);
    }
}

/// Its own shape, grown if it would be too small to make out, with its number in the key on it.
fn mark(canvas: &mut Canvas, spot: MapSpot<'_>) {
    let (pose, ink) = (Pose::new(spot.at, spot.angle), ink_of(spot.figure));
    if !spot.figure.model.is_some_and(is_visible) {
        return;
    }
    let corners = spot.figure.outline().iter().map(|&it| pose.to_world(it));
    let bounds = match spot.figure.outline() {
        [] => Aabb::around(spot.at, Vec2::ZERO),
        _ => Aabb::of_points(corners.clone()),
    };
    let (middle, width) = (bounds.center(), bounds.size().max_element());
    if width > 0.0 {
        let growth = (2.0 * spot.dot / width).max(1.0);
        canvas
            .add_loop(corners.map(|corner| middle + (corner - middle) * growth))
            .fill_and_keep(ink)
            .stroke(0.3 * spot.dot, ink);
    } else {
        canvas.add_circle(middle, spot.dot).fill(ink);
    }
    if let Some(number) = spot.number {
        let tag = Aabb::around(
            middle,
            vec2(if number < 10 { 1.0 } else { 1.5 }, 1.35) * spot.dot,
        );
        canvas
            .add_box(tag)
            .fill_and_keep(Ink::NIGHT)
            .stroke(0.25 * spot.dot, ink);
        stencil(
            canvas,
            number.into(),
            middle,
            tag.size() - spot.dot,
            Ink::WHITE,
        );
    }
}

/// Whether a kind with this model is drawn at all.
pub fn is_visible(model: &Model) -> bool {
    !model.outline.is_empty() || model.look.is_some()
}

/// Its outline if the film has one, and otherwise a plain box.
fn draw_stranger(canvas: &mut Canvas, figure: &Figure<'_>) {
    match figure.outline() {
        [] => canvas.add_box(Aabb::around(Vec2::ZERO, Vec2::splat(0.4))),
        corners => canvas.add_loop(corners.iter().copied()),
    };
    solid(canvas, Ink::GREY);
}
