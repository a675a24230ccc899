//! Adding, moving and removing boxes.
//!
//! Each edit leaves the lanes above it exact, and touches only a few nodes at each height.

use k14_geom::{Aabb, Wrap};
use smallvec::SmallVec;

use super::node::{Lane, NodeLinks, Place, half_perimeter};
use super::slots::BoxId;
use super::tree::{BoxDef, Entry, MAX_BOXES, State, Tree, stored_form};
use super::wear::{MAX_HEIGHT, nodes_allowed};
use crate::error::Error;
use crate::filter::Categories;
use crate::simd::LANES;

/// Adding a leaf's worth of boxes at least, and more than one for every this many that are there,
/// is quicker by a rebuild than one at a time.
const BOXES_PER_ADDITION_TO_REBUILD: usize = 8;
/// A rebuild leaves room for a few more ids, so that the next insertion need not copy them all.
const BOXES_PER_SPARE_SLOT: usize = 64;
/// A moved box has jumped if it would stretch its leaf's perimeter by more than this factor.
const STRETCH_OF_A_JUMP: f32 = 1.5;

impl Tree {
    pub fn insert(&mut self, def: BoxDef) -> Result<BoxId, Error> {
        let lane = lane_for(self.state.wrap, def, self.state.len)?;
        Ok(self.insert_checked(lane))
    }

    pub fn extend(&mut self, defs: impl IntoIterator<Item = BoxDef>) -> Result<Vec<BoxId>, Error> {
        let mut defs = defs.into_iter();
        let many = (self.state.len / BOXES_PER_ADDITION_TO_REBUILD + 1).next_multiple_of(LANES);
        let mut first = SmallVec::<[Lane; LANES]>::new();
        while first.len() < many {
            let Some(def) = defs.next() else {
                return Ok(first.iter().map(|&one| self.insert_checked(one)).collect());
            };
            first.push(lane_for(
                self.state.wrap,
                def,
                self.state.len + first.len(),
            )?);
        }
        self.extend_by_rebuilding(&first, defs)
    }

    pub fn remove(&mut self, id: BoxId) -> bool {
        let Ok(place) = self.slots.place_of(id) else {
            return false;
        };
        self.detach(place);
        self.slots.free(id);
        self.state.len -= 1;
        self.end_edit();
        true
    }

    #[inline]
    pub fn move_to(&mut self, id: BoxId, bounds: Aabb) -> Result<(), Error> {
        let place = self.slots.place_of(id)?;
        let bounds = stored_form(self.state.wrap, bounds)?;
        self.move_checked(place, bounds);
        Ok(())
    }

    pub fn set_categories(&mut self, id: BoxId, categories: Categories) -> Result<(), Error> {
        let place = self.slots.place_of(id)?;
        self.nodes[place.node()].categories[place.lane()] = categories.bits();
        self.refit_upwards(place.node());
        Ok(())
    }

    fn insert_checked(&mut self, lane: Lane) -> BoxId {
        self.state.len += 1;
        self.state.peak_len = self.state.peak_len.max(self.state.len);
        self.slots.reserve(self.state.len);
        let id = self.slots.claim();
        let entry = Entry {
            lane,
            link: id.index,
            is_moved: true,
        };
        self.attach(entry, 0);
        self.end_edit();
        id
    }

    /// Adds the `first` boxes, which have been checked, and then the rest.
    fn extend_by_rebuilding(
        &mut self,
        first: &[Lane],
        rest: impl Iterator<Item = BoxDef>,
    ) -> Result<Vec<BoxId>, Error> {
        let (expected, _) = rest.size_hint();
        self.reserve_for(self.state.len + first.len() + expected.min(MAX_BOXES));

        // The boxes wait in new leaves that have no parent. The rebuild finds them there.
        let old_nodes = self.nodes.len();
        let count = self
            .push_waiting_leaves(first, rest)
            .inspect_err(|_| self.truncate_nodes(old_nodes))?;
        self.state.len += count;
        self.slots
            .reserve(self.state.len + self.state.len / BOXES_PER_SPARE_SLOT);
        let ids = self.slots.claim_many(count);
        let moved = &mut self.moved.all_mut(self.nodes.len())[old_nodes..];
        for ((links, moved), ids) in self.links[old_nodes..]
            .iter_mut()
            .zip(moved)
            .zip(ids.chunks(LANES))
        {
            for (slot, id) in links.lanes.iter_mut().zip(ids) {
                *slot = id.index;
            }
            *moved = u8::MAX >> (LANES - ids.len());
        }
        self.rebuild(true);
        Ok(ids)
    }

    /// Puts the `first` boxes, which fill whole leaves, and then the rest in new leaves. Returns
    /// how many there are.
    fn push_waiting_leaves(
        &mut self,
        first: &[Lane],
        mut rest: impl Iterator<Item = BoxDef>,
    ) -> Result<usize, Error> {
        for group in first.chunks(LANES) {
            let leaf = self.push_node(NodeLinks::at_height(0));
            for (lane, &contents) in group.iter().enumerate() {
                self.nodes[leaf].set_lane(lane, contents);
            }
        }
        let State { wrap, len, .. } = self.state;
        let mut count = first.len();
        loop {
            // If it stays empty, the rebuild drops it.
            let leaf = self.push_node(NodeLinks::at_height(0));
            let leaf = &mut self.nodes[leaf];
            for lane in 0..LANES {
                let Some(def) = rest.next() else {
                    return Ok(count);
                };
                leaf.set_lane(lane, lane_for(wrap, def, len + count)?);
                count += 1;
            }
        }
    }

    fn move_checked(&mut self, place: Place, bounds: Aabb) {
        let leaf = place.node();
        let parent = self.links[leaf].parent;
        let has_jumped = parent != Place::NONE && {
            let around = self.bounds_at(parent);
            half_perimeter(around.union(bounds)) > STRETCH_OF_A_JUMP * half_perimeter(around)
        };
        if has_jumped {
            // Left in place, it would stretch all its ancestors after it. So would a box that has
            // crossed the seam.
            let mut entry = self.entry(place);
            entry.lane.bounds = bounds;
            entry.is_moved = true;
            self.detach(place);
            self.attach(entry, 0);
        } else {
            self.nodes[leaf].set_bounds(place.lane(), bounds);
            self.moved.add(leaf, 1 << place.lane());
            let Some(swollen) = self.refit_upwards(leaf) else {
                return;
            };
            self.reinsert_straggler(swollen);
        }
        self.end_edit();
    }

    /// Ends every edit that may have changed the tree's shape.
    #[inline]
    fn end_edit(&mut self) {
        self.lower_root();
        // A last resort, which guarantees the bounds on memory and on the traversal stacks.
        // `balance` keeps well clear of it.
        if self.state.nodes_in_use > nodes_allowed(self.state.peak_len)
            || self.state.root.height() >= MAX_HEIGHT
        {
            self.rebuild(true);
        }
    }
}

/// A new box as it is stored, in a tree that already holds this many.
#[inline(always)]
fn lane_for(wrap: Wrap, def: BoxDef, held: usize) -> Result<Lane, Error> {
    if held >= MAX_BOXES {
        return Err(Error::Full);
    }
    Ok(Lane {
        bounds: stored_form(wrap, def.bounds)?,
        payload: def.tag,
        categories: def.categories.bits(),
    })
}
