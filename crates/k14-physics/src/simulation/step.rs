//! The order of a step.
//!
//! Box2D collides and then solves. Here collision comes last, so that events and touches describe
//! the bodies as the caller finds them, and the solver uses the manifolds that the step before
//! left.

use super::state::Simulation;
use crate::error::{Error, check};

/// Islands are looked for only this often, since falling asleep is never urgent.
const STEPS_BETWEEN_SLEEP_CHECKS: u64 = 8;

impl Simulation {
    /// Advances by `dt` seconds. Afterwards [`events`](Self::events) and all queries are current.
    pub fn step(&mut self, dt: f32) -> Result<(), Error> {
        check(
            "the time step",
            dt,
            (1e-6..=1.0).contains(&dt),
            "from 1e-6 to 1 second",
        )?;
        self.prepare_to_solve(dt);
        self.bouncer.bounce(&mut self.scene, &mut self.contacts);
        self.solver.solve(&mut self.scene, &mut self.contacts);
        let movements = self.solver.movements();
        self.sweeper
            .move_bodies(&mut self.scene, &mut self.contacts, movements, dt);
        self.collide();
        self.break_joints();

        self.scene.step_count += 1;
        if self.scene.settings.sleeping
            && self
                .scene
                .step_count
                .is_multiple_of(STEPS_BETWEEN_SLEEP_CHECKS)
        {
            self.islands
                .put_still_to_sleep(&mut self.scene, &self.contacts);
        }
        Ok(())
    }

    pub(super) fn prepare_to_solve(&mut self, dt: f32) {
        self.contacts.touches.events.clear();
        self.scene.pace.begin_step(dt);
        self.absorb_edits(dt);
        self.join_new_sleepers();
        self.islands
            .wake_touched(&mut self.scene, &mut self.contacts);
    }

    /// Edits have put some of the last step's contacts out of date, so those are collided again
    /// before the solver runs.
    fn absorb_edits(&mut self, dt: f32) {
        for index in self.edited_bodies.drain(..) {
            let body = &mut self.scene.bodies[index];
            if std::mem::take(&mut body.is_edited) {
                body.update_fast_bullet(dt);
                self.edited_proxies.extend(self.scene.proxies_of(index));
            }
        }
        if !self.edited_proxies.is_empty() || self.scene.broadphase.has_changed() {
            self.contacts
                .absorb_edits(&mut self.scene, &self.edited_proxies);
            self.edited_proxies.clear();
        }
    }

    /// The broadphase, then the narrowphase and its events.
    fn collide(&mut self) {
        // An impact may have woken an island.
        self.contacts.follow_bodies(&mut self.scene);
        self.scene.awake.settle();
        self.contacts.add_new(&mut self.scene);
        let store_forces = |slot, contact: &mut _| self.solver.store_forces(slot, contact);
        let first_velocities = |index, body: &_| self.solver.first_velocities_of(index, body);
        self.contacts.update(
            &mut self.scene,
            self.sweeper.drifts(),
            store_forces,
            first_velocities,
        );
    }
}
