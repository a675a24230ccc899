//! The shapes that entities draw themselves from.

use k14_game::{Form, Primitive};

use crate::canvas::{Canvas, Ink};

/// Those of them that shine, or those that do not, about their entity's own origin.
pub fn draw_primitives(canvas: &mut Canvas, primitives: &[Primitive], shining: bool) {
    for primitive in primitives.iter().filter(|it| it.shines() == shining) {
        let ink = Ink::from(primitive.colour()).faded(primitive.opacity());
        let (mut points, radius) = (primitive.points(), primitive.radius());
        match (primitive.form(), primitive.width()) {
            (Form::Circle, width) => {
                let center = points.next().unwrap_or_default();
                match width {
                    Some(width) => canvas.add_ring(center, radius, width).fill(ink),
                    None => canvas.add_circle(center, radius).fill(ink),
                }
            }
            (Form::Polygon, None) => canvas.add_loop(points).fill(ink),
            (Form::Polygon, Some(width)) => canvas.add_loop(points).stroke(width, ink),
            (_, width) => canvas.add(points).stroke(width.unwrap_or(0.0), ink),
        }
    }
}
