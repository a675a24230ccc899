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
        self.contacts.touches.events.clear();
        self.scene.pace.begin_step(dt);
        if self.is_edited {
            self.absorb_edits(dt);
        }
        self.islands.wake_touched(&mut self.scene, &self.contacts);
        self.bouncer.bounce(&mut self.scene, &mut self.contacts);
        self.solver.solve(&mut self.scene, &mut self.contacts.list);
        let movements = self.solver.movements();
        self.sweeper
            .move_bodies(&mut self.scene, &mut self.contacts, movements, dt);
        self.collide();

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

    /// Edits have put the last step's contacts out of date, so collision runs once more before the
    /// solver does.
    fn absorb_edits(&mut self, dt: f32) {
        self.is_edited = false;
        self.contacts.absorb_edits(&mut self.scene);
        for (_, body) in self.scene.bodies.iter_mut() {
            body.update_fast_bullet(dt);
        }
        self.collide();
        self.contacts.wake_around_edits(&mut self.scene);
        for (_, body) in self.scene.bodies.iter_mut() {
            body.is_edited = false;
        }
    }

    /// The broadphase, then the narrowphase and its events.
    fn collide(&mut self) {
        self.contacts.add_new(&mut self.scene);
        let store_forces = |slot, contact: &mut _| self.solver.store_forces(slot, contact);
        self.scene.is_strained |= self.contacts.update(&self.scene, store_forces);
    }
}
