//! A bridge of planks on hinges that break, and things to throw at it.

use anyhow::Result;
use k14_app::canvas::{Canvas, Ink};
use k14_benches::scenes::DT;
use k14_geom::{Aabb, Angle, Pose, Vec2, vec2};
use k14_physics::{BodyDef, BodyKind, Event, JointDef, JointId, Settings, Simulation};

use super::kit::{Build, GRAVITY, ball, block, polygon, slab};
use crate::exhibit::{Controls, Director, Exhibit, Reading};
use crate::sight::Sight;

const PLANKS: u8 = 24;
const HALF_SPAN: f32 = 12.0;
/// A straight bridge would need an infinite tension to bear any weight.
const SAG: f32 = 1.6;
/// In newtons. The bridge's own weight takes about a twentieth of it.
const BREAKING_FORCE: f32 = 60_000.0;
const GORGE_DEPTH: f32 = 8.0;
const BANK_END: f32 = 19.0;
/// Where things are thrown from.
const SLING: Vec2 = vec2(-16.0, 7.0);
/// How long they take to reach the pointer, in seconds.
const FLIGHT_TIME: f32 = 1.2;

/// A ball's radius in metres, and its mass in kilograms.
type Missile = (f32, f32);
const BALL: Missile = (0.35, 10.0);
const BOULDER: Missile = (0.9, 600.0);

struct Bridge {
    hinges: Vec<JointId>,
    /// Where hinges have broken.
    breaks: Vec<Vec2>,
}

/// Where a hinge starts, on a parabola between the banks.
fn pin(index: u8) -> Vec2 {
    let across = 2.0 * f32::from(index) / f32::from(PLANKS) - 1.0;
    vec2(HALF_SPAN * across, SAG * (across * across - 1.0))
}

pub fn build() -> Result<Exhibit> {
    let mut simulation = Simulation::new(Settings::new(GRAVITY))?;
    let ground = slab([-BANK_END, -GORGE_DEPTH - 1.0], [BANK_END, -GORGE_DEPTH])?;
    let ground = simulation.add_ground(ground.rolling_resistance(0.1))?;
    for side in [-1.0, 1.0] {
        let bank = [
            [HALF_SPAN, 0.0],
            [BANK_END, 0.0],
            [BANK_END, -GORGE_DEPTH],
            [HALF_SPAN + 1.5, -GORGE_DEPTH],
        ];
        simulation.add_collider(ground, polygon(&bank.map(|[x, y]| [side * x, y]))?)?;
    }

    let mut bodies = vec![ground];
    for index in 0..PLANKS {
        let [from, to] = [index, index + 1].map(pin);
        let pose = Pose::new(from.midpoint(to), Angle::of(to - from));
        let plank = block(from.distance(to) / 2.0, 0.12)?.density(30.0);
        bodies.push(simulation.add_dynamic(pose, plank)?);
    }
    bodies.push(ground);
    let mut hinges = Vec::new();
    for (index, pair) in (0..).zip(bodies.windows(2)) {
        let hinge = JointDef::hinge(pair[0], pair[1], pin(index));
        hinges.push(simulation.add_joint(hinge.breaking_force(BREAKING_FORCE))?);
    }
    simulation.add_pyramid(vec2(0.0, 0.25 - SAG), 3, 0.8, 6.0)?;

    Ok(Exhibit {
        simulation,
        director: Box::new(Bridge {
            hinges,
            breaks: Vec::new(),
        }),
        frame: Aabb::new(vec2(-BANK_END, -GORGE_DEPTH - 1.0), vec2(BANK_END, 10.0)),
        hint: "Space throws a ball at the pointer, and down throws a boulder. A hinge glows as it \
               nears its breaking force."
            .into(),
    })
}

fn throw(simulation: &mut Simulation, (radius, mass): Missile, target: Vec2) -> Result<()> {
    // From target = sling + v t + g t² / 2.
    let velocity = (target - SLING) / FLIGHT_TIME - GRAVITY * FLIGHT_TIME / 2.0;
    let body = BodyDef::new(BodyKind::Dynamic, SLING).velocity(velocity);
    simulation.add(body.mass(mass), ball(radius)?)?;
    Ok(())
}

impl Director for Bridge {
    fn direct(&mut self, simulation: &mut Simulation, controls: Controls) -> Result<()> {
        for (key, missile) in [(controls.space, BALL), (controls.down, BOULDER)] {
            if key.was_pressed {
                throw(simulation, missile, controls.pointer)?;
            }
        }
        Ok(())
    }

    fn step(&mut self, simulation: &mut Simulation) -> Result<()> {
        simulation.step(DT)?;
        for event in simulation.events() {
            if let Event::Broke(breakage) = event {
                self.breaks.push(breakage.point);
            }
        }
        Ok(())
    }

    fn draw(&self, simulation: &Simulation, canvas: &mut Canvas, sight: &Sight) {
        for &id in &self.hinges {
            if let Some((hinge, state)) = simulation.joint(id).zip(simulation.joint_state(id)) {
                let strain = hinge.force().length() / hinge.breaking_force();
                let glow = Ink::RED.faded(strain);
                canvas.add_circle(state.anchors[0], 0.35).fill(glow);
            }
        }
        for &point in &self.breaks {
            for arm in [vec2(0.25, 0.25), vec2(0.25, -0.25)] {
                canvas.add([point - arm, point + arm]);
            }
        }
        canvas.stroke(sight.unit(), Ink::RED);
        canvas
            .add_circle(SLING, 0.2)
            .stroke(sight.unit(), Ink::GREY);
    }

    fn readings(&self, simulation: &Simulation) -> Vec<Reading> {
        let whole = self.hinges.iter().filter_map(|&id| simulation.joint(id));
        let load = whole.map(|it| it.force().length()).fold(0.0, f32::max);
        vec![
            ("load", format!("{:.1} kN", load / 1000.0)),
            ("broken", self.breaks.len().to_string()),
        ]
    }
}
