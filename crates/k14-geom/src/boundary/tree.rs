//! A bounding volume hierarchy over short runs of edges.
//!
//! Edges that follow each other are near each other, so a leaf is just a run of them. The runs are
//! sorted along a Morton curve, and each node splits its runs at the highest bit in which their
//! codes differ, which is a cut through the middle of a grid cell.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use glam::Vec2;

use crate::rings::Rings;
use crate::sort::{index_of, key_of, keyed, sort};
use crate::{Aabb, Segment, greater};

/// The most edges in a leaf.
const RUN: usize = 8;
const RANK_BITS: u32 = RUN as u32 - 1;

/// A limit below every cost, which ends a search.
pub(crate) const STOP: f32 = -1.0;

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    /// The index of the point that it starts from.
    pub index: usize,
    pub segment: Segment,
}

#[derive(Clone, Copy, PartialEq)]
struct Node {
    bounds: Aabb,
    contents: Contents,
}

#[derive(Clone, Copy, PartialEq)]
enum Contents {
    /// The first child is the next node.
    Branch { second_child: u32 },
    /// The edges that start from `count` points in a row. The last of them ends at `end`, which may
    /// be the start of the ring.
    Run { first: u32, count: u8, end: u32 },
}

/// The root comes first, if there are any edges.
#[derive(Clone, Default, PartialEq)]
pub(super) struct EdgeTree {
    nodes: Vec<Node>,
}

impl Edge {
    #[inline]
    pub fn bounds(&self) -> Aabb {
        let Segment { a, b } = self.segment;
        Aabb::new(a, a).union(Aabb::new(b, b))
    }
}

impl EdgeTree {
    pub const EMPTY: Self = Self { nodes: Vec::new() };

    pub fn new(rings: &Rings, closed: bool) -> Self {
        let leaves = leaves_of(rings, closed);
        if leaves.len() <= 1 {
            return Self { nodes: leaves };
        }
        let centers = Aabb::of_points(leaves.iter().map(|leaf| leaf.bounds.center()));
        let scale = f32::from(u16::MAX) / greater(centers.size().x, centers.size().y);
        let mut order = Vec::with_capacity(leaves.len());
        for (index, leaf) in leaves.iter().enumerate() {
            let cell = (leaf.bounds.center() - centers.min) * scale;
            let code = spread(cell.x as u16) << 1 | spread(cell.y as u16);
            order.push(keyed(code, index as u32));
        }
        sort(&mut order);
        let mut tree = Self {
            nodes: Vec::with_capacity(2 * leaves.len()),
        };
        tree.add(&leaves, &order);
        tree
    }

    /// Adds a subtree, and returns its bounds. Its depth is at most the bits in a code, and then the
    /// logarithm of the number of equal codes.
    fn add(&mut self, leaves: &[Node], order: &[u64]) -> Aabb {
        let place = self.nodes.len();
        self.nodes.push(leaves[index_of(order[0]) as usize]);
        if let [first, .., last] = *order {
            let split = match (key_of(first) ^ key_of(last)).checked_ilog2() {
                Some(bit) => order.partition_point(|&entry| key_of(entry) >> bit & 1 == 0),
                None => order.len() / 2,
            };
            let first_bounds = self.add(leaves, &order[..split]);
            let second_child = self.nodes.len() as u32;
            self.nodes[place] = Node {
                bounds: first_bounds.union(self.add(leaves, &order[split..])),
                contents: Contents::Branch { second_child },
            };
        }
        self.nodes[place].bounds
    }

    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.nodes.first().map_or(Aabb::EMPTY, |root| root.bounds)
    }

    /// See [`Boundary::search`](super::Boundary::search).
    #[inline]
    pub fn search(
        &self,
        points: &[Vec2],
        limit: f32,
        cost: impl Fn(Aabb, f32) -> f32,
        visit: &mut dyn FnMut(Edge, f32) -> f32,
    ) {
        if !self.nodes.is_empty() && cost(self.bounds(), limit) <= limit {
            let nodes = &self.nodes;
            Search {
                nodes,
                points,
                limit,
                cost,
                visit,
            }
            .open(0);
        }
    }
}

struct Search<'a, C> {
    nodes: &'a [Node],
    points: &'a [Vec2],
    limit: f32,
    cost: C,
    visit: &'a mut dyn FnMut(Edge, f32) -> f32,
}

impl<C: Fn(Aabb, f32) -> f32> Search<'_, C> {
    fn open(&mut self, node: usize) {
        match self.nodes[node].contents {
            Contents::Branch { second_child } => {
                let priced =
                    |child: usize| (child, (self.cost)(self.nodes[child].bounds, self.limit));
                let (first, second) = (priced(node + 1), priced(second_child as usize));
                let is_swapped = second.1 < first.1;
                let cheaper = select_unpredictable(is_swapped, second, first);
                let dearer = select_unpredictable(is_swapped, first, second);
                for (child, cost) in [cheaper, dearer] {
                    if cost <= self.limit {
                        self.open(child);
                    }
                }
            }
            Contents::Run { first, count, end } => {
                self.open_run(first as usize, count.into(), end as usize);
            }
        }
    }

    #[inline]
    fn open_run(&mut self, first: usize, count: usize, end: usize) {
        let points = self.points;
        let edge_at = |rank: usize| {
            let index = first + rank;
            let next = if rank + 1 == count { end } else { index + 1 };
            let segment = Segment::new(points[index], points[next]);
            Edge { index, segment }
        };
        // Whole numbers that sort as the costs do, with the ranks in their lowest bits. The least is
        // then found with no branch to mispredict.
        let mut queue = [u32::MAX; RUN];
        for (rank, entry) in queue.iter_mut().enumerate().take(count) {
            let cost = (self.cost)(edge_at(rank).bounds(), self.limit);
            *entry = cost.abs().to_bits() & !RANK_BITS | rank as u32;
        }
        loop {
            let cheapest = queue.into_iter().fold(u32::MAX, u32::min);
            // An empty place reads as NaN.
            if !(f32::from_bits(cheapest & !RANK_BITS) <= self.limit) {
                return;
            }
            let rank = (cheapest & RANK_BITS) as usize;
            queue[rank] = u32::MAX;
            self.limit = (self.visit)(edge_at(rank), self.limit);
        }
    }
}

fn leaves_of(rings: &Rings, closed: bool) -> Vec<Node> {
    let points = rings.points();
    let mut leaves = Vec::with_capacity(points.len() / RUN + rings.len());
    for ring in 0..rings.len() {
        let range = rings.range(ring);
        let edges_end = range.end - usize::from(!closed);
        let mut first = range.start;
        while first < edges_end {
            let after = edges_end.min(first + RUN);
            let end = if after == range.end {
                range.start
            } else {
                after
            };
            let starts = Aabb::of_points(points[first..after].iter().copied());
            leaves.push(Node {
                bounds: starts.union(Aabb::new(points[end], points[end])),
                contents: Contents::Run {
                    first: first as u32,
                    count: (after - first) as u8,
                    end: end as u32,
                },
            });
            first = after;
        }
    }
    leaves
}

/// Moves each bit to twice its place.
#[inline]
fn spread(cell: u16) -> u32 {
    let mut bits = u32::from(cell);
    bits = (bits | bits << 8) & 0x00ff_00ff;
    bits = (bits | bits << 4) & 0x0f0f_0f0f;
    bits = (bits | bits << 2) & 0x3333_3333;
    (bits | bits << 1) & 0x5555_5555
}
