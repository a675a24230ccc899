//! One island of awake bodies, found by spreading out from one of them, and the work that it
//! may be given.

use k14_geom::{Vec2, greater, lesser};

use crate::body::Excuse;
use crate::contacts::Contacts;
use crate::pace::Refinement;
use crate::scene::Scene;
use crate::table::grow_table;

/// An island is refined only as far as keeps its work within that of this many plain constraints.
const BUDGET: f32 = 4096.0;
/// Up to this ratio of masses, only columns and joints are refined. A loose heap of like things
/// sags a little, and that is not worth several times the time. Beyond it they crush and throw each
/// other, and the budget grows with the ratio, up to this many times.
const EVEN_RATIO: f32 = 16.0;
const MAX_BUDGETS: f32 = 8.0;
/// In a heap, where loads are shared, it takes a body this many times as heavy as the typical one,
/// or this many times as heavy as the lightest.
const CRUSHER_RATIO: f32 = 64.0;
const EXTREME_RATIO: f32 = 512.0;
/// An island with fewer contacts than this costs little to look at again, and may soon need more.
pub(super) const LEAST_HEAP: u32 = 6;
/// Strain that made no difference is not reported again for this many steps.
const EXCUSED_STEPS: u64 = 30;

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
    /// The sum of the bits of the inverse masses. A positive float's bits rise with its logarithm.
    mass_bits: u64,
    searches: u64,
    /// For each body.
    visits: Vec<Visit>,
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
        self.mass_bits = 0;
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
            let joint = &scene.joints[index];
            if joint.is_to_world() {
                self.is_anchored = true;
                self.is_adrift = false;
            }
            if self.reach(scene, other(joint.body_indices())) {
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
            self.mass_bits += u64::from(body.inverse_mass.to_bits());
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

    /// How many constraints one of its bodies has.
    pub fn degree_of(&self, body: u32) -> u32 {
        self.visits[body as usize].degree
    }

    pub fn constraints(&self) -> u32 {
        (self.members.contacts.len() + self.members.joints.len()) as u32
    }

    fn can_afford(&self, constraints: u32, refinement: Refinement) -> bool {
        constraints as f32 * refinement.factor() <= self.budget()
    }

    pub fn budget(&self) -> f32 {
        BUDGET * lesser(greater(1.0, self.unevenness()), MAX_BUDGETS)
    }

    /// Above 1 if its masses are far enough apart to crush each other.
    pub fn unevenness(&self) -> f32 {
        self.mass_ratio() / EVEN_RATIO
    }

    /// Whether a heap has a body that would squash the rest, and is not merely assorted.
    pub fn has_crusher(&self) -> bool {
        // Roughly the geometric mean of the others.
        let [heaviest, _] = self.least_inverse_masses;
        let others = (self.members.dynamic.len() as u64 - 1).max(1);
        let typical =
            f32::from_bits(((self.mass_bits - u64::from(heaviest.to_bits())) / others) as u32);
        typical > CRUSHER_RATIO * self.crusher_inverse_mass() || self.mass_ratio() > EXTREME_RATIO
    }

    pub fn mass_ratio(&self) -> f32 {
        self.most_inverse_mass / self.crusher_inverse_mass()
    }

    /// One heavy body only sweeps along what is adrift. It takes a second to crush it.
    fn crusher_inverse_mass(&self) -> f32 {
        let is_swept = self.is_adrift && self.members.joints.is_empty();
        self.least_inverse_masses[usize::from(is_swept)]
    }

    pub fn excuse(&self, scene: &Scene) -> Excuse {
        Excuse {
            until: scene.step_count + EXCUSED_STEPS,
            constraints: self.constraints(),
            is_heap: true,
        }
    }
}
