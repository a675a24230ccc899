//! One island of awake bodies, found by spreading out from one of them, and the strain that it is
//! under.

use k14_geom::{Vec2, greater, lesser};

use crate::body::{Body, Excuse};
use crate::contacts::{Contact, Contacts};
use crate::joint::Joint;
use crate::pace::Refinement;
use crate::scene::Scene;
use crate::strain::{Strain, UNEVEN, foreseen_force, lighter_of_uneven};
use crate::table::grow_table;

/// An island is refined only as far as keeps its work within that of this many plain constraints.
const BUDGET: f32 = 4096.0;
/// Up to this ratio of masses, only columns and joints are refined. A loose heap of like things
/// sags a little, and that is not worth several times the time. Beyond it they crush and throw each
/// other, and the budget grows with the ratio, up to this many times.
const EVEN_RATIO: f32 = 16.0;
const MAX_BUDGETS: f32 = 8.0;
/// With more constraints to a body than this, an island is braced, and does not buckle.
const BRACED: f32 = 1.5;
/// A contact is upright if its normal is within about 25° of gravity's line.
const UPRIGHT_COSINE: f32 = 0.9;
/// A column of fewer like bodies than this stands with no help.
const LEAST_COLUMN: u32 = 4;
/// An island with fewer contacts than this costs little to look at again, and may soon need more.
const LEAST_HEAP: u32 = 6;
/// A strain is remembered for about this many seconds.
const MEMORY: f32 = 0.25;
/// An island is made coarser once its strain is under this part of what that would bear. Each
/// change moves it a little, so it must not dither.
const EASED: f32 = 0.5;
/// Strain that made no difference is not reported again for this many steps.
const EXCUSED_STEPS: u64 = 30;
/// Joints that share bodies can fight, and the solver then feeds the fight. Up to this many in an
/// island are watched for that even without strain. More would need a large island found at each
/// step.
const WATCHED_JOINTS: u32 = 256;
/// So is a joint whose body turns through more radians than this in a substep.
const WHIRL: f32 = 0.1;

/// Bodies, contacts and joints, by index.
#[derive(Debug, Default)]
pub(super) struct Selection {
    pub dynamic: Vec<u32>,
    /// The moving kinematic bodies that those touch or are joined to, perhaps more than once.
    pub kinematic: Vec<u32>,
    pub contacts: Vec<u32>,
    pub joints: Vec<u32>,
}

impl Selection {
    pub fn lists(&mut self) -> [&mut Vec<u32>; 4] {
        [
            &mut self.dynamic,
            &mut self.kinematic,
            &mut self.contacts,
            &mut self.joints,
        ]
    }

    pub fn clear(&mut self) {
        self.lists().into_iter().for_each(Vec::clear);
    }
}

/// What a search has noted of a body.
#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    /// The number of the last search that reached it.
    search: u64,
    /// How many constraints it has; zero until they have been listed.
    degree: u32,
}

/// The island that was last searched for. Scratch space.
#[derive(Debug, Default)]
pub(super) struct Island {
    pub members: Selection,
    /// Whether it is held by a body that is not dynamic.
    pub is_anchored: bool,
    /// Whether it has nothing to be crushed against, as far as is known.
    is_adrift: bool,
    /// Of the heaviest body, and of the next.
    least_inverse_masses: [f32; 2],
    most_inverse_mass: f32,
    searches: u64,
    /// For each body.
    visits: Vec<Visit>,
}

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

impl Island {
    /// Finds a body's island, breadth first. It gives up with an excuse as soon as the island is
    /// known to be too large to refine, so a great heap is never walked whole.
    pub fn search(&mut self, scene: &Scene, contacts: &Contacts, seed: u32) -> Result<(), Excuse> {
        grow_table(
            &mut self.visits,
            scene.bodies.slot_count(),
            Visit::default(),
        );
        self.members.clear();
        self.is_anchored = false;
        // Under gravity a large island is resting on something, though that may be far off.
        self.is_adrift = scene.settings.gravity == Vec2::ZERO;
        self.least_inverse_masses = [f32::INFINITY; 2];
        self.most_inverse_mass = 0.0;
        self.searches += 1;
        self.reach(scene, seed);
        let mut searched = 0;
        while let Some(&body) = self.members.dynamic.get(searched) {
            searched += 1;
            self.add_constraints_of(scene, contacts, body);
            let known = scene.bodies[body].excuse;
            if known.holds_at(scene.step_count)
                && !self.can_afford(known.constraints, Refinement(1))
            {
                return Err(known);
            }
            if !self.can_afford(self.constraints(), Refinement(1)) {
                return Err(self.excuse(scene));
            }
        }
        self.is_adrift = !self.is_anchored;
        Ok(())
    }

    fn add_constraints_of(&mut self, scene: &Scene, contacts: &Contacts, body: u32) {
        let mut degree = 0;
        let other = |[a, b]: [u32; 2]| if a == body { b } else { a };
        for index in contacts.solid_on(scene, body) {
            degree += 1;
            if self.reach(scene, other(contacts.list[index as usize].bodies)) {
                self.members.contacts.push(index);
            }
        }
        for index in scene.joints_of(body) {
            degree += 1;
            if self.reach(scene, other(scene.joints[index].body_indices())) {
                self.members.joints.push(index);
            }
        }
        self.visits[body as usize].degree = degree;
    }

    /// Notes the body at the far end of a constraint. Returns whether the constraint is new, which
    /// it is unless that body has listed it.
    #[inline]
    fn reach(&mut self, scene: &Scene, index: u32) -> bool {
        let visit = &mut self.visits[index as usize];
        if visit.search == self.searches {
            return visit.degree == 0;
        }
        let body = &scene.bodies[index];
        if body.is_dynamic() {
            *visit = Visit {
                search: self.searches,
                degree: 0,
            };
            self.members.dynamic.push(index);
            let [least, next] = self.least_inverse_masses;
            self.least_inverse_masses = [
                lesser(least, body.inverse_mass),
                lesser(next, greater(least, body.inverse_mass)),
            ];
            self.most_inverse_mass = greater(self.most_inverse_mass, body.inverse_mass);
        } else {
            self.is_anchored = true;
            self.is_adrift = false;
            if body.is_moving() {
                self.members.kinematic.push(index);
            }
        }
        true
    }

    fn constraints(&self) -> u32 {
        (self.members.contacts.len() + self.members.joints.len()) as u32
    }

    fn can_afford(&self, constraints: u32, refinement: Refinement) -> bool {
        constraints as f32 * refinement.factor() <= self.budget()
    }

    fn budget(&self) -> f32 {
        BUDGET * lesser(greater(1.0, self.unevenness()), MAX_BUDGETS)
    }

    /// Above 1 if its masses are far enough apart to crush each other.
    fn unevenness(&self) -> f32 {
        self.mass_ratio() / EVEN_RATIO
    }

    /// One heavy body only sweeps a drifting heap along. It takes a second to crush it.
    fn mass_ratio(&self) -> f32 {
        let is_swept =
            self.is_adrift && self.members.joints.is_empty() && self.constraints() >= LEAST_HEAP;
        self.most_inverse_mass / self.least_inverse_masses[usize::from(is_swept)]
    }

    fn excuse(&self, scene: &Scene) -> Excuse {
        Excuse {
            until: scene.step_count + EXCUSED_STEPS,
            constraints: self.constraints(),
        }
    }

    /// For an island that was found whole. All the islands that are being crushed share one
    /// budget, of which this much has been `spent` in the step, or a large scene of assorted things
    /// would pay it hundreds of times.
    pub fn judge(&self, scene: &Scene, contacts: &Contacts, spent: &mut f32) -> Verdict {
        let is_braced = self.constraints() as f32 >= BRACED * self.members.dynamic.len() as f32;
        let fading = greater(0.0, 1.0 - scene.pace.dt / MEMORY);
        let mut verdict = Verdict::default();
        for &body in &self.members.dynamic {
            let body = &scene.bodies[body];
            verdict.strain = verdict.strain.max(Strain(body.strain * fading));
            verdict.refinement = verdict.refinement.max(body.refinement);
        }
        let remembered = std::mem::take(&mut verdict.strain);
        let mut crushing = Strain::NONE;
        let mut in_columns = 0;
        for &index in &self.members.contacts {
            let contact = &contacts.list[index as usize];
            let is_in_column = !is_braced && self.is_in_column(scene, contact);
            if !is_in_column && self.unevenness() <= 1.0 {
                continue;
            }
            let (lighter, foreseen) = contact.foreseen_strain(scene);
            let mut strain = contact.strain(scene);
            if self.is_trapped(lighter) {
                strain = strain.max(foreseen);
            }
            if is_in_column {
                in_columns += 1;
                verdict.strain = verdict
                    .strain
                    .max(strain)
                    .max(contact.strain_in_column(scene));
            } else {
                crushing = crushing.max(strain);
            }
        }
        let is_heap = self.members.contacts.len() as u32 >= LEAST_HEAP.max(2 * in_columns);
        let is_low_and_alike = in_columns < LEAST_COLUMN && self.mass_ratio() <= UNEVEN;
        if is_low_and_alike || (is_heap && self.unevenness() <= 1.0) {
            verdict.strain = Strain::NONE;
        }
        let doubtful_joints = self.weigh_joints(scene, &mut verdict);

        verdict.strain = verdict.strain.max(crushing).max(remembered);
        let is_shared = is_heap && self.members.joints.is_empty();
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
        if (is_braced || is_shared) && !is_refined {
            verdict.excuse = self.excuse(scene);
        }
        verdict
    }

    /// Adds their strain. Returns how many share a body with another, or hold one that whirls.
    fn weigh_joints(&self, scene: &Scene, verdict: &mut Verdict) -> u32 {
        let whirl = WHIRL / scene.pace.substep(Refinement::NONE);
        let is_doubtful = |body: &Body| {
            body.is_dynamic() && (body.joint_count > 1 || body.angular_velocity.abs() > whirl)
        };
        let mut doubtful = 0;
        for &index in &self.members.joints {
            let joint = &scene.joints[index];
            let foreseen = self.foreseen_tension(scene, joint);
            verdict.has_uneven_joint |= foreseen.is_some();
            let tension = greater(joint.tension().abs(), foreseen.unwrap_or(0.0));
            let strain = Strain::of_joint(tension * joint.forces.sway(), &scene.pace);
            verdict.strain = verdict.strain.max(strain);
            let ends = joint.body_indices().map(|body| &scene.bodies[body]);
            doubtful += u32::from(ends.into_iter().any(is_doubtful));
        }
        doubtful
    }

    /// Whether one body stands on the other, and nothing holds either from the side.
    fn is_in_column(&self, scene: &Scene, contact: &Contact) -> bool {
        let gravity = scene.settings.gravity;
        let is_lone = |&body: &u32| {
            self.visits[body as usize].degree <= 2 || !scene.bodies[body].is_dynamic()
        };
        // Like things that meet at one point only will topple, however finely they are solved.
        let can_stand = contact.point_count == 2 || self.mass_ratio() > UNEVEN;
        can_stand && contact.bodies.iter().all(is_lone)
            && contact.normal.dot(gravity).abs() >= UPRIGHT_COSINE * gravity.length()
    }

    /// Whether something else could hold a light body in a heavy one's way.
    fn is_trapped(&self, body: u32) -> bool {
        self.visits[body as usize].degree > 1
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
