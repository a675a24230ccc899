//! What a simulation is made of, and what can be asked of it as a whole.

use k14_geom::{Aabb, Vec2, Wrap};

use crate::bounce::Bouncer;
use crate::bvh::Bvh;
use crate::clone::clone_by_field;
use crate::contacts::Contacts;
use crate::error::{Error, check_vector};
use crate::event::{Event, Touch};
use crate::mass::Tally;
use crate::scene::Scene;
use crate::settings::Settings;
use crate::sleep::Islands;
use crate::solver::Solver;
use crate::sweep::Sweeper;

/// Bodies, their colliders, and the joints between them.
///
/// A clone has the same future bit for bit, so rollback is `clone` and `clone_from`.
#[derive(Debug)]
pub struct Simulation {
    pub(super) scene: Scene,
    pub(super) contacts: Contacts,
    /// For each body.
    pub(super) tallies: Vec<Tally>,
    /// What has been moved or changed by hand since the last step. The broadphase knows what has
    /// come and gone.
    pub(super) edited_bodies: Vec<u32>,
    pub(super) edited_proxies: Vec<u32>,
    // The rest is scratch space, which carries nothing from one step to the next.
    pub(super) bouncer: Bouncer,
    pub(super) solver: Solver,
    pub(super) sweeper: Sweeper,
    pub(super) islands: Islands,
}

clone_by_field!(Simulation {
    scene, contacts, tallies, edited_bodies, edited_proxies; bouncer, solver, sweeper, islands
});

impl Simulation {
    /// An empty world.
    pub fn new(settings: Settings) -> Result<Self, Error> {
        settings.check()?;
        Ok(Self {
            scene: Scene::new(settings),
            contacts: Contacts::default(),
            tallies: Vec::new(),
            edited_bodies: Vec::new(),
            edited_proxies: Vec::new(),
            bouncer: Bouncer::default(),
            solver: Solver::default(),
            sweeper: Sweeper::default(),
            islands: Islands::default(),
        })
    }

    /// What began and ended in the last step, including what the edits before it caused. Bullets'
    /// hits are in order of time.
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
        if gravity == self.gravity() {
            return Ok(());
        }
        self.scene.settings.gravity = gravity;
        for body in 0..self.scene.bodies.slot_count() {
            self.scene.wake(body);
        }
        Ok(())
    }

    /// How x repeats.
    pub fn wrap(&self) -> Wrap {
        self.scene.wrap()
    }

    /// The broadphase's boxes with their heights, for drawing. See [`Bvh::hierarchy`].
    pub fn broadphase_hierarchy(&self) -> Vec<(Aabb, u32)> {
        self.scene
            .broadphase
            .trees()
            .flat_map(Bvh::hierarchy)
            .collect()
    }
}
