//! Making a planet, and putting its parts in and taking them out.

use std::collections::BTreeMap;
use std::sync::Arc;

use k14_geom::{Aabb, Chain, Outline, Segment, Vec2, Wrap, greater, lesser, vec2};
use k14_physics::{BoxDef, BoxId, Bvh};

use super::cut::{cut_rock, cut_surface};
use crate::{Error, Ground};

/// The greatest height of the sky, in metres.
const HIGHEST_SKY: f32 = 10_000.0;
/// How far the planet's bounds reach below the lowest ground, in metres.
const BEDROCK: f32 = 14.0;
/// The most edges after cutting. Terrain far taller than the planet is wide would otherwise fill
/// the memory.
const MAX_EDGES: usize = 400_000;
/// How far an edge's box reaches beyond it, in metres, so that rounding at the seam cannot hide it
/// from a query.
const EDGE_MARGIN: f32 = 0.01;

/// The terrain and atmosphere. Clones share them, until a [`World`](crate::World) changes its own.
#[derive(Clone, Debug)]
pub struct Planet(pub(super) Arc<Terrain>);

#[derive(Clone, Debug)]
pub(super) struct Terrain {
    wrap: Wrap,
    bounds: Aabb,
    sky: f32,
    ground: Chain,
    rocks: Vec<Chain>,
    /// Each rock's number, in rising order.
    numbers: Vec<usize>,
    next_number: usize,
    /// By tag. Those of `free_tags` are left over from parts that have gone.
    pub edges: Vec<Edge>,
    free_tags: Vec<u32>,
    /// The edges' boxes.
    pub edge_tree: Bvh,
    /// The tag and the box of each part's edges.
    boxes: BTreeMap<Ground, Vec<(u32, BoxId)>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    /// The air is on its left.
    pub segment: Segment,
    pub owner: Ground,
    /// Its place among its owner's.
    pub index: u32,
}

impl Edge {
    pub fn bounds(&self) -> Aabb {
        Aabb::of_points([self.segment.a, self.segment.b]).inflated(EDGE_MARGIN)
    }

    pub fn translated(self, offset: Vec2) -> Self {
        Self {
            segment: Segment::new(self.segment.a + offset, self.segment.b + offset),
            ..self
        }
    }
}

impl Planet {
    /// A planet with rock beneath `surface`, which may run in either direction and double back to
    /// make caves.
    ///
    /// A straight stretch as long as the surface is wide joins its ends, with the seam halfway
    /// along. The atmosphere ends `sky` above the highest ground or rock.
    pub fn new(surface: &[Vec2], rocks: &[Outline], sky: f32) -> Result<Self, Error> {
        let (ground, wrap) = cut_surface(surface, MAX_EDGES)?;
        let mut room = MAX_EDGES - ground.segments().count();
        let mut cut = Vec::new();
        for (number, rock) in rocks.iter().enumerate() {
            let chain = cut_rock(rock, Ground::Rock(number), wrap, room)?;
            room -= chain.segments().count();
            cut.push((number, chain));
        }
        Self::of_parts(wrap, sky, ground, cut, rocks.len())
    }

    /// From parts that are cut already. The rocks' numbers rise, and are below `next_number`.
    pub(crate) fn of_parts(
        wrap: Wrap,
        sky: f32,
        ground: Chain,
        rocks: Vec<(usize, Chain)>,
        next_number: usize,
    ) -> Result<Self, Error> {
        if !(sky > 0.0 && sky <= HIGHEST_SKY) {
            return Err(Error::BadSky(sky));
        }
        let (numbers, rocks) = rocks.into_iter().unzip();
        let (seam, level) = (wrap.start(), ground.points()[0].y);
        let period = wrap.period().unwrap_or_default();
        let mut terrain = Terrain {
            wrap,
            bounds: Aabb::new(vec2(seam, level), vec2(seam + period, level)),
            sky,
            ground,
            rocks,
            numbers,
            next_number,
            edges: Vec::new(),
            free_tags: Vec::new(),
            edge_tree: Bvh::wrapping(wrap),
            boxes: BTreeMap::new(),
        };
        terrain.take_in(&Vec::from_iter(terrain.parts()))?;
        Ok(Self(Arc::new(terrain)))
    }

    /// How x repeats.
    pub fn wrap(&self) -> Wrap {
        self.0.wrap
    }

    /// From seam to seam, and from 14 m under the lowest ground to the top of the atmosphere. They
    /// grow with the terrain, and never shrink.
    pub fn bounds(&self) -> Aabb {
        self.0.bounds
    }

    /// The ground from seam to seam, left to right.
    pub fn ground(&self) -> &Chain {
        &self.0.ground
    }

    /// The floating rocks' edges, in order of number.
    pub fn rocks(&self) -> &[Chain] {
        &self.0.rocks
    }

    /// The surface and then each rock, with its edges.
    pub fn parts(&self) -> impl Iterator<Item = (Ground, &Chain)> {
        let chains = std::iter::once(self.ground()).chain(self.rocks());
        self.0.parts().zip(chains)
    }

    /// One part's edges; `None` for a rock that has been removed.
    pub fn part(&self, part: Ground) -> Option<&Chain> {
        self.0.chain(part)
    }

    /// The number that the next rock is to have.
    pub(crate) fn next_number(&self) -> usize {
        self.0.next_number
    }

    /// How far the atmosphere reaches above the terrain.
    #[cfg(feature = "serde")]
    pub(crate) fn sky(&self) -> f32 {
        self.0.sky
    }

    /// Has the bounds reach a bottom and a top, for terrain that once did.
    #[cfg(feature = "serde")]
    pub(crate) fn reach(&mut self, heights: [f32; 2]) {
        Arc::make_mut(&mut self.0).reach(heights);
    }

    /// A surface that is ready to [`put`](Self::put).
    pub(crate) fn cut_surface(&self, surface: &[Vec2]) -> Result<Chain, Error> {
        let (ground, wrap) = cut_surface(surface, self.0.room_for(Ground::Surface))?;
        if wrap != self.wrap() {
            return Err(Error::SurfaceEndsMoved);
        }
        Ok(ground)
    }

    /// The same for a rock.
    pub(crate) fn cut_rock(&self, number: usize, rock: &Outline) -> Result<Chain, Error> {
        let part = Ground::Rock(number);
        cut_rock(rock, part, self.wrap(), self.0.room_for(part))
    }

    /// Replaces a part, or adds the next rock.
    pub(crate) fn put(&mut self, part: Ground, chain: Chain) -> Result<(), Error> {
        let terrain = Arc::make_mut(&mut self.0);
        terrain.drop_edges(part);
        match part {
            Ground::Surface => terrain.ground = chain,
            Ground::Rock(number) => match terrain.numbers.binary_search(&number) {
                Ok(index) => terrain.rocks[index] = chain,
                Err(_) => {
                    terrain.rocks.push(chain);
                    terrain.numbers.push(number);
                    terrain.next_number = number + 1;
                }
            },
        }
        terrain.take_in(&[part])
    }

    pub(crate) fn remove_rock(&mut self, number: usize) {
        if let Ok(index) = self.0.numbers.binary_search(&number) {
            let terrain = Arc::make_mut(&mut self.0);
            terrain.drop_edges(Ground::Rock(number));
            terrain.rocks.remove(index);
            terrain.numbers.remove(index);
        }
    }
}

impl Terrain {
    fn parts(&self) -> impl Iterator<Item = Ground> {
        let rocks = self.numbers.iter().copied().map(Ground::Rock);
        std::iter::once(Ground::Surface).chain(rocks)
    }

    fn chain(&self, part: Ground) -> Option<&Chain> {
        match part {
            Ground::Surface => Some(&self.ground),
            Ground::Rock(number) => Some(&self.rocks[self.numbers.binary_search(&number).ok()?]),
        }
    }

    /// How many edges a part may have, in place of any that it has.
    fn room_for(&self, part: Ground) -> usize {
        let own = self.boxes.get(&part).map_or(0, Vec::len);
        (MAX_EDGES + own).saturating_sub(self.edge_tree.len())
    }

    /// Indexes the edges of parts that are new, and has the bounds hold them.
    fn take_in(&mut self, parts: &[Ground]) -> Result<(), Error> {
        let mut edges = Vec::new();
        for &owner in parts {
            let Some(chain) = self.chain(owner) else {
                continue;
            };
            let edge = |(index, segment)| Edge {
                segment,
                owner,
                index,
            };
            edges.extend((0..).zip(chain.segments()).map(edge));
            let Aabb { min, max } = chain.bounds();
            self.reach([min.y - BEDROCK, max.y + self.sky]);
        }
        let tags = Vec::from_iter(edges.iter().map(|&edge| self.store(edge)));
        let tagged = || edges.iter().zip(tags.iter().copied());
        let defs = tagged().map(|(edge, tag)| BoxDef::new(edge.bounds(), tag));
        for ((edge, tag), id) in tagged().zip(self.edge_tree.extend(defs)?) {
            self.boxes.entry(edge.owner).or_default().push((tag, id));
        }
        Ok(())
    }

    fn reach(&mut self, [bottom, top]: [f32; 2]) {
        self.bounds.min.y = lesser(self.bounds.min.y, bottom);
        self.bounds.max.y = greater(self.bounds.max.y, top);
    }

    /// Returns its tag.
    fn store(&mut self, edge: Edge) -> u32 {
        if let Some(tag) = self.free_tags.pop() {
            self.edges[tag as usize] = edge;
            return tag;
        }
        self.edges.push(edge);
        self.edges.len() as u32 - 1
    }

    fn drop_edges(&mut self, part: Ground) {
        for (tag, id) in self.boxes.remove(&part).unwrap_or_default() {
            self.edge_tree.remove(id);
            self.free_tags.push(tag);
        }
    }
}
