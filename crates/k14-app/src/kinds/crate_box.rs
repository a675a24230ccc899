use k14_game::Kind;
use k14_geom::{Aabb, Vec2, vec2};

use super::look::{Figure, Look, MapSpot, loose_effect};
use super::parts::{CORNERS, LINE, rivets};
use super::stencil::stencil;
use crate::canvas::{Canvas, Ink};

const WOOD: Ink = Ink::hex(0xe6b26e);
const IRON: Ink = Ink::hex(0xb4c6e0);
/// In kilograms. From twice the ship's own mass, a crate is made of iron.
const USUAL_MASS: f32 = 1.0;
const HEAVY: f32 = 2.0;
/// To the middle of its outline, and to the inside of its frame.
const HALF: f32 = 0.475;
const PANEL: f32 = 0.33;

pub const LOOK: Look = Look {
    mark,
    variety: |figure| usize::from(mass_of(figure) >= HEAVY),
    effect: loose_effect,
    ..Look::new(Kind::Crate, draw)
};

fn mass_of(figure: &Figure<'_>) -> f32 {
    figure
        .model
        .and_then(|model| model.mass)
        .unwrap_or(USUAL_MASS)
}

fn ink_of(figure: &Figure<'_>) -> Ink {
    if mass_of(figure) < HEAVY { WOOD } else { IRON }
}

/// Braced planks, or riveted iron if it is heavy. Any mass but the usual is painted on it.
fn draw(canvas: &mut Canvas, figure: &Figure<'_>) {
    let (mass, ink) = (mass_of(figure), ink_of(figure));
    let square = |half: f32| Aabb::around(Vec2::ZERO, Vec2::splat(half));
    let frame = Ink::NIGHT.towards(ink, 0.45);
    canvas
        .add_box(square(HALF))
        .fill_and_keep(frame)
        .stroke(LINE, ink);
    canvas
        .add_box(square(PANEL))
        .fill(Ink::NIGHT.towards(ink, 0.17));
    if mass >= HEAVY {
        let sides = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        rivets(
            canvas,
            CORNERS.into_iter().chain(sides).map(|it| it * 0.39),
            0.04,
            Ink::WHITE,
        );
    } else {
        for x in [-0.11, 0.11] {
            canvas.add([vec2(x, -PANEL), vec2(x, PANEL)]);
        }
        canvas.stroke(0.02, frame);
    }
    if mass == USUAL_MASS {
        for corner in &CORNERS[..2] {
            canvas.add([*corner * PANEL, -*corner * PANEL]);
        }
        canvas.stroke(0.1, Ink::NIGHT.towards(ink, 0.72));
    } else {
        stencil(canvas, mass, Vec2::ZERO, vec2(0.5, 0.36), Ink::WHITE);
    }
    canvas.add_box(square(PANEL)).stroke(0.03, ink);
}

/// Hollow, where a fuel pod's is full.
fn mark(canvas: &mut Canvas, spot: MapSpot<'_>) {
    let square = Aabb::around(spot.at, Vec2::splat(0.75 * spot.dot));
    canvas
        .add_box(square)
        .stroke(0.5 * spot.dot, ink_of(spot.figure));
}
