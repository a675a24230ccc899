//! Finding overlapping pairs, by walking the tree against itself.

use k14_geom::Vec2;
use rayon::prelude::*;

use super::node::{Node, NodeRef};
use super::{Bvh, PARALLEL_FROM};
use crate::simd::*;

/// A large tree's work is always cut into this many shares, so the order of the pairs is the same on any thread count.
const SHARES: usize = 32;
/// Shares are made of meetings between nodes of this height: about 500 boxes a side.
const MEETING_HEIGHT: u32 = 2;
/// With fewer than one box in this many moved, a query for each is quicker than walking the whole tree.
const FEW_MOVED: usize = 8;

/// In a grid of lane against lane, bit `8 * row + column`.
const ABOVE_DIAGONAL: u64 = 0x0080_c0e0_f0f8_fcfe;
const DIAGONAL: u64 = 0x8040_2010_0804_0201;
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// A list of overlapping pairs. Keep it from frame to frame, and it stops allocating.
#[derive(Clone, Debug, Default)]
pub struct Pairs {
    shares: Vec<Share>,
    meetings: Vec<Meeting>,
}

#[derive(Clone, Debug, Default)]
#[repr(align(128))]
struct Share {
    found: Vec<[u32; 2]>,
    pending: Vec<Meeting>,
}

/// Two nodes of one height whose lanes are to be tested against each other, the first moved right by `shift`.
#[derive(Clone, Copy, Debug)]
struct Meeting {
    a: NodeRef,
    b: NodeRef,
    shift: f32,
}

impl Pairs {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many pairs there are.
    pub fn len(&self) -> usize {
        self.shares.iter().map(|share| share.found.len()).sum()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each pair once, as two tags with the lower first. The pairs are not sorted.
    pub fn iter(&self) -> impl Iterator<Item = [u32; 2]> + '_ {
        self.shares
            .iter()
            .flat_map(|share| &share.found)
            .map(|&[a, b]| [a.min(b), a.max(b)])
    }
}

impl Bvh {
    /// Lists every pair of boxes that overlap, whatever their categories, and clears the marks of movement.
    pub fn all_pairs(&mut self, pairs: &mut Pairs) {
        self.meet_self(pairs, false);
        self.moved.fill(0);
    }

    /// Lists the overlapping pairs in which a box was added or moved since pairs were last listed.
    pub fn moved_pairs(&mut self, pairs: &mut Pairs) {
        let moved: usize = vectorized!(self.state.level, _simd => self.moved.iter().map(|lanes| lanes.count_ones() as usize).sum());
        if moved * FEW_MOVED < self.state.len {
            self.share_out(&mut pairs.shares, self.moved.len(), moved * FEW_MOVED, |share, leaves| {
                vectorized!(self.state.level, simd => self.query_moved(simd, leaves, &mut share.found));
            });
        } else {
            self.meet_self(pairs, true);
        }
        self.moved.fill(0);
    }

    /// Cuts `0..items` into shares and runs each. `boxes` says how much work that is.
    fn share_out(
        &self,
        shares: &mut Vec<Share>,
        items: usize,
        boxes: usize,
        run: impl Fn(&mut Share, std::ops::Range<usize>) + Sync,
    ) {
        let count = if self.state.len >= PARALLEL_FROM {
            SHARES
        } else {
            1
        };
        shares.resize_with(count, Share::default);
        let run = |(rank, share): (usize, &mut Share)| {
            share.found.clear();
            run(share, items * rank / count..items * (rank + 1) / count);
        };
        if boxes >= PARALLEL_FROM && self.is_parallel() {
            shares
                .par_iter_mut()
                .enumerate()
                .with_max_len(1)
                .for_each(run);
        } else {
            shares.iter_mut().enumerate().for_each(run);
        }
    }

    fn meet_self(&self, Pairs { shares, meetings }: &mut Pairs, only_moved: bool) {
        let root = self.state.root;
        meetings.clear();
        meetings.extend(
            [Some(0.0), self.state.wrap.period()]
                .into_iter()
                .flatten()
                .map(|shift| Meeting {
                    a: root,
                    b: root,
                    shift,
                }),
        );
        let mut opened = 0;
        while let Some(&meeting) = meetings
            .get(opened)
            .filter(|meeting| meeting.a.height() > MEETING_HEIGHT)
        {
            vectorized!(self.state.level, simd => self.open(simd, meeting, meetings));
            opened += 1;
        }
        let meetings = &meetings[opened..];
        self.share_out(
            shares,
            meetings.len(),
            self.state.len,
            |Share { found, pending }, range| {
                vectorized!(self.state.level, simd => for &first in &meetings[range] {
                    pending.clear();
                    pending.push(first);
                    let mut next = 0;
                    while let Some(&meeting) = pending.get(next) {
                        next += 1;
                        if meeting.a.height() > 0 {
                            self.open(simd, meeting, pending);
                        } else {
                            self.report(simd, meeting, only_moved, found);
                        }
                    }
                });
            },
        );
    }

    #[inline(always)]
    fn open<S: Simd>(&self, simd: S, meeting: Meeting, into: &mut Vec<Meeting>) {
        let (a, b) = (
            &self.nodes[meeting.a.index()],
            &self.nodes[meeting.b.index()],
        );
        for cell in set_bits(grid(simd, a, b, meeting, ABOVE_DIAGONAL | DIAGONAL)) {
            let (a, b) = (
                NodeRef(a.payload[cell / LANES % LANES]),
                NodeRef(b.payload[cell % LANES]),
            );
            into.push(Meeting { a, b, ..meeting });
        }
    }

    #[inline(always)]
    fn report<S: Simd>(
        &self,
        simd: S,
        meeting: Meeting,
        only_moved: bool,
        found: &mut Vec<[u32; 2]>,
    ) {
        let mut wanted = u64::MAX;
        if only_moved {
            let in_every_row = |node: NodeRef| u64::from(self.moved[node.index()]) * FIRST_COLUMN;
            // Adding 127 to a byte that holds one bit or none carries into its top bit, or does not.
            let rows =
                (((in_every_row(meeting.a) & DIAGONAL) + 0x7f * FIRST_COLUMN) >> 7) & FIRST_COLUMN;
            wanted = (rows * 0xff) | in_every_row(meeting.b);
        }
        let (a, b) = (
            &self.nodes[meeting.a.index()],
            &self.nodes[meeting.b.index()],
        );
        for cell in set_bits(grid(simd, a, b, meeting, ABOVE_DIAGONAL) & wanted) {
            found.push([a.payload[cell / LANES % LANES], b.payload[cell % LANES]]);
        }
    }

    #[inline(always)]
    fn query_moved<S: Simd>(
        &self,
        simd: S,
        leaves: std::ops::Range<usize>,
        found: &mut Vec<[u32; 2]>,
    ) {
        let (period, whole) = (self.state.wrap.period(), self.bounds());
        let shifts = period.map_or([0.0; 3], |period| [0.0, period, -period]);
        for own_leaf in leaves {
            for own_lane in set_bits(self.moved[own_leaf].into()) {
                let own = self.nodes[own_leaf].lane(own_lane);
                for &shift in &shifts[..if period.is_some() { 3 } else { 1 }] {
                    let image = own.bounds.translated(Vec2::X * shift);
                    if !image.overlaps(whole) {
                        continue;
                    }
                    self.walk(
                        simd,
                        image,
                        None,
                        #[inline(always)]
                        |index, leaf, lanes| {
                            // Of two moved boxes, the one earlier in the tree reports the pair.
                            let not_later = if index == own_leaf {
                                (2 << own_lane) - 1
                            } else {
                                0xff * u64::from(index < own_leaf)
                            };
                            for lane in
                                set_bits(lanes & !(not_later & u64::from(self.moved[index])))
                            {
                                found.push([own.payload, leaf.payload[lane % LANES]]);
                            }
                        },
                    );
                }
            }
        }
    }
}

/// Which lanes of `a` overlap which of `b`. When a node meets itself only the `own_cells` are wanted.
#[inline(always)]
fn grid<S: Simd>(simd: S, a: &Node, b: &Node, meeting: Meeting, own_cells: u64) -> u64 {
    let (min_x, max_x) = (
        load(simd, &b.min_x) - meeting.shift,
        load(simd, &b.max_x) - meeting.shift,
    );
    let (min_y, max_y) = (load(simd, &b.min_y), load(simd, &b.max_y));
    let mut cells = 0;
    for row in 0..LANES {
        let across = min_x.simd_le(a.max_x[row]) & max_x.simd_ge(a.min_x[row]);
        cells |= (across & min_y.simd_le(a.max_y[row]) & max_y.simd_ge(a.min_y[row])).to_bitmask()
            << (LANES * row);
    }
    cells
        & if (meeting.a == meeting.b) & (meeting.shift == 0.0) {
            own_cells
        } else {
            u64::MAX
        }
}
