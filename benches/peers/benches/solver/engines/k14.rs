//! k14, through its public API and with its default settings.

use k14_benches::scenes::{DT, Edit, Scene, Stage};
use k14_geom::{Pose, Vec2};
use k14_physics::{Body, Simulation};

use super::Engine;

struct K14 {
    world: Simulation,
    saved: Option<Simulation>,
    stage: Stage,
}

pub fn build(scene: &Scene) -> Box<dyn Engine> {
    let (world, stage) = scene.build().unwrap();
    Box::new(K14 {
        world,
        saved: None,
        stage,
    })
}

impl K14 {
    fn body(&self, body: usize) -> &Body {
        self.world.body(self.stage.id(body)).unwrap()
    }
}

impl Engine for K14 {
    fn step(&mut self) {
        self.world.step(DT).unwrap();
    }

    fn pose(&self, body: usize) -> Pose {
        self.body(body).pose()
    }

    fn velocity(&self, body: usize) -> Vec2 {
        self.body(body).velocity()
    }

    fn angular_velocity(&self, body: usize) -> f32 {
        self.body(body).angular_velocity()
    }

    fn is_asleep(&self, body: usize) -> bool {
        self.body(body).is_asleep()
    }

    fn body_count(&self) -> usize {
        self.world.bodies().count()
    }

    fn edit(&mut self, edit: Edit) {
        self.stage.edit(&mut self.world, edit).unwrap();
    }

    fn save(&mut self) {
        match &mut self.saved {
            Some(saved) => saved.clone_from(&self.world),
            None => self.saved = Some(self.world.clone()),
        }
    }

    fn restore(&mut self) {
        self.world
            .clone_from(self.saved.as_ref().expect("a saved world"));
    }
}
