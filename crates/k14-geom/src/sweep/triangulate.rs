//! Triangulation in one pass over a survey's corners.
//!
//! This is the usual pair of steps, cutting into monotone polygons and triangulating each with a
//! stack, done at once. Each stretch of the inside that the sweep line cuts keeps a funnel: the
//! stack of corners behind the line that still need triangles. The survey has done all the sorting
//! and searching, so this takes linear time.

use alloc::vec;
use alloc::vec::Vec;

use glam::Vec2;

use super::findings::{Corner, Event, Side};
use crate::predicates::orient;

/// Marks the bottom of a stack.
const NOTHING: u32 = u32::MAX;

/// A corner in a funnel. All the stacks share one array.
#[derive(Clone, Copy)]
struct Stacked {
    corner: u32,
    under: u32,
}

/// Corners that bend away from the inside. All but the first are on `side`.
#[derive(Clone, Copy)]
struct Funnel {
    top: u32,
    side: Side,
}

/// The inside between two edges. After two stretches merge, both funnels wait for the next corner.
#[derive(Clone, Copy)]
struct Stretch {
    funnel: Funnel,
    merged_above: Option<Funnel>,
    ceiling: u32,
}

struct Triangulator<'a> {
    points: &'a [Vec2],
    stacked: Vec<Stacked>,
    stretches: Vec<Stretch>,
    /// For each edge that the line cuts, the index of the stretch that it bounds.
    stretch_of: Vec<u32>,
    found: Vec<[usize; 3]>,
}

pub(crate) fn triangulate(points: &[Vec2], corners: &[Corner]) -> Vec<[usize; 3]> {
    let mut triangulator = Triangulator {
        points,
        stacked: Vec::with_capacity(2 * points.len()),
        stretches: Vec::with_capacity(points.len() / 2),
        stretch_of: vec![0; points.len()],
        // A hole adds two triangles, and has at least three points.
        found: Vec::with_capacity(points.len() + points.len() / 8),
    };
    for &corner in corners {
        triangulator.pass(corner);
    }
    triangulator.found
}

impl Triangulator<'_> {
    /// Moves the sweep line past a corner.
    #[inline]
    fn pass(
        &mut self,
        Corner {
            arriving,
            leaving,
            event,
        }: Corner,
    ) {
        let corner = leaving;
        match event {
            Event::Start => {
                let funnel = self.start_funnel(corner);
                self.add_stretch(funnel, leaving, arriving);
            }
            Event::Split { floor } => {
                let lower = self.stretch_of[floor as usize];
                let funnel = self.split(lower, corner);
                self.add_stretch(funnel, leaving, self.stretches[lower as usize].ceiling);
                self.set_ceiling(lower, arriving);
            }
            Event::End => self.advance(self.stretch_of[arriving as usize], corner, Side::Lower),
            Event::Merge => {
                let [lower, upper] = [leaving, arriving].map(|it| self.stretch_of[it as usize]);
                self.advance(upper, corner, Side::Lower);
                self.advance(lower, corner, Side::Upper);
                let upper = self.stretches[upper as usize];
                self.stretches[lower as usize].merged_above = Some(upper.funnel);
                self.set_ceiling(lower, upper.ceiling);
            }
            Event::Regular(Side::Lower) => {
                let stretch = self.stretch_of[arriving as usize];
                self.advance(stretch, corner, Side::Lower);
                self.stretch_of[leaving as usize] = stretch;
            }
            Event::Regular(Side::Upper) => {
                let stretch = self.stretch_of[leaving as usize];
                self.advance(stretch, corner, Side::Upper);
                self.set_ceiling(stretch, arriving);
            }
        }
    }

    fn add_stretch(&mut self, funnel: Funnel, floor: u32, ceiling: u32) {
        let index = self.stretches.len() as u32;
        self.stretch_of[floor as usize] = index;
        self.stretch_of[ceiling as usize] = index;
        self.stretches.push(Stretch {
            funnel,
            merged_above: None,
            ceiling,
        });
    }

    #[inline]
    fn set_ceiling(&mut self, stretch: u32, ceiling: u32) {
        self.stretches[stretch as usize].ceiling = ceiling;
        self.stretch_of[ceiling as usize] = stretch;
    }

    fn start_funnel(&mut self, corner: u32) -> Funnel {
        self.stack(corner, NOTHING, Side::Lower)
    }

    #[inline]
    fn stack(&mut self, corner: u32, under: u32, side: Side) -> Funnel {
        let top = self.stacked.len() as u32;
        self.stacked.push(Stacked { corner, under });
        Funnel { top, side }
    }

    /// Takes a stretch to a corner on one of its sides. Of two merged funnels, the one on that side
    /// ends there.
    fn advance(&mut self, stretch: u32, corner: u32, side: Side) {
        let mut funnel = self.push(self.stretches[stretch as usize].funnel, corner, side);
        if let Some(upper) = self.stretches[stretch as usize].merged_above.take() {
            let upper = self.push(upper, corner, side);
            if side == Side::Lower {
                funnel = upper;
            }
        }
        self.stretches[stretch as usize].funnel = funnel;
    }

    /// Parts a stretch at a corner that points into it. The lower part stays; the upper is
    /// returned.
    fn split(&mut self, stretch: u32, corner: u32) -> Funnel {
        let funnel = self.stretches[stretch as usize].funnel;
        let (lower, upper) = match self.stretches[stretch as usize].merged_above.take() {
            Some(upper) => (funnel, upper),
            // A diagonal runs back to the latest corner. The part on that corner's side starts
            // afresh from it, and the other part keeps the funnel.
            None => {
                let fresh = self.start_funnel(self.stacked[funnel.top as usize].corner);
                match funnel.side {
                    Side::Lower => (fresh, funnel),
                    Side::Upper => (funnel, fresh),
                }
            }
        };
        self.stretches[stretch as usize].funnel = self.push(lower, corner, Side::Upper);
        self.push(upper, corner, Side::Lower)
    }

    /// Cuts off every triangle that the new corner can see. From the far side it sees the whole
    /// funnel, and from the same side only as far back as the boundary is convex.
    fn push(&mut self, funnel: Funnel, corner: u32, side: Side) -> Funnel {
        let mut top = funnel.top;
        let mut latest = self.stacked[top as usize];
        while latest.under != NOTHING {
            let earlier = self.stacked[latest.under as usize];
            let triangle = match funnel.side {
                Side::Lower => [earlier.corner, latest.corner, corner],
                Side::Upper => [latest.corner, earlier.corner, corner],
            };
            let [p, q, r] = triangle.map(|index| index as usize);
            if side == funnel.side && orient(self.points[p], self.points[q], self.points[r]) <= 0.0
            {
                break;
            }
            self.found.push([p, q, r]);
            (top, latest) = (latest.under, earlier);
        }
        if side != funnel.side {
            top = funnel.top;
            self.stacked[top as usize].under = NOTHING;
        }
        self.stack(corner, top, side)
    }
}
