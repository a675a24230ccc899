//! Sleeping: islands of touching or joined bodies fall asleep together, and wake together.
//!
//! One body cannot sleep alone, since its neighbours would then be resting on something that no
//! longer gives. So a body only counts how long it has been still, and an island sleeps when all
//! its bodies have been still long enough. Static bodies are in no island, or the ground would tie
//! everything into one.
//!
//! Box2D keeps its islands from step to step. Here they are found by union-find over the awake
//! bodies when one of them is ready to sleep, and then forgotten. All that a sleeping island keeps
//! is a ring through [`Body::next_sleeper`], by which [`Scene::wake`] reaches all of it from any
//! member. Its contacts are parked with their forces, so it wakes as it was.

use k14_geom::Vec2;

use crate::body::Body;
use crate::contacts::Contacts;
use crate::forest::Forest;
use crate::scene::Scene;
use crate::table::reset_entries;

const SECONDS_TO_SLEEP: f32 = 0.5;

/// Scratch space for finding islands.
#[derive(Debug, Default)]
pub(crate) struct Islands {
    forest: Forest,
    /// For each root, whether its island has a body that is not ready to sleep.
    stays_awake: Vec<bool>,
    /// And whether it has an edge to a body that does not move.
    is_held: Vec<bool>,
}

/// The edges of the island graph: the pairs of bodies that press on or hold each other.
fn edges<'a>(scene: &'a Scene, contacts: &'a Contacts) -> impl Iterator<Item = [u32; 2]> + 'a {
    let pressing = contacts.list.iter().filter(|contact| contact.is_solid());
    let joined = scene.awake_joints().map(|(_, joint)| joint.body_indices());
    pressing.map(|contact| contact.bodies).chain(joined)
}

fn is_ready_to_sleep(body: &Body) -> bool {
    body.is_dynamic()
        && !body.is_asleep()
        && body.sleep_time >= SECONDS_TO_SLEEP
        && body.can_sleep()
}

impl Islands {
    /// Wakes the sleepers that have an edge to something moving, and then those that have an edge
    /// to them. The lists of what is awake are then complete.
    pub fn wake_touched(&mut self, scene: &mut Scene, contacts: &mut Contacts) {
        contacts.follow_bodies(scene);
        while !scene.awake.disturbed.is_empty() {
            while let Some([a, b]) = scene.awake.disturbed.pop() {
                for [sleeper, other] in [[a, b], [b, a]] {
                    if scene.bodies[sleeper].is_asleep() && scene.bodies[other].is_moving() {
                        scene.wake(sleeper);
                    }
                }
            }
            contacts.follow_bodies(scene);
        }
        scene.awake.settle();
    }

    /// Puts to sleep each island whose bodies are all ready to.
    pub fn put_still_to_sleep(&mut self, scene: &mut Scene, contacts: &Contacts) {
        if !scene
            .awake_bodies()
            .any(|(_, body)| is_ready_to_sleep(body))
        {
            return;
        }
        self.find_islands(scene, contacts);
        for (index, body) in scene.awake_bodies() {
            if !is_ready_to_sleep(body) {
                let root = self.forest.root(index);
                self.stays_awake[root as usize] = true;
            }
        }
        self.keep_falling_awake(scene);
        self.keep_motors_awake(scene);
        for rank in 0..scene.awake.bodies.members().len() {
            let index = scene.awake.bodies.members()[rank];
            let root = self.forest.root(index);
            if !is_ready_to_sleep(&scene.bodies[index]) || self.stays_awake[root as usize] {
                continue;
            }
            // The root comes first and starts a ring of one. The others are spliced in after it.
            let after_root = std::mem::replace(&mut scene.bodies[root].next_sleeper, index);
            let body = &mut scene.bodies[index];
            body.next_sleeper = if index == root { root } else { after_root };
            body.is_asleep = true;
            body.velocity = Vec2::ZERO;
            body.angular_velocity = 0.0;
            scene.review_motion(index);
        }
    }

    /// Under weak gravity a fall starts slowly enough to pass for rest. So an island that has
    /// weight sleeps only if something holds it up.
    fn keep_falling_awake(&mut self, scene: &Scene) {
        for &body in scene.awake.bodies.members() {
            let root = self.forest.root(body);
            self.is_held[root as usize] |= self.is_held[body as usize];
        }
        for (index, body) in scene.awake_bodies() {
            if is_ready_to_sleep(body) && scene.fall_of(body) != Vec2::ZERO {
                let root = self.forest.root(index) as usize;
                self.stays_awake[root] |= !self.is_held[root];
            }
        }
    }

    /// A motor may run slowly enough to pass for rest, too.
    fn keep_motors_awake(&mut self, scene: &Scene) {
        for (_, joint) in scene.awake_joints() {
            let mut bodies = joint.body_indices().into_iter();
            let Some(body) = bodies.find(|&it| scene.awake.bodies.contains(it)) else {
                continue;
            };
            let stays_awake = &mut self.stays_awake[self.forest.root(body) as usize];
            *stays_awake = *stays_awake || joint.is_running(scene.bodies_on(joint), scene.wrap());
        }
    }

    /// A moving kinematic body joins its neighbours' island and, never being ready to sleep, keeps
    /// it awake.
    fn find_islands(&mut self, scene: &Scene, contacts: &Contacts) {
        let awake = scene.awake.bodies.members();
        self.forest.reset(awake);
        reset_entries(&mut self.stays_awake, awake, |_| false);
        reset_entries(&mut self.is_held, awake, |_| false);
        for [a, b] in edges(scene, contacts) {
            match [a, b].map(|body| scene.awake.bodies.contains(body)) {
                // A joint to the world names its body twice.
                [true, true] if a == b => self.is_held[a as usize] = true,
                [true, true] => self.forest.join(a, b),
                [true, false] => self.is_held[a as usize] = true,
                [false, true] => self.is_held[b as usize] = true,
                [false, false] => {}
            }
        }
    }
}
