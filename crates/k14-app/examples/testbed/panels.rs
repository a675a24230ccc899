//! What is written over the world: the scene's name, the figures and the keys.

use std::time::Duration;

use k14_app::canvas::{Align, Canvas, Ink, text_width, wrap_text};
use k14_geom::{Aabb, Vec2, vec2};
use k14_physics::{Body, BodyKind, Simulation};

use crate::exhibit::Reading;
use crate::list;
use crate::sight::Layers;
use crate::timings::{RECENT, Timings};

pub const BACKING: Ink = Ink::hex(0x111726);
pub const HEADER_HEIGHT: f32 = 62.0;
pub const FOOTER_HEIGHT: f32 = 46.0;
pub const FIGURES_WIDTH: f32 = 170.0;
const MARGIN: f32 = 10.0;
const TITLE_SIZE: f32 = 14.0;
const TEXT_SIZE: f32 = 10.0;
const LINE: f32 = 16.0;
const GRAPH_HEIGHT: f32 = 36.0;

/// The scene's name, with a word on its state, over a line or two of text.
pub fn header(canvas: &mut Canvas, name: &str, state: &str, text: &str, ink: Ink) {
    let right = canvas.use_page().x - FIGURES_WIDTH;
    let area = Aabb::new(vec2(list::WIDTH, 0.0), vec2(right, HEADER_HEIGHT));
    canvas.add_box(area).fill(BACKING);
    let mut at = area.min + vec2(MARGIN, MARGIN / 2.0 + LINE);
    canvas.text(name, at, TITLE_SIZE, Align::Left, Ink::WHITE);
    let corner = vec2(right - MARGIN, at.y);
    canvas.text(state, corner, TITLE_SIZE, Align::Right, Ink::AMBER);
    for line in wrap_text(text, TEXT_SIZE, area.size().x - 2.0 * MARGIN) {
        at.y += LINE;
        canvas.text(&line, at, TEXT_SIZE, Align::Left, ink);
    }
}

/// The keys, with those lit whose setting is on.
pub fn footer(canvas: &mut Canvas, layers: Layers, is_paused: bool) {
    let page = canvas.use_page();
    let area = Aabb::new(vec2(list::WIDTH, page.y - FOOTER_HEIGHT), page);
    canvas.add_box(area).fill(BACKING);
    let lines: [&[(&str, &str, bool)]; 2] = [
        &[
            ("P", "pause", is_paused),
            ("N", "one step", false),
            ("R", "restart", false),
            ("C", "contacts", layers.contacts),
            ("J", "joints", layers.joints),
            ("B", "bounds", layers.bounds),
            ("Tab", "hide panels", false),
            ("Esc", "quit", false),
        ],
        &[
            ("Drag", "move a body, or pan", false),
            ("Right drag", "pan", false),
            ("Wheel + -", "zoom", false),
            ("F", "frame the scene", false),
            ("Page up, page down", "other scenes", false),
        ],
    ];
    let mut at = area.min + MARGIN / 4.0;
    for line in lines {
        at = vec2(area.min.x + MARGIN, at.y + LINE);
        for &(key, meaning, is_on) in line {
            let ink = if is_on { Ink::GREEN } else { Ink::GREY };
            for (text, ink, gap) in [(key, Ink::WHITE, 0.6), (meaning, ink, 2.2)] {
                canvas.text(text, at, TEXT_SIZE, Align::Left, ink);
                at.x += text_width(text, TEXT_SIZE) + gap * TEXT_SIZE;
            }
        }
    }
}

/// What is in a simulation; nothing if it is empty.
pub fn counts(simulation: &Simulation) -> Vec<Reading> {
    let bodies = simulation.bodies().count();
    if bodies == 0 {
        return Vec::new();
    }
    let is_awake = |(_, it): &(_, &Body)| it.kind() != BodyKind::Static && !it.is_asleep();
    let counts = [
        ("bodies", bodies),
        ("awake", simulation.bodies().filter(is_awake).count()),
        ("joints", simulation.joints().count()),
        ("contacts", simulation.touches().count()),
    ];
    Vec::from(counts.map(|(name, count)| (name, count.to_string())))
}

/// Counts and timings down the right of the page, over a graph of the recent steps.
pub fn figures(
    canvas: &mut Canvas,
    counts: Vec<Reading>,
    timings: &Timings,
    drawing: Option<Duration>,
) {
    let page = canvas.use_page();
    let in_ms = |time: Duration| format!("{:.2} ms", 1e3 * time.as_secs_f64());
    let mut readings = counts;
    readings.push(("steps", timings.steps.to_string()));
    readings.extend(drawing.map(|time| ("drawing", in_ms(time))));
    readings.extend([
        ("step", in_ms(timings.last())),
        ("mean", in_ms(timings.mean())),
        ("worst", in_ms(timings.worst)),
    ]);
    let area = Aabb::new(
        vec2(page.x - FIGURES_WIDTH, 0.0),
        vec2(page.x, page.y - FOOTER_HEIGHT),
    );
    canvas.add_box(area).fill(BACKING);
    let Aabb { min, max } = area.inflated(-MARGIN);
    let mut y = MARGIN / 2.0;
    for (name, value) in readings {
        y += LINE;
        canvas.text(name, vec2(min.x, y), TEXT_SIZE, Align::Left, Ink::GREY);
        canvas.text(&value, vec2(max.x, y), TEXT_SIZE, Align::Right, Ink::WHITE);
    }
    let corner = vec2(min.x, y + MARGIN);
    graph(canvas, timings, corner, vec2(max.x - min.x, GRAPH_HEIGHT));
}

/// A bar for each recent step, scaled to the slowest of them.
fn graph(canvas: &mut Canvas, timings: &Timings, corner: Vec2, size: Vec2) {
    let area = Aabb::new(corner, corner + size);
    canvas.add_box(area).fill(Ink::NIGHT);
    let Some(&slowest) = timings.recent.iter().max().filter(|it| !it.is_zero()) else {
        return;
    };
    let width = size.x / RECENT as f32;
    for (index, time) in timings.recent.iter().enumerate() {
        let foot = vec2(corner.x + index as f32 * width, area.max.y);
        let bar = vec2(width, -size.y * time.div_duration_f32(slowest));
        canvas.add_box(Aabb::of_points([foot, foot + bar]));
    }
    canvas.fill(Ink::CYAN.faded(0.7));
}
