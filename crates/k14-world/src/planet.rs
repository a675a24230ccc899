use std::sync::Arc;

use k14_geom::{Aabb, Chain, Outline, Segment, Vec2, Wrap, vec2};
use k14_physics::{BoxDef, Bvh, Categories};

use crate::{Error, Ground};

const LEAST_WIDTH: f32 = 16.0;
/// How far the planet's bounds reach below the lowest ground, in metres.
const BEDROCK: f32 = 14.0;
/// Edges are cut to this part of the period, well under the quarter that the physics allows.
const LONGEST_EDGE: f32 = 0.125;
const MAX_EDGES: usize = 400_000;

/// The terrain and atmosphere, which never change. Clones share them.
#[derive(Clone, Debug)]
pub struct Planet(Arc<Terrain>);

#[derive(Debug)]
struct Terrain {
    wrap: Wrap,
    bounds: Aabb,
    ground: Chain,
    rocks: Vec<Chain>,
    /// Every edge, with the air on its left.
    edges: Vec<(Segment, Ground)>,
    edge_tree: Bvh,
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
    /// A planet with rock beneath `surface`, which may run in either direction and double back to make caves.
    ///
    /// A straight stretch as long as the surface is wide joins its ends, with the seam halfway along. The atmosphere
    /// ends `sky` above the highest ground or rock.
    pub fn new(surface: &[Vec2], rocks: &[Outline], sky: f32) -> Result<Self, Error> {
        let mut surface = Chain::new(surface)?.points().to_vec();
        if surface[0].x > surface[surface.len() - 1].x {
            surface.reverse();
        }
        let (left, right) = (surface[0], surface[surface.len() - 1]);
        let width = right.x - left.x;
        if width < LEAST_WIDTH {
            return Err(Error::TooNarrow(width));
        }
        if !(sky > 0.0 && sky <= 10_000.0) {
            return Err(Error::BadSky(sky));
        }
        let (start, period) = (
            vec2(left.x - 0.5 * width, left.y.midpoint(right.y)),
            2.0 * width,
        );
        if let Some(&stray) = surface
            .iter()
            .find(|point| point.x <= start.x || point.x >= start.x + period)
        {
            return Err(Error::PastSeam(stray));
        }
        let whole = Chain::new(&[&[start], &surface[..], &[start + Vec2::X * period]].concat())?;
        if let Some(crossing) = whole.self_intersection() {
            return Err(Error::GroundCrosses(crossing.point));
        }

        let mut edges = Vec::new();
        let ground = Chain::new(&cut_edges(&whole, Ground::Surface, period, &mut edges)?)?;
        let cut_rock = |(index, rock): (usize, &Outline)| {
            if rock.bounds().size().x >= period {
                return Err(Error::TooLarge(Ground::Rock(index)));
            }
            let clockwise =
                Chain::closed(&rock.points().iter().rev().copied().collect::<Vec<_>>())?;
            Ok(Chain::closed(&cut_edges(
                &clockwise,
                Ground::Rock(index),
                period,
                &mut edges,
            )?)?)
        };
        let rocks: Vec<Chain> = rocks
            .iter()
            .enumerate()
            .map(cut_rock)
            .collect::<Result<_, _>>()?;

        let wrap = Wrap::new(start.x, period)?;
        let extent = rocks
            .iter()
            .fold(ground.bounds(), |extent, rock| extent.union(rock.bounds()));
        let bounds = Aabb::new(
            vec2(start.x, extent.min.y - BEDROCK),
            vec2(start.x + period, extent.max.y + sky),
        );
        let mut edge_tree = Bvh::wrapping(wrap);
        edge_tree.extend((0..).zip(&edges).map(|(tag, (edge, _))| {
            BoxDef::new(Aabb::of_points([edge.a, edge.b]).inflated(0.01), tag)
        }))?;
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
        self.tagged_edges_near(region, |_, edge, _| visit(edge));
    }

    /// Whether the point is inside the ground or a rock.
    pub fn is_solid(&self, point: Vec2) -> bool {
        let point = self.wrap().normalize(point);
        let mut crossed = Vec::new();
        self.tagged_edges_near(
            Aabb::new(point, vec2(point.x, f32::MAX)),
            |_, Segment { a, b }, owner| {
                if (a.x > point.x) != (b.x > point.x)
                    && ((b - a).perp_dot(point - a) < 0.0) == (b.x > a.x)
                {
                    crossed.push(if let Ground::Rock(index) = owner {
                        Some(index)
                    } else {
                        None
                    });
                }
            },
        );
        crossed.sort_unstable();
        crossed
            .chunk_by(|a, b| a == b)
            .any(|crossings| crossings.len() % 2 == 1)
    }

    /// The nearest place on the terrain; `None` if the point is not finite.
    pub fn footing(&self, near: Vec2) -> Option<Footing> {
        let (near, mut best) = (self.wrap().normalize(near), None::<(f32, u32, Segment)>);
        for reach in (0..32).map(|doublings| 0.25 * (1u32 << doublings) as f32) {
            self.tagged_edges_near(Aabb::around(near, Vec2::splat(reach)), |tag, edge, _| {
                let shift = self.wrap().shift(near, edge.a);
                let edge = Segment::new(edge.a + shift, edge.b + shift);
                let distance = (edge.nearest(near) - near).length();
                if distance <= reach
                    && best.is_none_or(|(least, earlier, _)| (distance, tag) < (least, earlier))
                {
                    best = Some((distance, tag, edge));
                }
            });
            if let Some((_, _, edge)) = best {
                return Some(Footing {
                    point: edge.nearest(near),
                    up: (edge.b - edge.a).perp() / (edge.b - edge.a).length(),
                });
            }
        }
        None
    }

    fn tagged_edges_near(&self, region: Aabb, mut visit: impl FnMut(u32, Segment, Ground)) {
        let middle = self.0.bounds.center();
        self.0.edge_tree.query(region, Categories::ALL, |found| {
            let (edge, owner) = self.0.edges[found.tag as usize];
            let shift = found.shift
                + self.wrap().shift(
                    middle,
                    Aabb::of_points([edge.a, edge.b]).inflated(0.01).center(),
                );
            visit(
                found.tag,
                Segment::new(edge.a + shift, edge.b + shift),
                owner,
            );
        });
    }
}

/// Cuts a chain's long edges, adds them all to `edges`, and returns the points.
fn cut_edges(
    chain: &Chain,
    owner: Ground,
    period: f32,
    edges: &mut Vec<(Segment, Ground)>,
) -> Result<Vec<Vec2>, Error> {
    let mut points = vec![chain.points()[0]];
    for Segment { a, b } in chain.segments() {
        let cuts = (((b - a).length() / (LONGEST_EDGE * period)).ceil() as usize).max(1);
        if edges.len() + points.len() + cuts > MAX_EDGES {
            return Err(Error::TooLarge(owner));
        }
        points.extend(
            (1..cuts)
                .map(|cut| a + (b - a) * (cut as f32 / cuts as f32))
                .chain([b]),
        );
    }
    points.dedup();
    edges.extend(
        points
            .windows(2)
            .map(|ends| (Segment::new(ends[0], ends[1]), owner)),
    );
    Ok(points)
}
