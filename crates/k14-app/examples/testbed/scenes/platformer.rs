//! A character mover, and each thing that it can stand on, climb or push.

use anyhow::Result;
use k14_app::canvas::{Align, Canvas, Ink};
use k14_benches::scenes::DT;
use k14_geom::{Aabb, Angle, Shape, Vec2, vec2};
use k14_physics::{
    BodyDef, BodyId, BodyKind, HingeJoint, JointDef, Mover, MoverDef, Settings, Simulation,
};

use super::kit::{Build, ball, block, polygon, slab};
use crate::exhibit::{Controls, Director, Exhibit, Reading};
use crate::sight::Sight;

/// Twice the real thing, which makes for a brisk jump.
const GRAVITY: Vec2 = vec2(0.0, -20.0);
/// In m/s. A jump rises 2.5 m.
const RUN_SPEED: f32 = 6.0;
const JUMP_SPEED: f32 = 10.0;
const START: Vec2 = vec2(2.0, 1.0);
const END: f32 = 66.0;
const HALF_VIEW: Vec2 = vec2(14.0, 8.0);
/// Where the conveyor starts and ends, and its speed in m/s.
const BELT: [f32; 2] = [26.0, 32.0];
const BELT_SPEED: f32 = -2.0;
const FLOOR_BOTTOM: f32 = -3.0;
/// How long a moving platform takes to go and come back, in seconds.
const ROUND_TRIP: f32 = 7.0;

const LABELS: [(&str, Vec2); 9] = [
    ("steps", vec2(6.5, -0.7)),
    ("slope", vec2(14.0, -0.7)),
    ("one-way platforms", vec2(20.0, -0.7)),
    ("conveyor", vec2(29.0, -1.2)),
    ("moving platform", vec2(38.5, -2.7)),
    ("crates", vec2(47.0, -0.7)),
    ("seesaw", vec2(54.0, -0.7)),
    ("too steep", vec2(62.5, -0.7)),
    ("lift", vec2(24.5, 7.5)),
];

struct Platformer {
    hero: Mover,
    shuttles: Vec<Shuttle>,
    /// In seconds, within a round trip.
    time: f32,
}

/// A kinematic platform that goes to and fro.
struct Shuttle {
    body: BodyId,
    ends: [Vec2; 2],
}

pub fn build() -> Result<Exhibit> {
    let mut simulation = Simulation::new(Settings::new(GRAVITY))?;
    add_terrain(&mut simulation)?;

    simulation.add_pyramid(vec2(47.0, 0.0), 2, 0.9, 15.0)?;
    simulation.add_dynamic(vec2(31.5, 0.4), block(0.3, 0.3)?.density(15.0))?;
    let rolling = ball(0.4)?.density(10.0).rolling_resistance(0.1);
    simulation.add_dynamic(vec2(10.0, 2.0), rolling)?;
    let seesaw = simulation.add_dynamic(vec2(54.0, 0.7), block(3.0, 0.1)?.density(60.0))?;
    let axle = HingeJoint::new().motor(0.0, 20.0);
    simulation.add_joint(JointDef::to_world(seesaw, axle))?;

    let mut shuttles = Vec::new();
    for ends in [
        [vec2(35.3, -0.15), vec2(41.7, -0.15)],
        [vec2(24.5, 2.3), vec2(24.5, 6.5)],
    ] {
        let body = BodyDef::new(BodyKind::Kinematic, ends[0]);
        let body = simulation.add(body, block(1.2, 0.15)?.one_way(Vec2::Y))?;
        shuttles.push(Shuttle { body, ends });
    }

    let capsule = Shape::capsule(vec2(0.0, -0.45), vec2(0.0, 0.45), 0.35)?;
    let hero = Mover::new(&mut simulation, MoverDef::new(capsule).mass(70.0), START)?;
    Ok(Exhibit {
        simulation,
        director: Box::new(Platformer {
            hero,
            shuttles,
            time: 0.0,
        }),
        frame: Aabb::around(in_view(START), HALF_VIEW),
        hint: "Left and right run. Up or space jumps, and down drops through a one-way platform."
            .into(),
    })
}

/// Where the camera looks, to show the hero and little of what is outside the level.
fn in_view(hero: Vec2) -> Vec2 {
    let margin = HALF_VIEW.x - 1.0;
    vec2(
        hero.x.clamp(margin, END - margin),
        hero.y.max(HALF_VIEW.y / 2.0),
    )
}

fn add_terrain(simulation: &mut Simulation) -> Result<()> {
    let floor = |from: f32, to: f32, top: f32| slab([from, FLOOR_BOTTOM], [to, top]);
    let mut parts = vec![
        floor(-1.0, 0.0, 12.0)?,
        floor(0.0, BELT[0], 0.0)?,
        floor(BELT[0], BELT[1], -0.4)?,
        slab([BELT[0], -0.4], [BELT[1], 0.0])?.surface_speed(BELT_SPEED),
        floor(BELT[1], 34.0, 0.0)?,
        // A pit that can be jumped out of.
        floor(34.0, 43.0, -2.0)?,
        floor(43.0, END, 0.0)?,
        floor(END, END + 1.0, 12.0)?,
        polygon(&[[8.0, 0.0], [16.0, 0.0], [12.0, 1.5], [8.0, 1.5]])?,
        polygon(&[[61.0, 0.0], [END, 0.0], [END, 4.0], [63.0, 4.0]])?,
    ];
    for step in 1..=5 {
        let top = 0.25 * step as f32;
        parts.push(slab([4.0 + 2.6 * top, top - 0.25], [8.0, top])?);
    }
    for top in [2.0, 4.0, 6.0] {
        parts.push(slab([18.0, top - 0.2], [22.0, top])?.one_way(Vec2::Y));
    }
    for part in parts {
        simulation.add_ground(part)?;
    }
    Ok(())
}

impl Director for Platformer {
    fn direct(&mut self, simulation: &mut Simulation, controls: Controls) -> Result<()> {
        // The platforms go first, since the mover rides on the velocity that they will have.
        self.time = (self.time + DT) % ROUND_TRIP;
        let way = 0.5 - 0.5 * (Angle::FULL_TURN * (self.time / ROUND_TRIP)).direction().x;
        for &Shuttle { body, ends } in &self.shuttles {
            if let Some(now) = simulation.body(body).map(|it| it.position()) {
                simulation.set_velocity(body, (ends[0].lerp(ends[1], way) - now) / DT)?;
            }
        }

        let hero = &mut self.hero;
        let mut velocity = hero.velocity() + simulation.gravity() * DT;
        velocity.x = RUN_SPEED * controls.steer;
        if hero.is_grounded() && (controls.up.was_pressed || controls.space.was_pressed) {
            velocity.y = JUMP_SPEED;
        }
        if controls.down.was_pressed {
            hero.drop_through();
        }
        Ok(hero.update(simulation, velocity, DT)?)
    }

    fn subject(&self, _: &Simulation) -> Option<Vec2> {
        Some(in_view(self.hero.position()))
    }

    fn draw(&self, _: &Simulation, canvas: &mut Canvas, sight: &Sight) {
        for (text, at) in LABELS {
            sight.label(canvas, text, at, Align::Centre);
        }
        // The belt has a mark each metre.
        let first = BELT[0] + (BELT_SPEED * self.time).rem_euclid(1.0);
        for mark in 0..(BELT[1] - BELT[0]) as u8 {
            canvas.add_circle(vec2(first + f32::from(mark), -0.1), 0.06);
        }
        canvas.fill(Ink::GREEN);
        if let Some(ground) = self.hero.ground() {
            canvas.add([ground.point, ground.point + ground.normal * 0.5]);
            canvas.stroke(2.0 * sight.unit(), Ink::WHITE);
        }
    }

    fn readings(&self, _: &Simulation) -> Vec<Reading> {
        let slope = self.hero.ground().map_or("none".into(), |ground| {
            let slope = Angle::of(-ground.normal.perp());
            format!("{:.0} deg", slope.to_degrees().abs())
        });
        vec![("ground", slope)]
    }
}
