//! Giving more substeps to the islands that are under strain, and to no others.
//!
//! An island shares no constraint with another, so each can go at its own rate. Only the islands of
//! [`Scene::strained`] are looked for, and in most steps there are none.

use super::governor::Governor;
use super::island::{Island, Selection};
use super::verdict::Verdict;
use crate::contacts::Contacts;
use crate::pace::Refinement;
use crate::scene::Scene;
use crate::strain::Strain;
use crate::table::grow_table;

/// How far the present step has got with a body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Progress {
    #[default]
    Unseen,
    /// A search gave up on its island. One that starts from a heavier body may yet finish.
    Abandoned,
    Judged,
}

/// Scratch space.
#[derive(Debug, Default)]
pub(super) struct Refiner {
    island: Island,
    seeds: Vec<u32>,
    /// For each body.
    progress: Vec<Progress>,
    seen: Vec<u32>,
    /// Of the budget that heaps share.
    spent: f32,
    /// The islands of each refinement from 1 up, in order of index.
    selections: [Selection; Refinement::FINEST.0 as usize],
}

impl Refiner {
    /// Sets the refinement of each body in an island that may need one, and returns the finest.
    pub fn refine(
        &mut self,
        scene: &mut Scene,
        contacts: &mut Contacts,
        governor: &mut Governor,
    ) -> Refinement {
        if scene.strained.is_empty() {
            return Refinement::NONE;
        }
        self.selections.iter_mut().for_each(Selection::clear);
        grow_table(
            &mut self.progress,
            scene.bodies.slot_count(),
            Progress::Unseen,
        );
        self.spent = 0.0;
        // Those that were refined in the last step come first, and so keep their share.
        self.seeds.clear();
        self.seeds.append(&mut scene.strained);
        for rank in 0..self.seeds.len() {
            let seed = self.seeds[rank];
            let body = &scene.bodies[seed];
            if self.progress[seed as usize] == Progress::Unseen
                && body.is_dynamic()
                && !body.is_asleep()
            {
                self.review_island_of(scene, contacts, governor, seed);
            }
        }
        for index in self.seen.drain(..) {
            if std::mem::take(&mut self.progress[index as usize]) == Progress::Abandoned {
                let body = &mut scene.bodies[index];
                body.refinement = Refinement::NONE;
                body.strain = 0.0;
                body.energy_credit = 0.0;
            }
        }
        for list in self.selections.iter_mut().flat_map(Selection::lists) {
            list.sort_unstable();
            list.dedup();
        }
        let finest = self
            .selections
            .iter()
            .rposition(|it| !it.dynamic.is_empty());
        Refinement(finest.map_or(0, |index| index as u8 + 1))
    }

    /// What has each refinement from 1 up.
    pub fn selections(&self) -> &[Selection] {
        &self.selections
    }

    fn review_island_of(
        &mut self,
        scene: &mut Scene,
        contacts: &mut Contacts,
        governor: &mut Governor,
        seed: u32,
    ) {
        let outcome = self.island.search(scene, contacts, seed);
        let progress = outcome.map_or(Progress::Abandoned, |()| Progress::Judged);
        for &body in &self.island.members.dynamic {
            self.progress[body as usize] = progress;
            self.seen.push(body);
            if let Err(excuse) = outcome {
                scene.bodies[body].excuse = excuse;
            }
        }
        if outcome.is_err() {
            return;
        }
        let verdict = self.island.judge(scene, contacts, &mut self.spent);
        if verdict.refinement != Refinement::NONE {
            self.stiffen(scene, contacts, verdict.refinement);
        }
        self.assign(scene, contacts, governor, verdict);
        if let Some(index) = usize::from(verdict.refinement.0).checked_sub(1) {
            let lists = self.selections[index].lists();
            for (all, own) in lists.into_iter().zip(self.island.members.lists()) {
                all.append(own);
            }
        }
    }

    fn stiffen(&self, scene: &mut Scene, contacts: &mut Contacts, refinement: Refinement) {
        let stiffening = |scene: &Scene, bodies: [u32; 2]| {
            let [a, b] = bodies.map(|body| scene.bodies[body].refinement);
            Strain::borne_by(refinement).0 / Strain::borne_by(a.max(b)).0
        };
        for &index in &self.island.members.contacts {
            let contact = &mut contacts.list[index as usize];
            contact.take_up_set(stiffening(scene, contact.bodies), scene.pace.set_kept);
        }
        for &index in &self.island.members.joints {
            let joint = &scene.joints[index];
            let stiffening = stiffening(scene, joint.body_indices());
            if stiffening > 1.0 {
                let misfit = joint.misfit(scene.bodies_on(joint), scene.wrap());
                scene.joints[index].forces.take_up_set(misfit, stiffening);
            }
        }
    }

    fn assign(
        &self,
        scene: &mut Scene,
        contacts: &Contacts,
        governor: &mut Governor,
        verdict: Verdict,
    ) {
        let members = &self.island.members;
        // A kinematic body or a belt does work that no account has.
        let is_driven = |&index: &u32| contacts.list[index as usize].is_driven();
        let is_watched = verdict.needs_watching
            && members.kinematic.is_empty()
            && !members.contacts.iter().any(is_driven);
        if is_watched {
            governor.watch(scene, members, self.island.is_anchored);
        }
        for &index in &members.dynamic {
            let body = &mut scene.bodies[index];
            body.refinement = verdict.refinement;
            body.strain = verdict.strain.0;
            body.excuse = verdict.excuse;
            if !is_watched {
                body.energy_credit = 0.0;
            }
        }
        // Every body is named, since the island may split.
        if verdict.needs_watching || verdict.has_uneven_joint {
            scene.strained.extend(&members.dynamic);
        }
    }
}
