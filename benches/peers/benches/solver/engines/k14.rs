//! k14, through its public API and with its default settings.

use k14_benches::scenes::{DT, Edit, Plan, Rod, Scene};
use k14_geom::{Pose, Vec2};
use k14_physics::{Body, BodyDef, BodyId, ColliderDef, ColliderId, JointDef, Simulation};

use super::Engine;

struct K14 {
    world: Simulation,
    saved: Option<Simulation>,
    defs: Vec<Defs>,
    bodies: Vec<Option<BodyId>>,
    colliders: Vec<Vec<ColliderId>>,
}

struct Defs {
    body: BodyDef,
    colliders: Vec<ColliderDef>,
}

pub fn build(scene: &Scene) -> Box<dyn Engine> {
    let defs = |plan: &Plan| Defs {
        body: plan.body_def(),
        colliders: plan.collider_defs().unwrap(),
    };
    let plans = || scene.bodies.iter();
    let mut engine = K14 {
        world: Simulation::new(scene.settings()).unwrap(),
        saved: None,
        defs: plans().map(defs).collect(),
        bodies: vec![None; scene.bodies.len()],
        colliders: plans()
            .map(|plan| Vec::with_capacity(plan.parts.len()))
            .collect(),
    };
    for (body, _) in plans().enumerate().filter(|(_, plan)| !plan.is_late) {
        engine.add(body);
    }
    for &Rod { a, b, length } in &scene.rods {
        let def = JointDef::rod(engine.id(a), engine.id(b), length);
        engine.world.add_joint(def).unwrap();
    }
    Box::new(engine)
}

impl K14 {
    fn add(&mut self, body: usize) {
        let defs = &mut self.defs[body];
        let id = self.world.add_body(defs.body).unwrap();
        for def in defs.colliders.drain(..) {
            self.colliders[body].push(self.world.add_collider(id, def).unwrap());
        }
        self.bodies[body] = Some(id);
    }

    fn id(&self, body: usize) -> BodyId {
        self.bodies[body].expect("the body has been added")
    }

    fn body(&self, body: usize) -> &Body {
        self.world.body(self.id(body)).unwrap()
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
        match edit {
            Edit::Add(body) => self.add(body),
            Edit::Remove(body) => assert!(self.world.remove_body(self.id(body))),
            Edit::Detach { body, part } => {
                assert!(self.world.remove_collider(self.colliders[body][part]))
            }
        }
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
