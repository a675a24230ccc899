//! Convex pieces by Hertel and Mehlhorn's method: triangulate, then take out every diagonal whose
//! two ends stay convex without it. At most two diagonals are then left at each concave corner.

use alloc::vec;
use alloc::vec::Vec;

use glam::Vec2;

use crate::Shape;
use crate::predicates::orient;
use crate::sort::{index_of, sorted_by_pairs};

/// The pieces, each as a ring of half-edges that runs anticlockwise. A diagonal is two half-edges,
/// one in each piece.
///
/// Half-edge `3 t + k` leaves corner `k` of triangle `t`.
struct Mesh<'a> {
    points: &'a [Vec2],
    /// The index of the point that each half-edge starts from.
    starts: &'a [usize],
    next: Vec<usize>,
    previous: Vec<usize>,
    /// Whether each half-edge has been taken out, or has gone into a finished piece.
    is_spent: Vec<bool>,
}

pub(crate) fn merge_triangles(points: &[Vec2], triangles: &[[usize; 3]]) -> Vec<Shape> {
    let mut mesh = Mesh::new(points, triangles);
    for [half, twin] in mesh.diagonals() {
        if mesh.stays_convex(half, twin) && mesh.stays_convex(twin, half) {
            mesh.bypass(half, twin);
            mesh.bypass(twin, half);
        }
    }
    mesh.into_pieces()
}

impl<'a> Mesh<'a> {
    fn new(points: &'a [Vec2], triangles: &'a [[usize; 3]]) -> Self {
        let starts = triangles.as_flattened();
        let round_triangle = |steps: usize| {
            (0..starts.len())
                .map(|half| half - half % 3 + (half + steps) % 3)
                .collect()
        };
        Self {
            points,
            starts,
            next: round_triangle(1),
            previous: round_triangle(2),
            is_spent: vec![false; starts.len()],
        }
    }

    fn start(&self, half: usize) -> Vec2 {
        self.points[self.starts[half]]
    }

    /// The pairs of half-edges that join the same two points, which sorting by those points brings
    /// together.
    fn diagonals(&self) -> Vec<[usize; 2]> {
        let ends = |half: u32| {
            let half = half as usize;
            let (from, to) = (
                self.starts[half] as u32,
                self.starts[self.next[half]] as u32,
            );
            [from.min(to), from.max(to)]
        };
        sorted_by_pairs(self.starts.len() as u32, ends)
            .array_windows()
            .map(|pair| pair.map(index_of))
            .filter(|&[half, twin]| ends(half) == ends(twin))
            .map(|pair| pair.map(|half| half as usize))
            .collect()
    }

    /// Whether the corner where `half` starts would be convex or straight without the diagonal.
    fn stays_convex(&self, half: usize, twin: usize) -> bool {
        let before = self.start(self.previous[half]);
        let after = self.start(self.next[self.next[twin]]);
        orient(before, self.start(half), after) >= 0.0
    }

    /// Joins the two rings at the corner where `half` starts.
    fn bypass(&mut self, half: usize, twin: usize) {
        let (arriving, leaving) = (self.previous[half], self.next[twin]);
        self.next[arriving] = leaving;
        self.previous[leaving] = arriving;
        self.is_spent[half] = true;
    }

    /// Walks each ring once. Straight corners are left out, since a shape's core must be strictly
    /// convex.
    fn into_pieces(mut self) -> Vec<Shape> {
        let mut pieces = Vec::new();
        let mut corners = Vec::new();
        for mut half in 0..self.starts.len() {
            corners.clear();
            while !self.is_spent[half] {
                self.is_spent[half] = true;
                let before = self.start(self.previous[half]);
                let after = self.start(self.next[half]);
                if orient(before, self.start(half), after) > 0.0 {
                    corners.push(self.start(half));
                }
                half = self.next[half];
            }
            if !corners.is_empty() {
                pieces.push(Shape::from_core(&corners, 0.0));
            }
        }
        pieces
    }
}
