//! Whether two things overlap, and how near they are.

use super::geometry::Placed;
use super::parts::Convex;
use crate::boundary::STOP;
use crate::{ClosestPoints, closest_points, overlap};

#[derive(Clone, Copy)]
enum Nearness {
    Overlapping,
    Apart(ClosestPoints),
    /// Farther than was asked about.
    Beyond,
}

impl Nearness {
    #[inline]
    fn distance(self) -> f32 {
        match self {
            Self::Overlapping => 0.0,
            Self::Apart(nearest) => nearest.distance,
            Self::Beyond => f32::INFINITY,
        }
    }

    /// Takes a better one's place, and returns the limit for the rest of the search.
    #[inline]
    fn improve(&mut self, other: Self, limit: f32) -> f32 {
        match other {
            Self::Overlapping => {
                *self = other;
                STOP
            }
            Self::Apart(nearest) if nearest.distance <= limit => {
                *self = other;
                nearest.distance
            }
            _ => limit,
        }
    }
}

impl Placed<'_> {
    /// Whether they share a point.
    pub fn overlaps<'b>(self, other: impl Into<Placed<'b>>) -> bool {
        matches!(nearness(self, other.into(), 0.0), Nearness::Overlapping)
    }

    /// Whether they are no more than `limit` apart.
    #[inline]
    pub(super) fn is_within(self, limit: f32, other: Placed) -> bool {
        !matches!(nearness(self, other, limit), Nearness::Beyond)
    }

    /// How far apart they are: zero if they overlap, and infinite if either is empty.
    pub fn distance<'b>(self, other: impl Into<Placed<'b>>) -> f32 {
        nearness(self, other.into(), f32::MAX).distance()
    }

    /// Their nearest points, with `a` on this one; `None` if they overlap or either is empty.
    pub fn closest_points<'b>(self, other: impl Into<Placed<'b>>) -> Option<ClosestPoints> {
        match nearness(self, other.into(), f32::MAX) {
            Nearness::Apart(nearest) => Some(nearest),
            _ => None,
        }
    }
}

#[inline]
fn nearness(a: Placed, b: Placed, limit: f32) -> Nearness {
    if !(a.pose.is_finite() && b.pose.is_finite()) {
        return Nearness::Beyond;
    }
    if a.enclosed_point(b).is_some() {
        return Nearness::Overlapping;
    }
    let is_swapped = a.size() > b.size();
    let (small, large) = if is_swapped { (b, a) } else { (a, b) };
    let mut best = Nearness::Beyond;
    let cost = |group: Convex, limit| to_parts(group, large, limit).distance();
    small.parts_by(limit, &cost, &mut |part, limit| {
        best.improve(to_parts(part.convex(), large, limit), limit)
    });
    if let Nearness::Apart(nearest) = &mut best
        && is_swapped
    {
        (nearest.a, nearest.b) = (nearest.b, nearest.a);
    }
    best
}

#[inline]
fn to_parts(convex: Convex, other: Placed, limit: f32) -> Nearness {
    let mut best = Nearness::Beyond;
    other.parts_near(convex, limit, &mut |part, limit| {
        let found = match closest_points(convex.shape, convex.pose, part.shape, part.pose) {
            Some(nearest) => Nearness::Apart(nearest),
            // Two things that are too far apart to measure have no closest points either.
            None if overlap(convex.shape, convex.pose, part.shape, part.pose) => {
                Nearness::Overlapping
            }
            None => Nearness::Beyond,
        };
        best.improve(found, limit)
    });
    best
}
