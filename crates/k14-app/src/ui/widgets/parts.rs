//! Panels, buttons and lettering, which give every screen one look.

use k14_geom::{Aabb, Angle, Vec2, vec2};

use super::sheet::{SHEET, on_sheet, opacity_on_sheet};
use crate::canvas::{Align, Canvas, Ink, fit_text};
use crate::draw::Clearance;
use crate::store::Record;
use crate::ui::services::Services;

const PANEL: Ink = Ink::hex(0x10162a);
const CORNER_RADIUS: f32 = 9.0;
const HINT_BASELINE: f32 = 702.0;

/// From its left, top, width and height.
pub const fn area(left: f32, top: f32, width: f32, height: f32) -> Aabb {
    Aabb::new(vec2(left, top), vec2(left + width, top + height))
}

/// A style of lettering.
#[derive(Clone, Copy)]
pub struct Pen {
    size: f32,
    ink: Ink,
    align: Align,
    /// A line that is wider is shrunk, and then cut short.
    room: f32,
}

impl Pen {
    pub const HEADING: Self = Self::new(30.0, Ink::AMBER);
    pub const NAME: Self = Self::new(22.0, Ink::WHITE);
    pub const BODY: Self = Self::new(15.0, Ink::WHITE);
    pub const NOTE: Self = Self::new(12.0, Ink::GREY);

    pub const fn new(size: f32, ink: Ink) -> Self {
        Self {
            size,
            ink,
            align: Align::Left,
            room: SHEET.x - 80.0,
        }
    }

    pub const fn ink(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    pub const fn centred(self) -> Self {
        Self {
            align: Align::Centre,
            ..self
        }
    }

    pub const fn right(self) -> Self {
        Self {
            align: Align::Right,
            ..self
        }
    }

    pub const fn within(self, room: f32) -> Self {
        Self { room, ..self }
    }

    /// `at` is on the baseline.
    pub fn write(self, canvas: &mut Canvas, text: &str, at: Vec2) {
        let (text, size) = fit_text(text, self.size, self.room);
        canvas.text(&text, at, size, self.align, self.ink);
    }
}

pub fn add_rounded(canvas: &mut Canvas, place: Aabb) -> &mut Canvas {
    const STEPS: u8 = 4;
    let radius = CORNER_RADIUS.min(0.5 * place.size().min_element());
    let Aabb { min, max } = place.inflated(-radius);
    let corners = [max, vec2(min.x, max.y), min, vec2(max.x, min.y)];
    canvas.add_loop((0u8..).zip(corners).flat_map(|(quarter, corner)| {
        (0..=STEPS).map(move |step| {
            let quarters = f32::from(quarter) + f32::from(step) / f32::from(STEPS);
            corner + Angle::degrees(90.0 * quarters).direction() * radius
        })
    }))
}

/// Dims the scene.
pub fn shade(canvas: &mut Canvas, place: Aabb, opacity: f32) {
    canvas.add_box(place).fill(Ink::NIGHT.faded(opacity));
}

/// A ground for other things. One that `is_picked` is under the cursor.
pub fn draw_panel(canvas: &mut Canvas, place: Aabb, is_picked: bool) {
    let (ground, edge, width) = if is_picked {
        (PANEL.towards(Ink::CYAN, 0.16), Ink::CYAN, 1.8)
    } else {
        (PANEL, Ink::GREY.faded(0.22), 1.0)
    };
    add_rounded(canvas, place)
        .fill_and_keep(ground.faded(0.9))
        .stroke(width, edge);
}

pub fn draw_button(canvas: &mut Canvas, place: Aabb, label: &str, is_picked: bool) {
    const SIZE: f32 = 14.0;
    draw_panel(canvas, place, is_picked);
    let pen = Pen::new(SIZE, if is_picked { Ink::WHITE } else { Ink::GREY });
    let at = place.center() + vec2(0.0, 0.5 * SIZE);
    pen.centred()
        .within(place.size().x - SIZE)
        .write(canvas, label, at);
}

/// A small triangle that points along `way`, which is as long as it is.
pub fn draw_arrow(canvas: &mut Canvas, at: Vec2, way: Vec2, ink: Ink) {
    let (back, side) = (at - 0.5 * way, 0.6 * way.perp());
    canvas
        .add_loop([back + way, back + side, back - side])
        .fill(ink);
}

/// It keeps to the window's bottom left corner.
pub fn back_button(page: Aabb) -> Aabb {
    area(page.min.x + 14.0, page.max.y - 38.0, 96.0, 31.0)
}

pub fn draw_back_button(
    canvas: &mut Canvas,
    label: &str,
    clearance: Option<&Clearance>,
    services: &Services,
) {
    on_sheet(canvas, services, |canvas, page| {
        let place = back_button(page);
        let is_picked = services.is_pointing_at(place);
        let opacity = clearance
            .filter(|_| !is_picked)
            .map_or(1.0, |it| opacity_on_sheet(it, page, place));
        canvas.faded(opacity, |canvas| {
            draw_button(canvas, place, &format!("‹ {label}"), is_picked)
        });
    });
}

/// Says what the keys do, or what the pad's buttons do if that is in use, under the middle of `x`.
pub fn draw_hints(canvas: &mut Canvas, x: f32, [keys, pad]: [&str; 2], services: &Services) {
    let text = if services.uses_pad() { pad } else { keys };
    Pen::NOTE
        .centred()
        .write(canvas, text, vec2(x, HINT_BASELINE));
}

/// A record's time, with a star if it had help.
pub fn record_text(record: Record) -> String {
    let time = record
        .best
        .time()
        .map_or("unknown".into(), |it| it.to_string());
    if record.was_helped { time + " *" } else { time }
}

/// Goes smoothly from 0 to 1 as `seconds` goes through a span.
pub fn eased(seconds: f32, [from, to]: [f32; 2]) -> f32 {
    let part = ((seconds - from) / (to - from)).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}
