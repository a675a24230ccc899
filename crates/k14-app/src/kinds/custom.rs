//! Kinds that are not built in.

use k14_game::Kind;
use k14_geom::{Aabb, Vec2};

use super::look::{Figure, Look};
use super::parts::{LINE, lamp, solid};
use crate::canvas::{Canvas, Ink};

const MAX_SPIKES: usize = 8;

/// Any of a level's own kinds.
pub const LOOK: Look = Look::new(Kind::Custom(0), draw);
/// A kind from a later release, in a film that it recorded.
pub const STRANGER: Look = Look::new(Kind::Unknown, draw_stranger);

/// Its outline with spikes and an eye; or nothing, if it has no outline.
pub fn draw(canvas: &mut Canvas, figure: &Figure<'_>) {
    let outline = figure.outline();
    if outline.is_empty() {
        return;
    }
    let colour = figure.model.and_then(|model| model.colour);
    let ink = colour.map_or(Ink::GREY, Ink::from);
    for &corner in outline.iter().step_by(outline.len().div_ceil(MAX_SPIKES)) {
        canvas.add([corner, corner * 1.25]);
    }
    canvas.stroke(LINE, ink);
    solid(canvas.add_loop(outline.iter().copied()), ink);

    let size = Aabb::of_points(outline.iter().copied()).size();
    let radius = 0.18 * size.min_element().min(1.5);
    let look = figure.appearance;
    let eye = if look.active { Ink::WHITE } else { ink };
    lamp(canvas, Vec2::ZERO, radius, eye, 0.3 + 0.7 * look.glow);
}

/// Its outline if the film has one, and otherwise a plain box.
fn draw_stranger(canvas: &mut Canvas, figure: &Figure<'_>) {
    match figure.outline() {
        [] => canvas.add_box(Aabb::around(Vec2::ZERO, Vec2::splat(0.4))),
        corners => canvas.add_loop(corners.iter().copied()),
    };
    solid(canvas, Ink::GREY);
}
