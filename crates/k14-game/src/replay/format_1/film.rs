//! Format 1's film. Every value is a whole number, stored as its difference from a prediction.
//!
//! A frame is: the counters' changes; a count of sprites that are gone, and their ids; the id and
//! changes of each sprite that is new or off its prediction, ended by -1; and a count of events,
//! each a happening, a kind, x and y. "Changes" are a mask with a bit for each value that differs,
//! and then those differences.

use std::collections::BTreeMap;
use std::sync::Arc;

use k14_geom::{Angle, Vec2};

use crate::frame::{Appearance, Event, Frame, Happening, Joint, OrbState, Outcome, Sprite};
use crate::kind::Kind;
use crate::replay::limits::{Work, check_sprites};
use crate::replay::recording::ReplayError;
use crate::rock::Rock;
use crate::scenery::Scenery;
use crate::time::Ticks;

/// Steps to the metre, to the degree, to the whole of a glow and to a unit of fuel.
const METRE: f32 = 256.0;
const DEGREE: f32 = 4.0;
const GLOW: f32 = 48.0;
const FUEL: f32 = 8.0;
/// The most sprites, and the most events, in a frame.
const MAX_ITEMS: usize = 100_000;
/// In metres along each axis.
const LONGEST_LINE: Vec2 = Vec2::splat(1000.0);

const THRUSTING: i32 = 1;
const ACTIVE: i32 = 2;

// Each of these is stored as its place in its list.
const OUTCOMES: [Outcome; 3] = [Outcome::Flying, Outcome::Won, Outcome::Lost];
const ORB_STATES: [OrbState; 3] = [OrbState::Resting, OrbState::Attached, OrbState::Lifted];
const KINDS: [Kind; 11] = [
    Kind::Ship,
    Kind::Orb,
    Kind::Fuel,
    Kind::Turret,
    Kind::Bullet,
    Kind::Reactor,
    Kind::Laser,
    Kind::Door,
    Kind::Switch,
    Kind::Checkpoint,
    Kind::Tractor,
];
const HAPPENINGS: [Happening; 8] = [
    Happening::Fired,
    Happening::Hit(None),
    Happening::Died,
    Happening::LeftAtmosphere,
    Happening::Activated,
    Happening::Respawned,
    Happening::Restarted,
    Happening::ExtraShip,
];
/// A level's own kind is stored as this plus its index.
const FIRST_CUSTOM_KIND: i32 = 64;
/// A hit on an entity is stored as this plus the code of that entity's kind.
const FIRST_HIT: i32 = 64;

/// [`Player::next`] names these.
type Counters = [i32; 7];
/// [`sprite_of`] names these.
type Fields = [i32; 10];

/// What this format's film leaves to its level.
#[derive(Clone, Debug, Default)]
pub(in crate::replay) struct Backdrop {
    pub scenery: Arc<Scenery>,
    pub rocks: Arc<[Rock]>,
    pub gravity: Vec2,
}

#[derive(Clone, Debug)]
pub(in crate::replay) struct Player {
    pub backdrop: Backdrop,
    bytes: Arc<[u8]>,
    bytes_read: usize,
    tick: Ticks,
    counters: Counters,
    /// By the sprite's id.
    tracks: BTreeMap<i32, Track>,
}

/// A sprite is predicted to move as it did last tick, and otherwise to stay the same.
#[derive(Clone, Copy, Debug, Default)]
struct Track {
    fields: Fields,
    /// In x and y, which are the first two fields.
    moved: [i32; 2],
}

/// What a frame's bytes say besides its counters and who is present.
#[derive(Default)]
struct News {
    corrections: BTreeMap<i32, Fields>,
    events: Vec<Event>,
}

impl Track {
    fn advance(&mut self, corrections: Fields) {
        add(&mut self.fields, &self.moved);
        add(&mut self.fields, &corrections);
        add(&mut self.moved, &corrections);
    }
}

impl Player {
    pub(super) fn new(bytes: Arc<[u8]>) -> Self {
        Self {
            backdrop: Backdrop::default(),
            bytes,
            bytes_read: 0,
            tick: Ticks(0),
            counters: Counters::default(),
            tracks: BTreeMap::new(),
        }
    }

    /// How many frames there are, if the bytes are exactly that many whole frames. This takes time
    /// in proportion to the bytes, however many sprites they claim.
    pub(super) fn count_frames(mut self) -> Result<Option<usize>, ReplayError> {
        let (mut frames, mut work) = (0, Work::default());
        while self.bytes_read < self.bytes.len() {
            if self.read_frame().is_none() {
                return Ok(None);
            }
            check_sprites(self.tracks.len())?;
            work.add(self.tracks.len(), 1)?;
            frames += 1;
        }
        Ok(Some(frames))
    }

    pub fn next(&mut self) -> Option<Frame> {
        let news = self.read_frame()?;
        let mut sprites = Vec::with_capacity(self.tracks.len());
        for (&id, track) in &mut self.tracks {
            track.advance(news.corrections.get(&id).copied().unwrap_or_default());
            sprites.push(sprite_of(id, track.fields));
        }
        let tick = self.tick;
        self.tick = tick + Ticks(1);
        let [fuel, score, orb, outcome, ships, ships_lost, meltdown] = self.counters;
        // This is one more than the tick of the explosion, or 0 for none.
        let meltdown_at = (meltdown as u32).checked_sub(1).map(Ticks);
        let mut frame = Frame {
            tick,
            outcome: OUTCOMES.get(outcome as usize).copied().unwrap_or_default(),
            orb: ORB_STATES.get(orb as usize).copied().unwrap_or_default(),
            score: score as u32,
            fuel: fuel as f32 / FUEL,
            ships: ships as u32,
            ships_lost: ships_lost as u32,
            meltdown: meltdown_at.map(|at| at - tick),
            sprites,
            events: news.events,
            rocks: self.backdrop.rocks.clone(),
            gravity: self.backdrop.gravity,
            scenery: self.backdrop.scenery.clone(),
            ..Frame::default()
        };
        if frame.orb == OrbState::Lifted
            && let Some(ship) = frame.find(Kind::Ship)
            && let Some(orb) = frame.find(Kind::Orb)
        {
            frame.joints.push(Joint::tow_rod(ship.id, orb.id));
        }
        Some(frame)
    }

    /// Plays a frame, and compares all that this format holds with `live`, rounded as it rounds.
    pub fn next_shows(&mut self, live: &Frame) -> bool {
        let Some(filmed) = self.next() else {
            return false;
        };
        let counts = |it: &Frame| (it.tick, it.score, it.ships, it.ships_lost);
        // One more than the tick of the explosion had to fit in 32 bits.
        let longest_meltdown = Ticks(u32::MAX - 1) - live.tick;
        let meltdown = live.meltdown.map(|left| left.min(longest_meltdown));
        let sprites = live.sprites.iter().map(as_filmed);
        let events = live.events.iter().take(MAX_ITEMS).map(|event| Event {
            at: rounded_point(event.at),
            ..*event
        });
        counts(live) == counts(&filmed)
            && (live.outcome, live.orb) == (filmed.outcome, filmed.orb)
            && meltdown == filmed.meltdown
            && rounded(live.fuel, FUEL) == filmed.fuel
            && sprites.eq(filmed.sprites)
            && events.eq(filmed.events)
    }

    fn read_frame(&mut self) -> Option<News> {
        let changes: Counters = self.take_changes()?;
        add(&mut self.counters, &changes);
        for _ in 0..self.take_count()? {
            let id = self.take()?;
            self.tracks.remove(&id);
        }
        let mut news = News::default();
        while let id @ 0.. = self.take()? {
            self.tracks.entry(id).or_default();
            if self.tracks.len() > MAX_ITEMS {
                return None;
            }
            news.corrections.insert(id, self.take_changes()?);
        }
        for _ in 0..self.take_count()? {
            news.events.push(Event {
                happening: happening_of(self.take()?),
                kind: kind_of(self.take()?),
                at: point(self.take()?, self.take()?),
            });
        }
        Some(news)
    }

    /// Seven bits a byte, lowest first, in at most five bytes. The lowest bit of all is the sign.
    fn take(&mut self) -> Option<i32> {
        let rest = self.bytes.get(self.bytes_read..)?;
        let length = 1 + rest.iter().take(5).position(|byte| byte & 0x80 == 0)?;
        let highest_first = rest[..length].iter().rev();
        let bits = highest_first.fold(0u32, |bits, byte| bits << 7 | u32::from(byte & 0x7f));
        self.bytes_read += length;
        Some((bits >> 1) as i32 ^ -((bits & 1) as i32))
    }

    fn take_count(&mut self) -> Option<usize> {
        let count = usize::try_from(self.take()?).ok()?;
        (count <= MAX_ITEMS).then_some(count)
    }

    fn take_changes<const N: usize>(&mut self) -> Option<[i32; N]> {
        let mask = self.take()?;
        let mut changes = [0; N];
        for (index, change) in changes.iter_mut().enumerate() {
            if mask >> index & 1 != 0 {
                *change = self.take()?;
            }
        }
        Some(changes)
    }
}

/// Adds as many changes as both have room for.
fn add(values: &mut [i32], changes: &[i32]) {
    for (value, &change) in values.iter_mut().zip(changes) {
        *value = value.wrapping_add(change);
    }
}

fn kind_of(code: i32) -> Kind {
    match KINDS.get(code as usize) {
        Some(&kind) => kind,
        None => Kind::Custom(code.wrapping_sub(FIRST_CUSTOM_KIND) as u16),
    }
}

fn happening_of(code: i32) -> Happening {
    match HAPPENINGS.get(code as usize) {
        Some(&happening) => happening,
        None => Happening::Hit(Some(kind_of(code.wrapping_sub(FIRST_HIT)))),
    }
}

fn point(x: i32, y: i32) -> Vec2 {
    Vec2::new(x as f32, y as f32) / METRE
}

#[allow(clippy::needless_update, reason = "later fields take their defaults")]
fn sprite_of(id: i32, fields: Fields) -> Sprite {
    let [
        x,
        y,
        angle,
        flags,
        glow,
        aim,
        line_x,
        line_y,
        kind,
        placement,
    ] = fields;
    Sprite {
        // This is one more than the index, or 0 for none.
        placement: (placement as u16).checked_sub(1),
        position: point(x, y),
        angle: Angle::degrees(angle as f32 / DEGREE),
        appearance: Appearance {
            aim: Angle::degrees(aim as f32 / DEGREE),
            glow: (glow as f32 / GLOW).clamp(0.0, 1.0),
            line: point(line_x, line_y).clamp(-LONGEST_LINE, LONGEST_LINE),
            thrusting: flags & THRUSTING != 0,
            active: flags & ACTIVE != 0,
            ..Appearance::default()
        },
        ..Sprite::new(id as u32, kind_of(kind))
    }
}

/// What a value became, on its way through a whole number of steps.
fn rounded(value: f32, steps_per_unit: f32) -> f32 {
    ((value * steps_per_unit).round() as i32) as f32 / steps_per_unit
}

fn rounded_point(point: Vec2) -> Vec2 {
    point.map(|length| rounded(length, METRE))
}

#[allow(clippy::needless_update, reason = "later fields take their defaults")]
fn as_filmed(sprite: &Sprite) -> Sprite {
    let rounded_angle = |angle: Angle| Angle::degrees(rounded(angle.to_degrees(), DEGREE));
    let live = sprite.appearance;
    Sprite {
        placement: sprite.placement,
        position: rounded_point(sprite.position),
        angle: rounded_angle(sprite.angle),
        appearance: Appearance {
            aim: rounded_angle(live.aim),
            glow: rounded(live.glow, GLOW).clamp(0.0, 1.0),
            line: rounded_point(live.line).clamp(-LONGEST_LINE, LONGEST_LINE),
            thrusting: live.thrusting,
            active: live.active,
            ..Appearance::default()
        },
        ..Sprite::new(sprite.id, sprite.kind)
    }
}
