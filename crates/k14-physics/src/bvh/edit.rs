//! Adding, moving and removing boxes.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use k14_geom::{Aabb, Vec2};

use super::node::{Kin, Lane, Node, NodeRef, Place, girth};
use super::scratch::make_room;
use super::{BoxDef, BoxId, Bvh, MAX_BOXES, Slot, admit};
use crate::simd::*;
use crate::{Categories, Error};

/// A lane on its way to a new place. `slot` and `moved` matter only in leaves.
#[derive(Clone, Copy)]
struct Arrival {
    lane: Lane,
    slot: u32,
    moved: bool,
}

impl Bvh {
    /// Adds one box, which counts as moved.
    pub fn insert(&mut self, def: BoxDef) -> Result<BoxId, Error> {
        let lane = self.lane_for(def, self.state.len)?;
        make_room(&mut self.slots, self.state.len + 1);
        let id = self.claim_slot();
        self.attach(Arrival {
            lane,
            slot: id.index,
            moved: true,
        });
        self.after_edit();
        Ok(id)
    }

    /// Adds many boxes at once, far quicker than one by one, and returns their ids in order. If any is refused, none
    /// is added.
    pub fn extend(&mut self, defs: impl IntoIterator<Item = BoxDef>) -> Result<Vec<BoxId>, Error> {
        let defs = defs.into_iter();
        let (old_nodes, expected) = (self.nodes.len(), defs.size_hint().0.min(MAX_BOXES));
        self.reserve_for(self.state.len + expected);
        let mut count = 0;
        for def in defs {
            let lane = self
                .lane_for(def, self.state.len + count)
                .inspect_err(|_| self.truncate(old_nodes))?;
            if count % LANES == 0 {
                self.push_node(Kin::LEAF);
            }
            self.nodes[old_nodes + count / LANES].set_lane(count % LANES, lane);
            count += 1;
        }
        make_room(&mut self.slots, self.state.len + count);
        let claim = |offset: usize| {
            let (id, node) = (self.claim_slot(), old_nodes + offset / LANES);
            self.kin[node].slots[offset % LANES] = id.index;
            self.moved[node] |= 1 << (offset % LANES);
            id
        };
        let ids: Vec<BoxId> = (0..count).map(claim).collect();
        if count * 32 >= self.state.len {
            self.rebuild();
            return Ok(ids);
        }
        let lanes: Vec<Lane> = (0..count)
            .map(|offset| self.nodes[old_nodes + offset / LANES].lane(offset % LANES))
            .collect();
        self.truncate(old_nodes);
        for (lane, id) in lanes.into_iter().zip(&ids) {
            self.attach(Arrival {
                lane,
                slot: id.index,
                moved: true,
            });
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
        let next = self.state.free_slot.replace(id.index).unwrap_or(u32::MAX);
        self.slots[id.index as usize] = Slot {
            place: AtomicU32::new(next),
            generation: id.generation.wrapping_add(1),
        };
        self.state.len -= 1;
        self.after_edit();
        true
    }

    /// Gives a box new bounds, near or far, and marks it as moved.
    #[inline]
    pub fn move_to(&mut self, id: BoxId, bounds: Aabb) -> Result<(), Error> {
        let (place, bounds) = (self.place_of(id)?, admit(self.state.wrap, bounds)?);
        let parent = self.kin[place.node()].parent;
        let home = if parent == Place::NONE {
            bounds
        } else {
            self.nodes[parent.node()].bounds(parent.lane())
        };
        if girth(home.union(bounds)) <= 1.5 * girth(home) {
            self.nodes[place.node()].set_bounds(place.lane(), bounds);
            self.moved[place.node()] |= 1 << place.lane();
            self.enclose(parent, bounds, 0);
        } else {
            let lane = Lane {
                bounds,
                ..self.nodes[place.node()].lane(place.lane())
            };
            self.detach(place);
            self.attach(Arrival {
                lane,
                slot: id.index,
                moved: true,
            });
        }
        self.after_edit();
        Ok(())
    }

    /// Changes what query masks are matched against.
    pub fn set_categories(&mut self, id: BoxId, categories: Categories) -> Result<(), Error> {
        let place = self.place_of(id)?;
        self.nodes[place.node()].categories[place.lane()] = categories.bits();
        self.enclose(
            self.kin[place.node()].parent,
            Aabb::EMPTY,
            categories.bits(),
        );
        self.after_edit();
        Ok(())
    }

    #[inline]
    fn lane_for(&self, def: BoxDef, already_held: usize) -> Result<Lane, Error> {
        if already_held >= MAX_BOXES {
            return Err(Error::Full);
        }
        Ok(Lane {
            bounds: admit(self.state.wrap, def.bounds)?,
            payload: def.tag,
            categories: def.categories.bits(),
        })
    }

    #[inline]
    fn claim_slot(&mut self) -> BoxId {
        self.state.len += 1;
        let Some(index) = self.state.free_slot else {
            self.slots.push(Slot {
                place: AtomicU32::new(0),
                generation: 0,
            });
            return BoxId {
                index: self.slots.len() as u32 - 1,
                generation: 0,
            };
        };
        let slot = &mut self.slots[index as usize];
        self.state.free_slot = Some(slot.place.load(Relaxed)).filter(|&next| next != u32::MAX);
        slot.generation = slot.generation.wrapping_add(1);
        BoxId {
            index,
            generation: slot.generation,
        }
    }

    /// Grows the lanes from `place` up to the root, as far as they need it.
    #[inline]
    fn enclose(&mut self, mut place: Place, bounds: Aabb, categories: u32) {
        while place != Place::NONE {
            let (node, lane) = (&mut self.nodes[place.node()], place.lane());
            if node.bounds(lane).encloses(bounds) && categories & !node.categories[lane] == 0 {
                return;
            }
            node.set_bounds(lane, node.bounds(lane).union(bounds));
            node.categories[lane] |= categories;
            place = self.kin[place.node()].parent;
        }
    }

    /// Empties a leaf's lane and shrinks the lanes above it. Nodes left empty stay unused until the next rebuild.
    fn detach(&mut self, mut place: Place) {
        self.nodes[place.node()].set_lane(place.lane(), Lane::EMPTY);
        self.moved[place.node()] &= !(1 << place.lane());
        while let parent = self.kin[place.node()].parent
            && parent != Place::NONE
        {
            let own = NodeRef(self.nodes[parent.node()].payload[parent.lane()]);
            let summary = self.nodes[place.node()].summary(own);
            self.nodes[parent.node()].set_lane(parent.lane(), summary);
            place = parent;
        }
        if self.nodes[place.node()].used() == 0 {
            self.kin[place.node()] = Kin::LEAF;
            self.state.root = NodeRef::new(place.node(), 0);
        }
    }

    fn attach(&mut self, arrival: Arrival) {
        let (bounds, mut at) = (arrival.lane.bounds, self.state.root);
        while at.height() > 0 {
            let node = &mut self.nodes[at.index()];
            // Least growth wins, with the smaller box preferred among those that need none.
            let cost = |&lane: &usize| {
                (girth(node.bounds(lane).union(bounds)) - 0.9 * girth(node.bounds(lane))).to_bits()
            };
            let lane = set_bits(node.used()).min_by_key(cost).unwrap_or(0);
            node.set_bounds(lane, node.bounds(lane).union(bounds));
            node.categories[lane] |= arrival.lane.categories;
            at = NodeRef(node.payload[lane]);
        }
        self.add_lane(at, arrival);
    }

    /// Puts a lane in a node, splitting it and then its ancestors as they overflow.
    fn add_lane(&mut self, at: NodeRef, arrival: Arrival) {
        if let Some(free) = set_bits(!self.nodes[at.index()].used() & ALL_LANES).next() {
            return self.settle(at, free, arrival);
        }
        let (kin, mut all) = (self.kin[at.index()], [arrival; LANES + 1]);
        (0..LANES).for_each(|lane| all[lane] = self.arrival(at.index(), lane));
        let spread = Aabb::of_points(all.iter().map(|entry| entry.lane.bounds.center())).size();
        let axis = if spread.x > spread.y {
            Vec2::X
        } else {
            Vec2::Y
        };
        all.sort_unstable_by(|a, b| {
            a.lane
                .bounds
                .center()
                .dot(axis)
                .total_cmp(&b.lane.bounds.center().dot(axis))
        });

        let sibling = NodeRef::new(self.push_node(kin), at.height());
        (self.nodes[at.index()], self.moved[at.index()]) = (Node::EMPTY, 0);
        for (rank, entry) in all.into_iter().enumerate() {
            self.settle(if rank < 5 { at } else { sibling }, rank % 5, entry);
        }
        let [kept, parted] = [at, sibling].map(|half| Arrival {
            lane: self.nodes[half.index()].summary(half),
            ..arrival
        });
        if kin.parent == Place::NONE {
            self.state.root = NodeRef::new(self.push_node(Kin::BRANCH), at.height() + 1);
            self.settle(self.state.root, 0, kept);
            self.settle(self.state.root, 1, parted);
        } else {
            self.nodes[kin.parent.node()].set_lane(kin.parent.lane(), kept.lane);
            self.add_lane(NodeRef::new(kin.parent.node(), at.height() + 1), parted);
        }
    }

    /// Moves some of a leaf's lanes to a new leaf that has no parent yet, and returns its index.
    pub(super) fn split_off(&mut self, leaf: usize, lanes: std::ops::Range<usize>) -> usize {
        let sibling = self.push_node(Kin::LEAF);
        for (new_lane, lane) in lanes.enumerate() {
            self.settle(NodeRef::new(sibling, 0), new_lane, self.arrival(leaf, lane));
            self.nodes[leaf].set_lane(lane, Lane::EMPTY);
            self.moved[leaf] &= !(1 << lane);
        }
        sibling
    }

    fn arrival(&self, node: usize, lane: usize) -> Arrival {
        Arrival {
            lane: self.nodes[node].lane(lane),
            slot: self.kin[node].slots[lane],
            moved: self.moved[node] >> lane & 1 != 0,
        }
    }

    fn settle(&mut self, at: NodeRef, lane: usize, arrival: Arrival) {
        let place = Place::new(at.index(), lane);
        self.nodes[at.index()].set_lane(lane, arrival.lane);
        if at.height() == 0 {
            self.kin[at.index()].slots[lane] = arrival.slot;
            self.moved[at.index()] |= u8::from(arrival.moved) << lane;
            self.slots[arrival.slot as usize]
                .place
                .store(place.0, Relaxed);
        } else {
            self.kin[NodeRef(arrival.lane.payload).index()].parent = place;
        }
    }

    #[inline]
    pub(super) fn push_node(&mut self, kin: Kin) -> usize {
        if self.nodes.len() == self.nodes.capacity() {
            self.reserve_nodes(self.nodes.len() + 1);
        }
        self.nodes.push(Node::EMPTY);
        self.kin.push(kin);
        self.moved.push(0);
        self.nodes.len() - 1
    }

    pub(super) fn truncate(&mut self, nodes: usize) {
        self.nodes.truncate(nodes);
        self.kin.truncate(nodes);
        self.moved.truncate(nodes);
    }
}
