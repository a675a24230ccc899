//! Getting out of overlap.

use k14_geom::{Vec2, manifold, shape_cast};

use super::space::Space;

/// Overlap is undone once it is this part of the slop. Less is left, so that rounding moves nothing.
const TOLERATED: f32 = 0.5;
/// How many times the deepest overlap is undone before the figure counts as stuck.
const MAX_ROUNDS: usize = 8;
/// A way out leads through at most this many obstacles.
const MAX_LAYERS: usize = 256;

/// How the outline is in an obstacle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Overlap {
    pub obstacle: usize,
    /// The shortest way out, and its length.
    pub normal: Vec2,
    pub depth: f32,
}

impl Space<'_> {
    /// The worst of the overlaps that it `minds`.
    pub fn deepest(self, position: Vec2, minds: &impl Fn(Overlap) -> bool) -> Option<Overlap> {
        let (outline, pose) = (&self.figure.outline, self.figure.at(position));
        let overlaps = self.admitted().filter_map(|(index, obstacle)| {
            let contact = manifold(obstacle.shape, obstacle.pose, outline, pose, 0.0)?;
            let overlap = Overlap {
                obstacle: index,
                normal: contact.normal(),
                depth: -contact.separation(),
            };
            let counts = overlap.depth > TOLERATED * self.figure.slop
                && obstacle.is_solid_towards(overlap.normal)
                && minds(overlap);
            counts.then_some(overlap)
        });
        overlaps.max_by(|a, b| a.depth.total_cmp(&b.depth))
    }

    /// Leaves the overlaps that it `minds`, and enters nothing else on the way. Returns where it
    /// ends, and the worst that is left.
    ///
    /// The deepest goes first: the shallow ones are often with the hidden sides of tiles, and go
    /// with it.
    pub fn recover(
        self,
        mut position: Vec2,
        minds: &impl Fn(Overlap) -> bool,
    ) -> (Vec2, Option<Overlap>) {
        for _ in 0..MAX_ROUNDS {
            let Some(overlap) = self.deepest(position, minds) else {
                return (position, None);
            };
            let from = position;
            let is_clear = |index| self.is_clear_of(from, index);
            position = self
                .among(&is_clear)
                .give_way(from, overlap.normal, overlap.depth);
            if position == from {
                return (position, Some(overlap));
            }
        }
        (position, self.deepest(position, minds))
    }

    fn is_clear_of(self, position: Vec2, index: usize) -> bool {
        (self.admits)(index) && !self.is_inside(position, &self.obstacles[index])
    }

    /// Whether its very centre is in something solid.
    pub fn is_buried(self, position: Vec2) -> bool {
        let center = self.figure.center(position);
        self.admitted()
            .any(|(_, it)| it.one_way.is_none() && it.shape.contains(it.pose, center))
    }

    /// The nearest free place within `reach` in any of some unit directions. This is for a figure
    /// that the pieces of a solid pass back and forth. Unless it `may_tunnel`, the way there enters
    /// nothing new.
    pub fn escape(
        self,
        position: Vec2,
        directions: &[Vec2],
        reach: f32,
        may_tunnel: bool,
    ) -> Option<Vec2> {
        let is_clear = |index| self.is_clear_of(position, index);
        let is_open =
            |&way: &Vec2| may_tunnel || self.among(&is_clear).cast(position, way).is_none();
        directions
            .iter()
            .filter_map(|&direction| self.way_out(position, direction * reach))
            .filter(is_open)
            .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
            .map(|way| position + way)
    }

    /// The least part of a move that ends in the open.
    fn way_out(self, position: Vec2, farthest: Vec2) -> Option<Vec2> {
        let (outline, end) = (&self.figure.outline, self.figure.at(position + farthest));
        let mut way = Vec2::ZERO;
        for _ in 0..MAX_LAYERS {
            let mut solids = self.admitted().filter(|(_, it)| it.one_way.is_none());
            let Some((_, layer)) = solids.find(|(_, it)| self.is_inside(position + way, it)) else {
                return Some(way);
            };
            // It leaves a convex thing where, coming back, it would first touch it.
            let hit = shape_cast(outline, end, -farthest, layer.shape, layer.pose)?;
            if hit.started_inside {
                return None;
            }
            way = farthest * (1.0 - hit.fraction);
        }
        None
    }
}
