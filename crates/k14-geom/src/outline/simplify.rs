use alloc::vec;
use alloc::vec::Vec;

use glam::Vec2;

use crate::Segment;

/// How many times deeper than a balanced recursion a branch may go before it is made to balance.
const DEPTH_ALLOWANCE: u32 = 4;

/// The points from `first` to `last` inclusive, which one chord might replace.
struct Run {
    first: usize,
    last: usize,
    /// How many more times this branch may split at its farthest point.
    free_splits: u32,
}

/// The points of a path that [`keep_within`] keeps.
pub(super) fn simplify(path: &[Vec2], tolerance: f32) -> Vec<Vec2> {
    let mut kept = vec![path[0]];
    keep_within(path, tolerance, &mut |index| kept.push(path[index]));
    kept
}

/// Calls `keep` with the index of each point that stays, in order, from the second to the last.
///
/// Douglas-Peucker: a run becomes its chord if no point strays beyond `tolerance`, and otherwise
/// splits at the point that strays farthest. That is quadratic on zigzags, so once a branch has had
/// its share of lopsided splits it is halved instead, which keeps the tolerance and bounds the work
/// at n log n.
pub(crate) fn keep_within(path: &[Vec2], tolerance: f32, keep: &mut dyn FnMut(usize)) {
    let mut pending = vec![Run {
        first: 0,
        last: path.len() - 1,
        free_splits: DEPTH_ALLOWANCE * path.len().ilog2(),
    }];
    while let Some(run) = pending.pop() {
        let (farthest, stray_squared) = farthest_between(path, run.first, run.last);
        if !(stray_squared > tolerance * tolerance) {
            keep(run.last);
            continue;
        }
        let split = if run.free_splits > 0 {
            farthest
        } else {
            run.first.midpoint(run.last)
        };
        let free_splits = run.free_splits.saturating_sub(1);
        // The earlier half goes on top, so that points are kept in order.
        pending.push(Run {
            first: split,
            last: run.last,
            free_splits,
        });
        pending.push(Run {
            first: run.first,
            last: split,
            free_splits,
        });
    }
}

/// The index of the point between two others that is farthest from their chord, and the square of
/// its distance. The last wins a tie.
pub(crate) fn farthest_between(path: &[Vec2], first: usize, last: usize) -> (usize, f32) {
    let chord = Segment::new(path[first], path[last]);
    let mut farthest = first;
    let mut greatest_squared = 0.0;
    for (index, &point) in (first + 1..).zip(&path[first + 1..last]) {
        let distance_squared = (chord.nearest(point) - point).length_squared();
        if distance_squared >= greatest_squared {
            farthest = index;
            greatest_squared = distance_squared;
        }
    }
    (farthest, greatest_squared)
}
