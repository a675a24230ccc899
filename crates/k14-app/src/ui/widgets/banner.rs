//! Dark grounds that keep words readable over a planet.

use k14_geom::{Aabb, Vec2, vec2};

use crate::canvas::{Align, Canvas, Ink, first_lines, text_width};

const OPACITY: f32 = 0.78;
const MAX_LINES: usize = 5;
/// The least room that is left on each side of the text, and how much of it the box takes.
const MARGIN: f32 = 150.0;
const PADDING: f32 = 20.0;
/// As multiples of the text's size.
const LINE_SPACING: f32 = 1.7;
const BASELINE_DROP: f32 = 0.1;

/// Text in a dark box, centred, with its top at `top`. Returns where its bottom is.
pub fn banner(canvas: &mut Canvas, text: &str, top: f32, size: f32, ink: Ink) -> f32 {
    let page = canvas.use_page();
    let lines = lines_of(text, size, page.x);
    let size_of_box = banner_size(text, size, page.x);
    let (middle, half_width) = (0.5 * page.x, 0.5 * size_of_box.x);
    let (bottom, line_height) = (top + size_of_box.y, LINE_SPACING * size);
    let ground = Aabb::new(
        vec2(middle - half_width, top),
        vec2(middle + half_width, bottom),
    );
    canvas.add_box(ground).fill(Ink::NIGHT.faded(OPACITY));
    for (row, line) in (1u8..).zip(&lines) {
        let baseline = top + line_height * f32::from(row) + BASELINE_DROP * size;
        canvas.text(line, vec2(middle, baseline), size, Align::Centre, ink);
    }
    bottom
}

/// The size of a [`banner`]'s box.
pub fn banner_size(text: &str, size: f32, page_width: f32) -> Vec2 {
    let lines = lines_of(text, size, page_width);
    let widths = lines.iter().map(|line| text_width(line, size));
    vec2(
        widths.fold(0.0, f32::max) + 2.0 * PADDING,
        LINE_SPACING * size * lines.len() as f32 + size,
    )
}

fn lines_of(text: &str, size: f32, page_width: f32) -> Vec<String> {
    first_lines(text, size, page_width - 2.0 * MARGIN, MAX_LINES)
}

/// A dark strip along the bottom of the page.
pub fn footer(canvas: &mut Canvas, height: f32) {
    let page = canvas.use_page();
    let ground = Aabb::new(vec2(0.0, page.y - height), page);
    canvas.add_box(ground).fill(Ink::NIGHT.faded(OPACITY));
}
