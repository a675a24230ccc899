//! The player's ship.
//!
//! Appearance: `thrusting` while its engine burns, and `active` while its beam is on.

use k14_geom::{Angle, Shape, Vec2, vec2};
use k14_world::{Collision, EntityId, Movement, Projectile};

use super::def::{KindDef, solid};
use super::pad;
use super::sensing::is_nudge;
use crate::behaviour::{Behaviour, Context};
use crate::input::Input;
use crate::kind::{Kind, category};
use crate::schema::Format;
use crate::time::{TICK, Ticks};

/// A metre long, with its centre of mass at the origin.
const HULL: [Vec2; 3] = [
    vec2(0.0, 2.0 / 3.0),
    vec2(-0.375, -1.0 / 3.0),
    vec2(0.375, -1.0 / 3.0),
];
/// How far the hull reaches from there, in metres.
pub(crate) const REACH: f32 = HULL[0].y;
/// In rad/s: a full turn in 1.28 s.
const TURN_RATE: f32 = std::f32::consts::TAU / 1.28;
/// In newtons, on a ship of 1 kg.
pub(crate) const THRUST: f32 = 8.1;
/// Per second, sideways and vertically.
pub(crate) const DRAG: Vec2 = vec2(0.20, 0.05);
/// In m/s, on top of the ship's own velocity.
pub(crate) const BULLET_SPEED: f32 = 10.4;
const BULLET_LIFE: Ticks = Ticks::from_seconds(1.2);
const BULLETS_IN_FLIGHT: usize = 4;
/// Fuel a second.
pub(crate) const THRUST_BURN: f32 = 12.5;
pub(super) const BEAM_BURN: f32 = 17.0;

/// It can land this far from upright, and under this speed in m/s.
const LANDING_TILT: Angle = Angle::degrees(20.0);
const LANDING_SPEED: f32 = 2.0;
/// It leaves a pad at this speed in m/s, and cannot turn for this long, or its tail would strike.
const TAKE_OFF_SPEED: f32 = 0.5;
const TAKE_OFF_TIME: Ticks = Ticks::from_seconds(0.2);

pub(super) const DEF: KindDef = KindDef {
    is_unique: true,
    body: |_| solid(Shape::polygon(&HULL), category::SHIP).movement(Movement::Free),
    behaviour: |_| Box::<Ship>::default(),
    crowd_reach: None,
    ..KindDef::new(Kind::Ship, "ship", Format::ONE)
};

impl Input {
    /// The button, if any, that turns a ship at `heading` towards `wanted` by the shorter way.
    pub fn turning(heading: Angle, wanted: Angle) -> Self {
        let error = (wanted - heading).normalized().to_radians();
        // Within half a tick's turn, turning would overshoot by more than it gains. A little more
        // than half keeps rounding from making the ship jitter.
        let slack = 0.55 * TURN_RATE * TICK;
        Self::LEFT.when(error > slack) | Self::RIGHT.when(error < -slack)
    }
}

#[derive(Clone, Debug, Default)]
struct Ship {
    was_firing: bool,
    /// Its own that are in flight.
    bullets: Vec<EntityId>,
    /// Before this tick's collisions.
    last_velocity: Vec2,
    turns_from: Ticks,
}

impl Ship {
    /// Whether it may land on a pad that it has just touched.
    fn can_land(&self, cx: &Context<'_>, pad: EntityId, hit: &Collision) -> bool {
        let Some(pad) = cx
            .entity(pad)
            .filter(|_| cx.kind_of(pad) == Some(Kind::Pad))
        else {
            return false;
        };
        let seen = cx.pose().rotation.angle() - pad.pose.rotation.angle();
        let (_, least_cosine) = Angle::degrees(45.0).sin_cos();
        !cx.is_carrying()
            && hit.normal.dot(pad.pose.rotation.y_axis()) > least_cosine
            && seen.normalized().to_radians().abs() <= LANDING_TILT.to_radians()
            && (self.last_velocity - pad.velocity).length() < LANDING_SPEED
    }

    /// One shot a press, and none through the shield.
    fn work_gun(&mut self, cx: &mut Context<'_>, is_beaming: bool) {
        self.bullets.retain(|&bullet| cx.entity(bullet).is_some());
        let is_firing = cx.input().has(Input::FIRE);
        let is_pressed = is_firing && !self.was_firing;
        self.was_firing = is_firing;
        if is_pressed && !is_beaming && self.bullets.len() < BULLETS_IN_FLIGHT {
            let shot = Projectile::new(cx.pose().rotation.angle(), BULLET_SPEED);
            if let Ok(bullet) = cx.fire(shot, BULLET_LIFE) {
                self.bullets.push(bullet);
            }
        }
    }
}

impl Behaviour for Ship {
    fn step(&mut self, cx: &mut Context<'_>) {
        if cx.was_blasted() {
            return cx.kill(cx.id());
        }
        let input = cx.input();
        let has_fuel = cx.fuel() > 0.0;
        let is_thrusting = input.has(Input::THRUST) && has_fuel;
        let is_beaming = input.has(Input::BEAM) && has_fuel;

        let mut is_landed = cx.carrier_of(cx.id()).is_some();
        if is_landed && is_thrusting {
            cx.take_off(TAKE_OFF_SPEED);
            (is_landed, self.turns_from) = (false, cx.now() + TAKE_OFF_TIME);
        }
        if !is_landed {
            let turn = f32::from(input.has(Input::LEFT)) - f32::from(input.has(Input::RIGHT));
            let turn = if cx.now() < self.turns_from {
                0.0
            } else {
                turn
            };
            let thrust = cx.pose().rotation.y_axis() * (THRUST * f32::from(is_thrusting));
            _ = cx.set_spin(TURN_RATE * turn);
            _ = cx.apply_force(thrust - DRAG * cx.velocity());
        }
        self.last_velocity = cx.velocity();

        let burn = THRUST_BURN * f32::from(is_thrusting) + BEAM_BURN * f32::from(is_beaming);
        cx.add_fuel(-burn * TICK);
        cx.signals_mut().set_beam(is_beaming);
        cx.appearance().thrusting = is_thrusting;
        cx.appearance().active = is_beaming;
        self.work_gun(cx, is_beaming);
    }

    fn hit_surface(&mut self, cx: &mut Context<'_>, _: &Collision) {
        cx.kill(cx.id());
    }

    fn hit_entity(&mut self, cx: &mut Context<'_>, hit: &Collision) {
        let is_bullet = hit.other_categories.matches(category::BULLET);
        let is_shielded = is_bullet && cx.signals().beam().is_on();
        if let Some(pad) = hit.other.entity().filter(|&it| self.can_land(cx, it, hit)) {
            cx.land(pad, pad::SEAT_HEIGHT);
        } else if hit.is_solid && !is_shielded && !is_nudge(cx, hit) {
            cx.kill(cx.id());
        }
    }
}
