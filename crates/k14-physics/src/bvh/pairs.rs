//! Finding overlapping pairs, by walking the tree against itself.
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
use rayon::prelude::*;

use super::marks::Marks;
use super::node::{Node, NodeRef};
use super::tree::{Bvh, PARALLEL_FROM};
use crate::simd::*;
use crate::work;

/// A large tree's work is always cut into this many tasks, so the order of the pairs is the same on
/// any thread count.
const TASKS: usize = 32;
/// Tasks are made of pairs of nodes of this height: about 500 boxes a side.
const TASK_HEIGHT: u32 = 2;
/// With fewer than one box in this many moved, a query for each is quicker than walking the whole
/// tree.
const FEW_MOVED: usize = 8;

/// A grid has bit `8 * row + column` for a lane of the first node (the row) against one of the
/// second (the column).
type Grid = u64;
const WHOLE_GRID: Grid = u64::MAX;
const ABOVE_DIAGONAL: Grid = 0x0080_c0e0_f0f8_fcfe;
const DIAGONAL: Grid = 0x8040_2010_0804_0201;
const FIRST_COLUMN: Grid = 0x0101_0101_0101_0101;

/// A list of overlapping pairs. Keep it from frame to frame, and it stops allocating.
#[derive(Clone, Debug, Default)]
pub struct Pairs {
    tasks: Vec<Task>,
    /// The top of the walk, which is done before the work is cut up.
    top: Vec<NodePair>,
}

/// One task's lists, aligned so that two threads never write to one cache line.
#[derive(Clone, Debug, Default)]
#[repr(align(128))]
struct Task {
    found: Vec<[u32; 2]>,
    queue: Vec<NodePair>,
}

/// Two nodes of one height whose lanes are to be tested against each other, the first moved right
/// by `shift`.
#[derive(Clone, Copy, Debug)]
struct NodePair {
    a: NodeRef,
    b: NodeRef,
    shift: f32,
}

/// Which pairs of boxes to list.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    All,
    Moved,
}

impl Pairs {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many pairs there are.
    pub fn len(&self) -> usize {
        self.tasks.iter().map(|task| task.found.len()).sum()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each pair once, as two tags with the lower first. The pairs are not sorted.
    pub fn iter(&self) -> impl Iterator<Item = [u32; 2]> + '_ {
        self.tasks
            .iter()
            .flat_map(|task| &task.found)
            .map(|&[a, b]| [a.min(b), a.max(b)])
    }
}

impl Bvh {
    /// Lists every pair of boxes that overlap, whatever their categories, and clears the marks of
    /// movement.
    pub fn all_pairs(&mut self, pairs: &mut Pairs) {
        self.walk_against_self(pairs, Wanted::All);
        self.moved.clear();
    }

    /// Lists the overlapping pairs in which a box was added or moved since pairs were last listed.
    pub fn moved_pairs(&mut self, pairs: &mut Pairs) {
        // Vectorised for the sake of the instruction that counts bits.
        let moved = vectorized!(self.state.level, _simd => self.moved.count());
        let work = moved * FEW_MOVED;
        if work < self.state.len {
            let groups = Marks::groups(self.nodes.len());
            self.run_tasks(&mut pairs.tasks, groups, work, |task, groups| {
                vectorized!(self.state.level, simd => self.query_moved(simd, groups, &mut task.found));
            });
        } else {
            self.walk_against_self(pairs, Wanted::Moved);
        }
        self.moved.clear();
    }

    /// Cuts `0..items` into tasks and runs each. The whole is as much work as walking a tree of
    /// `work` boxes.
    fn run_tasks(
        &self,
        tasks: &mut Vec<Task>,
        items: usize,
        work: usize,
        run: impl Fn(&mut Task, Range<usize>) + Sync,
    ) {
        let count = if work >= PARALLEL_FROM { TASKS } else { 1 };
        // Tasks that are not needed keep their room for another time.
        tasks.resize_with(count.max(tasks.len()), Task::default);
        for task in &mut *tasks {
            task.found.clear();
        }
        let tasks = &mut tasks[..count];
        let run_one = |rank: usize, task: &mut Task| {
            run(task, items * rank / count..items * (rank + 1) / count);
        };
        if work >= PARALLEL_FROM && self.is_parallel() {
            tasks
                .par_iter_mut()
                .enumerate()
                .with_max_len(1)
                .for_each(|(rank, task)| run_one(rank, task));
        } else {
            for (rank, task) in tasks.iter_mut().enumerate() {
                run_one(rank, task);
            }
        }
    }

    fn walk_against_self(&self, Pairs { tasks, top }: &mut Pairs, wanted: Wanted) {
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
            vectorized!(self.state.level, simd => self.open_branches(simd, pair, top));
            opened += 1;
        }
        let starts = &top[opened..];
        self.run_tasks(tasks, starts.len(), self.state.len, |task, range| {
            vectorized!(self.state.level, simd => self.walk_from(simd, &starts[range], wanted, task));
        });
    }

    /// Finds the pairs of boxes beneath some pairs of nodes.
    #[inline(always)]
    fn walk_from<S: Simd>(&self, simd: S, starts: &[NodePair], wanted: Wanted, task: &mut Task) {
        let Task { found, queue } = task;
        for &start in starts {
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
        }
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
    fn open_leaves<S: Simd>(
        &self,
        simd: S,
        pair: NodePair,
        wanted: Wanted,
        found: &mut Vec<[u32; 2]>,
    ) {
        let wanted_cells = match wanted {
            Wanted::All => WHOLE_GRID,
            Wanted::Moved => {
                whole_rows(self.moved.of(pair.a.index()))
                    | whole_columns(self.moved.of(pair.b.index()))
            }
        };
        let a = &self.nodes[pair.a.index()];
        let b = &self.nodes[pair.b.index()];
        for cell in set_bits(overlaps(simd, a, b, pair, ABOVE_DIAGONAL) & wanted_cells) {
            found.push([a.tag(cell / LANES), b.tag(cell % LANES)]);
        }
    }

    /// Queries the tree with each moved box in these groups of marks.
    #[inline(always)]
    fn query_moved<S: Simd>(&self, simd: S, groups: Range<usize>, found: &mut Vec<[u32; 2]>) {
        let whole = self.root_bounds();
        let shifts: &[f32] = match self.state.wrap.period() {
            Some(period) => &[0.0, period, -period],
            None => &[0.0],
        };
        self.moved.for_each(
            groups,
            #[inline(always)]
            |place| {
                let (own_leaf, own_lane) = (place.node(), place.lane());
                let own = self.nodes[own_leaf].lane(own_lane);
                for &shift in shifts {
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
                            // Of two moved boxes, the one earlier in the tree reports the pair. So
                            // this one skips the moved boxes up to and including itself.
                            let not_later = if index == own_leaf {
                                (2 << own_lane) - 1
                            } else {
                                ALL_LANES * u64::from(index < own_leaf)
                            };
                            let skipped = not_later & u64::from(self.moved.of(index));
                            for lane in set_bits(lanes & !skipped) {
                                found.push([own.payload, leaf.tag(lane)]);
                            }
                        },
                    );
                }
            },
        );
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
    work::count(1);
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
