//! Each engine behind one trait: 60 Hz, four substeps.

mod box2d;
mod k14;
mod rapier;

use k14_benches::scenes::{Edit, Scene};
use k14_geom::{Pose, Vec2};

pub const NAMES: [&str; 3] = ["k14", "box2d", "rapier2d"];
/// Makes a scene's first bodies, and prepares the definitions of its late ones, so that an edit
/// times only the engine.
pub type Builder = fn(&Scene) -> Box<dyn Engine>;
pub const BUILDERS: [Builder; 3] = [k14::build, box2d::build, rapier::build];

/// Bodies go by their index in the scene.
pub trait Engine {
    fn step(&mut self);
    fn pose(&self, body: usize) -> Pose;
    fn velocity(&self, body: usize) -> Vec2;
    fn angular_velocity(&self, body: usize) -> f32;
    fn is_asleep(&self, body: usize) -> bool;
    fn body_count(&self) -> usize;
    fn edit(&mut self, edit: Edit);
    fn save(&mut self);
    fn restore(&mut self);

    fn run(&mut self, steps: usize) {
        for _ in 0..steps {
            self.step();
        }
    }

    fn position(&self, body: usize) -> Vec2 {
        self.pose(body).position
    }
}
