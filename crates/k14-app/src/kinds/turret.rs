use k14_game::Kind;
use k14_geom::{Angle, Vec2, vec2};

use super::look::{Figure, Look, MapSpot};
use super::parts::{casing, lamp, solid};
use crate::canvas::{Canvas, Ink};

const INK: Ink = Ink::hex(0xff8d6b);
const BASE: &[(f32, f32)] = &[(-0.6, -0.35), (-0.46, -0.08), (0.46, -0.08), (0.6, -0.35)];
const PIVOT: Vec2 = vec2(0.0, -0.02);
const BARREL_LENGTH: f32 = 0.66;

pub const LOOK: Look = Look {
    size: Some(Vec2::new(1.2, 0.7)),
    mark,
    ..Look::new(Kind::Turret, draw)
};

/// A dome with a barrel, whose muzzle swells with light before each shot.
fn draw(canvas: &mut Canvas, figure: &Figure<'_>) {
    let look = figure.appearance;
    let muzzle = PIVOT + look.aim.direction().perp() * BARREL_LENGTH;
    canvas.add([PIVOT, muzzle]).stroke(0.13, INK);
    let dome = canvas.add_arc(vec2(0.0, -0.08), 0.36, Angle::ZERO, Angle::degrees(180.0));
    solid(dome, INK);
    casing(canvas, BASE, INK);
    if look.active {
        let charge = Ink::AMBER.towards(Ink::WHITE, look.glow);
        lamp(canvas, muzzle, 0.05 + 0.09 * look.glow, charge, 1.0);
    }
    lamp(canvas, vec2(0.0, 0.08), 0.08, Ink::RED, look.active.into());
}

/// A dome with a barrel.
fn mark(canvas: &mut Canvas, spot: MapSpot<'_>) {
    let [root, muzzle] = [vec2(0.0, 0.5), vec2(1.1, 2.0)].map(|it| spot.place(it));
    canvas.add_bar(root, muzzle, [0.6 * spot.dot; 2]).fill(INK);
    let base = spot.place(vec2(0.0, -0.6));
    canvas
        .add_arc(base, 1.6 * spot.dot, spot.angle, Angle::degrees(180.0))
        .fill(INK);
}
