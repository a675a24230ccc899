//! Dealing the entries of a few siblings out afresh, so that each gets an even and compact share.
//!
//! The entries are halved along the axis on which their centres are more spread out, and the halves
//! likewise, as in a k-d tree.

use k14_geom::{Aabb, Vec2};

use super::node::{Node, NodeRef, Place, Size};
use super::tree::{Entry, Tree};
use crate::simd::*;
use crate::work;

/// The most entries that one node's children can hold.
const FAMILY: usize = LANES * LANES;
/// The bits that an entry's number takes in a key.
const INDEX_BITS: i32 = FAMILY as i32 - 1;

/// Up to `N` entries that have no node. `N` is a multiple of [`LANES`].
pub(super) struct Pool<const N: usize> {
    entries: [Entry; N],
    len: usize,
}

impl<const N: usize> Pool<N> {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            entries: [Entry::default(); N],
            len: 0,
        }
    }

    #[inline(always)]
    pub fn push(&mut self, entry: Entry) {
        self.entries[self.len] = entry;
        self.len += 1;
    }

    /// Where the share of the node of this rank starts, if there are this many `nodes`.
    #[inline(always)]
    fn share_start(&self, rank: usize, nodes: usize) -> usize {
        (self.len * rank) as u16 as usize / nodes
    }

    /// The entries' numbers, arranged so that each share is a compact group.
    #[inline(always)]
    fn arrange<S: Simd>(&self, simd: S, nodes: usize) -> [u8; N] {
        let mut centers = [Vec2::ZERO; N];
        for (center, entry) in centers.iter_mut().zip(&self.entries[..self.len]) {
            *center = entry.lane.bounds.center();
        }
        let mut order = std::array::from_fn(|index| index as u8);
        // Runs of nodes whose shares are still mixed, as the first rank and the one past the last.
        let mut pending = [(0, nodes); LANES];
        let mut count = usize::from(nodes > 1);
        while count > 0 {
            count -= 1;
            let (first, end) = pending[count];
            let run = self.share_start(first, nodes)..self.share_start(end, nodes);
            sort_along_wider_axis(simd, &centers, &mut order[run]);
            let middle = first.midpoint(end);
            for (first, end) in [(first, middle), (middle, end)] {
                pending[count] = (first, end);
                count += usize::from(end - first > 1);
            }
        }
        order
    }
}

/// Sorts with no branch on the data: an entry's rank is the number of keys below its own.
#[inline(always)]
fn sort_along_wider_axis<S: Simd, const N: usize>(simd: S, centers: &[Vec2; N], run: &mut [u8]) {
    let center = |index: u8| centers[usize::from(index) % N];
    let spread = Aabb::of_points(run.iter().map(|&index| center(index)));
    let axis = usize::from(spread.size().y > spread.size().x);
    let mut keys = [0; N];
    for (key, &index) in keys.iter_mut().zip(&*run) {
        // It is not negative, so its bits sort as it does.
        let offset = (center(index)[axis] - spread.min[axis]).abs();
        *key = offset.to_bits() as i32 & !INDEX_BITS | i32::from(index);
    }
    let len = run.len();
    let zero = i32x8::splat(simd, 0);
    let minus_one = i32x8::splat(simd, -1);
    let (vectors, _) = keys.as_chunks::<LANES>();
    for (first, own) in (0..len).step_by(LANES).zip(vectors) {
        let own_keys = i32x8::load_array_ref(simd, own);
        let mut ranks = zero;
        for &other in &keys[..len] {
            ranks -= own_keys.simd_gt(other).select(minus_one, zero);
        }
        for (&rank, &key) in ranks.to_array().iter().zip(own).take(len - first) {
            run[rank as usize] = (key & INDEX_BITS) as u8;
        }
    }
}

impl Tree {
    /// Deals all that is in a branch's children, and the `extra` entry, to the first `kept` of
    /// them, and frees the others. It changes nothing above the branch.
    pub(super) fn regroup_children(&mut self, branch: usize, extra: Option<Entry>, kept: usize) {
        let mut pool = Pool::<FAMILY>::new();
        if let Some(entry) = extra {
            pool.push(entry);
        }
        let mut children = [NodeRef::leaf(0); LANES];
        for (rank, lane) in set_bits(self.nodes[branch].used()).enumerate() {
            children[rank] = self.nodes[branch].child(lane);
            self.empty_into(children[rank].index(), &mut pool);
            if rank >= kept {
                self.free_node(children[rank].index());
            }
        }
        let mut summaries = [Entry::default(); LANES];
        self.deal(&pool, &children[..kept], &mut summaries);
        self.nodes[branch] = Node::EMPTY;
        self.links[branch].lanes = [0; LANES];
        let at = NodeRef::new(branch, self.links[branch].height.into());
        for (lane, &summary) in summaries[..kept].iter().enumerate() {
            self.put(at, lane, summary);
        }
    }

    /// Moves all of a node's entries to the pool.
    #[inline(always)]
    pub(super) fn empty_into<const N: usize>(&mut self, node: usize, pool: &mut Pool<N>) {
        work::count(1);
        for lane in set_bits(self.nodes[node].used()) {
            pool.push(self.entry(Place::new(node, lane)));
        }
        self.nodes[node] = Node::EMPTY;
        self.links[node].lanes = [0; LANES];
        self.moved.remove(node, u8::MAX);
    }

    /// Shares the pool among these empty nodes, and gives the entry that stands for each in its
    /// parent.
    pub(super) fn deal<const N: usize>(
        &mut self,
        pool: &Pool<N>,
        nodes: &[NodeRef],
        summaries: &mut [Entry],
    ) {
        let order = vectorized!(self.state.level, simd => pool.arrange(simd, nodes.len()));
        for (rank, (&at, summary)) in nodes.iter().zip(summaries).enumerate() {
            work::count(1);
            let share =
                pool.share_start(rank, nodes.len())..pool.share_start(rank + 1, nodes.len());
            let entries = order[share.clone()]
                .iter()
                .map(|&index| &pool.entries[usize::from(index) % N]);
            self.put_all(at, 0, entries);
            *summary = Entry {
                lane: self.nodes[at.index()].summary(at),
                link: share.len() as u32,
                is_moved: false,
            };
            self.links[at.index()].least_size = Size::of(summary.lane.bounds);
        }
    }
}
