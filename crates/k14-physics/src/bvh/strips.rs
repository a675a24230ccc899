//! Dealing the boxes into horizontal strips by a counting sort: the first half of a sweep.
//!
//! A box is copied to every strip that it reaches. Two boxes may share several strips, so a pair
//! belongs to the strip in which the higher of their bottoms lies. In a world that wraps, a box
//! that may reach across the seam is also copied one period to the left.

use k14_geom::Vec2;

use super::layout::{Layout, X_BITS};
use super::node::{Lane, Node};
use super::tree::Tree;
use crate::simd::*;
use crate::work;

/// The most copies there may be for each box. Strips are made taller until that holds.
const MAX_COPIES_PER_BOX: usize = 2;
/// How many leaves' boxes are dealt to their first strips before any go to their others. Doing the
/// two apart saves a mispredicted branch a leaf.
const LEAVES_AT_ONCE: usize = 32;

/// Two copies that share one of these flags are not paired.
pub(super) const UNMOVED: u32 = 1 << X_BITS;
pub(super) const SHIFTED: u32 = 2 << X_BITS;

pub(super) const SIDES: usize = 4;
const BOTTOM: usize = 1;

/// A copy of a box in one strip.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Record {
    /// Left, bottom, right and top. The bottom is minus infinity in all but the box's lowest strip.
    pub sides: [f32; SIDES],
    pub tag: u32,
    /// The left side by [`Layout::x`], and above that the flags.
    pub key: u32,
}

/// The boxes, strip by strip.
#[derive(Clone, Debug, Default)]
pub(super) struct Strips {
    records: Vec<Record>,
    /// Where each strip's records end. One more, which is never read, takes the unused lanes.
    ends: Vec<u32>,
    /// The copies from across the seam, each leaf with its marks of movement.
    shifted: Vec<(Node, u8)>,
}

/// A leaf to be dealt.
#[derive(Clone, Copy)]
struct Source<'a> {
    leaf: &'a Node,
    moved: u8,
    flags: u32,
}

impl Strips {
    pub fn count(&self) -> usize {
        self.ends.len() - 1
    }

    pub fn get(&self, strip: usize) -> &[Record] {
        let start = strip.checked_sub(1).map_or(0, |below| self.ends[below]);
        &self.records[start as usize..self.ends[strip] as usize]
    }

    /// Deals out a tree's boxes, reading only its leaves. It may make the layout's strips taller.
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, tree: &Tree, layout: &mut Layout) {
        work::count_nodes(tree.nodes.len());
        self.shift_across_seam(simd, tree);
        let Self {
            records,
            ends,
            shifted,
        } = self;
        let own = tree.leaves().map(|(index, leaf)| Source {
            leaf,
            moved: tree.moved.of(index),
            flags: 0,
        });
        let sources = own.chain(shifted.iter().map(|(leaf, moved)| Source {
            leaf,
            moved: *moved,
            flags: SHIFTED,
        }));

        let most = MAX_COPIES_PER_BOX * (tree.state.len + LANES * shifted.len());
        ends.clear();
        ends.reserve(Layout::most_strips(tree.state.len) + 2);
        let total = loop {
            let (copies, total) = find_starts(simd, sources.clone(), *layout, ends);
            if copies <= most {
                break total;
            }
            layout.y = layout.y.coarser();
        };
        if records.len() < total {
            // All that a later frame could need, of which only what is used is ever touched.
            records.reserve(total.max(most + tree.state.len / 2) - records.len());
            records.resize(total, Record::default());
        }
        deal(simd, sources, *layout, ends, records);
    }

    #[inline(always)]
    fn shift_across_seam<S: Simd>(&mut self, simd: S, tree: &Tree) {
        self.shifted.clear();
        let Some(period) = tree.state.wrap.period() else {
            return;
        };
        let mut leftmost = f32x8::splat(simd, f32::INFINITY);
        for (_, leaf) in tree.leaves() {
            leftmost = wide_min(leftmost, load(simd, &leaf.min_x));
        }
        let leftmost = leftmost.reduce_min();
        let mut count = 0;
        for (index, leaf) in tree.leaves() {
            let reaches = (load(simd, &leaf.max_x) - period).simd_ge(leftmost);
            for lane in set_bits(reaches.to_bitmask()) {
                if count % LANES == 0 {
                    self.shifted.push((Node::EMPTY, 0));
                }
                let (copy, moved) = &mut self.shifted[count / LANES];
                let contents = Lane {
                    bounds: leaf.bounds(lane).translated(Vec2::NEG_X * period),
                    ..leaf.lane(lane)
                };
                copy.set_lane(count % LANES, contents);
                *moved |= (tree.moved.of(index) >> lane & 1) << (count % LANES);
                count += 1;
            }
        }
    }
}

/// Turns a vector for each of four boxes into a vector for each of their sides, or back.
#[inline(always)]
pub(super) fn transpose<S: Simd>([a, b, c, d]: [f32x4<S>; SIDES]) -> [f32x4<S>; SIDES] {
    let even = a.interleave(c);
    let odd = b.interleave(d);
    let (first, second) = even.0.interleave(odd.0);
    let (third, fourth) = even.1.interleave(odd.1);
    [first, second, third, fourth]
}

/// The lowest and the highest strip of each lane. Unused lanes get the one past the last.
#[inline(always)]
fn strips_reached<S: Simd>(simd: S, leaf: &Node, layout: Layout) -> [u32x8<S>; 2] {
    let is_used = leaf.is_used(simd);
    let nowhere = u32x8::splat(simd, layout.y.last + 1);
    [
        is_used.select(layout.y.steps(load(simd, &leaf.min_y)), nowhere),
        is_used.select(layout.y.steps(load(simd, &leaf.max_y)), nowhere),
    ]
}

/// Leaves in `starts` where each strip's records start. Returns how many there are, without and
/// with those of unused lanes.
#[inline(always)]
fn find_starts<'a, S: Simd>(
    simd: S,
    sources: impl Iterator<Item = Source<'a>>,
    layout: Layout,
    starts: &mut Vec<u32>,
) -> (usize, usize) {
    // First, how many more boxes each strip has than the one below.
    starts.clear();
    starts.resize(layout.y.last as usize + 3, 0);
    let changes = &mut starts[..];
    for source in sources {
        let [lowest, highest] = strips_reached(simd, source.leaf, layout);
        for strip in lowest.to_array() {
            changes[strip as usize] = changes[strip as usize].wrapping_add(1);
        }
        for strip in (highest + 1).to_array() {
            changes[strip as usize] = changes[strip as usize].wrapping_sub(1);
        }
    }
    starts.pop();
    let mut count = 0u32;
    let mut total = 0;
    for start in starts {
        count = count.wrapping_add(*start);
        *start = total as u32;
        total += count as usize;
    }
    (total - count as usize, total)
}

/// Writes the records. Each strip's entry in `next` goes from its start to its end.
#[inline(always)]
fn deal<'a, S: Simd>(
    simd: S,
    mut sources: impl Iterator<Item = Source<'a>>,
    layout: Layout,
    next: &mut [u32],
    records: &mut [Record],
) {
    const BOXES_AT_ONCE: usize = LEAVES_AT_ONCE * LANES;
    let lane_bits = u32x8::load_array_ref(simd, &[1, 2, 4, 8, 16, 32, 64, 128]);
    // For each box that goes on into another strip: its last record, its strip, and its highest.
    let mut tall = [[0; BOXES_AT_ONCE + LANES]; 3];
    loop {
        let mut leaves = 0;
        let mut count = 0;
        for Source { leaf, moved, flags } in sources.by_ref().take(LEAVES_AT_ONCE) {
            leaves += 1;
            let [lowest, highest] = strips_reached(simd, leaf, layout);
            let flags = (lane_bits & u32::from(moved)).simd_eq(0).select(
                u32x8::splat(simd, flags | UNMOVED),
                u32x8::splat(simd, flags),
            );
            let keys = (layout.x.steps(load(simd, &leaf.min_x)) | flags).to_array();
            let left = load(simd, &leaf.min_x).split();
            let bottom = load(simd, &leaf.min_y).split();
            let right = load(simd, &leaf.max_x).split();
            let top = load(simd, &leaf.max_y).split();
            let boxes = [
                transpose([left.0, bottom.0, right.0, top.0]),
                transpose([left.1, bottom.1, right.1, top.1]),
            ];
            let mut written = [0; LANES];
            for (lane, strip) in lowest.to_array().into_iter().enumerate() {
                let next = &mut next[strip as usize];
                written[lane] = *next;
                *next += 1;
                records[written[lane] as usize] = Record {
                    sides: boxes[lane / SIDES][lane % SIDES].to_array(),
                    tag: leaf.tag(lane),
                    key: keys[lane],
                };
            }
            let is_tall = highest.simd_gt(lowest);
            let columns = [u32x8::load_array(simd, written), lowest, highest];
            for (list, column) in tall.iter_mut().zip(columns) {
                column
                    .compress(is_tall)
                    .store_slice(&mut list[count..][..LANES]);
            }
            count += is_tall.to_bitmask().count_ones() as usize;
        }
        let [written, lowest, highest] = &tall;
        for ((&written, &lowest), &highest) in written[..count].iter().zip(lowest).zip(highest) {
            let mut record = records[written as usize];
            record.sides[BOTTOM] = f32::NEG_INFINITY;
            for next in &mut next[lowest as usize + 1..highest as usize + 1] {
                records[*next as usize] = record;
                *next += 1;
            }
        }
        if leaves < LEAVES_AT_ONCE {
            return;
        }
    }
}
