//! The GJK distance algorithm, for cores that are known to be apart.
//!
//! The distance between the cores is the distance from the origin to their Minkowski difference,
//! the set of all B's points less all A's. GJK keeps a simplex of that set's vertices, and adds the
//! vertex that lies farthest towards the origin for as long as that brings the simplex nearer. The
//! origin is outside the set, so the simplex is never more than an edge.

use glam::Vec2;

use crate::scalar::saturate;
use crate::{Pose, Projection, Shape};

/// A point of each core.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Indices {
    pub in_a: usize,
    pub in_b: usize,
}

/// A point of B's core less a point of A's, in A's frame.
#[derive(Clone, Copy)]
struct Vertex {
    indices: Indices,
    offset: Vec2,
}

/// An edge between two vertices, which may be the same, and its nearest point to the origin.
#[derive(Clone, Copy)]
struct Simplex {
    older: Vertex,
    newer: Vertex,
    /// How far from `older` to `newer` the nearest point is, from 0 to 1.
    weight: f32,
    nearest: Vec2,
}

impl Simplex {
    #[inline]
    fn of_vertex(vertex: Vertex) -> Self {
        Self {
            older: vertex,
            newer: vertex,
            weight: 0.0,
            nearest: vertex.offset,
        }
    }

    #[inline]
    fn of_edge(older: Vertex, newer: Vertex) -> Self {
        let edge = newer.offset - older.offset;
        // The nearest point on the line has (older + weight × edge) · edge = 0.
        let weight = saturate(-older.offset.dot(edge) / edge.length_squared());
        Self {
            older,
            newer,
            weight,
            nearest: older.offset + edge * weight,
        }
    }

    #[inline]
    fn is_nearer_than(&self, other: &Self) -> bool {
        self.nearest.length_squared() < other.nearest.length_squared()
    }
}

/// The point of A's core that is nearest to B's, with the direction and distance to B's; `None` if
/// they are too close to give a direction. The `guess` is beside the answer, so the search usually
/// only confirms it.
pub(super) fn nearest(a: &Shape, b: &Shape, b_in_a: Pose, guess: Indices) -> Option<Projection> {
    let vertex_at = |indices: Indices| Vertex {
        indices,
        offset: b_in_a.to_world(b.points()[indices.in_b]) - a.points()[indices.in_a],
    };
    let mut simplex = Simplex::of_vertex(vertex_at(guess));
    for _ in 0..a.points().len() + b.points().len() {
        let towards_b = simplex.nearest;
        let towards_a = b_in_a.rotation.inverse().apply(-towards_b);
        let support = Indices {
            in_a: climb_to_support(a, simplex.newer.indices.in_a, towards_b),
            in_b: climb_to_support(b, simplex.newer.indices.in_b, towards_a),
        };
        if support == simplex.older.indices || support == simplex.newer.indices {
            break;
        }
        let vertex = vertex_at(support);
        let with_older = Simplex::of_edge(simplex.older, vertex);
        let with_newer = Simplex::of_edge(simplex.newer, vertex);
        let best = if with_older.is_nearer_than(&with_newer) {
            with_older
        } else {
            with_newer
        };
        if !best.is_nearer_than(&simplex) {
            break;
        }
        simplex = best;
    }

    let Simplex {
        older,
        newer,
        weight,
        nearest,
    } = simplex;
    // Within an edge its own direction gives a far better normal than a short offset does.
    let direction = if weight > 0.0 && weight < 1.0 {
        let across = (newer.offset - older.offset).perp();
        across * across.dot(nearest).signum()
    } else {
        nearest
    };
    let from = a.points()[older.indices.in_a];
    let to = a.points()[newer.indices.in_a];
    let distance = nearest.length();
    (distance > 0.0).then(|| Projection {
        point: from + (to - from) * weight,
        normal: direction / direction.length(),
        distance,
    })
}

/// The core's farthest point in a direction, found by walking from one that is nearly the farthest.
#[inline]
fn climb_to_support(shape: &Shape, mut index: usize, direction: Vec2) -> usize {
    let height = |index: usize| shape.points()[index].dot(direction);
    loop {
        let (next, previous) = (shape.next(index), shape.previous(index));
        let higher = if height(next) > height(previous) {
            next
        } else {
            previous
        };
        if !(height(higher) > height(index)) {
            return index;
        }
        index = higher;
    }
}
