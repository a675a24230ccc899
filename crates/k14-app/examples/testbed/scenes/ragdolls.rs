//! The benchmark's ragdolls, on hinges with limits and friction, fall through pegs and down stairs.

use anyhow::{Result, anyhow};
use k14_benches::scenes::Scene;
use k14_geom::{Aabb, Angle, Pose, Vec2, vec2};
use k14_physics::{Settings, Simulation};

use super::kit::{Build, GRAVITY, ball, slab};
use crate::exhibit::{Controls, Director, Exhibit};

const HALF_WIDTH: f32 = 6.5;
const HEIGHT: f32 = 8.5;
const STAIR: Vec2 = vec2(0.55, 0.45);

struct Ragdolls {
    made: u32,
}

pub fn build() -> Result<Exhibit> {
    let mut simulation = Simulation::new(Settings::new(GRAVITY))?;
    simulation.add_ground(slab([-HALF_WIDTH, -0.5], [HALF_WIDTH, 0.0])?)?;
    for x in [-HALF_WIDTH, HALF_WIDTH] {
        simulation.add_ground(slab([x, -0.5], [x + 0.5 * x.signum(), HEIGHT])?)?;
    }
    const STAIRS: u8 = 8;
    for stair in 0..STAIRS {
        let corner = vec2(STAIRS.into(), 0.0) + vec2(-1.0, 1.0) * f32::from(stair);
        let [right, bottom] = (corner * STAIR - Vec2::X * HALF_WIDTH).into();
        let step = slab([-HALF_WIDTH, bottom], [right, bottom + STAIR.y])?;
        simulation.add_ground(step.friction(0.2))?;
    }
    for [x, y] in [[0.3, 3.5], [2.6, 2.2], [4.6, 3.5]] {
        simulation.add_static(vec2(x, y), ball(0.3)?)?;
    }

    let mut ragdolls = Ragdolls { made: 0 };
    for y in [5.1, 7.4] {
        for x in [-5.0, -2.5, 0.0, 2.5, 5.0] {
            ragdolls.add(&mut simulation, vec2(x, y))?;
        }
    }
    Ok(Exhibit {
        simulation,
        director: Box::new(ragdolls),
        frame: Aabb::new(vec2(-HALF_WIDTH, 0.0), vec2(HALF_WIDTH, HEIGHT)).inflated(0.5),
        hint: "Each is eleven capsules, on hinges with limits and friction. Space drops another \
               at the pointer."
            .into(),
    })
}

impl Ragdolls {
    fn add(&mut self, simulation: &mut Simulation, at: Vec2) -> Result<()> {
        /// The golden angle, by which no two start alike.
        const TURN: Angle = Angle::degrees(137.5);
        let mut doll = Scene::default();
        doll.add_ragdoll(Pose::new(at, TURN * self.made as f32), Vec2::ZERO);
        doll.add_to(simulation).map_err(|it| anyhow!("{it}"))?;
        self.made += 1;
        Ok(())
    }
}

impl Director for Ragdolls {
    fn direct(&mut self, simulation: &mut Simulation, controls: Controls) -> Result<()> {
        if controls.space.was_pressed {
            self.add(simulation, controls.pointer)?;
        }
        Ok(())
    }
}
