//! What the testbed needs of a scene.

use anyhow::Result;
use k14_app::canvas::Canvas;
use k14_benches::scenes::DT;
use k14_geom::{Aabb, Vec2};
use k14_physics::Simulation;

use crate::pencil::Pencil;
use crate::sight::Sight;

/// A scene that is running.
pub struct Exhibit {
    pub simulation: Simulation,
    pub director: Box<dyn Director>,
    /// What the camera shows at first.
    pub frame: Aabb,
    /// What there is to see, and what the keys do here.
    pub hint: String,
}

/// What the user asks of a scene in one step.
#[derive(Clone, Copy, Debug, Default)]
pub struct Controls {
    /// From -1 for left to 1 for right.
    pub steer: f32,
    pub up: Key,
    pub down: Key,
    pub space: Key,
    /// Where the mouse points, in the world. It may be beyond the seam.
    pub pointer: Vec2,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Key {
    pub is_held: bool,
    /// Since the last step, so that no tap is too short to count.
    pub was_pressed: bool,
}

/// A name and a value, for the panel.
pub type Reading = (&'static str, String);

/// All that a scene does besides being simulated.
pub trait Director {
    /// Acts on the controls before a step. This is not timed.
    fn direct(&mut self, _: &mut Simulation, _: Controls) -> Result<()> {
        Ok(())
    }

    /// The work that is timed.
    fn step(&mut self, simulation: &mut Simulation) -> Result<()> {
        Ok(simulation.step(DT)?)
    }

    /// Where the thing is that the camera follows.
    fn subject(&self, _: &Simulation) -> Option<Vec2> {
        None
    }

    /// Adds plain lines to the picture of the simulation, as many as it likes.
    fn sketch(&self, _: &mut Pencil, _: &Sight) {}

    /// Adds a few finer things over those, in metres.
    fn draw(&self, _: &Simulation, _: &mut Canvas, _: &Sight) {}

    /// Figures to show under the usual ones.
    fn readings(&self, _: &Simulation) -> Vec<Reading> {
        Vec::new()
    }
}
