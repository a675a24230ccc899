//! A graph in which each vertex lists its edges, and an edge is added or removed in constant time.

use std::ops::{Index, IndexMut};

use crate::clone::clone_by_field;
use crate::work;

/// Names an edge while it lasts. The number is then used again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct EdgeId(pub u32);

/// One end of an edge: twice its number, plus which end.
#[derive(Clone, Copy, Debug, PartialEq)]
struct End(u32);

impl End {
    const NONE: Self = Self(u32::MAX);

    fn new(EdgeId(edge): EdgeId, side: usize) -> Self {
        Self(2 * edge + side as u32)
    }

    fn edge(self) -> EdgeId {
        EdgeId(self.0 / 2)
    }

    fn side(self) -> usize {
        self.0 as usize % 2
    }
}

/// It is in two doubly linked lists, one for each of its vertices.
#[derive(Clone, Copy, Debug)]
struct Edge<T> {
    vertices: [u32; 2],
    previous: [End; 2],
    next: [End; 2],
    value: T,
}

/// Vertices are indices into some arena, and need not be declared.
#[derive(Debug)]
pub(crate) struct Adjacency<T> {
    /// For each vertex.
    first: Vec<End>,
    edges: Vec<Edge<T>>,
    free: Vec<EdgeId>,
}

clone_by_field!(Adjacency<T> { first, edges, free });

impl<T> Default for Adjacency<T> {
    fn default() -> Self {
        Self {
            first: Vec::new(),
            edges: Vec::new(),
            free: Vec::new(),
        }
    }
}

impl<T> Adjacency<T> {
    /// Joins two vertices. If they are the same one, it lists the edge once.
    #[inline]
    pub fn add(&mut self, vertices: [u32; 2], value: T) -> EdgeId {
        let last = vertices[0].max(vertices[1]) as usize;
        if self.first.len() <= last {
            self.first.resize(last + 1, End::NONE);
        }
        let id = self.free.pop().unwrap_or(EdgeId(self.edges.len() as u32));
        let next = [0, 1].map(|side| {
            if side == 1 && vertices[0] == vertices[1] {
                return End::NONE;
            }
            let own = End::new(id, side);
            let next = std::mem::replace(&mut self.first[vertices[side] as usize], own);
            self.set_previous(next, own);
            next
        });
        let edge = Edge {
            vertices,
            previous: [End::NONE; 2],
            next,
            value,
        };
        match self.edges.get_mut(id.0 as usize) {
            Some(old) => *old = edge,
            None => self.edges.push(edge),
        }
        id
    }

    /// Its value can still be read, until the next edge is added.
    #[inline]
    pub fn remove(&mut self, id: EdgeId) {
        let &Edge {
            vertices,
            previous,
            next,
            ..
        } = self.edge(id);
        for side in 0..1 + usize::from(vertices[0] != vertices[1]) {
            let (before, after) = (previous[side], next[side]);
            self.set_previous(after, before);
            if before == End::NONE {
                self.first[vertices[side] as usize] = after;
            } else {
                self.edge_mut(before.edge()).next[before.side()] = after;
            }
        }
        self.free.push(id);
    }

    #[inline]
    pub fn vertices(&self, id: EdgeId) -> [u32; 2] {
        self.edge(id).vertices
    }

    /// A vertex's edges, newest first.
    #[inline]
    pub fn edges_of(&self, vertex: u32) -> impl Iterator<Item = EdgeId> + '_ {
        let mut walk = self.walk(vertex);
        std::iter::from_fn(move || walk.next(self))
    }

    /// The same, for a caller that changes the graph as it goes.
    #[inline]
    pub fn walk(&self, vertex: u32) -> Walk {
        Walk(*self.first.get(vertex as usize).unwrap_or(&End::NONE))
    }

    #[inline]
    fn set_previous(&mut self, end: End, previous: End) {
        if end != End::NONE {
            self.edge_mut(end.edge()).previous[end.side()] = previous;
        }
    }

    #[inline]
    fn edge(&self, EdgeId(edge): EdgeId) -> &Edge<T> {
        work::count(1);
        &self.edges[edge as usize]
    }

    #[inline]
    fn edge_mut(&mut self, EdgeId(edge): EdgeId) -> &mut Edge<T> {
        work::count(1);
        &mut self.edges[edge as usize]
    }
}

#[cfg(feature = "serde")]
impl<T: Copy> Adjacency<T> {
    /// Every edge, in an order in which adding them would give each vertex the list that it has. The
    /// order depends on those lists alone, and not on the edges' numbers.
    pub fn oldest_first(&self) -> Vec<EdgeId> {
        let mut order = Vec::with_capacity(self.edges.len() - self.free.len());
        let mut is_listed = vec![false; self.edges.len()];
        let mut waiting: Vec<End> = self.first.iter().rev().copied().collect();
        while let Some(end) = waiting.pop() {
            let is_due = |end: &End| *end != End::NONE && !is_listed[end.edge().0 as usize];
            if !is_due(&end) {
                continue;
            }
            // It comes after the next older edge of each of its vertices.
            if let Some(older) = self.edge(end.edge()).next.into_iter().find(is_due) {
                waiting.extend([end, older]);
            } else {
                is_listed[end.edge().0 as usize] = true;
                order.push(end.edge());
            }
        }
        order
    }

    /// The last is the next to be used.
    pub fn free_edges(&self) -> &[EdgeId] {
        &self.free
    }

    /// The graph that has these edges, oldest first, and `blank` in these free ones. `None` unless
    /// they have each number once.
    pub fn restore(
        used: &[(EdgeId, [u32; 2], T)],
        mut free: Vec<EdgeId>,
        blank: T,
    ) -> Option<Self> {
        // Each is then given its own number as it is added.
        free.extend(used.iter().rev().map(|&(id, ..)| id));
        let mut is_named = vec![false; free.len()];
        for &EdgeId(id) in &free {
            *is_named
                .get_mut(id as usize)
                .filter(|is_named| !**is_named)? = true;
        }
        let blank = Edge {
            vertices: [0; 2],
            previous: [End::NONE; 2],
            next: [End::NONE; 2],
            value: blank,
        };
        let mut graph = Self {
            first: Vec::new(),
            edges: vec![blank; free.len()],
            free,
        };
        for &(_, vertices, value) in used {
            graph.add(vertices, value);
        }
        Some(graph)
    }
}

/// A place in a vertex's list. The edge that it last gave may be removed.
pub(crate) struct Walk(End);

impl Walk {
    #[inline]
    pub fn next<T>(&mut self, graph: &Adjacency<T>) -> Option<EdgeId> {
        let Self(end) = *self;
        if end == End::NONE {
            return None;
        }
        self.0 = graph.edge(end.edge()).next[end.side()];
        Some(end.edge())
    }
}

impl<T> Index<EdgeId> for Adjacency<T> {
    type Output = T;
    #[inline]
    fn index(&self, id: EdgeId) -> &T {
        &self.edge(id).value
    }
}

impl<T> IndexMut<EdgeId> for Adjacency<T> {
    #[inline]
    fn index_mut(&mut self, id: EdgeId) -> &mut T {
        &mut self.edge_mut(id).value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_matches_a_plain_list() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut graph = Adjacency::default();
        let mut plain: Vec<(EdgeId, [u32; 2], u32)> = Vec::new();
        for value in 0..3000 {
            let vertices = [rng.u32(..8), rng.u32(..8)];
            if rng.usize(..30) < plain.len() {
                let (id, ..) = plain.remove(rng.usize(..plain.len()));
                graph.remove(id);
            } else if vertices[0] != vertices[1] {
                plain.push((graph.add(vertices, value), vertices, value));
            }
            for vertex in 0..9 {
                let found = graph
                    .edges_of(vertex)
                    .map(|id| (id, graph.vertices(id), graph[id]));
                let expected = plain.iter().rev().filter(|it| it.1.contains(&vertex));
                assert!(found.eq(expected.copied()));
            }
        }
        assert!(graph.edges.len() <= 30);
    }
}
