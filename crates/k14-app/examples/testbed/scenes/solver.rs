//! A scene of the solver's benchmark, with the edits that its script makes.

use anyhow::{Result, anyhow};
use k14_benches::scenes::{DT, Entry, Scene, Script, Stage, Variety};
use k14_geom::Aabb;
use k14_physics::Simulation;

use crate::exhibit::{Director, Exhibit};

struct Benchmark {
    script: Script,
    stage: Stage,
    steps: usize,
}

pub fn build(entry: &Entry, variety: Variety) -> Result<Exhibit> {
    let script = (entry.script)(variety);
    let (simulation, stage) = script.scene.build().map_err(|it| anyhow!("{it}"))?;
    let steps = match (script.timed.start + 1, script.timed.end) {
        (first, last) if first == last => format!("step {first}"),
        (first, last) => format!("steps {first} to {last}"),
    };
    Ok(Exhibit {
        simulation,
        frame: bounds(&script.scene)?,
        hint: format!(
            "The solver benchmark times {steps} of this, with any bodies that are added or \
             removed. Pause and restart to see it from the beginning."
        ),
        director: Box::new(Benchmark {
            script,
            stage,
            steps: 0,
        }),
    })
}

/// The box round every body as it starts, late ones included.
fn bounds(scene: &Scene) -> Result<Aabb> {
    let mut bounds = Aabb::of_points(scene.bodies.iter().map(|plan| plan.position));
    for plan in &scene.bodies {
        for part in &plan.parts {
            for shape in part.shapes()? {
                bounds = bounds.union(shape.bounds(plan.pose()));
            }
        }
    }
    Ok(bounds)
}

impl Director for Benchmark {
    fn step(&mut self, simulation: &mut Simulation) -> Result<()> {
        for &edit in self.script.edits(self.steps) {
            (self.stage.edit(simulation, edit)).map_err(|it| anyhow!("{it}"))?;
        }
        self.steps += 1;
        Ok(simulation.step(DT)?)
    }
}
