//! Dark grounds that keep words readable over a planet.

use k14_geom::{Aabb, vec2};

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
    let widths = lines.iter().map(|line| text_width(line, size));
    let half_width = 0.5 * widths.fold(0.0, f32::max) + PADDING;
    let (middle, line_height) = (0.5 * page.x, LINE_SPACING * size);
    let bottom = top + line_height * lines.len() as f32 + size;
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

/// A banner for the foot of the page. `top` is where it would start with one line, and it grows
/// upwards from there.
pub fn rising_banner(canvas: &mut Canvas, text: &str, top: f32, size: f32, ink: Ink) {
    let extra_lines = lines_of(text, size, canvas.use_page().x).len().max(1) - 1;
    let rise = LINE_SPACING * size * extra_lines as f32;
    banner(canvas, text, top - rise, size, ink);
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
