use std::sync::Arc;

use k14_geom::{Aabb, Chain, Outline, Segment, Vec2, Wrap, vec2};
use k14_physics::{BoxDef, Bvh, Categories};

use crate::{Error, Ground};

/// The least distance in x between the surface's ends, in metres.
const LEAST_WIDTH: f32 = 16.0;
/// The greatest height of the sky, in metres.
const HIGHEST_SKY: f32 = 10_000.0;
/// How far the planet's bounds reach below the lowest ground, in metres.
const BEDROCK: f32 = 14.0;
/// Edges are cut to this part of the period, well under the quarter that the physics allows.
const LONGEST_EDGE: f32 = 0.125;
/// The most edges after cutting. Terrain far taller than the planet is wide would otherwise fill
/// the memory.
const MAX_EDGES: usize = 400_000;
/// How far an edge's box reaches beyond it, in metres, so that rounding at the seam cannot hide it
/// from a query.
const EDGE_MARGIN: f32 = 0.01;
/// The search for a footing starts within this many metres, and doubles its reach until it finds
/// one.
const FIRST_REACH: f32 = 0.25;

/// The terrain and atmosphere, which never change. Clones share them.
#[derive(Clone, Debug)]
pub struct Planet(Arc<Terrain>);

#[derive(Debug)]
struct Terrain {
    wrap: Wrap,
    bounds: Aabb,
    ground: Chain,
    rocks: Vec<Chain>,
    edges: Vec<Edge>,
    /// The edges' boxes, each tagged with its index.
    edge_tree: Bvh,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    /// The air is on its left.
    segment: Segment,
    owner: Ground,
}

impl Edge {
    fn bounds(&self) -> Aabb {
        Aabb::of_points([self.segment.a, self.segment.b]).inflated(EDGE_MARGIN)
    }

    fn translated(self, offset: Vec2) -> Self {
        Self {
            segment: Segment::new(self.segment.a + offset, self.segment.b + offset),
            ..self
        }
    }
}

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
    /// A planet with rock beneath `surface`, which may run in either direction and double back to
    /// make caves.
    ///
    /// A straight stretch as long as the surface is wide joins its ends, with the seam halfway
    /// along. The atmosphere ends `sky` above the highest ground or rock.
    pub fn new(surface: &[Vec2], rocks: &[Outline], sky: f32) -> Result<Self, Error> {
        let mut surface = Chain::new(surface)?.points().to_vec();
        if surface[0].x > surface[surface.len() - 1].x {
            surface.reverse();
        }
        let width = surface[surface.len() - 1].x - surface[0].x;
        if width < LEAST_WIDTH {
            return Err(Error::TooNarrow(width));
        }
        if !(sky > 0.0 && sky <= HIGHEST_SKY) {
            return Err(Error::BadSky(sky));
        }
        let period = 2.0 * width;
        let whole = from_seam_to_seam(&surface, width)?;
        let seam = whole.points()[0].x;

        let mut edges = Vec::new();
        let ground = Chain::new(&cut_edges(&whole, Ground::Surface, period, &mut edges)?)?;
        let rocks = rocks
            .iter()
            .enumerate()
            .map(|(index, rock)| cut_rock(rock, Ground::Rock(index), period, &mut edges))
            .collect::<Result<Vec<Chain>, Error>>()?;

        let wrap = Wrap::new(seam, period)?;
        let extent = rocks
            .iter()
            .fold(ground.bounds(), |extent, rock| extent.union(rock.bounds()));
        let bounds = Aabb::new(
            vec2(seam, extent.min.y - BEDROCK),
            vec2(seam + period, extent.max.y + sky),
        );
        let mut edge_tree = Bvh::wrapping(wrap);
        edge_tree.extend(
            (0..)
                .zip(&edges)
                .map(|(tag, edge)| BoxDef::new(edge.bounds(), tag)),
        )?;
        Ok(Self(Arc::new(Terrain {
            wrap,
            bounds,
            ground,
            rocks,
            edges,
            edge_tree,
        })))
    }

    /// How x repeats.
    pub fn wrap(&self) -> Wrap {
        self.0.wrap
    }

    /// From seam to seam, and from 14 m under the lowest ground to the top of the atmosphere.
    pub fn bounds(&self) -> Aabb {
        self.0.bounds
    }

    /// The ground from seam to seam, left to right.
    pub fn ground(&self) -> &Chain {
        &self.0.ground
    }

    /// The floating rocks' edges.
    pub fn rocks(&self) -> &[Chain] {
        &self.0.rocks
    }

    /// Visits the edges near `region`, moved to its side of the seam. The air is on an edge's left.
    pub fn edges_near(&self, region: Aabb, mut visit: impl FnMut(Segment)) {
        self.tagged_edges_near(region, |_, edge| visit(edge.segment));
    }

    /// Whether the point is inside the ground or a rock.
    pub fn is_solid(&self, point: Vec2) -> bool {
        !self.solids_at(point).is_empty()
    }

    /// What the point is inside: each rock's index, and `None` for the ground.
    pub(crate) fn solids_at(&self, point: Vec2) -> Vec<Option<usize>> {
        let point = self.wrap().normalize(point);
        // A ray straight up leaves what the point is in, and so crosses its edges an odd number of
        // times. Rocks may overlap each other and the ground, so each is counted apart.
        let mut crossed: Vec<Option<usize>> = Vec::new();
        let upward = Aabb::new(point, vec2(point.x, f32::MAX));
        self.tagged_edges_near(upward, |_, edge| {
            let Segment { a, b } = edge.segment;
            let straddles = (a.x > point.x) != (b.x > point.x);
            if straddles && ((b - a).perp_dot(point - a) < 0.0) == (b.x > a.x) {
                crossed.push(edge.owner.rock_index());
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

    /// The nearest edge, if one is within `reach`. A tie goes to the lower tag, so the tree's shape
    /// cannot matter.
    fn nearest_edge(&self, point: Vec2, reach: f32) -> Option<Segment> {
        let mut nearest = None;
        let mut best_rank = (reach, u32::MAX);
        self.tagged_edges_near(Aabb::around(point, Vec2::splat(reach)), |tag, edge| {
            // A search wider than the planet finds an edge on only one of its laps, which may not
            // be the nearest.
            let lap = self.wrap().shift(point, edge.segment.a);
            let segment = edge.translated(lap).segment;
            let rank = ((segment.nearest(point) - point).length(), tag);
            if rank < best_rank {
                best_rank = rank;
                nearest = Some(segment);
            }
        });
        nearest
    }

    /// As [`edges_near`](Self::edges_near), with each edge's index and owner.
    fn tagged_edges_near(&self, region: Aabb, mut visit: impl FnMut(u32, Edge)) {
        let middle = self.0.bounds.center();
        self.0.edge_tree.query(region, Categories::ALL, |found| {
            let edge = self.0.edges[found.tag as usize];
            // A rock may have been given beyond the seam. The tree moved its boxes into range, and
            // shifts from there.
            let into_range = self.wrap().shift(middle, edge.bounds().center());
            visit(found.tag, edge.translated(found.shift + into_range));
        });
    }
}

/// The surface, which runs left to right, with half of the joining stretch added at each end.
fn from_seam_to_seam(surface: &[Vec2], width: f32) -> Result<Chain, Error> {
    let (left, right) = (surface[0], surface[surface.len() - 1]);
    let start = vec2(left.x - 0.5 * width, left.y.midpoint(right.y));
    let end = start + Vec2::X * (2.0 * width);
    let is_past_seam = |point: &&Vec2| point.x <= start.x || point.x >= end.x;
    if let Some(&stray) = surface.iter().find(is_past_seam) {
        return Err(Error::PastSeam(stray));
    }
    let whole = Chain::new(&[&[start], surface, &[end]].concat())?;
    match whole.self_intersection() {
        Some(crossing) => Err(Error::GroundCrosses(crossing.point)),
        None => Ok(whole),
    }
}

/// A rock's boundary, clockwise so that the air is on the left, with its edges cut and added to
/// `edges`.
fn cut_rock(
    rock: &Outline,
    owner: Ground,
    period: f32,
    edges: &mut Vec<Edge>,
) -> Result<Chain, Error> {
    if rock.bounds().size().x >= period {
        return Err(Error::TooLarge(owner));
    }
    let clockwise: Vec<Vec2> = rock.points().iter().rev().copied().collect();
    let points = cut_edges(&Chain::closed(&clockwise)?, owner, period, edges)?;
    Ok(Chain::closed(&points)?)
}

/// Cuts a chain's long edges, adds them all to `edges`, and returns the points.
fn cut_edges(
    chain: &Chain,
    owner: Ground,
    period: f32,
    edges: &mut Vec<Edge>,
) -> Result<Vec<Vec2>, Error> {
    let mut points = vec![chain.points()[0]];
    for Segment { a, b } in chain.segments() {
        let parts = (((b - a).length() / (LONGEST_EDGE * period)).ceil() as usize).max(1);
        if edges.len() + points.len() + parts > MAX_EDGES {
            return Err(Error::TooLarge(owner));
        }
        for cut in 1..parts {
            points.push(a + (b - a) * (cut as f32 / parts as f32));
        }
        points.push(b);
    }
    // Far from the origin, neighbouring cuts may round to the same point.
    points.dedup();
    edges.extend(points.array_windows().map(|&[a, b]| Edge {
        segment: Segment::new(a, b),
        owner,
    }));
    Ok(points)
}
