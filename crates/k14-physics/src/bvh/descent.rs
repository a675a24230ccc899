//! Finding overlapping pairs from the hierarchy: by a query for each moved box, or by walking the
//! tree against itself.
//!
//! The walk starts with the root paired with itself. Testing a pair of nodes gives an 8 × 8 grid of
//! which lanes overlap. For branches each such cell is a pair of children to test in turn, and for
//! leaves it is a pair of boxes. All leaves are at one depth, so the two nodes of a pair are always
//! of one height.
//!
//! In a world that wraps, the root is also paired with its own image one period to the right. The
//! image to the left would find the same pairs the other way round.

use std::ops::Range;

use k14_geom::Vec2;

use super::budget::Budget;
use super::found::Found;
use super::node::{Node, NodeRef};
use super::tree::Tree;
use crate::simd::*;
use crate::work;

/// Tasks are made of pairs of nodes of this height: about 500 boxes a side.
const TASK_HEIGHT: u32 = 2;
/// A test of two nodes is not wasted if it finds this many pairs.
const PAIRS_WORTH_A_TEST: usize = 4;
/// Queries run up this much waste before they tell the budget, which other threads also write to.
const WASTE_AT_ONCE: usize = 1024;

/// A grid has bit `8 * row + column` for a lane of the first node (the row) against one of the
/// second (the column).
type Grid = u64;
const WHOLE_GRID: Grid = u64::MAX;
const ABOVE_DIAGONAL: Grid = 0x0080_c0e0_f0f8_fcfe;
const DIAGONAL: Grid = 0x8040_2010_0804_0201;
const FIRST_COLUMN: Grid = 0x0101_0101_0101_0101;

/// Two nodes of one height whose lanes are to be tested against each other, the first moved right
/// by `shift`.
#[derive(Clone, Copy, Debug)]
pub(super) struct NodePair {
    a: NodeRef,
    b: NodeRef,
    shift: f32,
}

/// Which pairs of boxes to list.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    All,
    Moved,
}

impl Tree {
    /// Does the top of the walk, and returns the pairs of nodes from which it goes on, or `None` if
    /// the budget ran out.
    pub fn open_top<'a>(
        &self,
        top: &'a mut Vec<NodePair>,
        budget: &Budget,
    ) -> Option<&'a [NodePair]> {
        let roots = |shift| NodePair {
            a: self.state.root,
            b: self.state.root,
            shift,
        };
        top.clear();
        top.push(roots(0.0));
        if let Some(period) = self.state.wrap.period() {
            top.push(roots(period));
        }
        // Breadth first, so that all that is left unopened is of one height.
        let mut opened = 0;
        while let Some(&pair) = top.get(opened)
            && pair.a.height() > TASK_HEIGHT
        {
            let queued = top.len();
            vectorized!(self.state.level, simd => self.open_branches(simd, pair, top));
            // Paid for when queued, so that the budget bounds the list's length too.
            if !budget.spend(top.len() - queued) {
                return None;
            }
            opened += 1;
        }
        Some(&top[opened..])
    }

    /// Finds the pairs of boxes beneath some pairs of nodes. Returns false if the budget ran out.
    #[inline(always)]
    pub fn walk_from<S: Simd>(
        &self,
        simd: S,
        starts: &[NodePair],
        wanted: Wanted,
        queue: &mut Vec<NodePair>,
        found: &mut Found,
        budget: &Budget,
    ) -> bool {
        for &start in starts {
            let found_before = found.len();
            queue.clear();
            queue.push(start);
            let mut next = 0;
            while let Some(&pair) = queue.get(next) {
                next += 1;
                if pair.a.is_leaf() {
                    self.open_leaves(simd, pair, wanted, found);
                } else {
                    self.open_branches(simd, pair, queue);
                }
            }
            let paid_for = (found.len() - found_before) / PAIRS_WORTH_A_TEST;
            if !budget.spend(queue.len().saturating_sub(paid_for)) {
                return false;
            }
        }
        true
    }

    /// Queues the pairs of children that overlap. That includes each child with itself, for the
    /// pairs within it.
    #[inline(always)]
    fn open_branches<S: Simd>(&self, simd: S, pair: NodePair, queue: &mut Vec<NodePair>) {
        let a = &self.nodes[pair.a.index()];
        let b = &self.nodes[pair.b.index()];
        for cell in set_bits(overlaps(simd, a, b, pair, ABOVE_DIAGONAL | DIAGONAL)) {
            queue.push(NodePair {
                a: a.child(cell / LANES),
                b: b.child(cell % LANES),
                shift: pair.shift,
            });
        }
    }

    /// Lists the pairs of boxes that overlap.
    #[inline(always)]
    fn open_leaves<S: Simd>(&self, simd: S, pair: NodePair, wanted: Wanted, found: &mut Found) {
        let wanted_cells = match wanted {
            Wanted::All => WHOLE_GRID,
            Wanted::Moved => {
                whole_rows(self.moved.of(pair.a.index()))
                    | whole_columns(self.moved.of(pair.b.index()))
            }
        };
        let a = &self.nodes[pair.a.index()];
        let b = &self.nodes[pair.b.index()];
        let cells = overlaps(simd, a, b, pair, ABOVE_DIAGONAL) & wanted_cells;
        found.append(
            LANES * LANES,
            #[inline(always)]
            |room| {
                for cell in set_bits(cells) {
                    room.push(a.tag(cell / LANES), b.tag(cell % LANES));
                }
            },
        );
    }

    /// Queries the tree with each moved box in these groups of marks. Returns false if the budget
    /// ran out.
    #[inline(always)]
    pub fn query_moved<S: Simd>(
        &self,
        simd: S,
        groups: Range<usize>,
        found: &mut Found,
        budget: &Budget,
    ) -> bool {
        let shifts: &[f32] = match self.state.wrap.period() {
            Some(period) => &[0.0, period, -period],
            None => &[0.0],
        };
        let mut waste = 0;
        let mut may_go_on = true;
        self.moved.for_each(
            groups,
            #[inline(always)]
            |place| {
                if !may_go_on {
                    return;
                }
                let (own_leaf, own_lane) = (place.node(), place.lane());
                let own = self.nodes[own_leaf].lane(own_lane);
                for &shift in shifts {
                    let image = own.bounds.translated(Vec2::X * shift);
                    if shift != 0.0 && !image.overlaps(self.root_bounds()) {
                        continue;
                    }
                    let found_before = found.len();
                    let opened = self.walk(
                        simd,
                        image,
                        None,
                        #[inline(always)]
                        |index, leaf, lanes| {
                            // Of two moved boxes, the one earlier in the tree reports the pair. So
                            // this one skips the moved boxes up to and including itself.
                            let not_later = if index == own_leaf {
                                (2 << own_lane) - 1
                            } else {
                                ALL_LANES * u64::from(index < own_leaf)
                            };
                            let skipped = not_later & u64::from(self.moved.of(index));
                            let tags = u32x8::load_array_ref(simd, &leaf.payload);
                            let chosen = mask32x8::from_bitmask(simd, lanes & !skipped);
                            found.append(
                                LANES,
                                #[inline(always)]
                                |room| room.push_lanes(own.payload, tags, chosen),
                            );
                        },
                    );
                    waste += opened.saturating_sub(found.len() - found_before);
                }
                if waste >= WASTE_AT_ONCE {
                    may_go_on = budget.spend(std::mem::take(&mut waste));
                }
            },
        );
        budget.spend(waste)
    }
}

/// The grid in which the columns of these lanes are full.
#[inline(always)]
fn whole_columns(lanes: u8) -> Grid {
    u64::from(lanes) * FIRST_COLUMN
}

/// The grid in which the rows of these lanes are full.
#[inline(always)]
fn whole_rows(lanes: u8) -> Grid {
    // Each row's byte keeps only its own lane's bit. Adding 127 then carries into the byte's top
    // bit, or does not.
    let own_bits = whole_columns(lanes) & DIAGONAL;
    let first_cells = ((own_bits + 0x7f * FIRST_COLUMN) >> 7) & FIRST_COLUMN;
    first_cells * ALL_LANES
}

/// Which lanes of `a` overlap which of `b`. A node against itself gives a symmetric grid, of which
/// only `own_cells` are kept.
#[inline(always)]
fn overlaps<S: Simd>(simd: S, a: &Node, b: &Node, pair: NodePair, own_cells: Grid) -> Grid {
    work::count_nodes(1);
    let min_x = load(simd, &b.min_x) - pair.shift;
    let max_x = load(simd, &b.max_x) - pair.shift;
    let min_y = load(simd, &b.min_y);
    let max_y = load(simd, &b.max_y);
    let mut cells = 0;
    for row in 0..LANES {
        let overlapping = min_x.simd_le(a.max_x[row])
            & max_x.simd_ge(a.min_x[row])
            & min_y.simd_le(a.max_y[row])
            & max_y.simd_ge(a.min_y[row]);
        cells |= overlapping.to_bitmask() << (LANES * row);
    }
    // `&`, not `&&`: a branch here would be unpredictable.
    let is_same_node = (pair.a == pair.b) & (pair.shift == 0.0);
    cells & if is_same_node { own_cells } else { WHOLE_GRID }
}
