//! Turning a wanted velocity, or a target, into buttons.

use k14_geom::{Angle, Vec2, greater, lesser};
use k14_world::Entity;

use super::grid::Load;
use crate::behaviours::{BULLET_SPEED, DRAG, THRUST};
use crate::{Game, Input};

/// Per second: how hard the swing of the rod is damped.
const SWING_DAMPING: f32 = 1.3;

/// The ship, with the orb if it has it, as one body to steer.
#[derive(Clone, Copy)]
pub(super) struct Craft {
    pub ship: Entity,
    pub load: Load,
    pub center: Vec2,
    pub velocity: Vec2,
    pub gravity: f32,
    /// The ship's velocity round the orb.
    swing: Vec2,
}

impl Craft {
    pub fn of(game: &Game) -> Option<Self> {
        let (ship, gravity) = (game.ship()?, game.world().gravity().y);
        let alone = Self {
            ship,
            load: Load::Ship,
            center: ship.pose.position,
            velocity: ship.velocity,
            gravity,
            swing: Vec2::ZERO,
        };
        let Some(orb) = game
            .state
            .orb
            .filter(|_| game.state.is_carrying())
            .and_then(|orb| game.world().entity(orb))
        else {
            return Some(alone);
        };
        let center = ship.pose.position
            + game
                .world()
                .planet()
                .wrap()
                .offset(ship.pose.position, orb.pose.position)
                * 0.5;
        Some(Self {
            load: Load::ShipAndOrb,
            center,
            velocity: (ship.velocity + orb.velocity) * 0.5,
            swing: ship.velocity - orb.velocity,
            ..alone
        })
    }

    /// The deceleration that routes may count on, in m/s².
    pub fn braking(&self) -> f32 {
        if self.load == Load::Ship {
            1.6
        } else {
            (0.7 * self.gravity.abs()).clamp(0.6, 0.9)
        }
    }

    /// Turns towards a moving target, and says whether a shot now would pass within `tolerance` of it.
    pub fn aim(&self, offset: Vec2, target_velocity: Vec2, tolerance: f32) -> (Input, bool) {
        let (drift, forward) = (
            self.ship.velocity - target_velocity,
            self.ship.pose.rotation.y_axis(),
        );
        let shot = forward * BULLET_SPEED + drift;
        let is_on_target =
            shot.dot(offset) > 0.0 && shot.perp_dot(offset).abs() < tolerance * shot.length();
        let line = offset / offset.length();
        let sideways = line.perp() * line.perp_dot(drift);
        let wanted = line
            * greater(0.0, BULLET_SPEED * BULLET_SPEED - sideways.length_squared()).sqrt()
            - sideways;
        (self.turn_to(wanted), is_on_target)
    }

    fn turn_to(&self, direction: Vec2) -> Input {
        Input::turning(
            self.ship.pose.rotation.angle(),
            Angle::of(-direction.perp()),
        )
    }
}

/// The engine is all or nothing, so it is pulsed: `owed` is the thrust, in ticks, that has been wanted and not given.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Helm {
    owed: f32,
}

impl Helm {
    pub fn steer(&mut self, craft: &Craft, wanted: Vec2) -> Input {
        let (mass, gain, most) = if craft.load == Load::Ship {
            (1.0, 2.2, 3.6)
        } else {
            (2.0, 1.5, 1.7)
        };
        let change = (wanted - craft.velocity) * gain;
        let change = change * lesser(1.0, most / change.length());
        let mut force = (change - Vec2::Y * craft.gravity + DRAG * craft.velocity) * mass
            - craft.swing * SWING_DAMPING;

        // Turning right over takes long and slackens the rod, so mild pushes with gravity are left to gravity.
        let (up, weight) = (-craft.gravity.signum(), craft.gravity.abs() * mass);
        if weight > 0.5 * mass && (craft.load == Load::ShipAndOrb || force.y * up > -1.0) {
            force.y = up * lesser(greater(force.y * up, 0.25 * weight), 0.97 * THRUST);
            let spare = (THRUST * THRUST - force.y * force.y).sqrt();
            force.x = force.x.clamp(-spare, spare);
        }
        let (forward, strength) = (craft.ship.pose.rotation.y_axis(), force.length());
        if strength < 0.15 {
            return Input::NONE;
        }
        self.owed = lesser(2.0, self.owed + greater(0.0, force.dot(forward)) / THRUST);
        let burns = self.owed >= 1.0 && force.dot(forward) > 0.75 * strength;
        self.owed -= f32::from(burns);
        craft.turn_to(force) | Input::THRUST.when(burns)
    }
}
