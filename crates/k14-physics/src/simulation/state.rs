//! What a simulation is made of, and what can be asked of it as a whole.

use k14_geom::{Aabb, Vec2, Wrap};

use crate::bounce::Bouncer;
use crate::bvh::Bvh;
use crate::clone::clone_by_field;
use crate::contacts::Contacts;
use crate::error::{Error, check_vector};
use crate::event::{Event, Touch};
use crate::mass::Tally;
use crate::pace::Pace;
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
    pub(crate) scene: Scene,
    pub(crate) contacts: Contacts,
    /// For each body.
    pub(crate) tallies: Vec<Tally>,
    /// What has been moved or changed by hand since the last step. The broadphase knows what has
    /// come and gone.
    pub(crate) edited_bodies: Vec<u32>,
    pub(crate) edited_proxies: Vec<u32>,
    // The rest is scratch space, which carries nothing from one step to the next.
    pub(crate) bouncer: Bouncer,
    pub(crate) solver: Solver,
    pub(crate) sweeper: Sweeper,
    pub(crate) islands: Islands,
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
    /// Each has the speed at which they are closing now, and a step's worth of their present force
    /// for its impulse.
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
        self.wake_all();
        Ok(())
    }

    /// The speed in m/s that an impact must exceed in order to bounce.
    pub fn bounce_threshold(&self) -> f32 {
        self.scene.settings.bounce_threshold
    }

    /// Changes [`Settings::bounce_threshold`].
    pub fn set_bounce_threshold(&mut self, threshold: f32) -> Result<(), Error> {
        self.replace_settings(self.scene.settings.bounce_threshold(threshold))
    }

    /// The fewest parts that a step is solved in.
    pub fn substeps(&self) -> u8 {
        self.scene.settings.substeps
    }

    /// Changes [`Settings::substeps`].
    pub fn set_substeps(&mut self, substeps: u8) -> Result<(), Error> {
        if substeps != self.substeps() {
            self.replace_settings(self.scene.settings.substeps(substeps))?;
            // A pace that has seen no step would not warm-start the next.
            let dt = self.scene.pace.dt;
            self.scene.pace = Pace::new(substeps);
            self.scene.pace.begin_step(dt);
        }
        Ok(())
    }

    /// Whether bodies may fall asleep.
    pub fn sleeping(&self) -> bool {
        self.scene.settings.sleeping
    }

    /// Changes [`Settings::sleeping`]. Turning it off wakes everything.
    pub fn set_sleeping(&mut self, sleeping: bool) {
        if self.sleeping() && !sleeping {
            self.wake_all();
        }
        self.scene.settings.sleeping = sleeping;
    }

    fn replace_settings(&mut self, settings: Settings) -> Result<(), Error> {
        settings.check()?;
        self.scene.settings = settings;
        Ok(())
    }

    fn wake_all(&mut self) {
        for body in 0..self.scene.bodies.slot_count() {
            self.scene.wake(body);
        }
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
