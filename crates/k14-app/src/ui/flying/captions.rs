//! Places the words over a flight where they hide neither the ship nor the orb. Places are in page units.

use std::cell::Cell;

use k14_geom::Vec2;

use crate::canvas::{Canvas, Ink};
use crate::draw::Clearance;
use crate::ui::widgets::{banner, banner_size};

/// Captions lie between the instruments, and this far above the foot of the page.
pub const HEADLINE_Y: f32 = 120.0;
const FOOT_MARGIN: f32 = 49.0;
const ADVICE_SIZE: f32 = 16.0;
/// Advice that has moved goes back only once its place is clear by this much, so that a swinging orb does not
/// toss it to and fro.
const RETURN_MARGIN: f32 = 70.0;
/// The parts of its usual size that a caption is tried at.
const SHRINKING: [f32; 3] = [1.0, 0.85, 0.7];

#[derive(Clone, Copy)]
enum Edge {
    Top,
    Foot,
}

/// The box of advice. It is at the foot of the page unless something is in the way.
#[derive(Default)]
pub struct AdviceBox {
    has_moved: Cell<bool>,
}

impl AdviceBox {
    pub fn draw(&self, canvas: &mut Canvas, clearance: &mut Clearance, text: &str) {
        let (size, foot) = measure(canvas, text, ADVICE_SIZE);
        let margin = if self.has_moved.get() {
            RETURN_MARGIN
        } else {
            0.0
        };
        let has_moved = !clearance.is_clear(clearance.centred(size, foot).inflated(margin));
        self.has_moved.set(has_moved);
        let edge = if has_moved { Edge::Top } else { Edge::Foot };
        draw_clear(canvas, clearance, text, ADVICE_SIZE, Ink::AMBER, edge);
    }
}

/// A banner under the instruments, or wherever else there is room.
pub fn draw_caption(
    canvas: &mut Canvas,
    clearance: &mut Clearance,
    text: &str,
    size: f32,
    ink: Ink,
) {
    draw_clear(canvas, clearance, text, size, ink, Edge::Top);
}

/// It is made smaller if it fits nowhere, and left out while even that does not help.
fn draw_clear(
    canvas: &mut Canvas,
    clearance: &mut Clearance,
    text: &str,
    size: f32,
    ink: Ink,
    preferred: Edge,
) {
    for size in SHRINKING.map(|scale| scale * size) {
        let (box_size, foot) = measure(canvas, text, size);
        let tops = match preferred {
            Edge::Top => [HEADLINE_Y, foot],
            Edge::Foot => [foot, HEADLINE_Y],
        };
        if let Some(place) = clearance.claim(box_size, &tops) {
            banner(canvas, text, place.min.y, size, ink);
            return;
        }
    }
}

/// A banner's size, and where its top is when it stands at the foot of the page.
fn measure(canvas: &mut Canvas, text: &str, size: f32) -> (Vec2, f32) {
    let page = canvas.use_page();
    let size = banner_size(text, size, page.x);
    (size, page.y - FOOT_MARGIN - size.y)
}
