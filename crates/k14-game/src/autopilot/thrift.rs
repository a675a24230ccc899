//! Flying on little fuel.
//!
//! Most fuel goes on holding the craft's weight, at the same rate whether it hovers or hurries. So a
//! thrifty flight is a quick one that never pushes with gravity: it falls freely and brakes late,
//! and it climbs hard and coasts to the top.

use std::ops::Range;

use k14_geom::{Vec2, greater, lesser};

use super::course::Course;
use super::helm::Craft;
use crate::kinds::ship::{DRAG, THRUST};
use crate::random::Random;

// Lengths are in metres, speeds in m/s and times in seconds.

/// Under gravity weaker than this, in m/s², a fall is too slow and it steers every way alike.
const USEFUL_GRAVITY: f32 = 0.15;
/// It looks this far ahead, plus this many seconds of travel.
const LEAST_LOOK_AHEAD: f32 = 16.0;
const LOOK_AHEAD_TIME: f32 = 6.0;
/// It heads for a point at least this far ahead.
const LEAST_LEAD: f32 = 1.6;
/// A bend is measured between the points this far before and after.
const BEND_SPAN: f32 = 4.0;
/// It cuts a corner by at least this much, and otherwise by the room that it does not need.
const LEAST_CUT: f32 = 0.4;
/// It means to leave the sky at this speed.
const PARTING_SPEED: f32 = 0.8;
/// Near its goal it flies at most this many m/s for each metre left.
const ARRIVAL_GAIN: f32 = 2.0;
/// Until the last metre it keeps up at least this speed, however early it has braked.
const CRAWL: f32 = 1.0;
/// It brakes at no less than this, in m/s², whatever gravity leaves it.
const LEAST_BRAKING: f32 = 0.1;
/// The time that it takes to turn for a burn.
const TURNING_TIME: f32 = 0.1;
/// Per second: the acceleration wanted for each m/s that the velocity is out.
const GAIN: f32 = 2.5;

/// How boldly to fly. No one setting suits every cave, so the planner tries variations.
#[derive(Clone, Copy, Debug)]
pub(super) struct Thrift {
    /// The speed limit, per second, for each metre of room.
    pace: f32,
    /// The part of the engine's spare thrust that it counts on for braking.
    braking: f32,
    /// The sideways acceleration that it counts on in a bend, in m/s².
    cornering: f32,
    /// The most that it speeds up or slows down across gravity, in m/s².
    sideways: f32,
    /// The speed limit across gravity, where drag is strongest; and any way, with no gravity.
    cruise: f32,
    /// It heads for a point this many seconds ahead.
    lead: f32,
    /// The least lift for each newton sideways, which keeps the ship from lying over.
    uprightness: f32,
}

impl Thrift {
    /// A first guess.
    pub fn suiting(gravity: f32) -> Self {
        Self {
            pace: 2.6,
            braking: 0.7,
            cornering: 1.6,
            sideways: 2.0,
            // Crossing a distance d at a speed v costs about g d / v for the weight and 2 v to start
            // and stop, which is least at √(g d / 2). A hall is some 30 m long.
            cruise: greater(1.0, (15.0 * gravity.abs()).sqrt()),
            lead: 0.7,
            uprightness: 0.4,
        }
    }

    /// The same with some of its figures changed.
    pub fn varied(self, random: &mut Random) -> Self {
        let step = random.within(0.1..0.8);
        let mut vary = |value: f32, range: Range<f32>| {
            let factor = 1.0 + step * random.unit();
            let varied = match random.below(3) {
                0 => value * factor,
                1 => value / factor,
                _ => value,
            };
            varied.clamp(range.start, range.end)
        };
        Self {
            pace: vary(self.pace, 0.6..9.0),
            braking: vary(self.braking, 0.15..1.0),
            cornering: vary(self.cornering, 0.3..8.0),
            sideways: vary(self.sideways, 0.3..6.0),
            cruise: vary(self.cruise, 0.3..20.0),
            lead: vary(self.lead, 0.2..2.5),
            uprightness: vary(self.uprightness, 0.05..2.0),
        }
    }

    /// How much of its route it must know, to be able to stop.
    pub fn look_ahead(craft: &Craft) -> f32 {
        LEAST_LOOK_AHEAD + LOOK_AHEAD_TIME * craft.velocity.length()
    }

    /// The velocity to steer for. `pace` is 1 for the usual.
    pub fn velocity(&self, course: &Course, craft: &Craft, pace: f32) -> Vec2 {
        let speed = craft.velocity.length();
        let aim = course.point_in_view(LEAST_LEAD + self.lead * speed, craft.load);
        if aim == Vec2::ZERO {
            return aim;
        }
        // The helm lags by 1 / GAIN, so it is given the speed that will be right by then.
        let lag = speed * (1.0 / GAIN + TURNING_TIME);
        aim * (pace * self.speed_after(lag, course, craft) / aim.length())
    }

    /// The fastest that it may be going, this far along, and still slow for all that follows.
    fn speed_after(&self, lag: f32, course: &Course, craft: &Craft) -> f32 {
        let span = course.cells_in(BEND_SPAN);
        let first = course.cells_in(lag).min(course.last());
        let mut squared = if course.arrives { 0.0 } else { f32::INFINITY };
        let mut distance = 0.0;
        for index in (first..=course.last()).rev() {
            let here = course.offset(index);
            let before = here - course.offset(index.saturating_sub(span));
            let after = course.offset(index + span) - here;
            let Some(heading) = direction(before + after) else {
                continue;
            };
            // Braking at a over a distance d adds 2 a d to the square of the speed.
            let step = (course.offset(index + 1) - here).length();
            squared += 2.0 * self.braking_along(heading, craft) * step;
            distance += step;

            let room = course.room(index);
            let mut limit = lesser(self.pace * room, self.cruise_along(heading, craft));
            if course.is_in_space(index) && craft.gravity < -USEFUL_GRAVITY {
                limit = PARTING_SPEED;
            }
            squared = lesser(squared, limit * limit);
            if let Some((before, after)) = direction(before).zip(direction(after)) {
                // An arc that turns through θ and misses the corner by c has a radius of
                // c cos(θ/2) / (1 - cos(θ/2)), and v² = a r on it.
                let cosine = 0.5 * (before + after).length();
                let cut = greater(LEAST_CUT, room - craft.load.needed_room());
                let radius = cut * cosine / greater(1e-3, 1.0 - cosine);
                squared = lesser(squared, self.cornering * greater(cut, radius));
            }
        }
        if course.arrives {
            let left = greater(distance, 0.5 * course.offset(course.last()).length());
            return greater(
                lesser(CRAWL, left),
                lesser(squared.sqrt(), ARRIVAL_GAIN * left),
            );
        }
        lesser(squared.sqrt(), self.pace * course.room(first))
    }

    fn cruise_along(&self, heading: Vec2, craft: &Craft) -> f32 {
        if craft.gravity.abs() > USEFUL_GRAVITY {
            self.cruise / heading.x.abs()
        } else {
            self.cruise
        }
    }

    /// The deceleration, in m/s², that it counts on while it flies this way.
    fn braking_along(&self, heading: Vec2, craft: &Craft) -> f32 {
        let engine = THRUST / craft.load.mass();
        let gravity = craft.gravity.abs();
        let along_gravity = if gravity <= USEFUL_GRAVITY {
            self.braking * self.sideways
        } else if heading.y * craft.gravity < 0.0 {
            gravity
        } else {
            self.braking * (engine - gravity)
        };
        let across = self.braking * self.sideways;
        let most = lesser(along_gravity / heading.y.abs(), across / heading.x.abs());
        greater(LEAST_BRAKING, most)
    }

    /// The force, in newtons, that brings the craft's velocity towards `wanted`.
    pub fn force(&self, craft: &Craft, wanted: Vec2) -> Vec2 {
        let mut acceleration = (wanted - craft.velocity) * GAIN;
        let has_weight = craft.gravity.abs() > USEFUL_GRAVITY;
        if has_weight {
            acceleration.x = acceleration.x.clamp(-self.sideways, self.sideways);
        } else {
            acceleration *= lesser(1.0, self.sideways / acceleration.length());
        }
        let resistance = DRAG * craft.velocity - Vec2::Y * craft.gravity;
        let mut force = (acceleration + resistance) * craft.load.mass() + craft.steadying();
        if has_weight {
            let up = -craft.gravity.signum();
            // It never carries more than its weight merely to stay upright.
            let weight = craft.gravity.abs() * craft.load.mass();
            let least_lift = lesser(weight, self.uprightness * force.x.abs());
            let lift = greater(force.y * up, least_lift);
            force.y = up * lesser(lift, THRUST);
        }
        force
    }
}

fn direction(vector: Vec2) -> Option<Vec2> {
    (vector != Vec2::ZERO).then(|| vector / vector.length())
}
