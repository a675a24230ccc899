//! Synthesised sound. Like the pictures, it is made from frames and nothing else.

mod device;
mod mixer;

pub use device::start_device;
use k14_game::{Frame, Happening, Kind, Outcome};
pub use mixer::{Cue, Hums, Mixer, SAMPLE_RATE};

/// Things farther than this from the ship are not heard, in metres.
const EARSHOT: f32 = 30.0;

impl Mixer {
    /// Makes the sounds of a tick.
    pub fn hear(&mut self, frame: &Frame, wrap: k14_geom::Wrap) {
        let (ship, is_flying) = (frame.find(Kind::Ship), frame.outcome == Outcome::Flying);
        self.hums = Hums {
            engine: is_flying && ship.is_some_and(|ship| ship.appearance.thrusting),
            beam: is_flying && ship.is_some_and(|ship| ship.appearance.active),
            refuelling: is_flying
                && frame
                    .sprites
                    .iter()
                    .any(|sprite| sprite.kind == Kind::Fuel && sprite.appearance.active),
            alarm: is_flying && frame.meltdown.is_some(),
        };
        for event in &frame.events {
            let cue = match (event.happening, event.kind) {
                (Happening::Fired, Kind::Ship) => Cue::Shot,
                (Happening::Fired, _) => Cue::EnemyShot,
                (Happening::Died, _) => Cue::Explosion,
                (Happening::Hit(_), Kind::Bullet) => Cue::Spark,
                (Happening::Activated | Happening::ExtraShip | Happening::Respawned, _) => {
                    Cue::Chime
                }
                (Happening::LeftAtmosphere, Kind::Ship) if frame.outcome == Outcome::Won => {
                    Cue::Fanfare
                }
                _ => continue,
            };
            let is_placed = !matches!(cue, Cue::Chime | Cue::Fanfare);
            let offset = ship
                .filter(|_| is_placed)
                .map(|ship| wrap.offset(ship.position, event.at))
                .unwrap_or_default();
            self.play(
                cue,
                1.0 - offset.length() / EARSHOT,
                offset.x / EARSHOT * 2.0,
            );
        }
    }
}
