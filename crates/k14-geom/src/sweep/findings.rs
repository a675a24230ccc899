//! What a survey of rings finds. An edge goes by the index of the point that it starts from.

use alloc::vec::Vec;

use glam::Vec2;

use super::line::is_before;
use crate::predicates::orient;

/// The findings on rings that neither cross nor run along each other, and are each simple.
pub(crate) struct Findings {
    /// In the order of the sweep. They hold only if no `contacts` are listed, and if each ring has
    /// the inside on its left.
    pub corners: Vec<Corner>,
    /// For each ring, the innermost one that surrounds it.
    pub parents: Vec<Option<u32>>,
    /// Where a ring's corner touches another's edge between its ends, in the order of the sweep.
    pub contacts: Vec<(u32, Vec2)>,
    /// Where rings touch, in the order of the sweep.
    pub junctions: Vec<Vec2>,
}

/// Two edges that meet as a region's must not.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Meeting {
    pub kind: MeetingKind,
    pub edges: [u32; 2],
    pub point: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MeetingKind {
    /// They cross, or they touch and belong to one ring.
    Crossing,
    /// They run along each other from the point.
    Overlap,
}

/// A wedge of the inside, between two edges. Where rings touch, the two may be of different rings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Corner {
    pub(super) arriving: u32,
    /// This is also the index of the corner's point.
    pub(super) leaving: u32,
    pub(super) event: Event,
}

/// What happens to the inside as the sweep line passes a corner. A stretch is a part of the line
/// that is inside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Event {
    /// Both edges lie ahead of a convex corner, and a new stretch opens between them.
    Start,
    /// Both edges lie ahead of a concave corner, which parts the stretch above this edge in two.
    Split { floor: u32 },
    /// Both edges lie behind a convex corner, and the stretch between them closes.
    End,
    /// Both edges lie behind a concave corner, where two stretches become one.
    Merge,
    /// One edge hands on to the next, on this side of a stretch.
    Regular(Side),
}

/// One of the two boundaries of a stretch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Side {
    Lower,
    Upper,
}

impl Event {
    /// The inside is on the left, so a ring goes with the sweep on a lower side and against it on an
    /// upper. `floor` is the nearest edge below the corner.
    pub fn at([before, corner, after]: [Vec2; 3], floor: u32) -> Self {
        let is_convex = orient(before, corner, after) > 0.0;
        match (is_before(before, corner), is_before(after, corner)) {
            (true, true) if is_convex => Self::End,
            (true, true) => Self::Merge,
            (true, false) => Self::Regular(Side::Lower),
            (false, true) => Self::Regular(Side::Upper),
            (false, false) if is_convex => Self::Start,
            (false, false) => Self::Split { floor },
        }
    }
}
