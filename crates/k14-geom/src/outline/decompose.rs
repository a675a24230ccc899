use glam::Vec2;

use crate::Shape;
use crate::predicates::orient;

/// Hertel and Mehlhorn: take out every diagonal whose two ends stay convex without it.
pub(super) fn merge_triangles(points: &[Vec2], triangles: &[[usize; 3]]) -> Vec<Shape> {
    // Side `3 * t + k` leaves corner `k` of triangle `t`. `next` and `previous` link the sides round each piece.
    let corners = triangles.as_flattened();
    let mut next: Vec<usize> = (0..corners.len())
        .map(|side| side - side % 3 + (side + 1) % 3)
        .collect();
    let mut previous: Vec<usize> = (0..corners.len())
        .map(|side| side - side % 3 + (side + 2) % 3)
        .collect();
    let start = |side: usize| points[corners[side]];

    let ends = |side: usize| {
        (
            corners[side].min(corners[next[side]]),
            corners[side].max(corners[next[side]]),
        )
    };
    let mut sides: Vec<_> = (0..corners.len()).map(|side| (ends(side), side)).collect();
    sides.sort_unstable();
    let mut is_spent = vec![false; corners.len()];
    for diagonal in sides.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
        let halves = [
            (diagonal[0].1, diagonal[1].1),
            (diagonal[1].1, diagonal[0].1),
        ];
        let stays_convex = |(side, twin): (usize, usize)| {
            orient(start(previous[side]), start(side), start(next[next[twin]])) >= 0.0
        };
        if halves.into_iter().all(stays_convex) {
            for (side, twin) in halves {
                let (arriving, leaving) = (previous[side], next[twin]);
                (next[arriving], previous[leaving], is_spent[side]) = (leaving, arriving, true);
            }
        }
    }

    let (mut pieces, mut piece) = (Vec::new(), Vec::new());
    for mut side in 0..corners.len() {
        piece.clear();
        while !std::mem::replace(&mut is_spent[side], true) {
            if orient(start(previous[side]), start(side), start(next[side])) > 0.0 {
                piece.push(start(side));
            }
            side = next[side];
        }
        if !piece.is_empty() {
            pieces.push(Shape::from_core(&piece, 0.0));
        }
    }
    pieces
}
