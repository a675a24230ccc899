use k14_game::{Happening, Kind};
use k14_geom::Vec2;

use super::look::{Effect, Figure, Look, usual_effect};
use super::parts::lamp;
use crate::canvas::{Canvas, Ink};

const HOSTILE: Ink = Ink::hex(0xff8a70);

pub const LOOK: Look = Look {
    size: Some(Vec2::new(0.2, 0.2)),
    effect: |event, _| match event.happening {
        Happening::Hit(_) => Some(Effect::Sparks { at: event.at }),
        _ => usual_effect(event),
    },
    ..Look::new(Kind::Bullet, draw)
};

fn draw(canvas: &mut Canvas, figure: &Figure<'_>) {
    let is_hostile = figure.appearance.active;
    let ink = if is_hostile { HOSTILE } else { Ink::WHITE };
    lamp(canvas, Vec2::ZERO, 0.085, ink, 1.0);
}
