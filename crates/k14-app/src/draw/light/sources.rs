//! What gives light. Lengths are in metres.

use k14_game::{Frame, Happening, Kind, Sprite, TICK};
use k14_geom::{Aabb, Vec2};

use crate::canvas::Ink;
use crate::draw::pattern::laps;

/// Only so many of the brightest are used, since each has shadows to be found.
const MAX_LIGHTS: usize = 14;
const MAX_FLASHES: usize = 8;
/// A light no stronger than this shows nothing.
const FAINTEST: f32 = 0.02;
/// A flash this near to another takes its place.
const SAME_FLASH: f32 = 1.5;
/// A wreck's lamp fades to this part by this factor a tick, and shows what happened.
const WRECK_LAMP: f32 = 0.5;
const LAMP_DECAY: f32 = 0.98;
/// With flashes turned off, a blast's light is this part as strong, and swells for so many seconds.
const CALM_FLASH: f32 = 0.4;
const CALM_ONSET: f32 = 0.15;
/// The flame's light is this far behind the ship's centre, where it cannot be in rock.
const NOZZLE: f32 = 0.3;
/// A laser's light is this far short of what the beam strikes.
const STAND_OFF: f32 = 0.2;

/// The light in one picture. The default is plain day.
#[derive(Default)]
pub struct Lighting {
    pub lights: Vec<Light>,
    /// Whether there is no other.
    pub is_dark: bool,
}

#[derive(Clone, Copy)]
pub struct Light {
    pub at: Vec2,
    pub reach: f32,
    pub ink: Ink,
    /// At 1, it shows things in the dark as they are by day. The most is 3.
    pub strength: f32,
    /// Parts of that strength, at even steps out to its reach.
    pub falloff: &'static [f32],
}

impl Light {
    const fn glow(reach: f32, rgb: u32, strength: f32) -> Self {
        Self {
            at: Vec2::ZERO,
            reach,
            ink: Ink::hex(rgb),
            strength,
            falloff: &[1.0, 0.55, 0.26, 0.09, 0.0],
        }
    }

    fn placed(self, at: Vec2, part: f32) -> Self {
        Self {
            at,
            strength: self.strength * part,
            ..self
        }
    }
}

const LAMP: Light = Light {
    // It stays useful for most of its reach.
    falloff: &[1.0, 0.92, 0.82, 0.7, 0.54, 0.3, 0.0],
    ..Light::glow(0.0, 0xfff4e2, 1.35)
};
const FLAME: Light = Light::glow(5.0, 0xff9a48, 1.1);
const SHOT: Light = Light::glow(4.5, 0xd8e8ff, 1.2);
const HOSTILE_SHOT: Light = Light::glow(4.0, 0xff7a58, 1.3);
const LASER_SPOT: Light = Light::glow(3.2, 0xff4a4a, 1.8);
const ORB: Light = Light::glow(3.2, 0x6fdcff, 0.8);
/// Something that is after the ship shows itself, so that no death comes unseen.
const MENACE: Light = Light::glow(1.8, 0xff9a88, 0.9);

#[derive(Clone, Copy)]
struct Flash {
    light: Light,
    /// In seconds.
    age: f32,
    life: f32,
}

/// The light that outlasts the tick that made it.
#[derive(Clone, Default)]
pub struct Afterglow {
    flashes: Vec<Flash>,
    /// Where the ship was last seen, and the part of its lamp that is left.
    lamp: Option<(Vec2, f32)>,
}

impl Afterglow {
    pub fn advance(&mut self, frame: &Frame) {
        self.lamp = match frame.find(Kind::Ship) {
            Some(ship) => Some((ship.position, 1.0)),
            None => self
                .lamp
                .map(|(at, part)| (at, (part * LAMP_DECAY).max(WRECK_LAMP))),
        };
        self.flashes.retain_mut(|flash| {
            flash.age += TICK;
            flash.age < flash.life
        });
        for event in &frame.events {
            let (light, life) = match (event.happening, event.kind) {
                (Happening::Exploded, _) => (Light::glow(13.0, 0xffb070, 3.0), 0.9),
                (_, Kind::Bullet | Kind::Rock) => continue,
                (Happening::Died, _) => (Light::glow(9.0, 0xffb878, 2.4), 0.7),
                _ => continue,
            };
            let is_near = |old: &Flash| {
                frame.scenery.wrap.offset(old.light.at, event.at).length() < SAME_FLASH
            };
            self.flashes
                .retain(|old| !is_near(old) || old.light.reach > light.reach);
            if self.flashes.len() == MAX_FLASHES {
                self.flashes.remove(0);
            }
            self.flashes.push(Flash {
                light: light.placed(event.at, 1.0),
                age: 0.0,
                life,
            });
        }
    }

    /// The lights that reach into the view, each on its side of the seam.
    pub fn lighting(&self, frame: &Frame, view: Aabb, seconds: f32, is_calm: bool) -> Lighting {
        let mut all = Vec::new();
        for Flash { light, age, life } in &self.flashes {
            let onset = if is_calm {
                CALM_FLASH * (age / CALM_ONSET).min(1.0)
            } else {
                1.0
            };
            all.push(light.placed(light.at, onset * (1.0 - age / life).powi(2)));
        }
        let flicker = if is_calm {
            1.0
        } else {
            1.0 + 0.08 * (47.0 * seconds).sin()
        };
        let is_dark = frame.scenery.dark.is_some();
        all.extend(
            frame
                .sprites
                .iter()
                .filter_map(|it| light_of(it, flicker, is_dark)),
        );

        let images = |light: Light| {
            let bounds = Aabb::around(light.at, Vec2::splat(light.reach));
            laps(&frame.scenery, bounds, view).map(move |lap| light.placed(light.at + lap, 1.0))
        };
        let mut seen: Vec<Light> = all.into_iter().flat_map(images).collect();
        seen.sort_by(|a, b| (b.strength * b.reach).total_cmp(&(a.strength * a.reach)));
        seen.retain(|light| light.strength > FAINTEST);
        seen.truncate(MAX_LIGHTS);
        seen.extend(self.lamp(frame, view));
        Lighting {
            lights: seen,
            is_dark,
        }
    }

    fn lamp(&self, frame: &Frame, view: Aabb) -> Option<Light> {
        let (reach, (last_seen, part)) = frame.scenery.dark.zip(self.lamp)?;
        let at = frame
            .find(Kind::Ship)
            .map_or(last_seen, |ship| ship.position);
        let at = at + frame.scenery.wrap.shift(view.center(), at);
        Some(Light {
            reach,
            ..LAMP.placed(at, part)
        })
    }
}

fn light_of(sprite: &Sprite, flicker: f32, is_dark: bool) -> Option<Light> {
    let (at, look) = (sprite.position, sprite.appearance);
    Some(match sprite.kind {
        Kind::Ship if look.thrusting => {
            FLAME.placed(at - sprite.angle.direction().perp() * NOZZLE, flicker)
        }
        Kind::Bullet if look.active => HOSTILE_SHOT.placed(at, 1.0),
        Kind::Bullet => SHOT.placed(at, 1.0),
        Kind::Laser if look.active => LASER_SPOT.placed(
            at + look.line - look.line.normalize_or_zero() * STAND_OFF,
            flicker,
        ),
        Kind::Orb => ORB.placed(at, 1.0),
        Kind::Turret | Kind::Drone if look.active && is_dark => MENACE.placed(at, 1.0),
        _ => return None,
    })
}
