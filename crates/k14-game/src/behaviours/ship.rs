use k14_geom::{Vec2, vec2};
use k14_world::{Collision, EntityId, Projectile};

use super::signal;
use crate::{Behaviour, Context, Input, TICK, Ticks, category};

/// A metre long, with its centre of mass at the origin.
pub(super) const HULL: [Vec2; 3] = [
    vec2(0.0, 2.0 / 3.0),
    vec2(-0.375, -1.0 / 3.0),
    vec2(0.375, -1.0 / 3.0),
];
/// In rad/s: a full turn in 1.28 s.
pub(crate) const TURN_RATE: f32 = std::f32::consts::TAU / 1.28;
/// In newtons, on a ship of 1 kg.
pub(crate) const THRUST: f32 = 8.1;
/// Per second, sideways and vertically.
pub(crate) const DRAG: Vec2 = vec2(0.20, 0.05);
pub(crate) const BULLET_SPEED: f32 = 10.4;
const BULLET_LIFE: Ticks = Ticks::from_seconds(1.2);
const BULLETS_IN_FLIGHT: usize = 4;
/// Fuel a second.
const THRUST_BURN: f32 = 12.5;
const BEAM_BURN: f32 = 17.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Ship {
    was_firing: bool,
    bullets: Vec<EntityId>,
}

impl Behaviour for Ship {
    fn step(&mut self, cx: &mut Context<'_>) {
        let (input, rotation) = (cx.input(), cx.pose().rotation);
        let [thrusting, beaming] =
            [Input::THRUST, Input::BEAM].map(|button| input.has(button) && cx.fuel() > 0.0);
        _ = cx.set_spin(
            TURN_RATE * (f32::from(input.has(Input::LEFT)) - f32::from(input.has(Input::RIGHT))),
        );
        _ = cx.apply_force(
            rotation.y_axis() * (THRUST * f32::from(thrusting)) - DRAG * cx.velocity(),
        );
        cx.add_fuel(-(THRUST_BURN * f32::from(thrusting) + BEAM_BURN * f32::from(beaming)) * TICK);
        cx.set_signal(signal::BEAM, beaming.into());
        (cx.appearance().thrusting, cx.appearance().active) = (thrusting, beaming);

        self.bullets.retain(|&bullet| cx.entity(bullet).is_some());
        let is_pressed =
            !std::mem::replace(&mut self.was_firing, input.has(Input::FIRE)) && self.was_firing;
        if is_pressed && !beaming && self.bullets.len() < BULLETS_IN_FLIGHT {
            self.bullets
                .extend(cx.fire(Projectile::new(rotation.angle(), BULLET_SPEED), BULLET_LIFE));
        }
    }

    fn hit_surface(&mut self, cx: &mut Context<'_>, _: &Collision) {
        cx.kill(cx.id());
    }

    fn hit_entity(&mut self, cx: &mut Context<'_>, hit: &Collision) {
        let is_shielded =
            hit.other_categories.matches(category::BULLET) && cx.signal(signal::BEAM) > 0.0;
        if hit.is_solid && !is_shielded {
            cx.kill(cx.id());
        }
    }
}
