use glam::Vec2;

use super::tree::{Edge, EdgeTree};
use crate::Aabb;
use crate::rings::Rings;

/// Rings, or one open path, with a tree over their edges.
#[derive(Clone, PartialEq)]
pub(crate) struct Boundary {
    rings: Rings,
    closed: bool,
    tree: EdgeTree,
}

impl Boundary {
    pub const EMPTY: Self = Self {
        rings: Rings::EMPTY,
        closed: true,
        tree: EdgeTree::EMPTY,
    };

    pub fn new(rings: Rings, closed: bool) -> Self {
        let tree = EdgeTree::new(&rings, closed);
        Self {
            rings,
            closed,
            tree,
        }
    }

    #[inline]
    pub fn rings(&self) -> &Rings {
        &self.rings
    }

    #[inline]
    pub fn points(&self) -> &[Vec2] {
        self.rings.points()
    }

    #[inline]
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.tree.bounds()
    }

    /// The points before an edge's first and after its second, where there are any.
    pub fn neighbours(&self, edge: usize) -> [Option<Vec2>; 2] {
        let ring = self.rings.ring_of(edge);
        let (points, rank) = (self.rings.ring(ring), edge - self.rings.range(ring).start);
        let count = points.len();
        [
            (self.closed || rank > 0).then(|| points[(rank + count - 1) % count]),
            (self.closed || rank + 2 < count).then(|| points[(rank + 2) % count]),
        ]
    }

    /// Visits the edges that may cost no more than `limit`, roughly the cheapest first.
    ///
    /// `cost` gives the least that anything in a box could cost, from 0 up, and may answer infinity
    /// or NaN for a box beyond the limit that it is handed. `visit` is handed the limit too, and
    /// returns the new one.
    #[inline]
    pub fn search(
        &self,
        limit: f32,
        cost: impl Fn(Aabb, f32) -> f32,
        visit: &mut dyn FnMut(Edge, f32) -> f32,
    ) {
        self.tree.search(self.points(), limit, cost, visit);
    }
}
