//! Attaching and detaching entries, and keeping nodes full and compact meanwhile.
//!
//! An entry is a box in a leaf, or a child in a branch, and the rules are the same at every height.
//! Insertion is an R-tree's: go down by the lane that fits best. The tree gains and loses height
//! only at the root, so its leaves stay at one depth.
//!
//! | When a node | Then |
//! |---|---|
//! | Overflows | An entry spills to a sibling that is near and has room. Failing that, the node is split |
//! | Is left nearly empty | Its entries go to its siblings, if they have room, and it is freed |
//! | Swells, as its boxes drift | Its outermost entry is inserted afresh, as in an R*-tree |
//!
//! These do the job of Box2D's rotations. Each moves a few entries at most, so no edit is ever much
//! dearer than another.

use k14_geom::Aabb;

use super::node::{Lane, NodeRef, Place, Size, half_perimeter};
use super::placing::{best_fit, best_spill, far_half, straggler, with_room};
use super::scratch::{join_bits, low_bits};
use super::tree::{Entry, Tree};
use super::wear::Thrift;
use crate::simd::*;
use crate::work;

/// How many more paths down the tree an insertion may try, after the most promising.
const DETOURS: usize = 3;

impl Tree {
    /// Puts an entry in the best node of this height, and enlarges the lanes above it.
    pub(super) fn attach(&mut self, entry: Entry, height: u32) {
        let Lane {
            bounds, categories, ..
        } = entry.lane;
        let mut at = self.state.root;
        if at.height() > height {
            let mut place =
                vectorized!(self.state.level, simd => self.best_lane(simd, bounds, height + 1));
            at = self.nodes[place.node()].child(place.lane());
            while place != Place::NONE {
                self.nodes[place.node()].enlarge(place.lane(), bounds, categories);
                place = self.links[place.node()].parent;
            }
        }
        self.add_entry(at, entry);
    }

    /// The lane of a branch of this height that suits `bounds` best.
    ///
    /// Where branches overlap, the best lane at one height need not lead to the best at the next,
    /// and wrong turns make the overlap worse. So a few other lanes that enclose it are tried too.
    #[inline(always)]
    fn best_lane<S: Simd>(&self, simd: S, bounds: Aabb, height: u32) -> Place {
        // A lane overlaps this on its every side only if it encloses `bounds`.
        let inside_out = Aabb::new(bounds.max, bounds.min);
        let mut starts = [self.state.root; 1 + DETOURS];
        let mut found = 1;
        let mut tried = 0;
        // A cost, and then its place.
        let mut best = u64::MAX;
        while tried < found {
            let mut at = starts[tried];
            tried += 1;
            loop {
                work::count_nodes(1);
                let node = &self.nodes[at.index()];
                let choice = best_fit(simd, node, bounds, node.is_used(simd));
                let lane = choice.lane();
                if at.height() == height {
                    let place = Place::new(at.index(), lane);
                    best = best.min(join_bits(choice.to_bits(), place.to_bits()));
                    break;
                }
                let others = node.overlapping(simd, inside_out).to_bitmask() & !(1 << lane);
                // Written even if there is none, and then not counted, which saves a branch.
                if let Some(start) = starts.get_mut(found) {
                    *start = node.child(others.trailing_zeros() as usize);
                    found += usize::from(others != 0);
                }
                at = node.child(lane);
            }
        }
        Place::from_bits(low_bits(best))
    }

    /// Empties a lane, and frees any nodes that can then be spared.
    pub(super) fn detach(&mut self, place: Place) {
        let mut node = place.node();
        self.clear_lane(place);
        while let parent = self.links[node].parent
            && parent != Place::NONE
        {
            work::count_nodes(1);
            let fill = &mut self.links[parent.node()].lanes[parent.lane()];
            *fill -= 1;
            if *fill == 0 {
                self.clear_lane(parent);
                self.free_node(node);
            } else {
                let fill = *fill as usize;
                let (children, entries) = self.links[parent.node()].family_size();
                if fill > self.thrift().fill_to_dissolve || entries > LANES * (children - 1) {
                    break;
                }
                self.dissolve(node, parent);
            }
            node = parent.node();
        }
        self.refit_upwards(node);
    }

    /// Makes the lanes above a node exact again, as far up as they change. Returns the lowest node
    /// on the way that has swollen.
    #[inline]
    pub(super) fn refit_upwards(&mut self, mut node: usize) -> Option<usize> {
        let mut swollen = None;
        loop {
            work::count_nodes(1);
            let links = &mut self.links[node];
            let parent = links.parent;
            if parent == Place::NONE {
                return swollen;
            }
            let summary = self.nodes[node].summary(NodeRef::new(node, links.height.into()));
            let above = &mut self.nodes[parent.node()];
            if above.lane(parent.lane()) == summary {
                return swollen;
            }
            above.set_lane(parent.lane(), summary);
            let size = Size::of(summary.bounds);
            links.least_size = links.least_size.min(size);
            if size.has_swollen_from(links.least_size, links.is_leaf()) {
                swollen = swollen.or(Some(node));
            }
            node = parent.node();
        }
    }

    /// Takes out the entry that reaches farthest from the others, and finds it the best place.
    pub(super) fn reinsert_straggler(&mut self, index: usize) {
        let node = &self.nodes[index];
        // Whatever comes of this, the node's size afterwards is its new standard.
        self.links[index].least_size = Size::UNKNOWN;
        let Some(lane) = vectorized!(self.state.level, simd => straggler(simd, node)) else {
            return;
        };
        let place = Place::new(index, lane);
        let entry = self.entry(place);
        let height = self.links[index].height;
        self.detach(place);
        self.attach(entry, height.into());
    }

    /// Drops roots that have fewer than two children.
    #[inline]
    pub(super) fn lower_root(&mut self) {
        while let root = self.state.root
            && !root.is_leaf()
            && self.links[root.index()].family_size().0 < 2
        {
            let node = &self.nodes[root.index()];
            let heir = set_bits(node.used()).next().map(|lane| node.child(lane));
            self.free_node(root.index());
            self.state.root = heir.unwrap_or_else(|| self.new_node(0));
            self.links[self.state.root.index()].parent = Place::NONE;
        }
    }

    fn thrift(&self) -> Thrift {
        Thrift::for_tree(self.state.nodes_in_use, self.state.len)
    }

    /// Puts an entry in a node whose ancestors' lanes already hold it.
    fn add_entry(&mut self, at: NodeRef, entry: Entry) {
        if self.put_if_room(at, entry) {
            return;
        }
        let parent = self.links[at.index()].parent;
        if parent == Place::NONE || !self.spill(at, parent, entry) {
            self.split(at, entry);
        }
    }

    /// Passes a node's entries to its siblings, which must have room for them, and frees it.
    fn dissolve(&mut self, node: usize, parent: Place) {
        self.clear_lane(parent);
        for lane in set_bits(self.nodes[node].used()) {
            let entry = self.entry(Place::new(node, lane));
            let above = &self.nodes[parent.node()];
            let fills = &self.links[parent.node()].lanes;
            let sibling = vectorized!(self.state.level, simd => {
                best_fit(simd, above, entry.lane.bounds, with_room(simd, above, fills)).lane()
            });
            self.pass_to(Place::new(parent.node(), sibling), entry);
        }
        self.moved.remove(node, u8::MAX);
        self.free_node(node);
    }

    /// Puts an entry in the child of a lane, which must have room, and enlarges that lane alone.
    fn pass_to(&mut self, place: Place, entry: Entry) {
        let above = &mut self.nodes[place.node()];
        above.enlarge(place.lane(), entry.lane.bounds, entry.lane.categories);
        let child = above.child(place.lane());
        let has_room = self.put_if_room(child, entry);
        debug_assert!(has_room);
    }

    fn put_if_room(&mut self, at: NodeRef, entry: Entry) -> bool {
        work::count_nodes(1);
        let Some(lane) = set_bits(!self.nodes[at.index()].used() & ALL_LANES).next() else {
            return false;
        };
        self.put(at, lane, entry);
        let parent = self.links[at.index()].parent;
        if parent != Place::NONE {
            self.links[parent.node()].lanes[parent.lane()] += 1;
            self.links[at.index()].least_size = Size::of(self.bounds_at(parent));
        }
        true
    }

    /// Makes room in a full node by passing an entry, perhaps the `extra` one, to a sibling.
    /// Returns false if none with room is near enough.
    fn spill(&mut self, at: NodeRef, parent: Place, extra: Entry) -> bool {
        let node = &self.nodes[at.index()];
        let above = &self.nodes[parent.node()];
        let fills = &self.links[parent.node()].lanes;
        let best = vectorized!(self.state.level, simd => {
            best_spill(simd, node, extra.lane.bounds, above, with_room(simd, above, fills))
        });
        let allowed =
            self.thrift().spill_growth(at.height()) * half_perimeter(self.bounds_at(parent));
        let Some((sibling, leaver)) = best.filter(|(sibling, _)| sibling.cost() <= allowed) else {
            return false;
        };
        let mut spilled = extra;
        if let Some(lane) = leaver {
            let place = Place::new(at.index(), lane);
            spilled = self.entry(place);
            self.clear_lane(place);
            self.put(at, lane, extra);
        }
        let summary = self.entry_for(at).lane;
        self.nodes[parent.node()].set_lane(parent.lane(), summary);
        self.pass_to(Place::new(parent.node(), sibling.lane()), spilled);
        true
    }

    /// Divides a full node's entries and one more between it and a new sibling.
    fn split(&mut self, at: NodeRef, extra: Entry) {
        let sibling = self.new_node(at.height());
        let node = &self.nodes[at.index()];
        let (leavers, extra_leaves) =
            vectorized!(self.state.level, simd => far_half(simd, node, extra.lane.bounds));
        work::count_nodes(2);
        let mut free_lane = 0;
        for (new_lane, lane) in set_bits(leavers).enumerate() {
            let place = Place::new(at.index(), lane);
            self.put(sibling, new_lane, self.entry(place));
            self.clear_lane(place);
            free_lane = lane;
        }
        let (home, lane) = if extra_leaves {
            (sibling, LANES / 2)
        } else {
            (at, free_lane)
        };
        self.put(home, lane, extra);
        let [kept, parted] = [at, sibling].map(|half| self.entry_for(half));

        let parent = self.links[at.index()].parent;
        if parent == Place::NONE {
            let root = self.new_node(at.height() + 1);
            self.state.root = root;
            self.put(root, 0, kept);
            self.put(root, 1, parted);
        } else {
            let above = NodeRef::new(parent.node(), at.height() + 1);
            self.put(above, parent.lane(), kept);
            self.add_entry(above, parted);
        }
    }
}
