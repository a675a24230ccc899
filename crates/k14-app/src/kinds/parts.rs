//! Pieces that several kinds are drawn from. Sizes are in metres.

use std::f32::consts::PI;

use k14_geom::{Vec2, vec2};

use crate::canvas::{Canvas, Ink};

/// The width of an outline.
pub const LINE: f32 = 0.055;
/// Of a square 2 across, going round.
pub const CORNERS: [Vec2; 4] = [
    vec2(1.0, 1.0),
    vec2(-1.0, 1.0),
    vec2(-1.0, -1.0),
    vec2(1.0, -1.0),
];

pub fn points(corners: &[(f32, f32)]) -> impl Iterator<Item = Vec2> {
    corners.iter().copied().map(Vec2::from)
}

/// They are left out where they would be too small to see.
pub fn rivets(canvas: &mut Canvas, places: impl IntoIterator<Item = Vec2>, radius: f32, ink: Ink) {
    if radius > 0.5 * canvas.pixel() {
        for at in places {
            canvas.add_circle(at, radius);
        }
        canvas.fill(ink);
    }
}

/// Fills the shape built so far darkly, and outlines it.
pub fn solid(canvas: &mut Canvas, ink: Ink) {
    canvas
        .fill_and_keep(Ink::NIGHT.towards(ink, 0.22))
        .stroke(LINE, ink);
}

/// A [`solid`] polygon.
pub fn casing(canvas: &mut Canvas, corners: &[(f32, f32)], ink: Ink) {
    solid(canvas.add_loop(points(corners)), ink);
}

/// A light with a halo. `brightness` is from 0 to 1.
pub fn lamp(canvas: &mut Canvas, at: Vec2, radius: f32, ink: Ink, brightness: f32) {
    for (reach, opacity) in [(3.0, 0.07), (1.9, 0.16)] {
        canvas
            .add_circle(at, radius * reach)
            .fill(ink.faded(opacity * brightness));
    }
    let lit = 0.35 + 0.65 * brightness.clamp(0.0, 1.0);
    canvas
        .add_circle(at, radius)
        .fill(Ink::NIGHT.towards(ink, lit));
}

/// A shimmering pair of waves between two points.
pub fn shimmer(canvas: &mut Canvas, from: Vec2, to: Vec2, ink: Ink, seconds: f32) {
    const STEPS: u8 = 24;
    const AMPLITUDE: f32 = 0.11;
    /// Radians from end to end, and a second.
    const WAVES: f32 = 13.0;
    const RATE: f32 = 18.0;

    canvas.add([from, to]).stroke(0.3, ink.faded(0.13));
    let across = (to - from).normalize_or_zero().perp();
    for side in [-1.0, 1.0] {
        canvas.add((0..=STEPS).map(|step| {
            let part = f32::from(step) / f32::from(STEPS);
            // The second sine pins both ends.
            let sway = side * AMPLITUDE * (part * WAVES - seconds * RATE).sin() * (part * PI).sin();
            from.lerp(to, part) + across * sway
        }));
    }
    canvas.stroke(0.035, ink);
}

/// A red beam with a white core, and a flickering spot where it ends.
pub fn death_ray(canvas: &mut Canvas, from: Vec2, to: Vec2, seconds: f32) {
    canvas
        .add([from, to])
        .stroke_and_keep(0.34, Ink::RED.faded(0.16))
        .stroke_and_keep(0.11, Ink::RED)
        .stroke(0.035, Ink::WHITE);
    let radius = 0.13 + 0.03 * (seconds * 40.0).sin();
    lamp(canvas, to, radius, Ink::hex(0xffd9d0), 1.0);
}
