//! Continuous collision. After the solver, every moving body has a straight path through the step. Impacts on the
//! paths of bullets and other fast bodies are taken in order of time; each bends the paths of the bodies in it, which
//! are then searched again for the time that remains.

mod impact;
mod impulse;
mod path;
mod search;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub(crate) use path::Path;

use crate::contacts::Contacts;
use crate::simulation::Scene;
use crate::sleep::STILL_SPEED;
use crate::solver::Solver;

const NO_PATH: u32 = u32::MAX;

/// A predicted impact. The order of the fields is the order of the queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Forecast {
    /// The time's bits, which sort as it does.
    time: u32,
    /// The swept part, and the part that it meets.
    parts: [u32; 2],
    /// Whether this is a small circle inside the swept part arriving, when its surface touches already.
    is_core: bool,
    bends: [u32; 2],
}

#[derive(Debug, Default)]
pub(crate) struct Sweeps {
    paths: Vec<Path>,
    path_of: Vec<u32>,
    forecasts: BinaryHeap<Reverse<Forecast>>,
    dt: f32,
}

impl Sweeps {
    /// Moves the bodies as the solver said, except where an impact turns them aside.
    pub fn move_bodies(
        &mut self,
        scene: &mut Scene,
        contacts: &mut Contacts,
        solver: &Solver,
        dt: f32,
    ) {
        self.dt = dt;
        self.paths.clear();
        self.path_of.clear();
        self.path_of.resize(scene.bodies.slots() as usize, NO_PATH);
        for (index, travel, turn) in solver.movements() {
            let body = &mut scene.bodies[index];
            let mut path = Path {
                travel,
                turn,
                ..Path::resting(index, body)
            };
            let extent = path.extent(body);
            path.is_swept =
                body.is_dynamic() && (body.traits.is_bullet || extent > 0.5 * body.thickness);
            body.still_for = if extent < STILL_SPEED * dt {
                body.still_for + dt
            } else {
                0.0
            };
            self.path_of[index as usize] = self.paths.len() as u32;
            self.paths.push(path);
            scene.follow(&path, extent);
        }
        scene.broadphase.commit();

        for index in 0..self.paths.len() {
            if self.paths[index].is_swept {
                self.search(scene, contacts, self.paths[index]);
            }
        }
        while let Some(Reverse(forecast)) = self.forecasts.pop() {
            self.resolve(scene, contacts, forecast);
        }
        for path in &self.paths {
            scene.finish_move(path.body, dt);
        }
        scene.broadphase.commit();
    }

    fn path(&self, scene: &Scene, body: u32) -> Path {
        self.paths
            .get(self.path_of[body as usize] as usize)
            .copied()
            .unwrap_or_else(|| Path::resting(body, &scene.bodies[body]))
    }

    fn set_path(&mut self, path: Path) {
        let slot = &mut self.path_of[path.body as usize];
        if *slot == NO_PATH {
            *slot = self.paths.len() as u32;
            self.paths.push(path);
        }
        self.paths[*slot as usize] = path;
    }
}
