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

/// Douglas-Peucker: a run becomes its chord if no point strays beyond `tolerance`, and otherwise
/// splits at the point that strays farthest. That is quadratic on zigzags, so once a branch has had
/// its share of lopsided splits it is halved instead, which keeps the tolerance and bounds the work
/// at n log n.
pub(super) fn simplify(path: &[Vec2], tolerance: f32) -> Vec<Vec2> {
    let mut kept = vec![path[0]];
    let mut pending = vec![Run {
        first: 0,
        last: path.len() - 1,
        free_splits: DEPTH_ALLOWANCE * path.len().ilog2(),
    }];
    while let Some(run) = pending.pop() {
        let Some(farthest) = farthest_stray(path, &run, tolerance) else {
            kept.push(path[run.last]);
            continue;
        };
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
    kept
}

/// The index of the point farthest from a run's chord, if it is beyond `tolerance`. The last wins a
/// tie.
fn farthest_stray(path: &[Vec2], run: &Run, tolerance: f32) -> Option<usize> {
    let chord = Segment::new(path[run.first], path[run.last]);
    let mut farthest = run.first;
    let mut greatest_squared = 0.0;
    for (index, &point) in (run.first + 1..).zip(&path[run.first + 1..run.last]) {
        let distance_squared = (chord.nearest(point) - point).length_squared();
        if distance_squared >= greatest_squared {
            farthest = index;
            greatest_squared = distance_squared;
        }
    }
    (greatest_squared > tolerance * tolerance).then_some(farthest)
}
