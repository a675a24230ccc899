//! Dragging a body with the mouse.

use anyhow::Result;
use k14_geom::{Pose, Shape, Vec2};
use k14_physics::{
    BodyKind, Categories, DragJoint, JointDef, JointId, Party, QueryFilter, Simulation,
};

const HERTZ: f32 = 5.0;
const DAMPING_RATIO: f32 = 0.8;
/// The hardest pull, in newtons for each kilogram of the body that is held. It is enough to lift a
/// ragdoll by the hand.
const STRENGTH: f32 = 1000.0;

/// A hold on a body.
pub struct Grip(JointId);

impl Grip {
    /// Takes hold of the dynamic body at a point, or else of one within `reach` of it.
    pub fn take(simulation: &mut Simulation, point: Vec2, reach: f32) -> Result<Option<Self>> {
        let filter = QueryFilter::new(Categories::ALL).solid_only();
        let under = simulation.containing(point, filter);
        let near = simulation.overlapping(&Shape::circle(reach)?, Pose::from(point), filter);
        let movable = |party: Party| {
            let body = simulation.body(party.body)?;
            (body.kind() == BodyKind::Dynamic).then(|| (party.body, body.mass()))
        };
        let Some((body, mass)) = under.into_iter().chain(near).find_map(movable) else {
            return Ok(None);
        };
        let drag = DragJoint::new(point, HERTZ, DAMPING_RATIO).max_force(STRENGTH * mass);
        let joint = simulation.add_joint(JointDef::to_world(body, drag).at(point))?;
        Ok(Some(Self(joint)))
    }

    /// Does nothing if the scene has removed the body.
    pub fn pull(&self, simulation: &mut Simulation, target: Vec2) -> Result<()> {
        if simulation.joint(self.0).is_some() {
            simulation.change_joint(self.0, |it: DragJoint| it.target(target))?;
        }
        Ok(())
    }

    pub fn release(self, simulation: &mut Simulation) {
        simulation.remove_joint(self.0);
    }
}
