use glam::Vec2;

use crate::Segment;

/// Douglas-Peucker. Splitting at the farthest point is quadratic on zigzags, so once a branch has had its share of
/// lopsided splits it is halved instead; that keeps the tolerance and bounds the work at n log n.
pub(super) fn simplify(path: &[Vec2], tolerance: f32) -> Vec<Vec2> {
    let mut kept = vec![path[0]];
    let mut pending = vec![(0, path.len() - 1, 4 * path.len().ilog2())];
    while let Some((first, last, free_splits)) = pending.pop() {
        let chord = Segment::new(path[first], path[last]);
        let strays = (first + 1..last).map(|index| {
            (
                index,
                (chord.nearest(path[index]) - path[index]).length_squared(),
            )
        });
        match strays.max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((farthest, stray2)) if stray2 > tolerance * tolerance => {
                let split = if free_splits > 0 {
                    farthest
                } else {
                    first.midpoint(last)
                };
                let left = free_splits.saturating_sub(1);
                pending.extend([(split, last, left), (first, split, left)]);
            }
            _ => kept.push(path[last]),
        }
    }
    kept
}
