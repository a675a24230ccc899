//! Exhaust, sparks and debris. They have random numbers of their own, and never touch the game.

use fastrand::Rng;
use k14_game::{Frame, TICK};
use k14_geom::{Aabb, Angle, Vec2, Wrap};

use crate::canvas::{Canvas, Ink};
use crate::kinds::{Effect, look_of};

const MAX_PARTICLES: usize = 900;
/// The part of its velocity that a particle keeps each tick.
const DRAG: f32 = 0.975;
/// The largest that a ring grows, in metres.
const LARGEST: f32 = 3.0;
/// Exhaust leaves this far behind a sprite's centre, in metres, and this fast, in m/s.
const NOZZLE: f32 = 0.6;
const EXHAUST_SPEED: f32 = 6.0;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Spark,
    /// It falls and tumbles.
    Shard,
    Ring,
}

/// Particles that fly out every way.
struct Burst {
    form: Form,
    count: usize,
    /// The most, in m/s and in seconds.
    speed: f32,
    life: f32,
}

const EXHAUST: Burst = Burst {
    form: Form::Spark,
    count: 2,
    speed: 1.5,
    life: 0.45,
};
const SPARKS: Burst = Burst {
    form: Form::Spark,
    count: 7,
    speed: 4.0,
    life: 0.35,
};
const FIREBALL: Burst = Burst {
    form: Form::Spark,
    count: 46,
    speed: 10.0,
    life: 0.9,
};
const WRECKAGE: Burst = Burst {
    form: Form::Shard,
    count: 14,
    speed: 4.5,
    life: 1.7,
};
const RING: Burst = Burst {
    form: Form::Ring,
    count: 1,
    speed: 0.0,
    life: 0.6,
};
const SHOCK_WAVE: Burst = Burst { life: 0.5, ..RING };

#[derive(Clone, Copy)]
struct Particle {
    form: Form,
    at: Vec2,
    velocity: Vec2,
    ink: Ink,
    /// In seconds.
    age: f32,
    life: f32,
}

#[derive(Clone)]
pub struct Particles {
    all: Vec<Particle>,
    rng: Rng,
}

impl Default for Particles {
    fn default() -> Self {
        Self {
            all: Vec::new(),
            rng: Rng::with_seed(14),
        }
    }
}

impl Particles {
    pub fn advance(&mut self, frame: &Frame, ship_velocity: Vec2) {
        self.all.retain_mut(|particle| {
            particle.at += particle.velocity * TICK;
            particle.velocity *= DRAG;
            if particle.form == Form::Shard {
                particle.velocity += frame.gravity * TICK;
            }
            particle.age += TICK;
            particle.age < particle.life
        });
        for sprite in frame.sprites.iter().filter(|it| it.appearance.thrusting) {
            let back = -sprite.angle.direction().perp();
            let drift = ship_velocity + back * EXHAUST_SPEED;
            self.add(EXHAUST, sprite.position + back * NOZZLE, drift, Ink::AMBER);
        }
        for event in &frame.events {
            match (look_of(event.kind).effect)(event, frame) {
                Some(Effect::Explosion { at, shards }) => {
                    self.add(FIREBALL, at, Vec2::ZERO, Ink::AMBER);
                    self.add(WRECKAGE, at, Vec2::ZERO, shards);
                    self.add(SHOCK_WAVE, at, Vec2::ZERO, Ink::AMBER);
                }
                Some(Effect::Sparks { at }) => self.add(SPARKS, at, Vec2::ZERO, Ink::WHITE),
                Some(Effect::Ring { at, ink }) => self.add(RING, at, Vec2::ZERO, ink),
                None => {}
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, wrap: Wrap, view: Aabb, between_ticks: f32) {
        for particle in &self.all {
            let held_back = particle.velocity * TICK * (between_ticks - 1.0);
            let at = particle.at + wrap.shift(view.center(), particle.at) + held_back;
            if view.inflated(LARGEST).contains(at) {
                particle.draw(canvas, at);
            }
        }
    }

    fn add(&mut self, burst: Burst, at: Vec2, drift: Vec2, ink: Ink) {
        for _ in 0..burst.count.min(MAX_PARTICLES - self.all.len()) {
            let direction = Angle::degrees(self.rng.f32() * 360.0).direction();
            self.all.push(Particle {
                form: burst.form,
                at,
                velocity: drift + direction * burst.speed * self.rng.f32(),
                ink,
                age: 0.0,
                life: burst.life * (0.55 + 0.45 * self.rng.f32()),
            });
        }
    }
}

impl Particle {
    fn draw(&self, canvas: &mut Canvas, at: Vec2) {
        let left = 1.0 - self.age / self.life;
        let ink = self.ink.faded(left * 1.4);
        match self.form {
            Form::Ring => {
                let radius = 0.3 + 2.4 * (1.0 - left * left);
                canvas.add_circle(at, radius).stroke(0.09 * left, ink);
            }
            // A streak that cools to red.
            Form::Spark => {
                let along = self.velocity * 0.025;
                let across = self.velocity.normalize_or_zero().perp() * 0.035;
                canvas
                    .add_loop([at + along, at + across, at - along, at - across])
                    .fill(ink.towards(Ink::RED.faded(left), 0.7 * (1.0 - left)));
            }
            // Its life is random, and so serves as the angle that it starts at.
            Form::Shard => {
                let arm = Angle::radians(self.life * 90.0 + self.age * 9.0).direction() * 0.16;
                canvas
                    .add_loop([at + arm, at - arm, at + arm.perp() * 0.6])
                    .fill(ink);
            }
        }
    }
}
