//! Union-find over the bodies, for finding islands.

/// A root has its island's lowest index.
#[derive(Debug, Default)]
pub(crate) struct Forest {
    parents: Vec<u32>,
}

impl Forest {
    /// Makes each of this many bodies an island of its own.
    pub fn reset(&mut self, count: u32) {
        self.parents.clear();
        self.parents.extend(0..count);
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
