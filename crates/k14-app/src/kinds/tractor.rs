use k14_game::{Event, Frame, Happening, Kind};
use k14_geom::Vec2;

use super::custom;
use super::look::{Effect, Look, usual_effect};
use super::parts::shimmer;
use crate::canvas::{Canvas, Ink};

/// It has no outline, and so is not seen.
pub const LOOK: Look = Look {
    effect,
    activated: "lifted the orb",
    ..Look::new(Kind::Tractor, custom::draw)
};

/// The beam, while it holds the orb and has not yet lifted it.
pub fn draw_hold(canvas: &mut Canvas, ship: Vec2, orb: Vec2, seconds: f32) {
    shimmer(canvas, ship, orb, Ink::CYAN, seconds);
}

/// The tractor's own place means nothing, so lifting shows at the orb.
fn effect(event: &Event, frame: &Frame) -> Option<Effect> {
    match event.happening {
        Happening::Activated => Some(Effect::Ring {
            at: frame.find(Kind::Orb)?.position,
            ink: Ink::CYAN,
        }),
        _ => usual_effect(event),
    }
}
