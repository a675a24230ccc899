//! The tree's storage, and the small operations on it that edits and rebuilds share.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use k14_geom::{Aabb, Vec2, Wrap};

use super::node::{Lane, Node, NodeLinks, NodeRef, Place};
use super::scratch::{Scratch, make_room};
use super::wear::{MAX_HEIGHT, Wear, nodes_allowed};
use crate::error::Error;
use crate::filter::Categories;
use crate::simd::{Level, set_bits};

/// Trees with at least this many boxes share their work among rayon's threads.
pub(super) const PARALLEL_FROM: usize = 16_000;
/// Keeps every node's index within the bits that a [`NodeRef`] has for it.
pub(super) const MAX_BOXES: usize = 1 << 28;
/// Ends the list of free slots.
const NO_SLOT: u32 = u32::MAX;

/// Names a box in a [`Bvh`]. It goes stale when the box is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BoxId {
    pub(super) index: u32,
    generation: u32,
}

/// A box to put in a [`Bvh`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoxDef {
    pub(super) bounds: Aabb,
    pub(super) tag: u32,
    pub(super) categories: Categories,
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

/// What a [`BoxId`] points at. Boxes move from lane to lane, and the slot says where its box is
/// now.
#[derive(Debug)]
pub(super) struct Slot {
    /// A [`Place`], or while the slot is free the next free slot. Atomic only so that a parallel
    /// rebuild can write it.
    place: AtomicU32,
    /// Odd while the slot is free.
    generation: u32,
}

impl Slot {
    #[inline(always)]
    pub fn set_place(&self, place: Place) {
        self.place.store(place.to_bits(), Relaxed);
    }
}

impl Clone for Slot {
    fn clone(&self) -> Self {
        Self {
            place: AtomicU32::new(self.place.load(Relaxed)),
            generation: self.generation,
        }
    }
}

/// A lane with all that must go with it to a new place. `slot` and `is_moved` matter only in
/// leaves.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub lane: Lane,
    pub slot: u32,
    pub is_moved: bool,
}

/// A bounding volume hierarchy of moving boxes. Queries see every edit at once, and touching counts
/// as overlapping.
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
    pub(super) nodes: Vec<Node>,
    /// One for each node.
    pub(super) links: Vec<NodeLinks>,
    /// For each node, a bit for each box that was added or moved since pairs were last listed. Zero
    /// in a branch.
    pub(super) moved: Vec<u8>,
    pub(super) slots: Vec<Slot>,
    pub(super) state: State,
    pub(super) scratch: Scratch,
}

/// The fields that a clone copies outright.
#[derive(Clone, Copy, Debug)]
pub(super) struct State {
    pub root: NodeRef,
    /// How many boxes there are.
    pub len: usize,
    pub wrap: Wrap,
    pub level: Level,
    pub wear: Wear,
    first_free_slot: u32,
}

impl Bvh {
    /// An empty tree.
    pub fn new() -> Self {
        Self::wrapping(Wrap::NONE)
    }

    /// An empty tree in a world whose x axis repeats. Boxes must be less than half the period wide.
    pub fn wrapping(wrap: Wrap) -> Self {
        Self {
            nodes: vec![Node::EMPTY],
            links: vec![NodeLinks::LEAF],
            moved: vec![0],
            slots: Vec::new(),
            state: State {
                root: NodeRef::leaf(0),
                len: 0,
                wrap,
                level: Level::new(),
                wear: Wear::default(),
                first_free_slot: NO_SLOT,
            },
            scratch: Scratch::default(),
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
        self.place_of(id).ok().map(|place| self.bounds_at(place))
    }

    /// Every box in the hierarchy with its height, for drawing. Your own boxes have height 0.
    pub fn hierarchy(&self) -> Vec<(Aabb, u32)> {
        let mut boxes = Vec::new();
        let mut pending = vec![self.state.root];
        while let Some(at) = pending.pop() {
            let node = &self.nodes[at.index()];
            for lane in set_bits(node.used()) {
                boxes.push((node.bounds(lane), at.height()));
                if !at.is_leaf() {
                    pending.push(node.child(lane));
                }
            }
        }
        boxes
    }

    #[inline]
    pub(super) fn place_of(&self, id: BoxId) -> Result<Place, Error> {
        match self.slots.get(id.index as usize) {
            Some(slot) if slot.generation == id.generation => {
                Ok(Place::from_bits(slot.place.load(Relaxed)))
            }
            _ => Err(Error::Stale("box")),
        }
    }

    #[inline(always)]
    pub(super) fn bounds_at(&self, place: Place) -> Aabb {
        self.nodes[place.node()].bounds(place.lane())
    }

    /// The box round everything.
    pub(super) fn root_bounds(&self) -> Aabb {
        self.nodes[self.state.root.index()].total_bounds()
    }

    pub(super) fn is_parallel(&self) -> bool {
        self.state.len >= PARALLEL_FROM && rayon::current_num_threads() > 1
    }

    /// Counts one more box, and finds it a slot. The caller then gives it a place.
    #[inline]
    pub(super) fn claim_slot(&mut self) -> BoxId {
        self.state.len += 1;
        let index = self.state.first_free_slot;
        if index == NO_SLOT {
            self.slots.push(Slot {
                place: AtomicU32::new(0),
                generation: 0,
            });
            return BoxId {
                index: self.slots.len() as u32 - 1,
                generation: 0,
            };
        }
        let slot = &mut self.slots[index as usize];
        self.state.first_free_slot = slot.place.load(Relaxed);
        slot.generation = slot.generation.wrapping_add(1);
        BoxId {
            index,
            generation: slot.generation,
        }
    }

    /// Counts one box fewer, and makes its id stale.
    pub(super) fn free_slot(&mut self, id: BoxId) {
        self.slots[id.index as usize] = Slot {
            place: AtomicU32::new(self.state.first_free_slot),
            generation: id.generation.wrapping_add(1),
        };
        self.state.first_free_slot = id.index;
        self.state.len -= 1;
    }

    pub(super) fn entry(&self, node: usize, lane: usize) -> Entry {
        Entry {
            lane: self.nodes[node].lane(lane),
            slot: self.links[node].slots[lane],
            is_moved: self.moved[node] >> lane & 1 != 0,
        }
    }

    /// Fills an empty lane, and points the box's slot, or the child's parent link, at it.
    pub(super) fn put(&mut self, at: NodeRef, lane: usize, entry: Entry) {
        let place = Place::new(at.index(), lane);
        self.nodes[at.index()].set_lane(lane, entry.lane);
        if at.is_leaf() {
            self.links[at.index()].slots[lane] = entry.slot;
            self.moved[at.index()] |= u8::from(entry.is_moved) << lane;
            self.slots[entry.slot as usize].set_place(place);
        } else {
            let child = self.nodes[at.index()].child(lane);
            self.links[child.index()].parent = place;
        }
    }

    /// Empties a leaf's lane, and changes nothing above it.
    pub(super) fn clear_lane(&mut self, leaf: usize, lane: usize) {
        self.nodes[leaf].set_lane(lane, Lane::EMPTY);
        self.moved[leaf] &= !(1 << lane);
    }

    /// Moves some of a leaf's lanes to a new leaf that has no parent yet, and returns its index.
    pub(super) fn split_off(&mut self, leaf: usize, lanes: Range<usize>) -> usize {
        let sibling = self.push_node(NodeLinks::LEAF);
        for (new_lane, lane) in lanes.enumerate() {
            self.put(NodeRef::leaf(sibling), new_lane, self.entry(leaf, lane));
            self.clear_lane(leaf, lane);
        }
        sibling
    }

    /// Adds an empty node, and returns its index.
    #[inline]
    pub(super) fn push_node(&mut self, links: NodeLinks) -> usize {
        if self.nodes.len() == self.nodes.capacity() {
            self.reserve_nodes(self.nodes.len() + 1);
        }
        self.nodes.push(Node::EMPTY);
        self.links.push(links);
        self.moved.push(0);
        self.nodes.len() - 1
    }

    pub(super) fn truncate_nodes(&mut self, count: usize) {
        self.nodes.truncate(count);
        self.links.truncate(count);
        self.moved.truncate(count);
    }

    /// Makes room for all the nodes that this many boxes may come to use, so that steady frames
    /// never allocate. One insertion can split a node at every height before the allowance is
    /// checked.
    pub(super) fn reserve_for(&mut self, boxes: usize) {
        self.reserve_nodes(nodes_allowed(boxes) + MAX_HEIGHT as usize);
    }

    fn reserve_nodes(&mut self, total: usize) {
        make_room(&mut self.nodes, total);
        make_room(&mut self.links, total);
        make_room(&mut self.moved, total);
    }
}

/// The box as it is stored: checked, and with its centre in range.
///
/// In a world that wraps, a box is stored once and may overhang the seam. Being under half a period
/// wide, two boxes can overlap in only one image.
#[inline(always)]
pub(super) fn stored_form(wrap: Wrap, bounds: Aabb) -> Result<Aabb, Error> {
    if !bounds.is_valid() {
        return Err(Error::BadBox(bounds));
    }
    let Some(period) = wrap.period() else {
        return Ok(bounds);
    };
    if bounds.size().x >= 0.5 * period {
        return Err(Error::TooWide {
            what: "the box",
            width: bounds.size().x,
            limit: 0.5 * period,
        });
    }
    let middle = Vec2::new(wrap.start() + 0.5 * period, 0.0);
    Ok(bounds.translated(wrap.shift(middle, bounds.center())))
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
        self.links.clone_from(&source.links);
        self.moved.clone_from(&source.moved);
        self.slots.clone_from(&source.slots);
        self.state = source.state;
    }
}
