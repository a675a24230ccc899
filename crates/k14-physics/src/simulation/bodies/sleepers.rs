//! Bodies that are made asleep, or put to sleep by hand.
//!
//! What such a body touches may not be known until the next step has taken in the edits. So until
//! then it sleeps through new contacts and joints with whatever does not move. Each of those is left
//! in [`Awake::disturbed`](crate::awake::Awake), from which the step joins the rings.

use std::collections::{BTreeMap, BTreeSet};

use k14_geom::{Vec2, distance};

use crate::body::BodyId;
use crate::contacts::Contact;
use crate::error::Error;
use crate::forest::Forest;
use crate::settings::CONTACT_MARGIN;
use crate::simulation::state::Simulation;

impl Simulation {
    /// Stops a body and puts it to sleep, in mid-air if need be, with all that is joined to it or
    /// touched it in the last step, and so on from those.
    ///
    /// Returns whether it is now asleep. It is not, and nothing changes, if it is not dynamic, if
    /// one of those bodies may not sleep, or if a kinematic body is moving one of them.
    pub fn put_to_sleep(&mut self, id: BodyId) -> Result<bool, Error> {
        let body = self.body(id).ok_or(Error::Stale("body"))?;
        if body.is_asleep() || !self.may_sleep(id.index()) {
            return Ok(body.is_asleep());
        }
        // The contacts of a body that has only just woken are still parked.
        self.contacts.follow_bodies(&mut self.scene);
        let Some(island) = self.island_to_sleep(id.index()) else {
            return Ok(false);
        };
        self.make_ring(&island);
        Ok(true)
    }

    pub(super) fn may_sleep(&self, index: u32) -> bool {
        let body = &self.scene.bodies[index];
        self.scene.settings.sleeping && body.is_dynamic() && body.can_sleep()
    }

    /// The moving bodies that can be reached from one; `None` if any may not sleep.
    fn island_to_sleep(&self, first: u32) -> Option<Vec<u32>> {
        let mut island = BTreeSet::from([first]);
        let mut unvisited = vec![first];
        while let Some(body) = unvisited.pop() {
            for other in self.neighbours_of(body) {
                if self.scene.bodies[other].is_moving() && island.insert(other) {
                    self.may_sleep(other).then_some(())?;
                    unvisited.push(other);
                }
            }
        }
        Some(island.into_iter().collect())
    }

    /// The bodies that press on or hold one that moves, some of them more than once.
    pub(super) fn neighbours_of(&self, body: u32) -> impl Iterator<Item = u32> + '_ {
        let (scene, contacts) = (&self.scene, &self.contacts);
        let pressing = contacts
            .solid_on(scene, body)
            .map(|index| &contacts.list[index as usize])
            .filter(|contact| self.has_outlasted_edits(contact))
            .map(|contact| contact.bodies);
        let joined = scene.joints_of(body);
        let joined = joined.map(|joint| scene.joints[joint].body_indices());
        let pairs = pressing.chain(joined);
        pairs.map(move |[a, b]| if a == body { b } else { a })
    }

    /// Whether a contact of the last step has not since been parted by hand.
    fn has_outlasted_edits(&self, contact: &Contact) -> bool {
        let scene = &self.scene;
        if scene.either_is_removed(contact.proxies) || !scene.may_touch(contact.proxies) {
            return false;
        }
        let [a, b] = contact.bodies.map(|body| &scene.bodies[body]);
        let [shape_a, shape_b] = contact.proxies.map(|proxy| scene.piece(proxy).shape());
        let pose_b = b.pose().translated(scene.shift_between(contact.proxies));
        // A manifold is reused while the bodies move by up to the margin again.
        !(a.is_edited || b.is_edited)
            || distance(shape_a, a.pose(), shape_b, pose_b) <= 2.0 * CONTACT_MARGIN
    }

    /// Puts awake, dynamic bodies to sleep together.
    pub(super) fn make_ring(&mut self, island: &[u32]) {
        for (&index, &next) in island.iter().zip(island.iter().cycle().skip(1)) {
            let body = &mut self.scene.bodies[index];
            body.is_asleep = true;
            body.next_sleeper = next;
            body.velocity = Vec2::ZERO;
            body.angular_velocity = 0.0;
            body.force = Vec2::ZERO;
            body.torque = 0.0;
            if !std::mem::replace(&mut body.was_put_to_sleep, true) {
                self.scene.awake.put_to_sleep.push(index);
            }
            self.scene.review_motion(index);
            self.recheck_bullet(index);
        }
    }

    /// Makes ordinary sleepers of the new ones, in one ring with the sleepers that they touch or
    /// are joined to. The edits must have been absorbed.
    pub(in crate::simulation) fn join_new_sleepers(&mut self) {
        let (bodies, awake) = (&mut self.scene.bodies, &mut self.scene.awake);
        if awake.put_to_sleep.is_empty() {
            return;
        }
        let mut edges = awake.disturbed.clone();
        edges.retain(|pair| {
            let [a, b] = pair.map(|body| &bodies[body]);
            a.is_asleep() && b.is_asleep() && a.sleeps_on_beside(b)
        });
        let mut ring_of = BTreeMap::new();
        let mut rings = Vec::new();
        for &(mut body) in edges.iter().flatten() {
            let ring = rings.len() as u32;
            if !ring_of.contains_key(&body) {
                rings.push(ring);
                while ring_of.insert(body, ring).is_none() {
                    body = bodies[body].next_sleeper;
                }
            }
        }
        let mut joined = Forest::default();
        joined.reset(&rings);
        for [a, b] in edges {
            let [ring_a, ring_b] = [a, b].map(|body| joined.root(ring_of[&body]));
            // Swapping two links makes one ring of two, but would make two of one.
            if ring_a != ring_b {
                joined.join(ring_a, ring_b);
                let after_a = bodies[a].next_sleeper;
                bodies[a].next_sleeper = std::mem::replace(&mut bodies[b].next_sleeper, after_a);
            }
        }
        for body in awake.put_to_sleep.drain(..) {
            bodies[body].was_put_to_sleep = false;
        }
    }
}
