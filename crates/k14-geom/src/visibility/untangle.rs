//! Making a polygon that is simple in exact arithmetic still so once its points are rounded.

use alloc::vec::Vec;

use glam::Vec2;

use crate::predicates::orient;
use crate::{Chain, greater};

/// Removes the spikes that are no wider than `rounding`, such as light through a hairline crack,
/// and then a corner at each crossing that is left.
pub(super) fn untangle(polygon: &mut Vec<Vec2>, rounding: f32) {
    remove_spikes(polygon, rounding);
    while let Ok(chain) = Chain::closed(polygon) {
        polygon.clear();
        polygon.extend(chain.points());
        let Some(crossing) = chain.self_intersection() else {
            return;
        };
        let count = polygon.len();
        let area_at = |&corner: &usize| {
            let [before, after] = [count - 1, 1].map(|step| polygon[(corner + step) % count]);
            orient(before, polygon[corner], after).abs()
        };
        let [first, second] = crossing.edges;
        let ends = [first, first + 1, second, second + 1].map(|corner| corner % count);
        let slightest = ends
            .into_iter()
            .min_by(|a, b| area_at(a).total_cmp(&area_at(b)));
        polygon.remove(slightest.unwrap_or(first));
    }
}

/// One pass does for nearly all, where finding each as a crossing would take a sweep apiece.
fn remove_spikes(polygon: &mut Vec<Vec2>, rounding: f32) {
    let is_spike = |before: Vec2, tip: Vec2, after: Vec2| {
        let longer = greater((before - tip).length(), (after - tip).length());
        (before - tip).dot(after - tip) >= 0.0
            && orient(before, tip, after).abs() <= f64::from(rounding * longer)
    };
    let mut kept: Vec<Vec2> = Vec::with_capacity(polygon.len());
    for &point in &*polygon {
        while let [.., before, tip] = kept[..]
            && is_spike(before, tip, point)
        {
            kept.pop();
        }
        kept.push(point);
    }
    // A cone of next to no width is all spike, and is better left so.
    if kept.len() >= 3 {
        *polygon = kept;
    }
}
