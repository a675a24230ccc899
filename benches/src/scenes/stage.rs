//! A scene in k14, through its public API and with its default settings.

use std::error::Error;

use k14_physics::{BodyDef, BodyId, ColliderDef, ColliderId, JointDef, Simulation};

use super::plan::Plan;
use super::scene::{Rod, Scene};
use super::script::Edit;

/// What a scene's bodies have become in a simulation, and the definitions of those still to come,
/// so that an edit costs only the engine's time.
#[derive(Debug)]
pub struct Stage {
    defs: Vec<Defs>,
    bodies: Vec<Option<BodyId>>,
    colliders: Vec<Vec<ColliderId>>,
}

#[derive(Debug)]
struct Defs {
    body: BodyDef,
    colliders: Vec<ColliderDef>,
}

impl Scene {
    /// The scene as it starts, in a simulation of its own.
    pub fn build(&self) -> Result<(Simulation, Stage), Box<dyn Error>> {
        let mut simulation = Simulation::new(self.settings())?;
        let stage = self.add_to(&mut simulation)?;
        Ok((simulation, stage))
    }

    /// Adds the joints, and the bodies that are not late.
    pub fn add_to(&self, simulation: &mut Simulation) -> Result<Stage, Box<dyn Error>> {
        let defs = |plan: &Plan| {
            plan.collider_defs().map(|colliders| Defs {
                body: plan.body_def(),
                colliders,
            })
        };
        let plans = || self.bodies.iter();
        let mut stage = Stage {
            defs: plans().map(defs).collect::<Result<_, _>>()?,
            bodies: vec![None; self.bodies.len()],
            colliders: plans()
                .map(|plan| Vec::with_capacity(plan.parts.len()))
                .collect(),
        };
        for (body, _) in plans().enumerate().filter(|(_, plan)| !plan.is_late) {
            stage.edit(simulation, Edit::Add(body))?;
        }
        for &Rod { a, b, length } in &self.rods {
            simulation.add_joint(JointDef::rod(stage.id(a), stage.id(b), length))?;
        }
        for joint in &self.joints {
            let ids = [stage.id(joint.a), stage.id(joint.b)];
            simulation.add_joint(joint.def(&self.bodies, ids))?;
        }
        Ok(stage)
    }
}

impl Stage {
    /// The id of the body with this index in the scene, which must have been added.
    pub fn id(&self, body: usize) -> BodyId {
        self.bodies[body].expect("the body has been added")
    }

    /// Makes an edit in the simulation that the scene was added to.
    pub fn edit(&mut self, simulation: &mut Simulation, edit: Edit) -> Result<(), Box<dyn Error>> {
        let was_there = match edit {
            Edit::Add(body) => {
                let defs = &mut self.defs[body];
                let id = simulation.add_body(defs.body)?;
                for def in defs.colliders.drain(..) {
                    self.colliders[body].push(simulation.add_collider(id, def)?);
                }
                self.bodies[body] = Some(id);
                true
            }
            Edit::Remove(body) => simulation.remove_body(self.id(body)),
            Edit::Detach { body, part } => simulation.remove_collider(self.colliders[body][part]),
        };
        if was_there {
            Ok(())
        } else {
            Err(format!("{edit:?} found nothing to remove").into())
        }
    }
}
