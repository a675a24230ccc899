//! Listing overlapping pairs, by whichever of three methods suits.
//!
//! | When | Method | Files |
//! |---|---|---|
//! | Few boxes have moved, and only their pairs are wanted | Query the tree with each | `descent` |
//! | Otherwise | Sort the boxes into strips, and sweep each | `layout`, `strips`, `sweep` |
//! | The boxes are very few, or no strips suit them | Walk the tree against itself | `descent` |
//!
//! The choice depends on the tree alone, so the order of the pairs does too.
//!
//! Each method gives up when it has wasted a few tests for each box. The last resort is to rebuild
//! the tree and walk it, so no listing costs more than a small multiple of that, plus its pairs.

use std::ops::Range;

use rayon::prelude::*;

use super::budget::Budget;
use super::descent::{NodePair, Wanted};
use super::found::Found;
use super::layout::Layout;
use super::lazy::LazyTree;
use super::marks::Marks;
use super::strips::{SHIFTED, Strips, UNMOVED};
use super::sweep::Sweep;
use super::tree::{PARALLEL_FROM, Tree};
use crate::simd::*;

/// How many tasks a large job is cut into. Each takes a run of items that are independent of one
/// another, so the order of the pairs is the same as on one thread.
const TASKS: usize = 32;
/// With fewer than one box in this many moved, a query for each is quicker than a look at them all.
const FEW_MOVED: usize = 8;
/// With fewer boxes than this, a sweep does not repay its setting up.
const SWEEP_FROM: usize = 128;
/// After a sweep has been abandoned, how many times the walk is used before another is tried.
const WALKS_AFTER_FAILURE: u8 = 32;
/// How many tests of one node against another a walk may waste for each box in the tree. They take
/// about as long as a rebuild, and a new tree seldom needs half as many.
const WALK_WASTE_PER_BOX: usize = 2;
/// The same for queries, whose tests are of one box against a node.
const QUERY_WASTE_PER_BOX: usize = 4;

/// A list of overlapping pairs. Keep it from frame to frame, and it stops allocating.
///
/// It also holds the working space for finding them: 60 to 160 bytes for each box in the tree.
#[derive(Clone, Debug, Default)]
pub struct Pairs {
    tasks: Vec<Task>,
    /// The top of a walk, which is done before the work is cut up.
    top: Vec<NodePair>,
    strips: Strips,
}

/// One task's lists, aligned so that two threads never write to one cache line.
#[derive(Clone, Debug, Default)]
#[repr(align(128))]
struct Task {
    found: Found,
    space: Workspace,
}

#[derive(Clone, Debug, Default)]
struct Workspace {
    queue: Vec<NodePair>,
    sweep: Sweep,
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
            .flat_map(|task| task.found.iter())
            .map(|[a, b]| [a.min(b), a.max(b)])
    }

    /// Returns false if the hierarchy is too poor.
    fn query_each_moved(&mut self, tree: &Tree, moved: usize) -> bool {
        let budget = Budget::of(QUERY_WASTE_PER_BOX * tree.state.len);
        let groups = Marks::groups(tree.nodes.len());
        run_tasks(
            &mut self.tasks,
            groups,
            moved * FEW_MOVED,
            |groups, found, _| vectorized!(tree.state.level, simd => tree.query_moved(simd, groups, found, &budget)),
        )
    }

    /// Walks the tree as it is, or if that proves too slow, a new one.
    fn walk(&mut self, tree: &mut Tree, wanted: Wanted) {
        let budget = Budget::of(WALK_WASTE_PER_BOX * tree.state.len);
        if !self.walk_within(tree, wanted, &budget) {
            self.rebuild_and_walk(tree, wanted);
        }
    }

    #[cold]
    fn rebuild_and_walk(&mut self, tree: &mut Tree, wanted: Wanted) {
        tree.rebuild(true);
        self.walk_within(tree, wanted, &Budget::endless());
    }

    /// Returns false if the budget ran out.
    fn walk_within(&mut self, tree: &Tree, wanted: Wanted, budget: &Budget) -> bool {
        let Some(starts) = tree.open_top(&mut self.top, budget) else {
            return false;
        };
        run_tasks(
            &mut self.tasks,
            starts.len(),
            tree.state.len,
            |range, found, space| {
                vectorized!(tree.state.level, simd => {
                    tree.walk_from(simd, &starts[range], wanted, &mut space.queue, found, budget)
                })
            },
        )
    }

    /// Returns false if no strips suit the boxes.
    fn sweep(&mut self, tree: &Tree, wanted: Wanted) -> bool {
        let Some(mut layout) = Layout::for_boxes_of(tree) else {
            return false;
        };
        let level = tree.state.level;
        vectorized!(level, simd => self.strips.fill(simd, tree, &mut layout));
        let strips = &self.strips;
        let flags = (UNMOVED * u32::from(wanted == Wanted::Moved))
            | (SHIFTED * u32::from(tree.state.wrap.period().is_some()));
        run_tasks(
            &mut self.tasks,
            strips.count(),
            tree.state.len,
            |range, found, space| {
                let sweep = &mut space.sweep;
                range.map(|strip| strips.get(strip)).all(|records| {
                    let outcome = vectorized!(level, simd => match flags {
                        0 => sweep.run::<_, false>(simd, records, layout, flags, found),
                        _ => sweep.run::<_, true>(simd, records, layout, flags, found),
                    });
                    outcome.is_ok()
                })
            },
        )
    }
}

/// Fills `pairs`, and clears the marks of movement.
pub(super) fn list(lazy: &mut LazyTree, mut wanted: Wanted, pairs: &mut Pairs) {
    let tree = lazy.leaves_mut();
    let len = tree.state.len;
    let moved = match wanted {
        Wanted::All => len,
        // Vectorised for the sake of the instruction that counts bits.
        Wanted::Moved => vectorized!(tree.state.level, _simd => tree.moved.count()),
    };
    if moved == len {
        wanted = Wanted::All;
    }
    if moved == 0 {
        for task in &mut pairs.tasks {
            task.found.clear();
        }
    } else if moved * FEW_MOVED < len {
        let tree = lazy.ready_mut();
        if !pairs.query_each_moved(tree, moved) {
            pairs.rebuild_and_walk(tree, wanted);
        }
    } else if len < SWEEP_FROM || tree.state.walks_due > 0 {
        tree.state.walks_due = tree.state.walks_due.saturating_sub(1);
        pairs.walk(lazy.ready_mut(), wanted);
    } else if !pairs.sweep(tree, wanted) {
        tree.state.walks_due = WALKS_AFTER_FAILURE;
        pairs.walk(lazy.ready_mut(), wanted);
    }
    lazy.leaves_mut().moved.clear();
}

/// Cuts `0..items` into tasks and runs each. The whole is as much work as listing the pairs of
/// `boxes` boxes. Returns whether every task succeeded.
fn run_tasks(
    tasks: &mut Vec<Task>,
    items: usize,
    boxes: usize,
    run: impl Fn(Range<usize>, &mut Found, &mut Workspace) -> bool + Sync,
) -> bool {
    let is_parallel = boxes >= PARALLEL_FROM && rayon::current_num_threads() > 1;
    let count = if is_parallel { TASKS } else { 1 };
    // Tasks that are not needed keep their room for another time.
    tasks.resize_with(count.max(tasks.len()), Task::default);
    for task in &mut *tasks {
        task.found.clear();
    }
    let run_one = |(rank, task): (usize, &mut Task)| {
        let share = items * rank / count..items * (rank + 1) / count;
        run(share, &mut task.found, &mut task.space)
    };
    if is_parallel {
        tasks
            .par_iter_mut()
            .enumerate()
            .with_max_len(1)
            .all(run_one)
    } else {
        run_one((0, &mut tasks[0]))
    }
}
