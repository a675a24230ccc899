//! The sounds of a tick. Like the pictures, they are made from frames and nothing else.

use k14_game::{Event, Frame, Happening, Kind, Outcome, Sound, Sprite, Ticks};
use k14_geom::Vec2;

use crate::sound::{Cue, Hums, Memory, Mixer, Music, Piece, Source};

/// Things farther than this from the ship are not heard, in metres. At half of it to one side, they
/// are wholly on that side.
const EARSHOT: f32 = 30.0;
/// A wind this strong is as loud as any, in m/s².
const GALE: f32 = 8.0;
/// A door that goes less far than this in a tick is at rest, in metres.
const LEAST_SLIDE: f32 = 1e-3;

impl Mixer {
    pub fn hear(&mut self, frame: &Frame) {
        let mut last = std::mem::take(&mut self.memory);
        // Across a retry, a rewind or a seek, a difference is not something that happened.
        if frame.tick != last.tick + Ticks(1) {
            last = Memory::default();
        }
        let ship = frame.find(Kind::Ship).map(|ship| ship.position);
        self.memory = Memory {
            tick: frame.tick,
            ear: ship.or(last.ear),
            health: frame.health,
            outcome: frame.outcome,
            machines: Vec::new(),
        };
        self.hums = Hums::default();
        if frame.outcome == Outcome::Flying {
            self.hums.alarm = frame.meltdown.is_some();
            self.hums.wind = ship.map_or(Source::default(), |ship| wind_at(ship, frame));
            for sprite in &frame.sprites {
                self.hear_sprite(sprite, frame, &last);
            }
        }
        for event in &frame.events {
            if let Happening::Played(sound) = event.happening {
                let source = self.source(event.at, frame);
                self.play(cue_of(sound), source.loudness, source.pan);
            } else if let Some(cue) = cue_for(event, frame) {
                self.play_at(cue, event.at, frame);
            }
        }
        if (frame.health.zip(last.health)).is_some_and(|(now, before)| now < before) {
            self.play(Cue::GuardianHurt, 1.0, 0.0);
        }
        match frame.outcome {
            same if same == last.outcome => {}
            Outcome::Lost => self.play(Cue::Defeat, 1.0, 0.0),
            // Any other win has an event of its own.
            Outcome::Won if frame.reason.is_some() => self.play(Cue::Fanfare, 1.0, 0.0),
            _ => {}
        }
    }

    fn hear_sprite(&mut self, sprite: &Sprite, frame: &Frame, last: &Memory) {
        let appearance = sprite.appearance;
        match sprite.kind {
            Kind::Ship => {
                self.hums.engine |= appearance.thrusting;
                self.hums.beam |= appearance.active;
            }
            Kind::Fuel => self.hums.refuelling |= appearance.active,
            Kind::Pad => self.hums.refuelling |= appearance.thrusting,
            Kind::Drone if appearance.active => {
                let source = self.source(sprite.position, frame);
                self.hums.drone.keep_louder(source);
            }
            Kind::Door | Kind::Plate => self.hear_machine(sprite, frame, last),
            _ => {}
        }
    }

    /// No event tells of a door's moving or a plate's rising.
    fn hear_machine(&mut self, sprite: &Sprite, frame: &Frame, last: &Memory) {
        let index = (last.machines).binary_search_by_key(&sprite.id, |(it, _)| it.id);
        let (before, was_moving) = index.map_or((*sprite, false), |index| last.machines[index]);
        let moved = frame.scenery.wrap.offset(before.position, sprite.position);
        let is_moving = sprite.kind == Kind::Door && moved.length() > LEAST_SLIDE;
        self.memory.machines.push((*sprite, is_moving));
        if is_moving {
            let source = self.source(sprite.position, frame);
            self.hums.door.keep_louder(source);
        } else if was_moving {
            self.play_at(Cue::DoorStop, sprite.position, frame);
        } else if sprite.kind == Kind::Plate
            && before.appearance.active
            && !sprite.appearance.active
        {
            self.play_at(Cue::PlateUp, sprite.position, frame);
        }
    }

    fn play_at(&mut self, cue: Cue, at: Vec2, frame: &Frame) {
        // These are news, which the player needs from however far away.
        let source = match cue {
            Cue::Chime | Cue::Switch | Cue::PlateDown | Cue::PlateUp | Cue::Shatter => Source::HERE,
            Cue::Fanfare | Cue::ExtraShip | Cue::Restart => Source::HERE,
            _ => self.source(at, frame),
        };
        self.play(cue, source.loudness, source.pan);
    }

    fn source(&self, at: Vec2, frame: &Frame) -> Source {
        let offset = frame.scenery.wrap.offset(self.memory.ear.unwrap_or(at), at);
        Source {
            loudness: 1.0 - offset.length() / EARSHOT,
            pan: 2.0 * offset.x / EARSHOT,
        }
    }
}

impl Music {
    /// What goes with a moment of play.
    pub fn of(frame: &Frame) -> Self {
        let has_danger = frame.health.is_some() || frame.meltdown.is_some();
        Self {
            is_tense: has_danger && frame.outcome == Outcome::Flying,
            ..Piece::Planet(frame.scenery.theme).into()
        }
    }
}

/// It is heard on the side that it comes from.
fn wind_at(point: Vec2, frame: &Frame) -> Source {
    let push = frame.scenery.wind_at(point, frame.tick);
    Source {
        loudness: (push.length() / GALE).sqrt().min(1.0),
        pan: -0.5 * push.normalize_or_zero().x,
    }
}

fn cue_for(event: &Event, frame: &Frame) -> Option<Cue> {
    Some(match (event.happening, event.kind) {
        // A shot that missed just goes.
        (Happening::Died | Happening::LeftAtmosphere, Kind::Bullet) => return None,

        (Happening::Fired, Kind::Ship) => Cue::Shot,
        (Happening::Fired, _) => Cue::EnemyShot,

        // Both the shot and its target report a hit. With the same cue, they are heard as one.
        (Happening::Hit(target), Kind::Bullet) => shot_striking(target),
        (Happening::Hit(Some(Kind::Bullet)), target) => shot_striking(Some(target)),
        (Happening::Hit(_), Kind::Ship | Kind::Orb) => Cue::Bump,
        (Happening::Hit(_), Kind::Crate) => Cue::CrateKnock,
        (Happening::Hit(_), Kind::Barrel) => Cue::BarrelKnock,
        (Happening::Hit(_), Kind::Rock | Kind::Door) => Cue::RockKnock,
        (Happening::Hit(_), _) => Cue::Clank,

        (Happening::Died, Kind::Ship) => Cue::Wreck,
        (Happening::Died, Kind::Orb) => Cue::Shatter,
        (Happening::Died, Kind::Crate) => Cue::Splinter,
        (Happening::Died, Kind::Barrel) => Cue::Burst,
        (Happening::Died, Kind::Drone) => Cue::DroneDown,
        (Happening::Died, Kind::Rock) | (Happening::Crumbled, _) => Cue::Crumble,
        (Happening::Died, _) => Cue::Explosion,

        (Happening::Activated, Kind::Tractor | Kind::Orb) => Cue::Lift,
        (Happening::Activated, Kind::Switch) => Cue::Switch,
        (Happening::Activated, Kind::Checkpoint) => Cue::Checkpoint,
        (Happening::Activated, Kind::Plate) => Cue::PlateDown,
        (Happening::Activated, Kind::Drone) => Cue::DroneAlert,

        (Happening::LeftAtmosphere, Kind::Ship) if frame.outcome == Outcome::Won => Cue::Fanfare,
        (Happening::LeftAtmosphere, _) => Cue::Vanish,
        (Happening::Respawned, _) => Cue::Respawn,
        (Happening::Restarted, _) => Cue::Restart,
        (Happening::ExtraShip, _) => Cue::ExtraShip,
        (Happening::Exploded, _) => Cue::Blast,
        (Happening::CameLoose, _) => Cue::Crack,
        (Happening::Snapped, _) => Cue::Snap,
        (Happening::Landed, _) => Cue::Land,
        (Happening::Grabbed, _) => Cue::Grab,
        (Happening::Released, _) => Cue::Release,
        // Fuel is collected, or a script's own kind activated.
        _ => Cue::Chime,
    })
}

fn cue_of(sound: Sound) -> Cue {
    match sound {
        Sound::Alarm => Cue::Siren,
        Sound::Blast => Cue::Blast,
        Sound::Charge => Cue::Charge,
        Sound::Chime => Cue::Chime,
        Sound::Clank => Cue::Clank,
        Sound::Crack => Cue::Crack,
        Sound::Explosion => Cue::Explosion,
        Sound::Fanfare => Cue::Fanfare,
        Sound::Gong => Cue::Gong,
        Sound::Hiss => Cue::Hiss,
        Sound::Hurt => Cue::GuardianHurt,
        Sound::Roar => Cue::Roar,
        Sound::Shot => Cue::EnemyShot,
        Sound::Thud => Cue::RockKnock,
        Sound::Warp => Cue::Respawn,
        Sound::Zap => Cue::Zap,
        _ => Cue::Beep,
    }
}

fn shot_striking(target: Option<Kind>) -> Cue {
    match target {
        None | Some(Kind::Rock | Kind::Door) => Cue::Spark,
        Some(Kind::Reactor) => Cue::ReactorHit,
        Some(_) => Cue::Ricochet,
    }
}
