//! Adding, moving and removing boxes.
//!
//! Insertion is an R-tree's: go down by the lane that grows least, and split a full node in two,
//! upwards as far as need be. The tree grows only at the root, so its leaves stay at one depth.
//! Nothing is ever merged or rotated; `upkeep` rebuilds the tree instead.

use k14_geom::{Aabb, Vec2};

use super::node::{Lane, Node, NodeLinks, NodeRef, Place, half_perimeter};
use super::scratch::make_room;
use super::tree::{BoxDef, BoxId, Bvh, Entry, MAX_BOXES, stored_form};
use crate::error::Error;
use crate::filter::Categories;
use crate::simd::{ALL_LANES, LANES, set_bits};

/// Adding one box in this many, or more, is quicker by a rebuild than one at a time.
const BOXES_PER_ADDITION_TO_REBUILD: usize = 32;
/// A moved box stays in its leaf unless it would stretch the leaf's perimeter by more than this
/// factor.
const STRETCH_ALLOWED: f32 = 1.5;
/// How much of a lane's present perimeter is taken off the cost of inserting there. At 1 the cost
/// would be the growth alone; a little less prefers the smaller of two lanes that need not grow.
const SIZE_DISCOUNT: f32 = 0.9;
/// How many of its nine entries a node keeps when it splits.
const KEPT_IN_SPLIT: usize = LANES / 2 + 1;

impl Bvh {
    /// Adds one box, which counts as moved.
    pub fn insert(&mut self, def: BoxDef) -> Result<BoxId, Error> {
        let lane = self.lane_for(def, self.state.len)?;
        make_room(&mut self.slots, self.state.len + 1);
        let id = self.claim_slot();
        self.attach(id, lane);
        self.after_edit();
        Ok(id)
    }

    /// Adds many boxes at once, far quicker than one by one, and returns their ids in order. If any
    /// is refused, none is added.
    pub fn extend(&mut self, defs: impl IntoIterator<Item = BoxDef>) -> Result<Vec<BoxId>, Error> {
        let defs = defs.into_iter();
        let (expected, _) = defs.size_hint();
        self.reserve_for(self.state.len + expected.min(MAX_BOXES));

        // The boxes wait in new leaves that have no parent. A rebuild finds them there.
        let old_nodes = self.nodes.len();
        let waiting_place = |offset: usize| (old_nodes + offset / LANES, offset % LANES);
        let mut count = 0;
        for def in defs {
            let contents = match self.lane_for(def, self.state.len + count) {
                Ok(contents) => contents,
                Err(error) => {
                    self.truncate_nodes(old_nodes);
                    return Err(error);
                }
            };
            let (leaf, lane) = waiting_place(count);
            if lane == 0 {
                self.push_node(NodeLinks::LEAF);
            }
            self.nodes[leaf].set_lane(lane, contents);
            count += 1;
        }
        make_room(&mut self.slots, self.state.len + count);
        let mut ids = Vec::with_capacity(count);
        for (leaf, lane) in (0..count).map(waiting_place) {
            let id = self.claim_slot();
            self.links[leaf].slots[lane] = id.index;
            self.moved[leaf] |= 1 << lane;
            ids.push(id);
        }
        if count * BOXES_PER_ADDITION_TO_REBUILD >= self.state.len {
            self.rebuild();
            return Ok(ids);
        }

        let waiting: Vec<Lane> = (0..count)
            .map(waiting_place)
            .map(|(leaf, lane)| self.nodes[leaf].lane(lane))
            .collect();
        self.truncate_nodes(old_nodes);
        for (&id, lane) in ids.iter().zip(waiting) {
            self.attach(id, lane);
        }
        self.after_edit();
        Ok(ids)
    }

    /// Removes a box. Returns whether it was there.
    pub fn remove(&mut self, id: BoxId) -> bool {
        let Ok(place) = self.place_of(id) else {
            return false;
        };
        self.detach(place);
        self.free_slot(id);
        self.after_edit();
        true
    }

    /// Gives a box new bounds, near or far, and marks it as moved.
    #[inline]
    pub fn move_to(&mut self, id: BoxId, bounds: Aabb) -> Result<(), Error> {
        let place = self.place_of(id)?;
        let bounds = stored_form(self.state.wrap, bounds)?;
        let parent = self.links[place.node()].parent;
        let leaf_bounds = if parent == Place::NONE {
            bounds
        } else {
            self.bounds_at(parent)
        };
        if half_perimeter(leaf_bounds.union(bounds))
            <= STRETCH_ALLOWED * half_perimeter(leaf_bounds)
        {
            self.nodes[place.node()].set_bounds(place.lane(), bounds);
            self.moved[place.node()] |= 1 << place.lane();
            self.enlarge_upwards(parent, bounds, 0);
        } else {
            // It has jumped, or crossed the seam. Left in place it would stretch all its ancestors
            // after it.
            let lane = Lane {
                bounds,
                ..self.nodes[place.node()].lane(place.lane())
            };
            self.detach(place);
            self.attach(id, lane);
        }
        self.after_edit();
        Ok(())
    }

    /// Changes what query masks are matched against.
    pub fn set_categories(&mut self, id: BoxId, categories: Categories) -> Result<(), Error> {
        let place = self.place_of(id)?;
        self.nodes[place.node()].categories[place.lane()] = categories.bits();
        let parent = self.links[place.node()].parent;
        self.enlarge_upwards(parent, Aabb::EMPTY, categories.bits());
        self.after_edit();
        Ok(())
    }

    #[inline]
    fn lane_for(&self, def: BoxDef, already_held: usize) -> Result<Lane, Error> {
        if already_held >= MAX_BOXES {
            return Err(Error::Full);
        }
        Ok(Lane {
            bounds: stored_form(self.state.wrap, def.bounds)?,
            payload: def.tag,
            categories: def.categories.bits(),
        })
    }

    /// Grows the lanes from `place` up to the root, as far as they need it.
    #[inline]
    fn enlarge_upwards(&mut self, mut place: Place, bounds: Aabb, categories: u32) {
        while place != Place::NONE {
            let node = &mut self.nodes[place.node()];
            let lane = place.lane();
            if node.bounds(lane).encloses(bounds) && categories & !node.categories[lane] == 0 {
                return;
            }
            node.enlarge(lane, bounds, categories);
            place = self.links[place.node()].parent;
        }
    }

    /// Empties a leaf's lane and shrinks the lanes above it. A node left empty gets empty bounds in
    /// its parent, which frees that lane; the node lies unused until the next rebuild.
    fn detach(&mut self, place: Place) {
        let mut node = place.node();
        self.clear_lane(node, place.lane());
        while let parent = self.links[node].parent
            && parent != Place::NONE
        {
            let own = self.nodes[parent.node()].child(parent.lane());
            let summary = self.nodes[node].summary(own);
            self.nodes[parent.node()].set_lane(parent.lane(), summary);
            node = parent.node();
        }
        // An empty root has no lane to go down by, so it becomes a leaf.
        if self.nodes[node].used() == 0 {
            self.links[node] = NodeLinks::LEAF;
            self.state.root = NodeRef::leaf(node);
        }
    }

    /// Finds a leaf for a box, enlarging the lanes on the way down, and marks the box as moved.
    fn attach(&mut self, id: BoxId, contents: Lane) {
        let mut at = self.state.root;
        while !at.is_leaf() {
            let node = &mut self.nodes[at.index()];
            let cost = |&lane: &usize| {
                let old = node.bounds(lane);
                let grown = half_perimeter(old.union(contents.bounds));
                // It is not negative, so its bits sort as it does.
                (grown - SIZE_DISCOUNT * half_perimeter(old)).to_bits()
            };
            let lane = set_bits(node.used()).min_by_key(cost).unwrap_or(0);
            node.enlarge(lane, contents.bounds, contents.categories);
            at = node.child(lane);
        }
        let entry = Entry {
            lane: contents,
            slot: id.index,
            is_moved: true,
        };
        self.add_entry(at, entry);
    }

    /// Puts an entry in a node, splitting the node and then its ancestors as they overflow.
    fn add_entry(&mut self, at: NodeRef, entry: Entry) {
        let free_lanes = !self.nodes[at.index()].used() & ALL_LANES;
        if let Some(lane) = set_bits(free_lanes).next() {
            self.put(at, lane, entry);
            return;
        }
        let sibling = self.split(at, entry);
        let [kept, parted] = [at, sibling].map(|half| Entry {
            lane: self.nodes[half.index()].summary(half),
            ..entry
        });
        let parent = self.links[at.index()].parent;
        if parent == Place::NONE {
            let root = NodeRef::new(self.push_node(NodeLinks::BRANCH), at.height() + 1);
            self.state.root = root;
            self.put(root, 0, kept);
            self.put(root, 1, parted);
        } else {
            self.nodes[parent.node()].set_lane(parent.lane(), kept.lane);
            self.add_entry(NodeRef::new(parent.node(), at.height() + 1), parted);
        }
    }

    /// Divides a full node's entries and one more between it and a new sibling, at the median of
    /// their centres along the axis on which those are more spread out. Returns the sibling.
    fn split(&mut self, at: NodeRef, extra: Entry) -> NodeRef {
        let mut entries = [extra; LANES + 1];
        for (lane, entry) in entries[..LANES].iter_mut().enumerate() {
            *entry = self.entry(at.index(), lane);
        }
        let center = |entry: &Entry| entry.lane.bounds.center();
        let spread = Aabb::of_points(entries.iter().map(center)).size();
        let axis = if spread.x > spread.y {
            Vec2::X
        } else {
            Vec2::Y
        };
        entries.sort_unstable_by(|a, b| center(a).dot(axis).total_cmp(&center(b).dot(axis)));

        let sibling = NodeRef::new(self.push_node(self.links[at.index()]), at.height());
        self.nodes[at.index()] = Node::EMPTY;
        self.moved[at.index()] = 0;
        for (rank, entry) in entries.into_iter().enumerate() {
            let half = if rank < KEPT_IN_SPLIT { at } else { sibling };
            self.put(half, rank % KEPT_IN_SPLIT, entry);
        }
        sibling
    }
}
