//! The public face of the engine, and the order of a step.

mod bodies;
mod colliders;
mod joints;
mod queries;
mod scene;
#[cfg(test)]
mod tests;

use k14_geom::{Aabb, Vec2, Wrap};
pub use queries::{CastHit, Sighting};
pub(crate) use scene::Scene;

use crate::arena::{Arena, clone_by_field};
use crate::broadphase::{Broadphase, Layer};
use crate::contacts::Contacts;
use crate::error::{check, check_vector};
use crate::simd::Level;
use crate::sleep::Islands;
use crate::solver::Solver;
use crate::sweep::Sweeps;
use crate::{Error, Event, Settings, Touch};

/// Islands are looked for only this often, in steps, since falling asleep is never urgent.
const STEPS_BETWEEN_NAPS: u64 = 8;

/// Bodies, their colliders, and the joints between them.
///
/// A clone has the same future bit for bit, so rollback is `clone` and `clone_from`.
#[derive(Debug)]
pub struct Simulation {
    scene: Scene,
    contacts: Contacts,
    steps: u64,
    /// Whether anything was added, removed or moved by hand since the last step.
    is_edited: bool,
    solver: Solver,
    sweeps: Sweeps,
    islands: Islands,
}

clone_by_field!(Simulation { scene, contacts, steps, is_edited; solver, sweeps, islands });

impl Simulation {
    /// An empty world.
    pub fn new(settings: Settings) -> Result<Self, Error> {
        settings.check()?;
        let scene = Scene {
            settings,
            level: Level::new(),
            bodies: Arena::default(),
            colliders: Arena::default(),
            joints: Arena::default(),
            broadphase: Broadphase::new(settings.wrap),
            sleepers: 0,
        };
        let (solver, sweeps, islands) = Default::default();
        Ok(Self {
            scene,
            contacts: Contacts::default(),
            steps: 0,
            is_edited: false,
            solver,
            sweeps,
            islands,
        })
    }

    /// Advances by `dt` seconds. Afterwards [`events`](Self::events) and all queries are current.
    pub fn step(&mut self, dt: f32) -> Result<(), Error> {
        check(
            "the time step",
            dt,
            (1e-6..=1.0).contains(&dt),
            "from 1e-6 to 1 second",
        )?;
        let Self {
            scene,
            contacts,
            solver,
            sweeps,
            islands,
            ..
        } = self;
        contacts.touches.events.clear();
        if std::mem::take(&mut self.is_edited) {
            contacts.absorb_edits(scene);
            for (_, body) in scene.bodies.iter_mut() {
                body.is_disturbed = false;
                body.note_flight(dt);
            }
            contacts.add_new(scene);
            contacts.update(scene, solver);
        }
        islands.wake_touched(scene, contacts);
        solver.solve(scene, &mut contacts.list, dt);
        sweeps.move_bodies(scene, contacts, solver, dt);
        contacts.add_new(scene);
        contacts.update(scene, solver);
        self.steps += 1;
        if scene.settings.sleeping && self.steps.is_multiple_of(STEPS_BETWEEN_NAPS) {
            islands.put_still_to_sleep(scene, contacts);
        }
        Ok(())
    }

    /// What began and ended in the last step, including what the edits before it caused. Bullets' hits are in order
    /// of time.
    pub fn events(&self) -> &[Event] {
        &self.contacts.touches.events
    }

    /// Where things touched at the end of the last step: one entry for each pair of convex pieces.
    pub fn touches(&self) -> impl Iterator<Item = Touch> + '_ {
        self.contacts.touching(&self.scene)
    }

    /// The acceleration of gravity.
    pub fn gravity(&self) -> Vec2 {
        self.scene.settings.gravity
    }

    /// Changes gravity, and wakes everything.
    pub fn set_gravity(&mut self, gravity: Vec2) -> Result<(), Error> {
        check_vector("gravity", gravity)?;
        self.scene.settings.gravity = gravity;
        (0..self.scene.bodies.slots()).for_each(|body| self.scene.wake(body));
        Ok(())
    }

    /// How x repeats.
    pub fn wrap(&self) -> Wrap {
        self.scene.wrap()
    }

    /// The broadphase's boxes with their heights, for drawing. See [`Bvh::hierarchy`](crate::Bvh::hierarchy).
    pub fn broadphase_hierarchy(&self) -> Vec<(Aabb, u32)> {
        Layer::ALL
            .into_iter()
            .flat_map(|layer| self.scene.broadphase.tree(layer).hierarchy())
            .collect()
    }
}
