//! Asking a planet where its rock is.

use k14_geom::{Aabb, Segment, Vec2, vec2};
use k14_physics::Categories;

use super::terrain::{Edge, Planet};
use crate::Ground;

/// The search for a footing starts within this many metres, and doubles its reach until it finds
/// one.
const FIRST_REACH: f32 = 0.25;

/// A place on the terrain.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Footing {
    /// Where.
    pub point: Vec2,
    /// The unit normal of that edge, into the air.
    pub up: Vec2,
}

impl Planet {
    /// Visits the edges near `region`, moved to its side of the seam. The air is on an edge's left.
    pub fn edges_near(&self, region: Aabb, mut visit: impl FnMut(Segment)) {
        self.owned_edges_near(region, |edge| visit(edge.segment));
    }

    /// Whether the point is inside the ground or a rock.
    pub fn is_solid(&self, point: Vec2) -> bool {
        !self.solids_at(point).is_empty()
    }

    /// The parts that the point is inside, in order.
    pub(crate) fn solids_at(&self, point: Vec2) -> Vec<Ground> {
        let point = self.wrap().normalize(point);
        // A ray straight up leaves what the point is in, and so crosses its edges an odd number of
        // times. Rocks may overlap each other and the ground, so each is counted apart.
        let mut crossed: Vec<Ground> = Vec::new();
        let upward = Aabb::new(point, vec2(point.x, f32::MAX));
        self.owned_edges_near(upward, |edge| {
            let Segment { a, b } = edge.segment;
            let straddles = (a.x > point.x) != (b.x > point.x);
            if straddles && ((b - a).perp_dot(point - a) < 0.0) == (b.x > a.x) {
                crossed.push(edge.owner);
            }
        });
        crossed.sort_unstable();
        crossed
            .chunk_by(|a, b| a == b)
            .filter(|crossings| crossings.len() % 2 == 1)
            .map(|crossings| crossings[0])
            .collect()
    }

    /// The nearest place on the terrain; `None` if the point is not finite.
    pub fn footing(&self, near: Vec2) -> Option<Footing> {
        let near = self.wrap().normalize(near);
        let Segment { a, b } = (0..u32::BITS)
            .map(|doublings| FIRST_REACH * (1u32 << doublings) as f32)
            .find_map(|reach| self.nearest_edge(near, reach))?;
        Some(Footing {
            point: Segment::new(a, b).nearest(near),
            up: (b - a).perp() / (b - a).length(),
        })
    }

    /// The nearest edge, if one is within `reach`. A tie goes to the first in order of part, so
    /// neither the tree's shape nor the order of edits can matter.
    fn nearest_edge(&self, point: Vec2, reach: f32) -> Option<Segment> {
        let mut nearest = None;
        let mut best_rank = (reach, Ground::Rock(usize::MAX), u32::MAX);
        self.owned_edges_near(Aabb::around(point, Vec2::splat(reach)), |edge| {
            // A search wider than the planet finds an edge on only one of its laps, which may not
            // be the nearest.
            let lap = self.wrap().shift(point, edge.segment.a);
            let segment = edge.translated(lap).segment;
            let rank = (
                (segment.nearest(point) - point).length(),
                edge.owner,
                edge.index,
            );
            if rank < best_rank {
                best_rank = rank;
                nearest = Some(segment);
            }
        });
        nearest
    }

    /// As [`edges_near`](Self::edges_near), with each edge's index and owner.
    fn owned_edges_near(&self, region: Aabb, mut visit: impl FnMut(Edge)) {
        let middle = self.bounds().center();
        self.0.edge_tree.query(region, Categories::ALL, |found| {
            let edge = self.0.edges[found.tag as usize];
            // A rock may have been given beyond the seam. The tree moved its boxes into range, and
            // shifts from there.
            let into_range = self.wrap().shift(middle, edge.bounds().center());
            visit(edge.translated(found.shift + into_range));
        });
    }
}
