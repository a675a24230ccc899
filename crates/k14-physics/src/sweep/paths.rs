//! The present path of each body in a step.

use crate::path::{Drift, Path};
use crate::scene::Scene;
use crate::table::grow_table;

/// It is beyond the end of any list.
const NO_PATH: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(super) struct Paths {
    /// Of the bodies that move.
    list: Vec<Path>,
    /// For each body, its place in the list.
    index_of: Vec<u32>,
    /// For each body.
    drifts: Vec<Drift>,
    /// The bodies whose moves need finishing, perhaps more than once.
    unfinished: Vec<u32>,
}

impl Paths {
    pub fn reset(&mut self, scene: &Scene) {
        for path in self.list.drain(..) {
            self.index_of[path.body as usize] = NO_PATH;
            self.drifts[path.body as usize] = Drift::default();
        }
        let count = scene.bodies.slot_count();
        grow_table(&mut self.index_of, count, NO_PATH);
        grow_table(&mut self.drifts, count, Drift::default());
    }

    /// Ends each body's move.
    pub fn finish(&mut self, scene: &mut Scene, dt: f32) {
        for body in self.unfinished.drain(..) {
            scene.finish_move(body, dt);
        }
    }

    pub fn drifts(&self) -> &[Drift] {
        &self.drifts
    }

    pub fn all(&self) -> &[Path] {
        &self.list
    }

    /// Any body's path, even one that does not move.
    #[inline]
    pub fn of(&self, scene: &Scene, body: u32) -> Path {
        match self.list.get(self.index_of[body as usize] as usize) {
            Some(&path) => path,
            None => Path::resting(body, &scene.bodies[body]),
        }
    }

    pub fn sweep_if_moving(&mut self, body: u32) {
        if let Some(path) = self.list.get_mut(self.index_of[body as usize] as usize) {
            path.is_swept = true;
        }
    }

    /// Adds the first path of a body, which is at the end of it.
    #[inline]
    pub fn start(&mut self, scene: &Scene, path: Path, dt: f32) {
        let body = &scene.bodies[path.body];
        self.drifts[path.body as usize] = path.drift(body, dt);
        if body.properties.is_bullet || scene.wrap().normalize(body.center) != body.center {
            self.unfinished.push(path.body);
        }
        self.push(path);
    }

    #[inline]
    fn push(&mut self, path: Path) {
        self.index_of[path.body as usize] = self.list.len() as u32;
        self.list.push(path);
    }

    /// Changes a body's path. One that an impact has just woken has none yet.
    pub fn set(&mut self, path: Path) {
        // A path with corners is not worth following.
        self.drifts[path.body as usize].swing = f32::INFINITY;
        self.unfinished.push(path.body);
        match self
            .list
            .get_mut(self.index_of[path.body as usize] as usize)
        {
            Some(old) => *old = path,
            None => self.push(path),
        }
    }
}
