//! Islands of touching or joined bodies fall asleep together, and wake together.

use k14_geom::Vec2;

use crate::contacts::Contacts;
use crate::simulation::Scene;

/// A body is still while no point of it moves faster than this, in m/s.
pub(crate) const STILL_SPEED: f32 = 0.05;
const SECONDS_TO_SLEEP: f32 = 0.5;

/// The pairs of bodies that hold or press on each other.
fn links<'a>(scene: &'a Scene, contacts: &'a Contacts) -> impl Iterator<Item = [u32; 2]> + 'a {
    let pressing = contacts
        .list
        .iter()
        .filter(|contact| contact.count > 0 && !contact.is_sensor);
    pressing
        .map(|contact| contact.bodies)
        .chain(scene.joints.iter().map(|(_, joint)| joint.body_indices()))
}

#[derive(Debug, Default)]
pub(crate) struct Islands {
    /// A forest over the bodies, for union-find.
    parents: Vec<u32>,
    is_restless: Vec<bool>,
    to_wake: Vec<u32>,
}

impl Islands {
    /// Wakes the sleepers that are linked to something moving.
    pub fn wake_touched(&mut self, scene: &mut Scene, contacts: &Contacts) {
        while scene.sleepers > 0 {
            let is_roused = |&[sleeper, other]: &[u32; 2]| {
                scene.bodies[sleeper].is_asleep() && scene.bodies[other].is_moving()
            };
            self.to_wake.extend(
                links(scene, contacts)
                    .flat_map(|[a, b]| [[a, b], [b, a]])
                    .filter(is_roused)
                    .map(|[body, _]| body),
            );
            if self.to_wake.is_empty() {
                return;
            }
            self.to_wake.drain(..).for_each(|body| scene.wake(body));
        }
    }

    pub fn put_still_to_sleep(&mut self, scene: &mut Scene, contacts: &Contacts) {
        let is_sleepy = |body: &crate::Body| {
            body.is_dynamic() && !body.is_asleep() && body.still_for >= SECONDS_TO_SLEEP
        };
        if !scene.bodies.iter().any(|(_, body)| is_sleepy(body)) {
            return;
        }
        self.parents.clear();
        self.parents.extend(0..scene.bodies.slots());
        // A moving kinematic body joins its neighbours' island, and keeps it awake.
        for [a, b] in links(scene, contacts)
            .filter(|pair| pair.iter().all(|&body| scene.bodies[body].is_moving()))
        {
            let (a, b) = (self.root(a), self.root(b));
            self.parents[a.max(b) as usize] = a.min(b);
        }
        self.is_restless.clear();
        self.is_restless.resize(self.parents.len(), false);
        for (index, _) in scene.bodies.iter().filter(|(_, body)| !is_sleepy(body)) {
            let root = self.root(index);
            self.is_restless[root as usize] = true;
        }
        // A root has its island's lowest index, so it starts the ring and the others are spliced in after it.
        for index in 0..scene.bodies.slots() {
            let root = self.root(index);
            if is_sleepy(&scene.bodies[index]) && !self.is_restless[root as usize] {
                let next = scene.bodies[root]
                    .next_sleeper
                    .replace(index)
                    .unwrap_or(root);
                let body = &mut scene.bodies[index];
                (body.next_sleeper, body.velocity, body.spin) = (Some(next), Vec2::ZERO, 0.0);
                scene.sleepers += 1;
            }
        }
    }

    fn root(&mut self, mut body: u32) -> u32 {
        while self.parents[body as usize] != body {
            self.parents[body as usize] = self.parents[self.parents[body as usize] as usize];
            body = self.parents[body as usize];
        }
        body
    }
}

impl Scene {
    pub fn wake(&mut self, mut body: u32) {
        self.bodies[body].still_for = 0.0;
        while let Some(next) = self.bodies[body].next_sleeper.take() {
            self.bodies[body].still_for = 0.0;
            self.sleepers -= 1;
            body = next;
        }
    }
}
