//! Blasts among crates, with a wall that shelters what is behind it.

use anyhow::Result;
use k14_app::canvas::{Align, Canvas, Ink};
use k14_benches::scenes::DT;
use k14_geom::{Aabb, Vec2, vec2};
use k14_physics::{BlastHit, Categories, Explosion, Settings, Simulation};

use super::kit::{Build, GRAVITY, ball, block, slab};
use crate::exhibit::{Controls, Director, Exhibit, Reading};
use crate::sight::Sight;

const HALF_WIDTH: f32 = 18.0;
const HEIGHT: f32 = 20.0;
const WALLS: Categories = Categories::from_bits(2);
const RADIUS: f32 = 3.0;
const FALLOFF: f32 = 5.0;
/// In newton seconds for each metre of a body's width.
const IMPULSE: f32 = 9.0;
/// One blast goes off by itself, here and after this many seconds.
const FIRST_BLAST: Vec2 = vec2(4.5, 0.5);
const FUSE: f32 = 1.0;
/// How long a blast stays in the picture, in seconds.
const AFTERGLOW: f32 = 0.7;

struct Explosions {
    fuse: Option<f32>,
    last: Option<Blast>,
}

struct Blast {
    center: Vec2,
    hits: Vec<BlastHit>,
    /// In seconds.
    age: f32,
}

pub fn build() -> Result<Exhibit> {
    let mut simulation = Simulation::new(Settings::new(GRAVITY))?;
    let (inner, outer) = (HALF_WIDTH, HALF_WIDTH + 1.0);
    for wall in [
        slab([-outer, -1.0], [outer, 0.0])?,
        slab([-outer, HEIGHT], [outer, HEIGHT + 1.0])?,
        slab([-outer, 0.0], [-inner, HEIGHT])?,
        slab([inner, 0.0], [outer, HEIGHT])?,
        slab([6.0, 0.0], [6.5, 5.0])?,
    ] {
        simulation.add_ground(wall.categories(WALLS))?;
    }
    simulation.add_pyramid(vec2(-0.5, 0.0), 12, 0.7, 1.0)?;
    simulation.add_pyramid(vec2(9.5, 0.0), 6, 0.7, 1.0)?;
    for storey in 0..4 {
        let foot = vec2(-12.0, 2.3 * storey as f32);
        for x in [-1.5, 1.5] {
            simulation.add_dynamic(foot + vec2(x, 1.0), block(0.15, 1.0)?)?;
        }
        simulation.add_dynamic(foot + vec2(0.0, 2.15), block(2.0, 0.15)?)?;
        simulation.add_dynamic(foot + vec2(0.0, 0.4), ball(0.4)?.rolling_resistance(0.1))?;
    }
    Ok(Exhibit {
        simulation,
        director: Box::new(Explosions {
            fuse: Some(FUSE),
            last: None,
        }),
        frame: Aabb::new(vec2(-outer, -1.0), vec2(outer, HEIGHT + 1.0)),
        hint: "Space sets off a blast at the pointer, and down one that pulls. Walls shelter what \
               is behind them."
            .into(),
    })
}

impl Explosions {
    fn set_off(&mut self, simulation: &mut Simulation, center: Vec2, impulse: f32) -> Result<()> {
        let explosion = Explosion::new(center, RADIUS, impulse)
            .falloff(FALLOFF)
            .shielded_by(WALLS);
        self.last = Some(Blast {
            center,
            hits: simulation.explode(explosion)?,
            age: 0.0,
        });
        Ok(())
    }
}

impl Director for Explosions {
    fn direct(&mut self, simulation: &mut Simulation, controls: Controls) -> Result<()> {
        if let Some(blast) = &mut self.last {
            blast.age += DT;
        }
        self.fuse = self.fuse.map(|left| left - DT);
        if self.fuse.take_if(|left| *left <= 0.0).is_some() {
            self.set_off(simulation, FIRST_BLAST, IMPULSE)?;
        }
        for (key, impulse) in [(controls.space, IMPULSE), (controls.down, -IMPULSE)] {
            if key.was_pressed {
                self.set_off(simulation, controls.pointer, impulse)?;
            }
        }
        Ok(())
    }

    fn draw(&self, _: &Simulation, canvas: &mut Canvas, sight: &Sight) {
        sight.label(canvas, "shelter", vec2(6.25, 5.5), Align::Centre);
        if self.fuse.is_some() {
            canvas.add_circle(FIRST_BLAST, 0.25).fill(Ink::RED);
        }
        let Some(blast) = self.last.as_ref().filter(|it| it.age < AFTERGLOW) else {
            return;
        };
        let ink = Ink::AMBER.faded(1.0 - blast.age / AFTERGLOW);
        canvas.add_circle(blast.center, RADIUS).fill(ink.faded(0.3));
        canvas.add_circle(blast.center, RADIUS + FALLOFF);
        for hit in &blast.hits {
            canvas.add([blast.center, hit.point]);
        }
        canvas.stroke(sight.unit(), ink.faded(0.6));
    }

    fn readings(&self, _: &Simulation) -> Vec<Reading> {
        let struck = self.last.as_ref().map_or(0, |blast| blast.hits.len());
        vec![("struck", struck.to_string())]
    }
}
