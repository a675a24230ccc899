//! Bringing pairs up to date after edits, at a cost that goes with what was edited.

use super::contact::{Change, Response};
use super::list::{Contacts, Place};
use super::one_way::Approach;
use super::scratch::{Oddity, Outcome};
use super::touches::collider_pair;
use super::update::outcome_of;
use crate::adjacency::EdgeId;
use crate::broadphase::ProxyKind;
use crate::scene::Scene;
use crate::settings::CONTACT_MARGIN;

impl Contacts {
    /// Ends the pairs that edits have made void, finds new ones, and finds the manifolds of the
    /// `edited` proxies again. Wakes whatever those touched before, or touch now.
    pub fn absorb_edits(&mut self, scene: &mut Scene, edited: &[u32]) {
        self.keep_touches_open(scene);
        scene.broadphase.sort_removed();
        for rank in 0..scene.broadphase.removed().len() {
            self.review_pairs_of(scene, scene.broadphase.removed()[rank]);
        }
        for &proxy in edited {
            self.review_pairs_of(scene, proxy);
        }
        scene.broadphase.free_removed();

        let first_new = self.apart.len();
        self.add_new(scene);
        for index in first_new..self.apart.len() {
            let apart = self.apart[index];
            self.scratch.stale.push(apart.pair);
            self.note_bystander(scene, apart.proxies);
        }
        self.review_bystanders(scene);
        self.refresh_stale(scene);
        for colliders in self.scratch.kept_open.drain(..) {
            self.touches.release(colliders);
        }
    }

    /// For a proxy whose piece has changed.
    pub fn forget_manifolds_of(&mut self, proxy: u32) {
        let mut walk = self.pairs.walk(proxy);
        while let Some(pair) = walk.next(&self.pairs) {
            if let Some(contact) = self.contact_of(pair) {
                contact.forget_manifold();
            }
        }
    }

    /// A touch on a collider that has new proxies does not end until they have had their chance.
    fn keep_touches_open(&mut self, scene: &Scene) {
        while let Some(proxy) = self.replaced.pop() {
            let mut walk = self.pairs.walk(proxy);
            while let Some(pair) = walk.next(&self.pairs) {
                if let Some(contact) = self.contact_of(pair)
                    && contact.is_touching
                {
                    let colliders = collider_pair(scene, contact.proxies);
                    if self.touches.keep_open(scene, colliders) {
                        self.scratch.kept_open.push(colliders);
                    }
                }
            }
        }
        self.scratch.kept_open.sort_unstable();
    }

    fn review_pairs_of(&mut self, scene: &mut Scene, proxy: u32) {
        let mut walk = self.pairs.walk(proxy);
        while let Some(pair) = walk.next(&self.pairs) {
            if let Some(contact) = self.contact_of(pair)
                && contact.is_solid()
                && !contact
                    .bodies
                    .iter()
                    .all(|&it| scene.bodies[it].is_newly_asleep())
            {
                // Its own body was woken by the edit.
                scene.wake(contact.bodies[usize::from(contact.proxies[0] == proxy)]);
            }
            let proxies = self.pairs.vertices(pair);
            if scene.broadphase.proxies[proxy].kind != ProxyKind::Dynamic {
                self.note_bystander(scene, proxies);
            }
            if scene.either_is_removed(proxies) || !scene.may_touch(proxies) {
                self.remove(scene, pair);
            } else {
                self.scratch.stale.push(pair);
            }
        }
    }

    /// When a piece of ground comes or goes, the seams of its neighbours change, and so may the
    /// manifolds of whatever is near it.
    fn note_bystander(&mut self, scene: &Scene, proxies: [u32; 2]) {
        match proxies.map(|proxy| scene.broadphase.proxies[proxy].kind.is_ground()) {
            [true, false] => self.scratch.bystanders.push(proxies[1]),
            [false, true] => self.scratch.bystanders.push(proxies[0]),
            _ => {}
        }
    }

    /// One that sleeps on does not find its manifolds until it wakes.
    fn review_bystanders(&mut self, scene: &Scene) {
        let mut bystanders = std::mem::take(&mut self.scratch.bystanders);
        bystanders.sort_unstable();
        bystanders.dedup();
        for proxy in bystanders.drain(..) {
            let is_moving = scene.bodies[scene.broadphase.proxies[proxy].body].is_moving();
            let mut walk = self.pairs.walk(proxy);
            while let Some(pair) = walk.next(&self.pairs) {
                let is_ground = |proxy: u32| scene.broadphase.proxies[proxy].kind.is_ground();
                if let Some(contact) = self.contact_of(pair)
                    && contact.proxies.into_iter().any(is_ground)
                {
                    contact.forget_manifold();
                    if is_moving {
                        self.scratch.stale.push(pair);
                    }
                }
            }
        }
        self.scratch.bystanders = bystanders;
    }

    fn refresh_stale(&mut self, scene: &mut Scene) {
        let mut stale = std::mem::take(&mut self.scratch.stale);
        let mut outcomes = std::mem::take(&mut self.scratch.outcomes);
        outcomes.resize_with(outcomes.len().max(1), Vec::new);
        stale.sort_unstable();
        stale.dedup();
        for (rank, &pair) in stale.iter().enumerate() {
            scene.prefetch_ahead(&stale[rank..], |pair| self.pairs.vertices(pair));
            if let Some(outcome) = self.refresh(scene, pair) {
                outcomes[0].push((pair, outcome));
            }
        }
        self.act_on(scene, &mut outcomes);
        for pair in stale.drain(..) {
            self.park_if_still(scene, pair);
        }
        self.scratch.stale = stale;
        self.scratch.outcomes = outcomes;
    }

    /// `None` unless the pair is near touching.
    fn refresh(&mut self, scene: &mut Scene, pair: EdgeId) -> Option<Outcome> {
        scene.broadphase.note_pair(self.pairs.vertices(pair));
        self.unpark(scene, pair);
        if let Place::Apart(index) = self.pairs[pair] {
            let finding = self.apart[index as usize].measure(scene);
            self.act_on_finding(scene, pair, finding);
        }
        let Place::Contact(index) = self.pairs[pair] else {
            return None;
        };
        let contact = &mut self.list[index as usize];
        self.bouncy_count -= usize::from(contact.restitution > 0.0);
        self.one_way_count -= usize::from(contact.is_one_way);
        contact.set_material(scene);
        self.bouncy_count += usize::from(contact.restitution > 0.0);
        self.one_way_count += usize::from(contact.is_one_way);
        let kept_open = &self.scratch.kept_open;
        let is_kept_open = !kept_open.is_empty()
            && kept_open
                .binary_search(&collider_pair(scene, contact.proxies))
                .is_ok();
        let mut approach = if is_kept_open {
            Approach::Moved(0.0)
        } else {
            Approach::Placed
        };
        if contact.is_one_way && contact.is_solid() {
            // The edit may have put the rider anywhere, so the platform decides again.
            approach = Approach::Moved(-contact.separation());
            contact.response = Response::Undecided;
        }

        contact.forget_manifold();
        let mut outcome = outcome_of(contact, scene, false, false);
        if outcome.oddity == Some(Oddity::LetThrough) {
            self.review_hold(scene, pair, &mut outcome, approach);
        }
        let contact = &self.list[index as usize];
        if contact.is_solid() {
            // It ends only as far out as the contact that it stands for would have.
            if is_kept_open && !contact.is_touching && contact.separation() <= CONTACT_MARGIN {
                outcome.change = Some(Change::BeganTouching);
            }
            let [a, b] = contact.bodies.map(|body| &scene.bodies[body]);
            if !a.sleeps_on_beside(b) {
                for body in contact.bodies {
                    scene.wake(body);
                }
            }
        }
        Some(outcome)
    }
}
