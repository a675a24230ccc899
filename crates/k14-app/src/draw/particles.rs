//! Exhaust, sparks, dust and debris. They have random numbers of their own, and never touch the game.

use std::collections::VecDeque;

use fastrand::Rng;
use k14_game::{Event, Frame, Kind, TICK};
use k14_geom::{Aabb, Angle, Vec2, Wrap};

use crate::canvas::{Canvas, Ink};
use crate::kinds::{Effect, look_of};

/// Past this many, the oldest make way.
const MAX_PARTICLES: usize = 900;
/// Smoke and fire are large, and so cost far more to draw than the rest.
const MAX_CLOUDS: usize = 52;
/// Of a tick's effects, this many blasts are shown and this many others: those nearest to the ship.
const MAX_BLASTS: usize = 6;
const MAX_EFFECTS: usize = 12;
/// The part of its velocity that a particle keeps each tick.
const DRAG: f32 = 0.975;
const CLOUD_DRAG: f32 = 0.94;
/// Smoke rises with this part of gravity, and feels this many times the wind.
const BUOYANCY: f32 = 0.6;
const WINDAGE: f32 = 2.0;
/// Exhaust leaves this far behind a sprite's centre, in metres, and this fast, in m/s.
const NOZZLE: f32 = 0.6;
const EXHAUST_SPEED: f32 = 6.0;
/// A landed ship's centre is this far above the deck, in metres, and dust leaves it this fast, in m/s.
const SEAT: f32 = 0.3;
const DOWNWASH: f32 = 3.5;
/// No particle is drawn farther than this beyond its size, in metres.
const SPILL: f32 = 0.6;
/// An opacity.
const FAINTEST_FLASH: f32 = 0.01;
const FIRE: Ink = Ink::hex(0xffe9b0);
const SMOKE: Ink = Ink::hex(0x77727c).faded(0.4);

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Spark,
    /// It falls and tumbles.
    Shard,
    Ring,
    /// A ring that shrinks.
    Noose,
    /// A cloud that swells, rises and goes with the wind.
    Smoke,
    /// A cloud that reddens and shrinks away.
    Fire,
    /// A blast's front, which stops at its reach.
    Front,
}

/// Particles that fly out every way.
#[derive(Clone, Copy)]
struct Burst {
    form: Form,
    count: usize,
    /// The most, in m/s, in seconds, and in metres from its centre.
    speed: f32,
    life: f32,
    size: f32,
}

const fn burst(form: Form, count: usize, speed: f32, life: f32, size: f32) -> Burst {
    Burst {
        form,
        count,
        speed,
        life,
        size,
    }
}

const EXHAUST: Burst = burst(Form::Spark, 2, 1.5, 0.45, 0.035);
const SPARKS: Burst = burst(Form::Spark, 7, 4.0, 0.35, 0.035);
const SPRAY: Burst = burst(Form::Spark, 18, 7.0, 0.5, 0.04);
const FIREBALL: Burst = burst(Form::Spark, 46, 10.0, 0.9, 0.035);
const WRECKAGE: Burst = burst(Form::Shard, 14, 4.5, 1.7, 0.2);
const CHIPS: Burst = burst(Form::Shard, 9, 3.5, 1.0, 0.15);
const GRIT: Burst = burst(Form::Shard, 3, 2.0, 0.5, 0.07);
const RING: Burst = burst(Form::Ring, 1, 0.0, 0.5, 2.7);
const SMALL_RING: Burst = burst(Form::Ring, 1, 0.0, 0.3, 0.9);
const NOOSE: Burst = burst(Form::Noose, 1, 0.0, 0.3, 1.2);
const FRONT: Burst = burst(Form::Front, 1, 0.0, 0.5, Event::BLAST_REACH);
const FLAMES: Burst = burst(Form::Fire, 9, 11.0, 0.7, 1.15);
const FUMES: Burst = burst(Form::Smoke, 7, 8.0, 2.2, 1.25);
const EMBERS: Burst = burst(Form::Spark, 40, 17.0, 0.8, 0.045);
const BOULDERS: Burst = burst(Form::Shard, 16, 9.0, 1.5, 0.24);
const DUST: Burst = burst(Form::Smoke, 4, 2.2, 1.1, 0.55);
const PUFF: Burst = burst(Form::Smoke, 2, 1.3, 0.7, 0.35);

#[derive(Clone, Copy)]
struct Particle {
    form: Form,
    at: Vec2,
    velocity: Vec2,
    ink: Ink,
    size: f32,
    /// In seconds.
    age: f32,
    life: f32,
}

/// Each list has the oldest first.
#[derive(Clone)]
pub struct Particles {
    clouds: VecDeque<Particle>,
    specks: VecDeque<Particle>,
    rng: Rng,
}

impl Default for Particles {
    fn default() -> Self {
        Self {
            clouds: VecDeque::new(),
            specks: VecDeque::new(),
            rng: Rng::with_seed(14),
        }
    }
}

impl Particles {
    pub fn advance(&mut self, frame: &Frame, ship_velocity: Vec2) {
        self.clouds.retain_mut(|particle| particle.advance(frame));
        self.specks.retain_mut(|particle| particle.advance(frame));
        let engines = frame
            .sprites
            .iter()
            .filter(|it| it.appearance.thrusting && look_of(it.kind).has_exhaust);
        for sprite in engines.take(MAX_EFFECTS) {
            let back = -sprite.angle.direction().perp();
            let drift = ship_velocity + back * EXHAUST_SPEED;
            self.add(EXHAUST, sprite.position + back * NOZZLE, drift, Ink::AMBER);
        }

        let ship = frame.find(Kind::Ship).map(|ship| ship.position);
        let distance =
            |at: Vec2| ship.map_or(0.0, |ship| frame.scenery.wrap.offset(ship, at).length());
        let effect_of = |event: &Event| {
            Some((
                distance(event.at),
                (look_of(event.kind).effect)(event, frame)?,
            ))
        };
        let mut effects = Vec::from_iter(frame.events.iter().filter_map(effect_of));
        effects.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (blasts, others): (Vec<_>, Vec<_>) = (effects.into_iter().map(|(_, effect)| effect))
            .partition(|effect| matches!(effect, Effect::Blast { .. } | Effect::Explosion { .. }));
        // What matters most goes last, where it is the last to make way.
        for &effect in others
            .iter()
            .take(MAX_EFFECTS)
            .rev()
            .chain(blasts.iter().take(MAX_BLASTS).rev())
        {
            self.start(effect, frame);
        }
    }

    /// With `is_calm`, a blast has no flash.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        wrap: Wrap,
        view: Aabb,
        between_ticks: f32,
        is_calm: bool,
    ) {
        for particle in self.clouds.iter().chain(&self.specks) {
            let held_back = particle.velocity * TICK * (between_ticks - 1.0);
            let at = particle.at + wrap.shift(view.center(), particle.at) + held_back;
            if view.inflated(particle.size + SPILL).contains(at) {
                particle.draw(canvas, at, is_calm);
            }
        }
    }

    fn start(&mut self, effect: Effect, frame: &Frame) {
        let palette = frame.scenery.palette;
        let stone = Ink::from(palette.rim).towards(palette.rock.into(), 0.3);
        let dust = stone.towards(Ink::GREY, 0.5).faded(0.3);
        let (at, bursts): (Vec2, &[(Burst, Ink)]) = match effect {
            Effect::Explosion { at, shards } => (
                at,
                &[
                    (DUST, SMOKE),
                    (FIREBALL, Ink::AMBER),
                    (WRECKAGE, shards),
                    (RING, Ink::AMBER),
                ],
            ),
            Effect::Sparks { at } => (at, &[(SPARKS, Ink::WHITE)]),
            Effect::Ring { at, ink } => (at, &[(RING, ink)]),
            Effect::Blast { at } => (
                at,
                &[
                    (FUMES, SMOKE),
                    (FLAMES, FIRE),
                    (EMBERS, Ink::AMBER),
                    (BOULDERS, stone),
                    (FRONT, FIRE),
                ],
            ),
            Effect::Rubble { at } => (at, &[(DUST, dust), (CHIPS, stone)]),
            Effect::Dust { at } => (at, &[(PUFF, dust), (GRIT, stone)]),
            Effect::Snap { at } => (at, &[(SPRAY, FIRE), (SMALL_RING, Ink::WHITE)]),
            Effect::Grip {
                at,
                is_closing: true,
            } => (at, &[(NOOSE, Ink::CYAN), (SPARKS, Ink::CYAN)]),
            Effect::Grip {
                at,
                is_closing: false,
            } => (at, &[(SMALL_RING, Ink::CYAN), (SPARKS, Ink::CYAN)]),
            Effect::Touchdown { at } => {
                let deck = frame
                    .find(Kind::Ship)
                    .map_or(Vec2::X, |ship| ship.angle.direction());
                for side in [deck, -deck] {
                    self.add(PUFF, at - deck.perp() * SEAT, side * DOWNWASH, dust);
                    self.add(SPARKS, at - deck.perp() * SEAT, side * DOWNWASH, Ink::GREEN);
                }
                (at, &[(RING, Ink::GREEN)])
            }
        };
        for &(burst, ink) in bursts {
            self.add(burst, at, Vec2::ZERO, ink);
        }
    }

    fn add(&mut self, burst: Burst, at: Vec2, drift: Vec2, ink: Ink) {
        let (list, most) = match burst.form {
            Form::Smoke | Form::Fire | Form::Front => (&mut self.clouds, MAX_CLOUDS),
            _ => (&mut self.specks, MAX_PARTICLES),
        };
        for _ in 0..burst.count {
            let direction = Angle::degrees(self.rng.f32() * 360.0).direction();
            // The root spreads them evenly over a disc.
            let velocity = drift + direction * burst.speed * self.rng.f32().sqrt();
            // One that comes alone means something by its size.
            let mut vary = |most: f32| {
                if burst.count == 1 {
                    most
                } else {
                    most * (0.55 + 0.45 * self.rng.f32())
                }
            };
            if list.len() == most {
                list.pop_front();
            }
            list.push_back(Particle {
                form: burst.form,
                at,
                velocity,
                ink,
                size: vary(burst.size),
                age: 0.0,
                life: vary(burst.life),
            });
        }
    }
}

impl Particle {
    /// Returns whether it lives on.
    fn advance(&mut self, frame: &Frame) -> bool {
        self.at += self.velocity * TICK;
        let (drag, push) = match self.form {
            Form::Shard => (DRAG, frame.gravity),
            Form::Smoke => (
                CLOUD_DRAG,
                WINDAGE * frame.scenery.wind_at(self.at, frame.tick) - BUOYANCY * frame.gravity,
            ),
            Form::Fire => (CLOUD_DRAG, Vec2::ZERO),
            _ => (DRAG, Vec2::ZERO),
        };
        self.velocity = self.velocity * drag + push * TICK;
        self.age += TICK;
        self.age < self.life
    }

    /// A lumpy round that turns slowly, at this part of its full size.
    fn add_cloud<'a>(&self, canvas: &'a mut Canvas, at: Vec2, scale: f32) -> &'a mut Canvas {
        const CORNERS: u8 = 20;
        const LUMPS: f32 = 5.0;
        let turned = Angle::radians(self.life * 90.0 + self.age * 0.7);
        canvas.add_loop((0..CORNERS).map(|corner| {
            let round = Angle::FULL_TURN * (f32::from(corner) / f32::from(CORNERS));
            let lump = (round * (0.5 * LUMPS)).direction().y.abs();
            let radius = 0.76 + 0.2 * lump + 0.08 * (round * 2.0).direction().x;
            at + (round + turned).direction() * radius * scale * self.size
        }))
    }

    fn draw(&self, canvas: &mut Canvas, at: Vec2, is_calm: bool) {
        let left = 1.0 - self.age / self.life;
        let ink = self.ink.faded(left * 1.4);
        // From 0 to 1, quickly at first.
        let grown = 1.0 - left * left;
        match self.form {
            Form::Ring => canvas
                .add_ring(at, self.size * (0.1 + 0.9 * grown), 0.09 * left)
                .fill(ink),
            Form::Noose => canvas
                .add_ring(at, self.size * (1.0 - 0.9 * grown), 0.06)
                .fill(ink),
            // A streak that cools to red.
            Form::Spark => {
                let along = self.velocity * 0.025;
                let across = self.velocity.normalize_or_zero().perp() * self.size;
                canvas
                    .add_loop([at + along, at + across, at - along, at - across])
                    .fill(ink.towards(Ink::RED.faded(left), 0.7 * (1.0 - left)));
            }
            // Its life is random, and so serves as the angle that it starts at.
            Form::Shard => {
                let arm = Angle::radians(self.life * 90.0 + self.age * 9.0).direction() * self.size;
                canvas
                    .add_loop([at + arm, at - arm, at + arm.perp() * 0.8])
                    .fill(ink);
            }
            Form::Smoke => self
                .add_cloud(canvas, at, 0.35 + 0.65 * grown)
                .fill(self.ink.faded(left)),
            Form::Fire => {
                let flame = Ink::hex(0xb5301a).towards(Ink::hex(0xff8a24), left);
                self.add_cloud(canvas, at, left.sqrt())
                    .fill(flame.faded(1.2 * left));
                if !is_calm {
                    self.add_cloud(canvas, at, 0.75 * left * left)
                        .fill(self.ink.faded(left));
                }
            }
            Form::Front => {
                let radius = self.size * (1.0 - 0.7 * left.powi(6));
                let flash = 0.7 * left.powi(4);
                if !is_calm && flash > FAINTEST_FLASH {
                    canvas.add_circle(at, radius).fill(self.ink.faded(flash));
                }
                canvas
                    .add_ring(at, radius, 0.03 + 0.1 * left * left)
                    .fill(ink);
            }
        }
    }
}
