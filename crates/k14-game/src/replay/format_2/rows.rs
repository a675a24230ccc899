//! Each part of a frame as a row of whole numbers, and back.
//!
//! A new field goes at the end of its row, with zero meaning what older films meant. A row has room
//! for 32.

use std::sync::Arc;

use k14_geom::{Angle, Vec2};

use super::names::{Names, PLAYED};
use super::tracks::Tracks;
use crate::frame::{
    Appearance, Event, Frame, Happening, Holder, Joint, JointEnd, JointKind, Sprite,
};
use crate::kind::Kind;
use crate::rock::{Rock, RockShape};
use crate::time::Ticks;

/// Steps to the metre, to the whole of a glow and to a unit of fuel.
const METRE: f32 = 256.0;
const GLOW: f32 = 48.0;
const FUEL: f32 = 8.0;
/// Steps to the whole of the health bar.
const HEALTH: f32 = 1024.0;
/// Steps to the degree of a body's angle. Half a step moves a point 200 m from its centre by under
/// 2 mm, so large rock turns as smoothly as anything moves.
const DEGREE: f32 = 1024.0;
/// Steps to the degree of a barrel's aim.
const AIM_DEGREE: f32 = 4.0;
/// A damaged film could ask for anything, so these are held to what the game can make.
const LONGEST_LINE: Vec2 = Vec2::splat(1000.0);
const STRONGEST_GRAVITY: f32 = 1e4;

const THRUSTING: i32 = 1;
const ACTIVE: i32 = 2;

const HELD_BY_PLANET: i32 = 0;
const HELD_BY_SPRITE: i32 = 1;
const HELD_BY_ROCK: i32 = 2;

pub(super) type CounterRow = [i32; 10];
pub(super) type SpriteRow = [i32; 10];
pub(super) type EventRow = [i32; 6];
pub(super) type JointRow = [i32; 14];
pub(super) type RockRow = [i32; 4];

/// One row, in which nothing is steady.
pub(super) type CounterTracks = Tracks<10, 0>;
/// x, y and the angle are steady.
pub(super) type SpriteTracks = Tracks<10, 3>;
pub(super) type RockTracks = Tracks<4, 3>;
/// Anchors go with their holders, so nothing is steady.
pub(super) type JointTracks = Tracks<14, 0>;

fn steps(value: f32, per_unit: f32) -> i32 {
    (value * per_unit).round() as i32
}

fn point_steps(point: Vec2) -> [i32; 2] {
    point.to_array().map(|length| steps(length, METRE))
}

fn point(x: i32, y: i32) -> Vec2 {
    Vec2::new(x as f32, y as f32) / METRE
}

fn angle(steps: i32, per_degree: f32) -> Angle {
    Angle::degrees(steps as f32 / per_degree)
}

/// One more than the number, or 0 for none.
fn optional_steps(number: Option<u32>) -> i32 {
    number.map_or(0, |number| number.saturating_add(1)) as i32
}

fn optional(steps: i32) -> Option<u32> {
    (steps as u32).checked_sub(1)
}

pub(super) fn counter_row(frame: &Frame, names: &Names) -> CounterRow {
    // The tick of the explosion stays the same, where the time left does not.
    let meltdown_at = frame.meltdown.map(|left| (frame.tick + left).0);
    [
        steps(frame.fuel, FUEL),
        frame.score as i32,
        names.orb_states.number(frame.orb),
        names.outcomes.number(frame.outcome),
        frame.ships as i32,
        frame.ships_lost as i32,
        optional_steps(meltdown_at),
        frame.gravity.x.to_bits() as i32,
        frame.gravity.y.to_bits() as i32,
        optional_steps(frame.health.map(|it| steps(it, HEALTH) as u32)),
    ]
}

/// The frame's tick must be set already.
pub(super) fn set_counters(frame: &mut Frame, row: CounterRow, names: &Names) {
    let [
        fuel,
        score,
        orb,
        outcome,
        ships,
        ships_lost,
        meltdown_at,
        gravity_x,
        gravity_y,
        health,
    ] = row;
    let acceleration = |bits: i32| match f32::from_bits(bits as u32) {
        sane if sane.abs() <= STRONGEST_GRAVITY => sane,
        _ => 0.0,
    };
    frame.fuel = fuel as f32 / FUEL;
    frame.score = score as u32;
    frame.health = optional(health).map(|it| (it as f32 / HEALTH).clamp(0.0, 1.0));
    frame.orb = names.orb_states.meaning(orb).unwrap_or_default();
    frame.outcome = names.outcomes.meaning(outcome).unwrap_or_default();
    frame.ships = ships as u32;
    frame.ships_lost = ships_lost as u32;
    frame.meltdown = optional(meltdown_at).map(|at| Ticks(at) - frame.tick);
    frame.gravity = Vec2::new(acceleration(gravity_x), acceleration(gravity_y));
}

pub(super) fn sprite_row(sprite: &Sprite, names: &Names) -> SpriteRow {
    let look = sprite.appearance;
    let [x, y] = point_steps(sprite.position);
    let [line_x, line_y] = point_steps(look.line);
    [
        x,
        y,
        steps(sprite.angle.to_degrees(), DEGREE),
        THRUSTING * i32::from(look.thrusting) + ACTIVE * i32::from(look.active),
        steps(look.glow, GLOW),
        steps(look.aim.to_degrees(), AIM_DEGREE),
        line_x,
        line_y,
        names.kind_number(Some(sprite.kind)),
        optional_steps(sprite.placement.map(u32::from)),
    ]
}

pub(super) fn sprite_of(id: u32, row: SpriteRow, names: &Names) -> Sprite {
    let [
        x,
        y,
        turn,
        flags,
        glow,
        aim,
        line_x,
        line_y,
        kind,
        placement,
    ] = row;
    Sprite {
        id,
        kind: names.kind(kind).unwrap_or(Kind::Unknown),
        placement: optional(placement).and_then(|index| index.try_into().ok()),
        position: point(x, y),
        angle: angle(turn, DEGREE),
        appearance: Appearance {
            aim: angle(aim, AIM_DEGREE),
            glow: (glow as f32 / GLOW).clamp(0.0, 1.0),
            line: point(line_x, line_y).clamp(-LONGEST_LINE, LONGEST_LINE),
            thrusting: flags & THRUSTING != 0,
            active: flags & ACTIVE != 0,
        },
    }
}

pub(super) fn event_row(event: &Event, names: &Names) -> EventRow {
    let (happening, other, sound) = match event.happening {
        Happening::Hit(other) => (Happening::Hit(None), other, 0),
        Happening::Played(sound) => (PLAYED, None, names.sounds.number(sound)),
        plain => (plain, None, 0),
    };
    let [x, y] = point_steps(event.at);
    [
        names.happenings.number(happening),
        names.kind_number(Some(event.kind)),
        x,
        y,
        names.kind_number(other),
        sound,
    ]
}

/// `None` for a happening that this release does not know, and so could not show.
pub(super) fn event_of(row: EventRow, names: &Names) -> Option<Event> {
    let [happening, kind, x, y, other, sound] = row;
    Some(Event {
        happening: match names.happenings.meaning(happening)? {
            Happening::Hit(_) => Happening::Hit(names.kind(other)),
            Happening::Played(_) => Happening::Played(names.sounds.meaning(sound)?),
            plain => plain,
        },
        kind: names.kind(kind).unwrap_or(Kind::Unknown),
        at: point(x, y),
    })
}

pub(super) fn joint_row(joint: &Joint, names: &Names) -> JointRow {
    let end_fields = |end: JointEnd| {
        let (held_by, id) = match end.holder {
            Holder::Planet => (HELD_BY_PLANET, 0),
            Holder::Sprite(id) => (HELD_BY_SPRITE, id),
            Holder::Rock(id) => (HELD_BY_ROCK, id),
        };
        let [x, y] = point_steps(end.anchor);
        [held_by, id as i32, x, y]
    };
    let kind = names.joint_kinds.number(joint.kind);
    let [[by_a, id_a, x_a, y_a], [by_b, id_b, x_b, y_b]] = joint.ends.map(end_fields);
    let length = steps(joint.length, METRE);
    let [[x_low, y_low], [x_high, y_high]] = joint.rail.map(point_steps);
    [
        kind, by_a, id_a, x_a, y_a, by_b, id_b, x_b, y_b, length, x_low, y_low, x_high, y_high,
    ]
}

/// `None` for one that is held by something that this release does not know.
pub(super) fn joint_of(id: u32, row: JointRow, names: &Names) -> Option<Joint> {
    let end_of = |held_by: i32, id: i32, anchor: Vec2| {
        let holder = match held_by {
            HELD_BY_PLANET => Holder::Planet,
            HELD_BY_SPRITE => Holder::Sprite(id as u32),
            HELD_BY_ROCK => Holder::Rock(id as u32),
            _ => return None,
        };
        Some(JointEnd { holder, anchor })
    };
    let [
        kind,
        by_a,
        id_a,
        x_a,
        y_a,
        by_b,
        id_b,
        x_b,
        y_b,
        length,
        x_low,
        y_low,
        x_high,
        y_high,
    ] = row;
    let kind = names.joint_kinds.meaning(kind);
    Some(Joint {
        id,
        kind: kind.unwrap_or(JointKind::Unknown),
        ends: [
            end_of(by_a, id_a, point(x_a, y_a))?,
            end_of(by_b, id_b, point(x_b, y_b))?,
        ],
        length: length as f32 / METRE,
        rail: [point(x_low, y_low), point(x_high, y_high)]
            .map(|end| end.clamp(-LONGEST_LINE, LONGEST_LINE)),
    })
}

pub(super) fn rock_row(rock: &Rock) -> RockRow {
    let [x, y] = point_steps(rock.position);
    let turn = steps(rock.angle.to_degrees(), DEGREE);
    [x, y, turn, rock.version as i32]
}

pub(super) fn rock_of(id: u32, row: RockRow, shape: Arc<RockShape>) -> Rock {
    let [x, y, turn, version] = row;
    Rock {
        id,
        version: version as u32,
        position: point(x, y),
        angle: angle(turn, DEGREE),
        shape,
    }
}
