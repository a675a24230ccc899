//! The sounds of a tick. Like the pictures, they are made from frames and nothing else.

use k14_game::{Frame, Kind, Outcome};
use k14_geom::Vec2;

use crate::kinds::look_of;
use crate::sound::{Cue, Hums, Mixer};

/// Things farther than this from the ship are not heard, in metres. At half of it to one side, they
/// are wholly on that side.
const EARSHOT: f32 = 30.0;

impl Mixer {
    pub fn hear(&mut self, frame: &Frame) {
        self.hums = Hums::default();
        if frame.outcome == Outcome::Flying {
            self.hums.alarm = frame.meltdown.is_some();
            for sprite in &frame.sprites {
                (look_of(sprite.kind).hum)(sprite.appearance, &mut self.hums);
            }
        }
        let ship = frame.find(Kind::Ship);
        for event in &frame.events {
            let Some(cue) = (look_of(event.kind).cue)(event, frame) else {
                continue;
            };
            let is_everywhere = matches!(cue, Cue::Chime | Cue::Fanfare);
            let offset = match ship {
                Some(ship) if !is_everywhere => frame.scenery.wrap.offset(ship.position, event.at),
                _ => Vec2::ZERO,
            };
            let loudness = 1.0 - offset.length() / EARSHOT;
            self.play(cue, loudness, offset.x / EARSHOT * 2.0);
        }
    }
}
