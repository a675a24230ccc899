//! Turning a wanted velocity, or a target, into buttons.

use k14_geom::{Angle, Vec2, greater, lesser};
use k14_world::Entity;

use super::grid::Load;
use crate::game::Game;
use crate::input::Input;
use crate::kinds::ship::{BULLET_SPEED, DRAG, THRUST};

/// Per second: how hard the swing of the rod is damped.
const SWING_DAMPING: f32 = 1.3;

/// The decelerations that routes may count on, in m/s². With the orb the ship stays near upright,
/// and then it brakes a climb by gravity alone, so it counts on a part of that, within limits.
const BRAKING_ALONE: f32 = 1.6;
const BRAKING_PER_GRAVITY: f32 = 0.7;
const LEAST_BRAKING: f32 = 0.6;
const MOST_BRAKING: f32 = 0.9;

/// Gravity weaker than this, in m/s², is no help in going down.
const USEFUL_GRAVITY: f32 = 0.5;
/// The ship alone turns over to push with gravity if it wants more than this, in newtons.
const PUSH_WORTH_TURNING_OVER: f32 = 1.0;
/// While upright it carries at least this part of its weight, and spends at most this part of its
/// thrust on that, so that some is always left for steering.
const LEAST_LIFT: f32 = 0.25;
const MOST_LIFT: f32 = 0.97;
/// A weaker force than this, in newtons, is not worth turning for.
const LEAST_FORCE: f32 = 0.15;
/// It burns only while the cosine of its angle from the wanted force is above this.
const LEAST_ALIGNMENT: f32 = 0.75;
/// The most ticks of thrust that can be owed.
const MOST_OWED: f32 = 2.0;

/// To settle at a place, it flies this many m/s for each metre left, up to this.
const HOMING: f32 = 1.3;
const FASTEST_HOMING: f32 = 2.0;
/// With a load, these four put the poles of its sideways motion at 0.84 and 1.8 rad/s, with a damping ratio of
/// 0.8. Any quicker, and the time that the ship takes to turn would make it hunt.
pub(super) const LOAD_HOMING: f32 = 0.36;
const LOAD_RESPONSE: f32 = 0.82;
const LEAN_STIFFNESS: f32 = 7.7;
const LEAN_DAMPING: f32 = 4.2;
/// The sine of the farthest that it leans.
const MOST_LEAN: f32 = 0.7;
/// Up and down, in m/s for each metre left, and at most.
const LOAD_RISING: f32 = 0.8;
const FASTEST_RISING: f32 = 1.2;

/// How a load answers the helm.
struct Handling {
    /// The acceleration wanted for each m/s that the velocity is out, per second.
    gain: f32,
    /// In m/s².
    most_acceleration: f32,
}

impl Load {
    fn handling(self) -> Handling {
        match self {
            Self::Ship => Handling {
                gain: 2.2,
                most_acceleration: 3.6,
            },
            Self::ShipAndOrb => Handling {
                gain: 1.5,
                most_acceleration: 1.7,
            },
        }
    }
}

/// The ship, with the orb or the cargo if it has that, as one body to steer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Craft {
    pub ship: Entity,
    pub load: Load,
    /// The middle of the rod or the rope, and the velocity of the centre of mass.
    pub center: Vec2,
    pub velocity: Vec2,
    /// In kilograms.
    pub mass: f32,
    /// With any wind's upward part, in m/s², and so usually negative.
    pub gravity: f32,
    /// The wind's sideways part, in m/s².
    pub crosswind: f32,
    /// From what it carries to the ship, and how fast that changes.
    hang: Vec2,
    swing: Vec2,
}

/// How to get a shot on its way.
pub(super) struct Aim {
    pub turn: Input,
    pub is_on_target: bool,
}

impl Craft {
    pub fn of(game: &Game) -> Option<Self> {
        let alone = Self::alone(game)?;
        let orb = game
            .state()
            .tow()
            .and_then(|(_, orb)| game.world().entity(orb));
        Some(orb.map_or(alone, |orb| {
            alone.with_load(game, orb.pose.position, orb.velocity, 1.0)
        }))
    }

    /// The ship, whatever it carries.
    pub fn alone(game: &Game) -> Option<Self> {
        let ship = game.ship()?;
        let mut craft = Self {
            ship,
            load: Load::Ship,
            center: ship.pose.position,
            velocity: ship.velocity,
            mass: 1.0,
            gravity: game.world().gravity().y,
            crosswind: 0.0,
            hang: Vec2::ZERO,
            swing: Vec2::ZERO,
        };
        let wind = wind_at(game, craft.center);
        if wind != Vec2::ZERO {
            (craft.crosswind, craft.gravity) = (wind.x, craft.gravity + wind.y);
        }
        Some(craft)
    }

    /// The ship alone, with so many kilograms hung from it at a place.
    pub fn with_load(self, game: &Game, place: Vec2, velocity: Vec2, mass: f32) -> Self {
        let wrap = game.world().planet().wrap();
        let share = mass / (1.0 + mass);
        let more_wind = (wind_at(game, place) - wind_at(game, self.center)) * share;
        Self {
            load: Load::ShipAndOrb,
            center: self.center + wrap.offset(self.center, place) * 0.5,
            velocity: (self.velocity + velocity * mass) / (1.0 + mass),
            mass: 1.0 + mass,
            gravity: if more_wind.y == 0.0 {
                self.gravity
            } else {
                self.gravity + more_wind.y
            },
            crosswind: self.crosswind + more_wind.x,
            hang: wrap.offset(place, self.center),
            swing: self.velocity - velocity,
            ..self
        }
    }

    /// The acceleration that it has with its engine off, but for drag.
    pub fn fall(&self) -> Vec2 {
        Vec2::new(self.crosswind, self.gravity)
    }

    /// The deceleration that routes may count on, in m/s².
    pub fn braking(&self) -> f32 {
        match self.load {
            Load::Ship => BRAKING_ALONE,
            Load::ShipAndOrb => {
                (BRAKING_PER_GRAVITY * self.gravity.abs()).clamp(LEAST_BRAKING, MOST_BRAKING)
            }
        }
    }

    /// Aims at a moving target `offset` from the ship. It is on target if a shot now would pass
    /// within `tolerance` metres.
    pub fn aim(&self, offset: Vec2, target_velocity: Vec2, tolerance: f32) -> Aim {
        // In the target's frame, a shot flies at the muzzle's velocity plus the ship's drift.
        let drift = self.ship.velocity - target_velocity;
        let shot = self.ship.pose.rotation.y_axis() * BULLET_SPEED + drift;
        let is_on_target =
            shot.dot(offset) > 0.0 && shot.perp_dot(offset).abs() < tolerance * shot.length();

        // The muzzle's velocity must cancel the drift across the line of sight. By Pythagoras, what
        // is left of its speed goes along that line.
        let line = offset / offset.length();
        let across = line.perp() * line.perp_dot(drift);
        let along = greater(0.0, BULLET_SPEED * BULLET_SPEED - across.length_squared()).sqrt();
        Aim {
            turn: self.turn_to(line * along - across),
            is_on_target,
        }
    }

    pub fn turn_to(&self, direction: Vec2) -> Input {
        let heading = self.ship.pose.rotation.angle();
        Input::turning(heading, Angle::of(-direction.perp()))
    }

    /// The force, in newtons, that damps the swing of the rod.
    pub fn steadying(&self) -> Vec2 {
        -self.swing * (SWING_DAMPING * lesser(1.0, self.mass - 1.0))
    }

    /// The force, in newtons, that brings it to rest at a place `way` from its centre, which moves at `drift`.
    ///
    /// A hanging load moves sideways only as the ship leans on it: with the ship `d` to one side, it accelerates
    /// at `g d / L`, and `d` at `F - M g d / L`. So the load's place asks for a velocity, that for a lean, and that
    /// for a force. Steering the centre of mass instead would swing for ever.
    pub fn force_to_settle(&self, way: Vec2, drift: Vec2) -> Vec2 {
        let gravity = self.gravity.abs();
        if self.load == Load::Ship || gravity <= USEFUL_GRAVITY {
            let homing = if self.load == Load::Ship {
                HOMING
            } else {
                LOAD_HOMING
            };
            return self.force_for(at_most(way * homing, FASTEST_HOMING) + drift);
        }
        let rise = (way.y * LOAD_RISING).clamp(-FASTEST_RISING, FASTEST_RISING) + drift.y;
        let lift = self.force_for(Vec2::new(self.velocity.x, rise)).y;

        let (length, lean) = (greater(1.0, self.hang.length()), self.hang.x);
        let wanted = LOAD_HOMING * (way.x + 0.5 * lean) + drift.x;
        let acceleration =
            LOAD_RESPONSE * (wanted - (self.ship.velocity.x - self.swing.x)) - self.crosswind;
        let wanted_lean = length * (acceleration / gravity).clamp(-MOST_LEAN, MOST_LEAN);
        let sideways = self.mass * gravity * lean / length + LEAN_STIFFNESS * (wanted_lean - lean)
            - LEAN_DAMPING * self.swing.x;
        let spare = greater(0.0, THRUST * THRUST - lift * lift).sqrt();
        Vec2::new(sideways.clamp(-spare, spare), lift)
    }

    /// The force, in newtons, that brings its velocity towards `wanted` against gravity and drag.
    pub fn force_for(&self, wanted: Vec2) -> Vec2 {
        let Handling {
            gain,
            most_acceleration,
        } = self.load.handling();
        let mass = self.mass;
        let acceleration = (wanted - self.velocity) * gain;
        let acceleration = acceleration * lesser(1.0, most_acceleration / acceleration.length());
        let mut force =
            (acceleration - self.fall() + DRAG * self.velocity) * mass + self.steadying();

        // Turning right over takes long and slackens the rod, so mild pushes with gravity are left
        // to gravity.
        let up = -self.gravity.signum();
        let weight = self.gravity.abs() * mass;
        let is_mild = force.y * up > -PUSH_WORTH_TURNING_OVER;
        if weight > USEFUL_GRAVITY * mass && (self.load == Load::ShipAndOrb || is_mild) {
            let lift = greater(force.y * up, LEAST_LIFT * weight);
            force.y = up * lesser(lift, MOST_LIFT * THRUST);
            let spare = (THRUST * THRUST - force.y * force.y).sqrt();
            force.x = force.x.clamp(-spare, spare);
        }
        force
    }
}

fn wind_at(game: &Game, point: Vec2) -> Vec2 {
    game.level().scenery().wind_at(point, game.ticks())
}

/// The engine is all or nothing, so it is pulsed.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Helm {
    /// The thrust, in ticks, that has been wanted and not given.
    owed: f32,
}

impl Helm {
    /// Turns and burns for a force, in newtons.
    pub fn push(&mut self, craft: &Craft, force: Vec2) -> Input {
        let strength = force.length();
        if strength < LEAST_FORCE {
            // With weight to carry, the next burn will most likely be against it.
            let has_weight = craft.gravity.abs() > USEFUL_GRAVITY;
            return craft.turn_to(Vec2::NEG_Y * craft.gravity).when(has_weight);
        }
        let forward = force.dot(craft.ship.pose.rotation.y_axis());
        self.owed = lesser(MOST_OWED, self.owed + greater(0.0, forward) / THRUST);
        let burns = self.owed >= 1.0 && forward > LEAST_ALIGNMENT * strength;
        if burns {
            self.owed -= 1.0;
        }
        craft.turn_to(force) | Input::THRUST.when(burns)
    }
}

/// A vector, shortened if it is longer than this.
pub(super) fn at_most(vector: Vec2, length: f32) -> Vec2 {
    if vector.length() > length {
        vector * (length / vector.length())
    } else {
        vector
    }
}
