//! The strain that an island is under, and how finely it is to be solved.

use k14_geom::{greater, lesser};

use super::island::{Island, LEAST_HEAP};
use crate::body::{Body, Excuse};
use crate::contacts::{Contact, Contacts};
use crate::joint::Joint;
use crate::joint::kinds::JointKind;
use crate::pace::Refinement;
use crate::scene::Scene;
use crate::strain::{Strain, UNEVEN, foreseen_force, lighter_of_uneven};

/// With more constraints to a body than this, an island is braced, and does not buckle.
const BRACED: f32 = 1.5;
/// A contact is upright if its normal is within about 25° of gravity's line.
const UPRIGHT_COSINE: f32 = 0.9;
/// A column of fewer like bodies than this stands with no help.
const LEAST_COLUMN: u32 = 4;
const CONTACTS_PER_CHANCE_COLUMN: u32 = 8;
/// An island of this many contacts cushions a blow, so its load can be waited for.
const LEAST_CUSHION: usize = 128;
/// A strain is remembered for about this many seconds.
const MEMORY: f32 = 0.25;
/// An island is made coarser once its strain is under this part of what that would bear. Each
/// change moves it a little, so it must not dither.
const EASED: f32 = 0.5;
/// Rods that share bodies can fight, and the solver then feeds the fight. Up to this many in an
/// island are watched for that even without strain. More would need a large island found at each
/// step.
const WATCHED_JOINTS: u32 = 256;
/// So is a joint whose body turns through more radians than this in a substep.
const WHIRL: f32 = 0.1;

/// An island is tangled if two jointed bodies press on each other with this part of the greatest
/// force in its joints.
const TANGLED: f32 = 0.3;

/// How an island is to be solved.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Verdict {
    pub refinement: Refinement,
    /// To be remembered.
    pub strain: Strain,
    /// Whether the governor is to keep its account.
    pub needs_watching: bool,
    /// Whether a joint's load had to be foreseen, which nothing would report in the next step.
    pub has_uneven_joint: bool,
    pub excuse: Excuse,
}

/// What an island's contacts ask for.
struct ContactStrain {
    /// `None` if it is not of a kind that is worth answering.
    needed: Option<Strain>,
    /// How many are in columns.
    in_columns: u32,
    /// Whether those would need help under the whole island's weight.
    could_buckle: bool,
}

impl Island {
    /// For an island that was found whole. All the loose heaps share one
    /// budget, of which this much has been `spent` in the step, or a large scene of assorted things
    /// would pay it hundreds of times.
    pub fn judge(&self, scene: &Scene, contacts: &Contacts, spent: &mut f32) -> Verdict {
        let ContactStrain {
            needed,
            in_columns,
            could_buckle,
        } = self.weigh_contacts(scene, contacts);
        let is_shared = self.is_heap(in_columns) && self.members.joints.is_empty();
        let mut verdict = Verdict {
            strain: needed.unwrap_or(Strain::NONE),
            ..Verdict::default()
        };
        let is_tangled = self.is_tangled(scene, contacts);
        // A heap that needs nothing does not take after each small island that falls into it.
        if needed.is_some() || !(is_shared || is_tangled) {
            let fading = greater(0.0, 1.0 - scene.pace.dt / MEMORY);
            for &body in &self.members.dynamic {
                let body = &scene.bodies[body];
                verdict.strain = verdict.strain.max(Strain(body.strain * fading));
                verdict.refinement = verdict.refinement.max(body.refinement);
            }
        }
        let doubtful_joints = self.weigh_joints(scene, is_tangled, &mut verdict);

        let budget = self.budget() - *spent * f32::from(is_shared);
        verdict.refinement = self.choose_refinement(verdict.refinement, verdict.strain, budget);
        let is_refined = verdict.refinement != Refinement::NONE;
        verdict.needs_watching = is_refined || (1..=WATCHED_JOINTS).contains(&doubtful_joints);
        // What it cannot have is not remembered, or all that left a heap would be refined.
        let borne = Strain::borne_by(verdict.refinement).0 * f32::from(is_refined);
        verdict.strain = Strain(lesser(verdict.strain.0, borne));
        if is_shared && is_refined {
            *spent += self.constraints() as f32 * verdict.refinement.factor();
        }
        let is_heap = self.is_braced() || is_shared || is_tangled;
        let is_plain_stack = !could_buckle
            && self.is_heap(0)
            && self.members.joints.is_empty()
            && self.mass_ratio() <= UNEVEN;
        if (is_heap || is_plain_stack) && !is_refined {
            verdict.excuse = Excuse {
                is_heap,
                ..self.excuse(scene)
            };
        }
        verdict
    }

    fn is_braced(&self) -> bool {
        self.constraints() as f32 >= BRACED * self.members.dynamic.len() as f32
    }

    /// Given how many of its contacts are in columns.
    fn is_heap(&self, in_columns: u32) -> bool {
        self.members.contacts.len() as u32 >= LEAST_HEAP.max(2 * in_columns)
    }

    fn weigh_contacts(&self, scene: &Scene, contacts: &Contacts) -> ContactStrain {
        let is_braced = self.is_braced();
        let is_small = !self.is_heap(0);
        let can_crush = self.unevenness() > 1.0 && (is_small || self.has_crusher());
        let [mut strain, mut crushing] = [Strain::NONE; 2];
        let mut in_columns = 0;
        let mut slender = 0;
        // No more of a load than this can be weight.
        let bodies = self.members.dynamic.len() as f32;
        let most_load = bodies * self.mass_ratio() * scene.settings.gravity.length();
        for &index in &self.members.contacts {
            let contact = &contacts.list[index as usize];
            if !is_braced && self.is_in_column(scene, contact) {
                in_columns += 1;
                let load = contact.lasting_load(contact.bodies.map(|it| &scene.bodies[it]));
                strain = strain.max(contact.strain_in_column(scene, load));
                slender += u32::from(contact.strain_in_column(scene, most_load).is_too_much());
            } else if !can_crush {
                continue;
            }
            crushing = crushing.max(contact.strain(scene));
            let (lighter, foreseen) = contact.foreseen_strain(scene);
            if self.is_trapped(lighter) && self.members.contacts.len() < LEAST_CUSHION {
                crushing = crushing.max(foreseen);
            }
        }
        // Any heap has a few contacts that pass for a column's. And a squat column may sag, so long
        // as it stands.
        let by_chance = self.members.contacts.len() as u32 / CONTACTS_PER_CHANCE_COLUMN;
        let could_buckle = slender >= LEAST_COLUMN.max(by_chance).max(in_columns / 2);
        // With this much, the lightest body is as stiff as the heaviest is with none.
        let most_crushing = if could_buckle {
            f32::INFINITY
        } else {
            self.mass_ratio()
        };
        strain = strain.max(Strain(lesser(crushing.0, most_crushing)));
        let is_top_heavy = self.mass_ratio() > UNEVEN && !self.is_heap(in_columns);
        let is_worth_it = can_crush || could_buckle || is_top_heavy;
        ContactStrain {
            needed: is_worth_it.then_some(strain),
            in_columns,
            could_buckle,
        }
    }

    /// Whether its joints' load comes from jointed bodies that are caught on each other, as the
    /// limbs of ragdolls get. Such a load grows with the stiffness, so refining only feeds it.
    fn is_tangled(&self, scene: &Scene, contacts: &Contacts) -> bool {
        let (mut tension, mut is_hung) = (0.0, false);
        for joint in self.members.joints.iter().map(|&it| &scene.joints[it]) {
            if joint.is_pinned() {
                tension = greater(tension, joint.tension());
            }
            is_hung |=
                joint.is_to_world() || !scene.bodies_on(joint).iter().all(|it| it.is_dynamic());
        }
        if tension == 0.0 {
            return false;
        }
        let mut least = TANGLED * tension;
        if is_hung {
            // It may be a car on a bridge, which presses with no more than its weight.
            let bodies = self.members.dynamic.iter().map(|&it| &scene.bodies[it]);
            let weight = bodies
                .map(|it| it.mass() * scene.fall_of(it).length())
                .sum();
            least = greater(least, weight);
        }
        let is_limb =
            |body: u32| scene.bodies[body].is_dynamic() && scene.bodies[body].joint_count > 0;
        self.members.contacts.iter().any(|&index| {
            let contact = &contacts.list[index as usize];
            let force: f32 = contact.points().iter().map(|it| it.normal_force).sum();
            force > least && contact.bodies.into_iter().all(is_limb)
        })
    }

    /// Adds their strain. Returns how many could make energy: distance joints that share a body with
    /// another or hold one that whirls, and others that are dislocated.
    fn weigh_joints(&self, scene: &Scene, is_tangled: bool, verdict: &mut Verdict) -> u32 {
        let whirl = WHIRL / scene.pace.substep(Refinement::NONE);
        let is_doubtful = |body: &Body| {
            body.is_dynamic() && (body.joint_count > 1 || body.angular_velocity.abs() > whirl)
        };
        let mut doubtful = 0;
        for &index in &self.members.joints {
            let joint = &scene.joints[index];
            let foreseen = self.foreseen_tension(scene, joint);
            verdict.has_uneven_joint |= foreseen.is_some();
            if foreseen.is_some() || !is_tangled {
                let strain = joint.forces.strain(foreseen.unwrap_or(0.0), &scene.pace);
                verdict.strain = verdict.strain.max(strain);
            }
            let bodies = scene.bodies_on(joint);
            doubtful += u32::from(match joint.kind() {
                JointKind::Distance(_) => bodies.into_iter().any(is_doubtful),
                _ => joint.is_dislocated(bodies, scene.wrap()),
            });
        }
        doubtful
    }

    /// Whether one body stands on the other, and nothing holds either from the side.
    fn is_in_column(&self, scene: &Scene, contact: &Contact) -> bool {
        let gravity = scene.settings.gravity;
        let is_lone = |&body: &u32| self.degree_of(body) <= 2 || !scene.bodies[body].is_dynamic();
        // Like things that meet at one point only will topple, however finely they are solved.
        let can_stand = contact.point_count == 2
            || lighter_of_uneven(contact.bodies.map(|it| &scene.bodies[it])).is_some()
            || contact
                .bodies
                .iter()
                .any(|&it| !scene.bodies[it].is_dynamic());
        can_stand
            && contact.bodies.iter().all(is_lone)
            && contact.normal.dot(gravity).abs() >= UPRIGHT_COSINE * gravity.length()
    }

    /// Whether something else could hold a light body in a heavy one's way.
    fn is_trapped(&self, body: u32) -> bool {
        self.degree_of(body) > 1
    }

    /// For a joint from a heavy body to a light one that something else holds too.
    fn foreseen_tension(&self, scene: &Scene, joint: &Joint) -> Option<f32> {
        let indices = joint.body_indices();
        let bodies = indices.map(|body| &scene.bodies[body]);
        let lighter = lighter_of_uneven(bodies)?;
        let (light, heavy) = (bodies[lighter], bodies[1 - lighter]);
        let speed = (heavy.velocity - light.velocity).length();
        self.is_trapped(indices[lighter])
            .then(|| foreseen_force(heavy, speed, scene.fall_of(heavy).length()))
    }

    /// `chosen` starts as the finest that any of its bodies had.
    fn choose_refinement(&self, mut chosen: Refinement, strain: Strain, budget: f32) -> Refinement {
        let coarser = |Refinement(level)| Refinement(level.saturating_sub(1));
        if strain.0 < EASED * Strain::borne_by(coarser(chosen)).0 {
            chosen = coarser(chosen);
        }
        while chosen < Refinement::FINEST && strain > Strain::borne_by(chosen) {
            chosen.0 += 1;
        }
        let constraints = self.constraints() as f32;
        while chosen > Refinement::NONE
            && (constraints == 0.0 || constraints * chosen.factor() > budget)
        {
            chosen = coarser(chosen);
        }
        chosen
    }
}
