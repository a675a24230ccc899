//! Attaching and detaching entries, and keeping nodes full and compact meanwhile.
//!
//! An entry is a box in a leaf, or a child in a branch, and the rules are the same at every height.
//! Insertion is an R-tree's: go down by the lane that fits best. The tree gains and loses height
//! only at the root, so its leaves stay at one depth.
//!
//! | When a node | Then |
//! |---|---|
//! | Overflows | An entry spills to a sibling that is near and has room. Failing that the node is split, unless nodes are scarce and its siblings have room, in which case they are all regrouped |
//! | Loses an entry | It and its siblings are regrouped if they can do with one node fewer |
//! | Swells, as its boxes drift | Its outermost entry is inserted afresh, as in an R*-tree |
//!
//! These do the job of Box2D's rotations. None reaches beyond a node's siblings, so no edit is ever
//! much dearer than another.

use k14_geom::{Aabb, Vec2};

use super::node::{Lane, Node, NodeRef, Place, Size, half_perimeter};
use super::regroup::Pool;
use super::scratch::{join_bits, low_bits};
use super::tree::{Entry, Tree};
use super::wear::nodes_before_scarcity;
use crate::simd::*;
use crate::work;

/// What a metre between the centres of a lane and a new entry costs, against a metre of growth. By
/// growth alone, a lane that has swollen would take in all around it, and never shrink.
const OFF_CENTER_COST: f32 = 0.3;
/// How many more paths down the tree an insertion may try, after the most promising.
const DETOURS: usize = 2;
/// How much a spill may add to the sibling's half perimeter, as a part of the full node's.
const SPILL_GROWTH_ALLOWED: f32 = 0.1;
/// While nodes are scarce, siblings are regrouped whenever that leaves each with at most this many
/// entries and saves a node.
const TIGHT_FILL: usize = 7;
/// The same for other times, when a regrouping is worth its cost only to speed up queries.
const LOOSE_FILL: usize = 4;
/// The bits that a lane's number takes in a key.
const LANE_BITS: u32 = LANES as u32 - 1;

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
        let mut best = u64::MAX;
        while tried < found {
            let mut at = starts[tried];
            tried += 1;
            loop {
                work::count(1);
                let node = &self.nodes[at.index()];
                let key = keys(misfit(simd, node, bounds), node.is_used(simd)).reduce_min();
                let lane = cheapest(key);
                if at.height() == height {
                    best = best.min(join_bits(key, Place::new(at.index(), lane).to_bits()));
                    break;
                }
                let others = node.overlapping(simd, inside_out).to_bitmask() & !(1 << lane);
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
            work::count(1);
            let fill = &mut self.links[parent.node()].lanes[parent.lane()];
            *fill -= 1;
            if *fill == 0 {
                self.clear_lane(parent);
                self.free_node(node);
            } else {
                let (children, entries) = self.links[parent.node()].family_size();
                let fill = if self.are_nodes_scarce() {
                    TIGHT_FILL
                } else {
                    LOOSE_FILL
                };
                if entries > fill * (children - 1) {
                    break;
                }
                self.regroup_children(parent.node(), None, children - 1);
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
            work::count(1);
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
            if size.has_swollen_from(links.least_size) {
                swollen = swollen.or(Some(node));
            }
            node = parent.node();
        }
    }

    /// Takes out the entry that reaches farthest from the others, and finds it the best place.
    pub(super) fn reinsert_straggler(&mut self, index: usize) {
        let node = &self.nodes[index];
        let used = node.used();
        // Whatever comes of this, the node's size afterwards is its new standard.
        self.links[index].least_size = Size::UNKNOWN;
        if used.count_ones() < 2 {
            return;
        }
        let share = 1.0 / used.count_ones() as f32;
        let middle: Vec2 = set_bits(used)
            .map(|lane| node.bounds(lane).center() * share)
            .sum();
        let reach = |&lane: &usize| {
            let bounds = node.bounds(lane);
            let offset = (bounds.center() - middle).abs() + bounds.size() * 0.5;
            // It is not negative, so its bits sort as it does.
            offset.length_squared().to_bits()
        };
        let place = Place::new(index, set_bits(used).max_by_key(reach).unwrap_or(0));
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

    fn are_nodes_scarce(&self) -> bool {
        self.state.nodes_in_use > nodes_before_scarcity(self.state.peak_len)
    }

    /// Puts an entry in a node whose ancestors' lanes already hold it.
    fn add_entry(&mut self, at: NodeRef, entry: Entry) {
        if self.put_if_room(at, entry) {
            return;
        }
        let parent = self.links[at.index()].parent;
        if parent != Place::NONE {
            if self.spill(at, parent, entry) {
                return;
            }
            let (children, entries) = self.links[parent.node()].family_size();
            if self.are_nodes_scarce() && entries < TIGHT_FILL * children + children / 2 {
                self.regroup_children(parent.node(), Some(entry), children);
                return;
            }
        }
        self.split(at, entry);
    }

    fn put_if_room(&mut self, at: NodeRef, entry: Entry) -> bool {
        work::count(1);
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

    /// Makes room in a full node by passing an entry, perhaps the `extra` one, to a sibling. Returns
    /// false if none with room is near enough.
    fn spill(&mut self, at: NodeRef, parent: Place, extra: Entry) -> bool {
        let node = &self.nodes[at.index()];
        let above = &self.nodes[parent.node()];
        let fills = &self.links[parent.node()].lanes;
        // The key of the least growth, which sibling has it, and which lane goes there.
        let (key, sibling, leaver) = vectorized!(self.state.level, simd => {
            let is_used = above.is_used(simd);
            let has_room = is_used & u32x8::load_array_ref(simd, fills).simd_lt(LANES as u32);
            let (old, grown) = sizes_with(simd, above, extra.lane.bounds);
            let extra_key = keys(grown - old, has_room).reduce_min();
            let mut least = u32x8::splat(simd, u32::MAX);
            for sibling in set_bits(has_room.to_bitmask()) {
                let bounds = above.bounds(sibling);
                let (_, grown) = sizes_with(simd, node, bounds);
                let growth = (grown - half_perimeter(bounds)).abs().to_bits();
                least = least.min(growth & !LANE_BITS | sibling as u32);
            }
            let key = least.reduce_min();
            if extra_key <= key {
                (extra_key, cheapest(extra_key), None)
            } else {
                (key, cheapest(key), set_bits(least.simd_eq(key).to_bitmask()).next())
            }
        });
        // With no room anywhere the key is NaN.
        if !(f32::from_bits(key) <= SPILL_GROWTH_ALLOWED * half_perimeter(self.bounds_at(parent))) {
            return false;
        }
        let mut spilled = extra;
        if let Some(lane) = leaver {
            let place = Place::new(at.index(), lane);
            spilled = self.entry(place);
            self.clear_lane(place);
            self.put(at, lane, extra);
        }
        let summary = self.nodes[at.index()].summary(at);
        self.links[at.index()].least_size = Size::of(summary.bounds);
        let above = &mut self.nodes[parent.node()];
        above.set_lane(parent.lane(), summary);
        above.enlarge(sibling, spilled.lane.bounds, spilled.lane.categories);
        let sibling = above.child(sibling);
        self.put_if_room(sibling, spilled)
    }

    /// Divides a full node's entries and one more between it and a new sibling.
    fn split(&mut self, at: NodeRef, extra: Entry) {
        let sibling = self.new_node(at.height());
        let mut pool = Pool::<{ 2 * LANES }>::new();
        pool.push(extra);
        self.empty_into(at.index(), &mut pool);
        let mut halves = [extra; 2];
        self.deal(&pool, &[at, sibling], &mut halves);
        let [kept, parted] = halves;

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

/// Each lane's half perimeter, and what that would be if it held `bounds` too.
#[inline(always)]
fn sizes_with<S: Simd>(simd: S, node: &Node, bounds: Aabb) -> (f32x8<S>, f32x8<S>) {
    let min_x = load(simd, &node.min_x);
    let min_y = load(simd, &node.min_y);
    let max_x = load(simd, &node.max_x);
    let max_y = load(simd, &node.max_y);
    // No operand is NaN and the sign of a zero is dropped later, so the quick `min` and `max` give
    // the same keys everywhere.
    let width = max_x.max(bounds.max.x) - min_x.min(bounds.min.x);
    let height = max_y.max(bounds.max.y) - min_y.min(bounds.min.y);
    ((max_x - min_x) + (max_y - min_y), width + height)
}

/// The cost of putting `bounds` under each lane.
#[inline(always)]
fn misfit<S: Simd>(simd: S, node: &Node, bounds: Aabb) -> f32x8<S> {
    let (old, grown) = sizes_with(simd, node, bounds);
    let doubled_center = bounds.min + bounds.max;
    let x = load(simd, &node.min_x) + load(simd, &node.max_x) - doubled_center.x;
    let y = load(simd, &node.min_y) + load(simd, &node.max_y) - doubled_center.y;
    (grown - old) + (x.abs() + y.abs()) * (0.5 * OFF_CENTER_COST)
}

/// Whole numbers that sort as the costs do, with the lane's number in the lowest bits. Lanes that
/// are not `allowed` come after all the others, even those whose cost has overflowed.
#[inline(always)]
fn keys<S: Simd>(cost: f32x8<S>, allowed: mask32x8<S>) -> u32x8<S> {
    let simd = cost.token();
    let lane_numbers = u32x8::load_array_ref(simd, &[0, 1, 2, 3, 4, 5, 6, 7]);
    let bits = cost.abs().to_bits().min(f32::INFINITY.to_bits());
    allowed.select(
        bits & !LANE_BITS | lane_numbers,
        u32x8::splat(simd, u32::MAX),
    )
}

/// The lane that a key belongs to.
#[inline(always)]
fn cheapest(key: u32) -> usize {
    (key & LANE_BITS) as usize
}
