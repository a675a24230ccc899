//! Triangulation in one sweep. Each stretch of the inside that the sweep line cuts keeps a funnel of the corners
//! behind the line that still need triangles.

use std::collections::BTreeMap;

use glam::Vec2;

use super::sweep::{CutEdge, sweep_order};
use crate::predicates::{orient, sweep_key};

#[derive(Clone, Copy, Default, PartialEq)]
enum Side {
    #[default]
    Lower,
    Upper,
}

/// Corners that bend away from the inside. All but the first are on `side`.
#[derive(Default)]
struct Funnel {
    corners: Vec<usize>,
    side: Side,
}

/// The inside above one lower edge. After two stretches join, both funnels wait for the next corner.
#[derive(Default)]
struct Stretch {
    funnel: Funnel,
    joined_above: Option<Funnel>,
}

struct Triangles<'a> {
    points: &'a [Vec2],
    found: Vec<[usize; 3]>,
}

/// `points` must be simple and anticlockwise, so that the edges running rightward are the lower ones.
pub(super) fn triangulate(points: &[Vec2]) -> Vec<[usize; 3]> {
    let count = points.len();
    let mut triangles = Triangles {
        points,
        found: Vec::with_capacity(count - 2),
    };
    let mut stretches: BTreeMap<CutEdge, Stretch> = BTreeMap::new();
    for corner in sweep_order(points) {
        let (before, after) = ((corner + count - 1) % count, (corner + 1) % count);
        let is_behind = |other: usize| sweep_key(points[other]) < sweep_key(points[corner]);
        let is_convex = orient(points[before], points[corner], points[after]) > 0.0;
        let ending = is_behind(before)
            .then(|| stretches.remove(&CutEdge::new(points, before)))
            .flatten();
        let mut above = ending.map(|stretch| triangles.advance(stretch, corner, Side::Lower));
        let below = stretches
            .range_mut(..CutEdge::probe(points[corner]))
            .next_back()
            .map(|(_, stretch)| stretch);
        match (is_behind(before), is_behind(after), below) {
            (true, false, _) => {}
            (true, true, _) if is_convex => {}
            (false, false, _) if is_convex => above = Some(Funnel::starting_at(corner)),
            (false, false, Some(below)) => above = Some(triangles.split(below, corner)),
            (_, true, Some(below)) => {
                let funnel = triangles.advance(std::mem::take(below), corner, Side::Upper);
                *below = Stretch {
                    funnel,
                    joined_above: above.take(),
                };
            }
            (.., None) => debug_assert!(
                false,
                "a simple outline has a lower edge under every upper corner"
            ),
        }
        if let Some(funnel) = above.filter(|_| !is_behind(after)) {
            stretches.insert(
                CutEdge::new(points, corner),
                Stretch {
                    funnel,
                    joined_above: None,
                },
            );
        }
    }
    triangles.found
}

impl Funnel {
    fn starting_at(corner: usize) -> Self {
        Self {
            corners: vec![corner],
            side: Side::Lower,
        }
    }
}

impl Triangles<'_> {
    /// Takes a stretch to a corner on one of its sides. Of two joined funnels, the one on that side ends there.
    fn advance(&mut self, stretch: Stretch, corner: usize, side: Side) -> Funnel {
        let (mut lower, mut upper) = (stretch.funnel, stretch.joined_above);
        self.push(&mut lower, corner, side);
        if let Some(upper) = &mut upper {
            self.push(upper, corner, side);
        }
        upper.filter(|_| side == Side::Lower).unwrap_or(lower)
    }

    /// Parts a stretch at a corner that points into it. The lower part stays; the upper is returned.
    fn split(&mut self, stretch: &mut Stretch, corner: usize) -> Funnel {
        let mut upper = stretch.joined_above.take().unwrap_or_else(|| {
            let fresh =
                Funnel::starting_at(stretch.funnel.corners[stretch.funnel.corners.len() - 1]);
            if stretch.funnel.side == Side::Lower {
                std::mem::replace(&mut stretch.funnel, fresh)
            } else {
                fresh
            }
        });
        self.push(&mut stretch.funnel, corner, Side::Upper);
        self.push(&mut upper, corner, Side::Lower);
        upper
    }

    /// Cuts off every triangle that the new corner can see.
    fn push(&mut self, funnel: &mut Funnel, corner: usize, side: Side) {
        let latest = funnel.corners[funnel.corners.len() - 1];
        while let [.., a, b] = funnel.corners[..] {
            let triangle = if funnel.side == Side::Lower {
                [a, b, corner]
            } else {
                [b, a, corner]
            };
            let [p, q, r] = triangle.map(|index| self.points[index]);
            if side == funnel.side && orient(p, q, r) <= 0.0 {
                break;
            }
            self.found.push(triangle);
            funnel.corners.pop();
        }
        if side != funnel.side {
            funnel.corners[0] = latest;
        }
        funnel.corners.push(corner);
        funnel.side = side;
    }
}
