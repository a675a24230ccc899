//! Giving more substeps to the islands that are under strain, and to no others.
//!
//! An island shares no constraint with another, so each can go at its own rate. In most steps
//! nothing reports any strain, and the islands are not even looked for.

use k14_geom::{greater, lesser};

use super::governor::Governor;
use crate::body::Body;
use crate::contacts::Contact;
use crate::forest::Forest;
use crate::joint::Joint;
use crate::pace::Refinement;
use crate::scene::Scene;
use crate::strain::{Strain, foreseen_force, lighter_of_uneven};
use crate::table::reset_entries;

/// An island is refined only as far as keeps its work within that of this many plain constraints.
/// A great heap of like things sags a little, and that is not worth several times the time.
const BUDGET: f32 = 4096.0;
/// Uneven masses crush and throw each other, so beyond this ratio the budget grows with the ratio,
/// up to this many times.
const EVEN_RATIO: f32 = 16.0;
const MAX_BUDGETS: f32 = 16.0;
/// With more constraints to a body than this, an island is braced, and does not buckle.
const BRACED: f32 = 1.5;
/// A strain is remembered for about this many seconds.
const MEMORY: f32 = 0.25;
/// An island is made coarser once its strain is under this part of what that would bear. Each
/// change moves it a little, so it must not dither.
const EASED: f32 = 0.5;
/// Strain that made no difference is not reported again for this many steps.
const EXCUSED_STEPS: u64 = 30;
/// Joints that share bodies can fight, and the solver then feeds the fight. Up to this many in an
/// island are watched for that even without strain. More would need all islands found at each step
/// of a large scene.
const WATCHED_JOINTS: u32 = 256;
/// So is a joint whose body turns through more radians than this in a substep.
const WHIRL: f32 = 0.1;

#[derive(Clone, Copy, Debug)]
struct Island {
    bodies: u32,
    /// Those that share a body with another, or hold one that whirls.
    doubtful_joints: u32,
    constraints: u32,
    least_inverse_mass: f32,
    most_inverse_mass: f32,
    strain: Strain,
    strain_in_column: Strain,
    /// Whether it is held by a body that is not dynamic, and whether that moves.
    is_anchored: bool,
    is_driven: bool,
    /// The finest that any of its bodies had, and then what they all get.
    refinement: Refinement,
}

impl Island {
    const EMPTY: Self = Self {
        bodies: 0,
        doubtful_joints: 0,
        constraints: 0,
        least_inverse_mass: f32::INFINITY,
        most_inverse_mass: 0.0,
        strain: Strain::NONE,
        strain_in_column: Strain::NONE,
        is_anchored: false,
        is_driven: false,
        refinement: Refinement::NONE,
    };

    fn add_constraint(&mut self, scene: &Scene, bodies: [u32; 2]) {
        self.constraints += 1;
        for body in bodies.map(|body| &scene.bodies[body]) {
            self.is_anchored |= !body.is_dynamic();
            self.is_driven |= !body.is_dynamic() && body.is_moving();
        }
    }

    /// Whether the [`Governor`] is to keep its account.
    fn needs_watching(&self) -> bool {
        self.refinement != Refinement::NONE || (1..=WATCHED_JOINTS).contains(&self.doubtful_joints)
    }

    fn choose_refinement(&mut self) {
        if (self.constraints as f32) < BRACED * self.bodies as f32 {
            self.strain = self.strain.max(self.strain_in_column);
        }
        let ratio = self.most_inverse_mass / self.least_inverse_mass;
        let budget = BUDGET * lesser(greater(1.0, ratio / EVEN_RATIO), MAX_BUDGETS);
        let is_affordable = |it: Refinement| self.constraints as f32 * it.factor() <= budget;
        let coarser = |Refinement(level)| Refinement(level.saturating_sub(1));

        let mut chosen = self.refinement;
        if self.strain.0 < EASED * Strain::borne_by(coarser(chosen)).0 {
            chosen = coarser(chosen);
        }
        while chosen < Refinement::FINEST && self.strain > Strain::borne_by(chosen) {
            chosen.0 += 1;
        }
        while chosen > Refinement::NONE && (self.constraints == 0 || !is_affordable(chosen)) {
            chosen = coarser(chosen);
        }
        self.refinement = chosen;
        // What it cannot have is not remembered, or all that left a heap would be refined.
        self.strain = Strain(lesser(self.strain.0, Strain::borne_by(chosen).0));
    }
}

/// Scratch space.
#[derive(Debug, Default)]
pub(super) struct Refiner {
    forest: Forest,
    /// At each root.
    islands: Vec<Island>,
    /// How many constraints each body has.
    degrees: Vec<u32>,
    /// A bit for each refinement that some island has.
    in_use: u32,
}

impl Refiner {
    /// Sets each awake body's refinement, and returns the finest.
    #[inline(never)]
    pub fn refine(
        &mut self,
        scene: &mut Scene,
        contacts: &mut [Contact],
        governor: &mut Governor,
    ) -> Refinement {
        self.in_use = 1;
        if std::mem::take(&mut scene.is_strained) {
            self.find_islands(scene, contacts);
            let has_uneven_joint = self.measure(scene, contacts);
            self.choose(scene);
            if self.in_use != 1 {
                self.stiffen(scene, contacts);
            }
            scene.is_strained = self.assign(scene, governor) || has_uneven_joint;
        }
        Refinement(self.in_use.ilog2() as u8)
    }

    pub fn is_in_use(&self, refinement: Refinement) -> bool {
        self.in_use >> refinement.0 & 1 != 0
    }

    fn find_islands(&mut self, scene: &Scene, contacts: &[Contact]) {
        let awake = scene.awake.bodies.members();
        self.forest.reset(awake);
        reset_entries(&mut self.degrees, awake, |_| 0);
        reset_entries(&mut self.islands, awake, |_| Island::EMPTY);
        let solid = contacts.iter().filter(|contact| contact.is_solid());
        let joined = scene.awake_joints().map(|(_, joint)| joint.body_indices());
        for [a, b] in solid.map(|contact| contact.bodies).chain(joined) {
            let are_solved = [a, b].map(|body| is_solved(scene, body));
            for (body, is_solved) in [a, b].into_iter().zip(are_solved) {
                if is_solved {
                    self.degrees[body as usize] += 1;
                }
            }
            if are_solved == [true; 2] {
                self.forest.join(a, b);
            }
        }
    }

    /// Sums up each island. Returns whether a joint's load had to be foreseen.
    fn measure(&mut self, scene: &Scene, contacts: &[Contact]) -> bool {
        let fading = greater(0.0, 1.0 - scene.pace.dt / MEMORY);
        for (index, body) in scene.awake_bodies() {
            if let Some(island) = self.island_of(scene, [index; 2]) {
                island.bodies += 1;
                island.least_inverse_mass = lesser(island.least_inverse_mass, body.inverse_mass);
                island.most_inverse_mass = greater(island.most_inverse_mass, body.inverse_mass);
                island.strain = island.strain.max(Strain(body.strain * fading));
                island.refinement = island.refinement.max(body.refinement);
            }
        }
        for contact in contacts.iter().filter(|contact| contact.is_solid()) {
            let (lighter, foreseen) = contact.foreseen_strain(scene);
            let is_trapped = foreseen != Strain::NONE && self.degrees[lighter as usize] > 1;
            if let Some(island) = self.island_of(scene, contact.bodies) {
                island.add_constraint(scene, contact.bodies);
                island.strain = island.strain.max(contact.strain(scene));
                if is_trapped {
                    island.strain = island.strain.max(foreseen);
                }
                island.strain_in_column =
                    island.strain_in_column.max(contact.strain_in_column(scene));
            }
        }
        let mut has_uneven_joint = false;
        for (_, joint) in scene.awake_joints() {
            let foreseen = self.foreseen_tension(scene, joint);
            if let Some(island) = self.island_of(scene, joint.body_indices()) {
                has_uneven_joint |= foreseen.is_some();
                let tension = greater(joint.tension().abs(), foreseen.unwrap_or(0.0));
                let strain = Strain::of_joint(tension * joint.forces.sway(), &scene.pace);
                island.add_constraint(scene, joint.body_indices());
                let ends = joint.body_indices().map(|body| &scene.bodies[body]);
                let whirl = WHIRL / scene.pace.substep(Refinement::NONE);
                let is_doubtful = |body: &&Body| {
                    body.is_dynamic()
                        && (body.joint_count > 1 || body.angular_velocity.abs() > whirl)
                };
                island.doubtful_joints += u32::from(ends.iter().any(is_doubtful));
                island.strain = island.strain.max(strain);
            }
        }
        has_uneven_joint
    }

    /// For a joint from a heavy body to a light one that something else holds too.
    fn foreseen_tension(&self, scene: &Scene, joint: &Joint) -> Option<f32> {
        let indices = joint.body_indices();
        let bodies = indices.map(|body| &scene.bodies[body]);
        let lighter = lighter_of_uneven(bodies)?;
        let (light, heavy) = (bodies[lighter], bodies[1 - lighter]);
        let speed = (heavy.velocity - light.velocity).length();
        (self.degrees[indices[lighter] as usize] > 1)
            .then(|| foreseen_force(heavy, speed, scene.fall_of(heavy).length()))
    }

    fn choose(&mut self, scene: &Scene) {
        for &body in scene.awake.bodies.members() {
            let island = &mut self.islands[body as usize];
            if island.bodies > 0 {
                island.choose_refinement();
                self.in_use |= 1 << island.refinement.0;
            }
        }
    }

    fn stiffen(&mut self, scene: &Scene, contacts: &mut [Contact]) {
        for contact in contacts.iter_mut().filter(|contact| contact.is_solid()) {
            if let Some(island) = self.island_of(scene, contact.bodies)
                && island.refinement != Refinement::NONE
            {
                let [a, b] = contact.bodies.map(|body| scene.bodies[body].refinement);
                let stiffening =
                    Strain::borne_by(island.refinement).0 / Strain::borne_by(a.max(b)).0;
                contact.take_up_set(stiffening, scene.pace.set_kept);
            }
        }
    }

    /// Returns whether any island needs watching.
    fn assign(&mut self, scene: &mut Scene, governor: &mut Governor) -> bool {
        let mut needs_watching = false;
        for rank in 0..scene.awake.bodies.members().len() {
            let index = scene.awake.bodies.members()[rank];
            if !is_solved(scene, index) {
                continue;
            }
            let root = self.forest.root(index);
            let island = &self.islands[root as usize];
            needs_watching |= island.needs_watching();
            if island.needs_watching() && !island.is_driven {
                governor.watch(scene, index, root, island.is_anchored);
            } else {
                scene.bodies[index].energy_credit = 0.0;
            }
            let body = &mut scene.bodies[index];
            body.refinement = island.refinement;
            let is_refined = island.refinement != Refinement::NONE;
            body.strain = if is_refined { island.strain.0 } else { 0.0 };
            // A small island costs little to look at again, and may soon need more.
            let is_braced = island.constraints as f32 >= BRACED * island.bodies as f32;
            let is_excused = !is_refined && is_braced;
            body.excused_until = scene.step_count + EXCUSED_STEPS * u64::from(is_excused);
        }
        needs_watching
    }

    #[inline]
    fn island_of(&mut self, scene: &Scene, bodies: [u32; 2]) -> Option<&mut Island> {
        let body = bodies.into_iter().find(|&body| is_solved(scene, body))?;
        Some(&mut self.islands[self.forest.root(body) as usize])
    }
}

#[inline]
fn is_solved(scene: &Scene, body: u32) -> bool {
    let body = &scene.bodies[body];
    body.is_dynamic() && !body.is_asleep()
}
