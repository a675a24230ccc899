//! The film: frames as whole numbers, each stored as its difference from a prediction, so that things at rest or
//! moving steadily cost nothing or nearly nothing once deflated. It needs no simulation to play.

use std::collections::BTreeMap;
use std::sync::Arc;

use k14_geom::{Angle, Vec2};

use crate::{Appearance, Event, Frame, Happening, Kind, OrbState, Outcome, Sprite, Ticks};

/// Steps to the metre, to the degree, to the whole of a glow and to a unit of fuel.
const METRE: f32 = 256.0;
const DEGREE: f32 = 4.0;
const GLOW: f32 = 48.0;
const FUEL: f32 = 8.0;
const MAX_ITEMS: i32 = 100_000;

const OUTCOMES: [Outcome; 3] = [Outcome::Flying, Outcome::Won, Outcome::Lost];
const ORB_STATES: [OrbState; 3] = [OrbState::Resting, OrbState::Attached, OrbState::Lifted];
/// A hit on an entity is stored as `FIRST_HIT` plus the kind's code; all else, as its place here.
const HAPPENINGS: [Happening; 8] = {
    use Happening::*;
    [
        Fired,
        Hit(None),
        Died,
        LeftAtmosphere,
        Activated,
        Respawned,
        Restarted,
        ExtraShip,
    ]
};
const FIRST_HIT: i32 = 64;

type Counters = [i32; 7];
type Fields = [i32; 10];

/// A sprite's fields, and how far it moved last tick.
#[derive(Clone, Copy, Debug, Default)]
struct Track {
    fields: Fields,
    moved: [i32; 2],
}

impl Track {
    fn predicted(&self) -> Fields {
        let mut fields = self.fields;
        (0..2).for_each(|axis| fields[axis] = fields[axis].wrapping_add(self.moved[axis]));
        fields
    }

    fn advance(&mut self, fields: Fields) {
        *self = Self {
            moved: [0, 1].map(|axis| fields[axis].wrapping_sub(self.fields[axis])),
            fields,
        };
    }
}

fn steps(value: f32, per_unit: f32) -> i32 {
    (value * per_unit).round() as i32
}

fn fields_of(
    Sprite {
        kind,
        placement,
        position,
        angle,
        appearance: look,
        ..
    }: &Sprite,
) -> Fields {
    let [x, y, line_x, line_y] =
        [position.x, position.y, look.line.x, look.line.y].map(|length| steps(length, METRE));
    let [angle, aim] = [angle, &look.aim].map(|angle| steps(angle.to_degrees(), DEGREE));
    let flags = i32::from(look.thrusting) | i32::from(look.active) << 1;
    [
        x,
        y,
        angle,
        flags,
        steps(look.glow, GLOW),
        aim,
        line_x,
        line_y,
        kind.code(),
        placement.map_or(0, |index| i32::from(index) + 1),
    ]
}

fn point(x: i32, y: i32) -> Vec2 {
    Vec2::new(x as f32, y as f32) / METRE
}

fn sprite_of(
    id: i32,
    [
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
    ]: Fields,
) -> Sprite {
    let [angle, aim] = [angle, aim].map(|angle| Angle::degrees(angle as f32 / DEGREE));
    let (glow, line) = (
        (glow as f32 / GLOW).clamp(0.0, 1.0),
        point(line_x, line_y).clamp(Vec2::splat(-1000.0), Vec2::splat(1000.0)),
    );
    let appearance = Appearance {
        aim,
        glow,
        line,
        thrusting: flags & 1 != 0,
        active: flags & 2 != 0,
    };
    Sprite {
        id: id as u32,
        kind: Kind::from_code(kind),
        placement: (placement as u16).checked_sub(1),
        position: point(x, y),
        angle,
        appearance,
    }
}

#[derive(Default)]
pub(super) struct Camera {
    pub bytes: Vec<u8>,
    counters: Counters,
    tracks: BTreeMap<i32, Track>,
}

impl Camera {
    pub fn shoot(&mut self, frame: &Frame) {
        let meltdown = frame
            .meltdown
            .map_or(0, |left| (frame.tick + left).0.saturating_add(1));
        let [score, ships, lost, meltdown] =
            [frame.score, frame.ships, frame.ships_lost, meltdown].map(|count| count as i32);
        let counters = [
            steps(frame.fuel, FUEL),
            score,
            frame.orb as i32,
            frame.outcome as i32,
            ships,
            lost,
            meltdown,
        ];
        let before = std::mem::replace(&mut self.counters, counters);
        put_changes(&mut self.bytes, &before, &counters);

        let is_present = |id: &i32| {
            frame
                .sprites
                .binary_search_by_key(&(*id as u32), |sprite| sprite.id)
                .is_ok()
        };
        let gone: Vec<i32> = self
            .tracks
            .keys()
            .copied()
            .filter(|id| !is_present(id))
            .collect();
        put(&mut self.bytes, gone.len() as i32);
        for id in gone {
            self.tracks.remove(&id);
            put(&mut self.bytes, id);
        }
        for sprite in &frame.sprites {
            let (fields, is_new) = (
                fields_of(sprite),
                !self.tracks.contains_key(&(sprite.id as i32)),
            );
            let track = self.tracks.entry(sprite.id as i32).or_default();
            if is_new || fields != track.predicted() {
                put(&mut self.bytes, sprite.id as i32);
                put_changes(&mut self.bytes, &track.predicted(), &fields);
            }
            track.advance(fields);
        }
        put(&mut self.bytes, -1);

        let events = &frame.events[..frame.events.len().min(MAX_ITEMS as usize)];
        put(&mut self.bytes, events.len() as i32);
        for Event {
            happening,
            kind,
            at,
        } in events
        {
            let code = match happening {
                Happening::Hit(Some(other)) => FIRST_HIT + other.code(),
                _ => HAPPENINGS
                    .iter()
                    .position(|known| known == happening)
                    .unwrap_or(0) as i32,
            };
            [code, kind.code(), steps(at.x, METRE), steps(at.y, METRE)]
                .into_iter()
                .for_each(|value| put(&mut self.bytes, value));
        }
    }
}

/// Seven bits a byte, with the sign in the lowest.
fn put(bytes: &mut Vec<u8>, value: i32) {
    let mut rest = (value << 1 ^ value >> 31) as u32;
    while rest >= 0x80 {
        bytes.push(rest as u8 | 0x80);
        rest >>= 7;
    }
    bytes.push(rest as u8);
}

/// A bit for each value that differs, and then those differences.
fn put_changes(bytes: &mut Vec<u8>, old: &[i32], new: &[i32]) {
    let changes = old.iter().zip(new).map(|(old, new)| new.wrapping_sub(*old));
    put(
        bytes,
        changes
            .clone()
            .rev()
            .fold(0, |mask, change| mask << 1 | i32::from(change != 0)),
    );
    changes
        .filter(|&change| change != 0)
        .for_each(|change| put(bytes, change));
}

/// A replay's frames in order, from tick 0. Positions are good to 2 mm. Clone it to keep a place.
#[derive(Clone, Debug)]
pub struct Film {
    bytes: Arc<[u8]>,
    read: usize,
    tick: Ticks,
    counters: Counters,
    tracks: BTreeMap<i32, Track>,
}

impl Film {
    pub(super) fn new(bytes: Arc<[u8]>) -> Self {
        Self {
            bytes,
            read: 0,
            tick: Ticks(0),
            counters: Counters::default(),
            tracks: BTreeMap::new(),
        }
    }

    /// How many frames there are, if the bytes are exactly that many whole frames. This takes time in proportion to
    /// the bytes, however many sprites they claim.
    pub(super) fn count_frames(mut self) -> Option<usize> {
        let mut frames = 0;
        while self.read < self.bytes.len() {
            self.read_frame(|_, _| {}, |_| {})?;
            frames += 1;
        }
        Some(frames)
    }

    fn take(&mut self) -> Option<i32> {
        let length = 1 + self
            .bytes
            .get(self.read..)?
            .iter()
            .take(5)
            .position(|byte| byte & 0x80 == 0)?;
        let bits = self.bytes[self.read..][..length]
            .iter()
            .rev()
            .fold(0u32, |bits, byte| bits << 7 | u32::from(byte & 0x7f));
        self.read += length;
        Some((bits >> 1) as i32 ^ -((bits & 1) as i32))
    }

    fn take_count(&mut self) -> Option<i32> {
        self.take().filter(|count| (0..=MAX_ITEMS).contains(count))
    }

    fn take_changes<const N: usize>(&mut self) -> Option<[i32; N]> {
        let (mask, mut changes) = (self.take()?, [0; N]);
        for (_, change) in changes
            .iter_mut()
            .enumerate()
            .filter(|(index, _)| mask >> index & 1 != 0)
        {
            *change = self.take()?;
        }
        Some(changes)
    }

    fn read_frame(
        &mut self,
        mut correct: impl FnMut(i32, Fields),
        mut happen: impl FnMut(Event),
    ) -> Option<()> {
        let changes: Counters = self.take_changes()?;
        self.counters
            .iter_mut()
            .zip(changes)
            .for_each(|(counter, change)| *counter = counter.wrapping_add(change));
        for _ in 0..self.take_count()? {
            let id = self.take()?;
            self.tracks.remove(&id);
        }
        while let id @ 0.. = self.take()? {
            self.tracks.entry(id).or_default();
            correct(
                id,
                self.take_changes()
                    .filter(|_| self.tracks.len() <= MAX_ITEMS as usize)?,
            );
        }
        for _ in 0..self.take_count()? {
            let (code, kind, at) = (
                self.take()?,
                Kind::from_code(self.take()?),
                point(self.take()?, self.take()?),
            );
            let happening = HAPPENINGS
                .get(code as usize)
                .copied()
                .unwrap_or(Happening::Hit(Some(Kind::from_code(
                    code.wrapping_sub(FIRST_HIT),
                ))));
            happen(Event {
                happening,
                kind,
                at,
            });
        }
        Some(())
    }
}

impl Iterator for Film {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        let (mut corrections, mut events) = (BTreeMap::new(), Vec::new());
        self.read_frame(
            |id, changes| _ = corrections.insert(id, changes),
            |event| events.push(event),
        )?;
        let sprites = self.tracks.iter_mut().map(|(&id, track)| {
            let (predicted, changes) = (
                track.predicted(),
                corrections.get(&id).copied().unwrap_or_default(),
            );
            track.advance(std::array::from_fn(|field| {
                predicted[field].wrapping_add(changes[field])
            }));
            sprite_of(id, track.fields)
        });
        let [fuel, score, orb, outcome, ships, lost, meltdown] = self.counters;
        let tick = self.tick;
        self.tick = tick + Ticks(1);
        Some(Frame {
            tick,
            outcome: OUTCOMES.get(outcome as usize).copied().unwrap_or_default(),
            orb: ORB_STATES.get(orb as usize).copied().unwrap_or_default(),
            score: score as u32,
            fuel: fuel as f32 / FUEL,
            ships: ships as u32,
            ships_lost: lost as u32,
            meltdown: (meltdown as u32).checked_sub(1).map(|at| Ticks(at) - tick),
            sprites: sprites.collect(),
            events,
        })
    }
}

impl Kind {
    fn code(self) -> i32 {
        match self {
            Self::Custom(index) => 64 + i32::from(index),
            _ => crate::kinds::ALL
                .iter()
                .take_while(|def| def.kind != self)
                .count() as i32,
        }
    }

    fn from_code(code: i32) -> Self {
        let built_in = crate::kinds::ALL.get(code as usize);
        built_in.map_or(Self::Custom(code.wrapping_sub(64) as u16), |def| def.kind)
    }
}
