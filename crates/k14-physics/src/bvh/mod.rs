//! The broadphase: an eight-wide tree with all its leaves at one depth.
//!
//! Edits are cheap and local, and keep the tree correct but not tidy. `upkeep` watches what they cost, and `build`
//! repacks the whole tree in place when that pays; a rebuild is only a few times the cost of listing the pairs.

mod build;
mod cast;
mod curve;
mod edit;
mod move_all;
mod node;
mod pairs;
mod query;
mod scratch;
mod sort;
#[cfg(test)]
mod tests;
mod upkeep;

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

pub use cast::BoxHit;
use k14_geom::{Aabb, Vec2, Wrap};
use node::{Kin, Node, NodeRef, Place};
pub use pairs::Pairs;
pub use query::BoxOverlap;

use crate::simd::Level;
use crate::{Categories, Error};

/// Trees with at least this many boxes share their work among rayon's threads.
const PARALLEL_FROM: usize = 16_000;
const MAX_BOXES: usize = 1 << 28;

/// Names a box in a [`Bvh`]. It goes stale when the box is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BoxId {
    index: u32,
    generation: u32,
}

/// A box to put in a [`Bvh`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoxDef {
    bounds: Aabb,
    tag: u32,
    categories: Categories,
}

impl BoxDef {
    /// A box, and the number that queries will report for it: usually an index into your own array.
    #[inline]
    pub fn new(bounds: Aabb, tag: u32) -> Self {
        Self {
            bounds,
            tag,
            categories: Categories::DEFAULT,
        }
    }

    /// Sets what query masks are matched against.
    #[inline]
    pub fn categories(self, categories: Categories) -> Self {
        Self { categories, ..self }
    }
}

/// Where a box is now. The place is atomic only so that a parallel rebuild can write it.
#[derive(Debug)]
struct Slot {
    /// While the slot is free, the next free slot.
    place: AtomicU32,
    /// Odd while the slot is free.
    generation: u32,
}

impl Clone for Slot {
    fn clone(&self) -> Self {
        Self {
            place: AtomicU32::new(self.place.load(Relaxed)),
            generation: self.generation,
        }
    }
}

/// A bounding volume hierarchy of moving boxes. Queries see every edit at once, and touching counts as overlapping.
///
/// ```
/// use k14_geom::{Aabb, Ray, Vec2, vec2};
/// use k14_physics::{BoxDef, Bvh, Categories, Pairs};
///
/// let unit_box = |x: f32| Aabb::around(vec2(x, 0.0), Vec2::splat(0.5));
/// let mut tree = Bvh::new();
/// let ids = tree.extend((0..100).map(|i| BoxDef::new(unit_box(2.0 * i as f32), i)))?;
/// tree.move_to(ids[0], unit_box(1.2))?;
///
/// let mut pairs = Pairs::new();
/// tree.all_pairs(&mut pairs);
/// assert_eq!(pairs.iter().collect::<Vec<_>>(), [[0, 1]]);
///
/// let hit = tree.raycast(Ray::new(vec2(8.0, 5.0), vec2(8.0, -5.0)), Categories::ALL);
/// assert_eq!(hit.unwrap().tag, 4);
/// # Ok::<(), k14_physics::Error>(())
/// ```
#[derive(Debug)]
pub struct Bvh {
    nodes: Vec<Node>,
    kin: Vec<Kin>,
    /// For each leaf, a bit for each lane that has moved.
    moved: Vec<u8>,
    slots: Vec<Slot>,
    state: State,
    scratch: scratch::Scratch,
}

#[derive(Clone, Copy, Debug)]
struct State {
    root: NodeRef,
    len: usize,
    free_slot: Option<u32>,
    wrap: Wrap,
    level: Level,
    wear: upkeep::Wear,
}

impl Bvh {
    /// An empty tree.
    pub fn new() -> Self {
        Self::wrapping(Wrap::NONE)
    }

    /// An empty tree in a world whose x axis repeats. Boxes must be less than half the period wide.
    pub fn wrapping(wrap: Wrap) -> Self {
        let (root, wear) = (NodeRef::new(0, 0), upkeep::Wear::default());
        Self {
            nodes: vec![Node::EMPTY],
            kin: vec![Kin::LEAF],
            moved: vec![0],
            slots: Vec::new(),
            state: State {
                root,
                len: 0,
                free_slot: None,
                wrap,
                level: Level::new(),
                wear,
            },
            scratch: scratch::Scratch::default(),
        }
    }

    /// How many boxes it holds.
    pub fn len(&self) -> usize {
        self.state.len
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.state.len == 0
    }

    /// A box's bounds, with its centre wrapped into range; `None` if it has been removed.
    pub fn get(&self, id: BoxId) -> Option<Aabb> {
        self.place_of(id)
            .ok()
            .map(|place| self.nodes[place.node()].bounds(place.lane()))
    }

    /// Every box in the hierarchy with its height, for drawing. Your own boxes have height 0.
    pub fn hierarchy(&self) -> Vec<(Aabb, u32)> {
        let (mut boxes, mut pending) = (Vec::new(), vec![self.state.root]);
        while let Some(at) = pending.pop() {
            let node = &self.nodes[at.index()];
            for lane in crate::simd::set_bits(node.used()) {
                boxes.push((node.bounds(lane), at.height()));
                pending.extend((at.height() > 0).then_some(NodeRef(node.payload[lane])));
            }
        }
        boxes
    }

    #[cfg(test)]
    pub(crate) fn set_level(&mut self, level: Level) {
        self.state.level = level;
    }

    #[inline]
    fn place_of(&self, id: BoxId) -> Result<Place, Error> {
        let slot = self
            .slots
            .get(id.index as usize)
            .filter(|slot| slot.generation == id.generation);
        slot.map(|slot| Place(slot.place.load(Relaxed)))
            .ok_or(Error::Stale("box"))
    }

    fn bounds(&self) -> Aabb {
        self.nodes[self.state.root.index()]
            .summary(self.state.root)
            .bounds
    }

    fn is_parallel(&self) -> bool {
        self.state.len >= PARALLEL_FROM && rayon::current_num_threads() > 1
    }
}

/// The box as it is stored: checked, and with its centre in range.
#[inline(always)]
fn admit(wrap: Wrap, bounds: Aabb) -> Result<Aabb, Error> {
    match wrap.period() {
        _ if !bounds.is_valid() => Err(Error::BadBox(bounds)),
        None => Ok(bounds),
        Some(period) if bounds.size().x >= 0.5 * period => Err(Error::TooWide {
            what: "the box",
            width: bounds.size().x,
            limit: 0.5 * period,
        }),
        Some(period) => {
            let middle = Vec2::new(wrap.start() + 0.5 * period, 0.0);
            Ok(bounds.translated(wrap.shift(middle, bounds.center())))
        }
    }
}

impl Default for Bvh {
    fn default() -> Self {
        Self::new()
    }
}

impl Clone for Bvh {
    fn clone(&self) -> Self {
        let mut copy = Self::new();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.nodes.clone_from(&source.nodes);
        self.kin.clone_from(&source.kin);
        self.moved.clone_from(&source.moved);
        self.slots.clone_from(&source.slots);
        self.state = source.state;
    }
}
