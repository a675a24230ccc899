//! Keeping a body that is made much lighter from being thrown.
//!
//! The solver starts each contact from the force that it bore in the last step, which a light body
//! cannot take. So the body's own contacts are scaled as its mass was. What it stood on bore its
//! weight too, so the rest of its island's are scaled as the island's mass was.

use std::collections::BTreeSet;

use crate::simulation::state::Simulation;

/// The solver copes by itself while this part of the mass is left.
const PART_COPED_WITH: f32 = 0.5;
/// An island of this many times the mass that was lost does not feel it.
const UNFELT: f32 = 16.0;

impl Simulation {
    /// For a body whose mass may have just fallen from `old_mass`.
    pub(in crate::simulation) fn ease_forces(&mut self, index: u32, old_mass: f32) {
        let body = &self.scene.bodies[index];
        let mass = body.mass();
        if !(body.is_moving() && mass < PART_COPED_WITH * old_mass) {
            return;
        }
        // Those of a body that has only just woken are still parked.
        self.contacts.follow_bodies(&mut self.scene);
        let (scene, lost) = (&self.scene, old_mass - mass);
        let mut island = BTreeSet::from([index]);
        let mut unvisited = vec![index];
        let mut island_mass = mass;
        while let Some(body) = unvisited.pop().filter(|_| island_mass < UNFELT * lost) {
            for other in self.neighbours_of(body) {
                if scene.bodies[other].is_dynamic() && island.insert(other) {
                    island_mass += scene.bodies[other].mass();
                    unvisited.push(other);
                }
            }
        }
        if island_mass >= UNFELT * lost {
            island = BTreeSet::from([index]);
        }
        let on_each = |&body: &u32| self.contacts.solid_on(scene, body);
        for contact in island.iter().flat_map(on_each).collect::<BTreeSet<u32>>() {
            let contact = &mut self.contacts.list[contact as usize];
            let scale = if contact.bodies.contains(&index) {
                mass / old_mass
            } else {
                island_mass / (island_mass + lost)
            };
            for point in &mut contact.points {
                point.normal_force *= scale;
                point.friction_force *= scale;
            }
        }
    }
}
