//! Union-find over the awake bodies, for finding islands.

use crate::table::reset_entries;

/// A root has its island's lowest index.
#[derive(Debug, Default)]
pub(crate) struct Forest {
    parents: Vec<u32>,
}

impl Forest {
    /// Makes each of these bodies, which are in order, an island of its own. No other may be asked
    /// about.
    pub fn reset(&mut self, bodies: &[u32]) {
        reset_entries(&mut self.parents, bodies, |body| body);
    }

    #[inline]
    pub fn join(&mut self, a: u32, b: u32) {
        let (root_a, root_b) = (self.root(a), self.root(b));
        self.parents[root_a.max(root_b) as usize] = root_a.min(root_b);
    }

    /// Halves the path on the way, so that later searches are short.
    #[inline]
    pub fn root(&mut self, mut body: u32) -> u32 {
        while self.parents[body as usize] != body {
            let parent = self.parents[body as usize];
            let grandparent = self.parents[parent as usize];
            self.parents[body as usize] = grandparent;
            body = grandparent;
        }
        body
    }
}
