//! Exhaust, sparks and debris. They have random numbers of their own, and never touch the game.

use fastrand::Rng;
use k14_game::{Event, Frame, Happening, Kind, TICK};
use k14_geom::{Aabb, Angle, Vec2, Wrap};

use super::{Canvas, Ink};

const MAX_PARTICLES: usize = 900;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Spark,
    Shard,
    Ring,
}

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

impl Particles {
    pub fn new() -> Self {
        Self {
            all: Vec::new(),
            rng: Rng::with_seed(14),
        }
    }

    pub fn advance(&mut self, frame: &Frame, gravity: Vec2, ship_velocity: Vec2) {
        self.all.retain_mut(|particle| {
            particle.at += particle.velocity * TICK * f32::from(particle.form != Form::Ring);
            particle.velocity = particle.velocity * 0.975
                + gravity * TICK * f32::from(particle.form == Form::Shard);
            particle.age += TICK;
            particle.age < particle.life
        });
        for sprite in frame
            .sprites
            .iter()
            .filter(|sprite| sprite.appearance.thrusting)
        {
            let back = -sprite.angle.direction().perp();
            self.burst(
                Form::Spark,
                2,
                sprite.position + back * 0.6,
                ship_velocity + back * 6.0,
                1.5,
                0.45,
                Ink::AMBER,
            );
        }
        for &Event {
            happening,
            kind,
            at,
            ..
        } in &frame.events
        {
            match (happening, kind) {
                (Happening::Died, _) => {
                    self.burst(Form::Spark, 46, at, Vec2::ZERO, 10.0, 0.9, Ink::AMBER);
                    self.burst(
                        Form::Shard,
                        14,
                        at,
                        Vec2::ZERO,
                        4.5,
                        1.7,
                        if kind == Kind::Orb {
                            Ink::CYAN
                        } else {
                            Ink::WHITE
                        },
                    );
                    self.burst(Form::Ring, 1, at, Vec2::ZERO, 0.0, 0.5, Ink::AMBER);
                }
                (Happening::Hit(_), Kind::Bullet) => {
                    self.burst(Form::Spark, 7, at, Vec2::ZERO, 4.0, 0.35, Ink::WHITE)
                }
                (Happening::Activated, Kind::Fuel | Kind::Checkpoint) => {
                    self.burst(Form::Ring, 1, at, Vec2::ZERO, 0.0, 0.6, Ink::GREEN)
                }
                (Happening::Activated, Kind::Tractor) => {
                    frame.find(Kind::Orb).into_iter().for_each(|orb| {
                        self.burst(Form::Ring, 1, orb.position, Vec2::ZERO, 0.0, 0.6, Ink::CYAN)
                    })
                }
                (Happening::Activated | Happening::Respawned | Happening::Restarted, _) => {
                    self.burst(Form::Ring, 1, at, Vec2::ZERO, 0.0, 0.6, Ink::CYAN)
                }
                _ => {}
            }
        }
    }

    #[expect(
        clippy::too_many_arguments,
        reason = "each call reads as one row of a table"
    )]
    fn burst(
        &mut self,
        form: Form,
        count: usize,
        at: Vec2,
        drift: Vec2,
        speed: f32,
        life: f32,
        ink: Ink,
    ) {
        for _ in 0..count.min(MAX_PARTICLES - self.all.len()) {
            let velocity =
                drift + Angle::degrees(self.rng.f32() * 360.0).direction() * speed * self.rng.f32();
            self.all.push(Particle {
                form,
                at,
                velocity,
                ink,
                age: 0.0,
                life: life * (0.55 + 0.45 * self.rng.f32()),
            });
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, wrap: Wrap, view: Aabb, between_ticks: f32) {
        for particle in &self.all {
            let left = 1.0 - particle.age / particle.life;
            let at = particle.at
                + wrap.shift(view.center(), particle.at)
                + particle.velocity * TICK * (between_ticks - 1.0);
            let ink = particle.ink.faded(left * 1.4);
            match particle.form {
                _ if !view.inflated(3.0).contains(at) => {}
                Form::Ring => canvas
                    .add_circle(at, 0.3 + 2.4 * (1.0 - left * left))
                    .stroke(0.09 * left, ink),
                Form::Spark => {
                    let (along, across) = (
                        particle.velocity * 0.025,
                        particle.velocity.normalize_or_zero().perp() * 0.035,
                    );
                    canvas
                        .add_loop([at + along, at + across, at - along, at - across])
                        .fill(ink.towards(Ink::RED.faded(left), 0.7 * (1.0 - left)));
                }
                Form::Shard => {
                    let arm = Angle::radians(particle.life * 90.0 + particle.age * 9.0).direction()
                        * 0.16;
                    canvas
                        .add_loop([at + arm, at - arm, at + arm.perp() * 0.6])
                        .fill(ink);
                }
            }
        }
    }
}
