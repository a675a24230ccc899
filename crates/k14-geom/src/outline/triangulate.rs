//! Triangulation in one sweep.
//!
//! This is the usual pair of steps, cutting into monotone polygons and triangulating each with a
//! stack, done at once. Each stretch of the inside that the sweep line cuts keeps a funnel: the
//! stack of corners behind the line that still need triangles.

use std::collections::BTreeMap;

use glam::Vec2;

use super::sweep::{CutEdge, sweep_order};
use crate::predicates::{SweepKey, orient};

/// One of the two boundaries of a stretch.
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

/// The inside above one lower edge. After two stretches merge, both funnels wait for the next
/// corner.
#[derive(Default)]
struct Stretch {
    funnel: Funnel,
    merged_above: Option<Funnel>,
}

/// What happens to the inside as the sweep line passes a corner.
enum Event {
    /// Both edges lie ahead of a convex corner, and a new stretch opens between them.
    Start,
    /// Both edges lie ahead of a concave corner, which parts a stretch in two.
    Split,
    /// Both edges lie behind a convex corner, and the stretch between them closes.
    End,
    /// Both edges lie behind a concave corner, where two stretches become one.
    Merge,
    /// One edge hands on to the next, on this side of a stretch.
    Regular(Side),
}

impl Event {
    /// The outline runs anticlockwise, so it goes with the sweep on a lower side and against it on
    /// an upper.
    fn at(before: Vec2, corner: Vec2, after: Vec2) -> Self {
        let comes_from_behind = SweepKey::of(before) < SweepKey::of(corner);
        let goes_behind = SweepKey::of(after) < SweepKey::of(corner);
        let is_convex = || orient(before, corner, after) > 0.0;
        if comes_from_behind && goes_behind {
            if is_convex() { Self::End } else { Self::Merge }
        } else if comes_from_behind {
            Self::Regular(Side::Lower)
        } else if goes_behind {
            Self::Regular(Side::Upper)
        } else if is_convex() {
            Self::Start
        } else {
            Self::Split
        }
    }
}

/// The stretches that the sweep line cuts, each under its lower edge.
type Stretches = BTreeMap<CutEdge, Stretch>;

struct Triangles<'a> {
    points: &'a [Vec2],
    found: Vec<[usize; 3]>,
}

/// `points` must be simple and anticlockwise.
pub(super) fn triangulate(points: &[Vec2]) -> Vec<[usize; 3]> {
    let mut triangles = Triangles {
        points,
        found: Vec::with_capacity(points.len() - 2),
    };
    let mut stretches = Stretches::new();
    for corner in sweep_order(points) {
        let passed = triangles.pass(&mut stretches, corner);
        debug_assert!(
            passed.is_some(),
            "a simple outline has every stretch that its corners need"
        );
    }
    triangles.found
}

/// The stretch whose lower edge is the next one under the point.
fn stretch_below(stretches: &mut Stretches, point: Vec2) -> Option<&mut Stretch> {
    let (_, stretch) = stretches.range_mut(..CutEdge::probe(point)).next_back()?;
    Some(stretch)
}

impl From<Funnel> for Stretch {
    fn from(funnel: Funnel) -> Self {
        Self {
            funnel,
            merged_above: None,
        }
    }
}

impl Funnel {
    fn starting_at(corner: usize) -> Self {
        Self {
            corners: vec![corner],
            side: Side::Lower,
        }
    }

    fn latest(&self) -> usize {
        self.corners[self.corners.len() - 1]
    }
}

impl Triangles<'_> {
    /// Moves the sweep line past a corner. `None` if a stretch is missing, which exact predicates
    /// rule out.
    fn pass(&mut self, stretches: &mut Stretches, corner: usize) -> Option<()> {
        let points = self.points;
        let before = (corner + points.len() - 1) % points.len();
        let after = (corner + 1) % points.len();
        let arriving = || CutEdge::new(points, before);
        let leaving = || CutEdge::new(points, corner);
        match Event::at(points[before], points[corner], points[after]) {
            Event::Start => {
                stretches.insert(leaving(), Funnel::starting_at(corner).into());
            }
            Event::Split => {
                let upper = self.split(stretch_below(stretches, points[corner])?, corner);
                stretches.insert(leaving(), upper.into());
            }
            Event::End => {
                self.advance(stretches.remove(&arriving())?, corner, Side::Lower);
            }
            Event::Merge => {
                let upper = self.advance(stretches.remove(&arriving())?, corner, Side::Lower);
                let below = stretch_below(stretches, points[corner])?;
                *below = Stretch {
                    funnel: self.advance(std::mem::take(below), corner, Side::Upper),
                    merged_above: Some(upper),
                };
            }
            Event::Regular(Side::Lower) => {
                let funnel = self.advance(stretches.remove(&arriving())?, corner, Side::Lower);
                stretches.insert(leaving(), funnel.into());
            }
            Event::Regular(Side::Upper) => {
                let below = stretch_below(stretches, points[corner])?;
                *below = self
                    .advance(std::mem::take(below), corner, Side::Upper)
                    .into();
            }
        }
        Some(())
    }

    /// Takes a stretch to a corner on one of its sides. Of two merged funnels, the one on that side
    /// ends there.
    fn advance(&mut self, stretch: Stretch, corner: usize, side: Side) -> Funnel {
        let mut lower = stretch.funnel;
        self.push(&mut lower, corner, side);
        let Some(mut upper) = stretch.merged_above else {
            return lower;
        };
        self.push(&mut upper, corner, side);
        match side {
            Side::Lower => upper,
            Side::Upper => lower,
        }
    }

    /// Parts a stretch at a corner that points into it. The lower part stays; the upper is
    /// returned.
    fn split(&mut self, stretch: &mut Stretch, corner: usize) -> Funnel {
        let mut upper = stretch.merged_above.take().unwrap_or_else(|| {
            // A diagonal runs back to the latest corner. The part on that corner's side starts
            // afresh from it, and the other part keeps the funnel.
            let fresh = Funnel::starting_at(stretch.funnel.latest());
            match stretch.funnel.side {
                Side::Lower => std::mem::replace(&mut stretch.funnel, fresh),
                Side::Upper => fresh,
            }
        });
        self.push(&mut stretch.funnel, corner, Side::Upper);
        self.push(&mut upper, corner, Side::Lower);
        upper
    }

    /// Cuts off every triangle that the new corner can see. From the far side it sees the whole
    /// funnel, and from the same side only as far back as the boundary is convex.
    fn push(&mut self, funnel: &mut Funnel, corner: usize, side: Side) {
        let latest = funnel.latest();
        while let [.., a, b] = funnel.corners[..] {
            let triangle = match funnel.side {
                Side::Lower => [a, b, corner],
                Side::Upper => [b, a, corner],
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
