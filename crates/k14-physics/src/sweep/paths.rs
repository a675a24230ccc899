//! The present path of each body in a step.

use crate::path::Path;
use crate::scene::Scene;

/// It is beyond the end of any list.
const NO_PATH: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(super) struct Paths {
    /// Of the bodies that move.
    list: Vec<Path>,
    /// For each body, its place in the list.
    index_of: Vec<u32>,
}

impl Paths {
    pub fn reset(&mut self, scene: &Scene) {
        self.list.clear();
        self.index_of.clear();
        self.index_of
            .resize(scene.bodies.slot_count() as usize, NO_PATH);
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

    /// Adds the path of a body that has none.
    #[inline]
    pub fn push(&mut self, path: Path) {
        self.index_of[path.body as usize] = self.list.len() as u32;
        self.list.push(path);
    }

    /// Changes a body's path. One that an impact has just woken has none yet.
    pub fn set(&mut self, path: Path) {
        match self
            .list
            .get_mut(self.index_of[path.body as usize] as usize)
        {
            Some(old) => *old = path,
            None => self.push(path),
        }
    }
}
