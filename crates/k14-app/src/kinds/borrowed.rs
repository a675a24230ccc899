//! A level's own kind that is drawn as a built-in one.

use k14_geom::{Aabb, Outline, Pose, Vec2};

use super::look::{Figure, Look};
use super::parts::LINE;
use crate::canvas::{Canvas, Ink};

/// A body within this part of the built-in one's size is drawn just as that is.
const SAME_SIZE: f32 = 0.15;

/// Draws `look` as large as fits the figure's own body, and that body's edge if it is of another size.
pub fn draw_borrowed(canvas: &mut Canvas, look: &Look, figure: &Figure<'_>) {
    let outline = figure.outline();
    let bounds = Aabb::of_points(outline.iter().copied());
    let is_off = |size: &Vec2| {
        (bounds.size() - *size).abs().max_element() > SAME_SIZE * size.max_element()
            || !bounds.contains(Vec2::ZERO)
    };
    let Some(size) = look.size.filter(|size| !outline.is_empty() && is_off(size)) else {
        return (look.draw)(canvas, figure);
    };
    let colour = figure.model.and_then(|model| model.colour);
    let ink = colour.map_or(Ink::GREY, Ink::from);
    canvas
        .add_loop(outline.iter().copied())
        .fill_and_keep(ink.faded(0.15))
        .stroke(LINE, ink);

    // A box's corners would stick out of a rounder body, so the look shrinks with the part of its
    // bounds that the body fills: to 0.7 in a circle, where that is 0.79.
    let area = Outline::new(outline).map_or(0.0, |it| it.area());
    let fullness = area / bounds.size().element_product();
    let scale = (bounds.size() / size).min_element() * fullness * fullness.sqrt();
    canvas.at(Pose::from(bounds.center()), |canvas| {
        canvas.scaled(scale, |canvas| (look.draw)(canvas, figure))
    });
}
