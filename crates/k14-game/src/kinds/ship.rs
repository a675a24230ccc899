//! The player's ship.
//!
//! Appearance: `thrusting` while its engine burns, and `active` while its beam is on.

use k14_geom::{Angle, Shape, Vec2, vec2};
use k14_world::{Collision, EntityId, Movement, Projectile};

use super::def::{KindDef, solid};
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
}

impl Ship {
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
        let input = cx.input();
        let has_fuel = cx.fuel() > 0.0;
        let is_thrusting = input.has(Input::THRUST) && has_fuel;
        let is_beaming = input.has(Input::BEAM) && has_fuel;

        let turn = f32::from(input.has(Input::LEFT)) - f32::from(input.has(Input::RIGHT));
        let thrust = cx.pose().rotation.y_axis() * (THRUST * f32::from(is_thrusting));
        _ = cx.set_spin(TURN_RATE * turn);
        _ = cx.apply_force(thrust - DRAG * cx.velocity());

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
        if hit.is_solid && !is_shielded {
            cx.kill(cx.id());
        }
    }
}
