//! The tree's storage, and the small operations on it that edits and rebuilds share.

use k14_geom::{Aabb, Vec2, Wrap};

use super::marks::Marks;
use super::node::{Lane, Node, NodeLinks, NodeRef, Place, Size};
use super::scratch::{Scratch, make_room};
use super::slots::{BoxId, Slots};
use super::wear::{MAX_HEIGHT, Wear, nodes_allowed};
use crate::error::Error;
use crate::filter::Categories;
use crate::simd::{LANES, Level, set_bits};

/// Trees with at least this many boxes share their work among rayon's threads.
pub(super) const PARALLEL_FROM: usize = 16_000;
/// Keeps every node's index within the bits that a [`NodeRef`] has for it.
pub(super) const MAX_BOXES: usize = 1 << 28;

/// A box to put in a [`Bvh`](super::Bvh).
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

/// A lane with all that must go with it to a new place.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub lane: Lane,
    /// Its part of [`NodeLinks::lanes`].
    pub link: u32,
    pub is_moved: bool,
}

/// The boxes, and the hierarchy over them.
#[derive(Debug)]
pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    /// One for each node.
    pub(super) links: Vec<NodeLinks>,
    pub(super) moved: Marks,
    pub(super) slots: Slots,
    pub(super) state: State,
    pub(super) scratch: Scratch,
}

/// The fields that a clone copies outright.
#[derive(Clone, Copy, Debug)]
pub(super) struct State {
    pub root: NodeRef,
    /// How many boxes there are.
    pub len: usize,
    /// The most that there have been since the last rebuild, which sets the allowance of nodes.
    pub peak_len: usize,
    pub nodes_in_use: usize,
    /// Lane 0 of the first free node.
    pub first_free: Place,
    pub wrap: Wrap,
    pub level: Level,
    pub wear: Wear,
    /// How many more times pairs are to be listed without trying a sweep.
    pub walks_due: u8,
}

impl Tree {
    pub fn new(wrap: Wrap) -> Self {
        let mut moved = Marks::default();
        moved.cover(1);
        Self {
            nodes: vec![Node::EMPTY],
            links: vec![NodeLinks::at_height(0)],
            moved,
            slots: Slots::new(),
            state: State {
                root: NodeRef::leaf(0),
                len: 0,
                peak_len: 0,
                nodes_in_use: 1,
                first_free: Place::NONE,
                wrap,
                level: Level::new(),
                wear: Wear::default(),
                walks_due: 0,
            },
            scratch: Scratch::default(),
        }
    }

    /// Becomes a clone of `source`, reusing its own buffers.
    pub fn copy_from(&mut self, source: &Self) {
        // With the source's room to grow, or the first split would copy every node again.
        self.nodes.clear();
        self.links.clear();
        self.reserve_nodes(source.nodes.capacity());
        self.nodes.extend_from_slice(&source.nodes);
        self.links.extend_from_slice(&source.links);
        self.moved.clone_from(&source.moved);
        self.moved.cover(self.nodes.capacity());
        self.slots.clone_from(&source.slots);
        self.state = source.state;
    }

    pub fn get(&self, id: BoxId) -> Option<Aabb> {
        Some(self.bounds_at(self.slots.place_of(id).ok()?))
    }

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

    #[inline(always)]
    pub(super) fn bounds_at(&self, place: Place) -> Aabb {
        self.nodes[place.node()].bounds(place.lane())
    }

    /// Every leaf with its index, whether or not it has a parent.
    #[inline(always)]
    pub fn leaves(&self) -> impl Iterator<Item = (usize, &Node)> + Clone {
        self.nodes
            .iter()
            .enumerate()
            .zip(&self.links)
            .filter(|(_, links)| links.is_leaf())
            .map(|(leaf, _)| leaf)
    }

    /// The box round everything.
    pub(super) fn root_bounds(&self) -> Aabb {
        self.nodes[self.state.root.index()].total_bounds()
    }

    pub(super) fn is_parallel(&self) -> bool {
        self.state.len >= PARALLEL_FROM && rayon::current_num_threads() > 1
    }

    #[inline(always)]
    pub(super) fn entry(&self, place: Place) -> Entry {
        Entry {
            lane: self.nodes[place.node()].lane(place.lane()),
            link: self.links[place.node()].lanes[place.lane()],
            is_moved: self.moved.of(place.node()) >> place.lane() & 1 != 0,
        }
    }

    /// The entry that stands for a node in its parent, once it has been filled afresh. Its present
    /// size becomes its standard.
    #[inline]
    pub(super) fn entry_for(&mut self, at: NodeRef) -> Entry {
        let node = &self.nodes[at.index()];
        let lane = node.summary(at);
        self.links[at.index()].least_size = Size::of(lane.bounds);
        Entry {
            lane,
            link: node.fill(),
            is_moved: false,
        }
    }

    /// Fills a lane, and points the box's slot, or the child's parent link, at it.
    #[inline]
    pub(super) fn put(&mut self, at: NodeRef, lane: usize, entry: Entry) {
        self.put_all(at, lane, [&entry]);
    }

    /// The same, for the lanes from `first` on.
    #[inline(always)]
    pub(super) fn put_all<'a>(
        &mut self,
        at: NodeRef,
        first: usize,
        entries: impl IntoIterator<Item = &'a Entry>,
    ) {
        let node = &mut self.nodes[at.index()];
        let mut moved = 0;
        for (lane, entry) in (first..LANES).zip(entries) {
            let place = Place::new(at.index(), lane);
            node.set_lane(lane, entry.lane);
            self.links[at.index()].lanes[lane] = entry.link;
            if at.is_leaf() {
                moved |= u8::from(entry.is_moved) << lane;
                self.slots.set_place(entry.link, place);
            } else {
                self.links[node.child(lane).index()].parent = place;
            }
        }
        self.moved.add(at.index(), moved);
    }

    /// Empties a lane, and changes nothing above it.
    #[inline]
    pub(super) fn clear_lane(&mut self, place: Place) {
        self.nodes[place.node()].set_lane(place.lane(), Lane::EMPTY);
        self.links[place.node()].lanes[place.lane()] = 0;
        self.moved.remove(place.node(), 1 << place.lane());
    }

    /// An empty node with no parent: a free one if there is any.
    pub(super) fn new_node(&mut self, height: u32) -> NodeRef {
        let links = NodeLinks::at_height(height);
        if self.state.first_free == Place::NONE {
            return NodeRef::new(self.push_node(links), height);
        }
        let index = self.state.first_free.node();
        self.state.first_free = std::mem::replace(&mut self.links[index], links).parent;
        self.state.nodes_in_use += 1;
        NodeRef::new(index, height)
    }

    pub(super) fn free_node(&mut self, index: usize) {
        self.nodes[index] = Node::EMPTY;
        self.links[index] = NodeLinks {
            parent: self.state.first_free,
            ..NodeLinks::at_height(0)
        };
        self.state.first_free = Place::new(index, 0);
        self.state.nodes_in_use -= 1;
    }

    /// Adds an empty node after all the others, and returns its index.
    #[inline]
    pub(super) fn push_node(&mut self, links: NodeLinks) -> usize {
        if self.nodes.len() == self.nodes.capacity() {
            self.reserve_for(self.state.peak_len);
            self.reserve_nodes(self.nodes.len() + 1);
        }
        self.nodes.push(Node::EMPTY);
        self.links.push(links);
        self.state.nodes_in_use += 1;
        self.nodes.len() - 1
    }

    /// Drops the nodes from this index on, none of which may be free or marked.
    pub(super) fn truncate_nodes(&mut self, count: usize) {
        self.state.nodes_in_use -= self.nodes.len() - count;
        self.nodes.truncate(count);
        self.links.truncate(count);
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
        self.moved.cover(self.nodes.capacity());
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
