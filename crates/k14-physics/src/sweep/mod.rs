//! Continuous collision: moving the bodies so that fast ones pass through nothing.
//!
//! After the solver, each moving body has a straight [`Path`] through the step. The paths of
//! bullets and other fast bodies are swept, and so is whatever lies in a fast kinematic body's way.
//!
//! 1. `search` finds the time of impact of each swept piece with each piece that its path comes
//!    near, and queues it.
//! 2. The earliest impact is taken from the queue. `impact` reports it, and exchanges
//!    momentum there, unless `hold_up` leaves that to the joints and the next step.
//! 3. Each body that this turned aside has a new path from that time on. Its other predicted
//!    impacts are now void, and its new path is searched.
//! 4. When the queue is empty, every body is at the end of its path.
//!
//! Box2D stops a fast body at its first impact, and drops the rest of its step. Here that time is
//! used, and impacts are taken in order of time over the whole world. So a bullet can bounce many
//! times in a step, or hit another bullet, and never hits something that an earlier impact had
//! already knocked away.

mod hold_up;
mod impact;
mod meeting;
mod paths;
mod search;

use impact::Resolver;
use paths::Paths;
use search::ImpactQueue;

use crate::body::FAST_TRAVEL;
use crate::contacts::Contacts;
use crate::path::{Drift, Path, is_round};
use crate::scene::Scene;
use crate::settings::STILL_SPEED;
use crate::solver::Movement;

/// Scratch space for moving the bodies.
#[derive(Debug, Default)]
pub(crate) struct Sweeper {
    paths: Paths,
    queue: ImpactQueue,
}

impl Sweeper {
    /// Moves the bodies as the solver said, except where an impact turns them aside.
    pub fn move_bodies(
        &mut self,
        scene: &mut Scene,
        contacts: &mut Contacts,
        movements: impl Iterator<Item = Movement>,
        dt: f32,
    ) {
        self.paths.reset(scene);
        // The kinematic bodies come first. A chain of iterators is quicker driven from within.
        movements.for_each(|movement| self.start_path(scene, contacts, movement, dt));
        for &body in &contacts.sunk {
            if scene.bodies[body].is_dynamic() {
                self.paths.sweep_if_moving(body);
            }
        }
        // Each fat box now holds its piece's whole path, so two that do not overlap cannot meet.
        scene.broadphase.commit();

        for path in self.paths.all() {
            if path.is_swept {
                self.queue.search(scene, contacts, &self.paths, path, None);
            }
        }
        for path in self
            .paths
            .all()
            .iter()
            .take_while(|it| !scene.bodies[it.body].is_dynamic())
        {
            self.queue
                .search_ahead_of(scene, contacts, &self.paths, path);
        }
        for proxy in self.queue.found_clear.drain(..) {
            scene.broadphase.proxies[proxy].is_clear = true;
        }
        let mut resolver = Resolver {
            scene,
            contacts,
            paths: &mut self.paths,
            queue: &mut self.queue,
            dt,
        };
        while let Some(impact) = resolver.queue.pop() {
            resolver.resolve(impact);
        }
        // Those boxes may have been replaced since.
        self.queue.found_clear.clear();

        self.paths.finish(scene, dt);
        scene.broadphase.commit();
    }

    /// How each body moved in the last step.
    pub fn drifts(&self) -> &[Drift] {
        self.paths.drifts()
    }

    /// Gives a body its path, and puts it at the end, which is where nearly all bodies stay.
    #[inline]
    fn start_path(&mut self, scene: &mut Scene, contacts: &Contacts, movement: Movement, dt: f32) {
        let body = &mut scene.bodies[movement.body];
        let mut path = Path {
            travel: movement.travel,
            turn: movement.turn,
            ..Path::resting(movement.body, body)
        };
        let distance = path.max_distance(body);
        let fast = FAST_TRAVEL * body.min_extent;
        // A wheel's turning takes its outline nowhere.
        let is_fast = distance > fast && (!is_round(body) || path.travel.length() > fast);
        path.is_swept = body.is_dynamic() && (body.properties.is_bullet || is_fast);
        // Stillness goes by movement and not by velocity, so a body that is being eased out of an
        // overlap stays awake.
        body.sleep_time = if distance < STILL_SPEED * dt {
            body.sleep_time + dt
        } else {
            0.0
        };
        scene.move_along(&path, |proxy| contacts.near(proxy).next().is_none());
        self.paths.start(scene, path, dt);
    }
}
