//! A convex shape's cast that passes over what it starts out touching, and over what it only grazes.
//!
//! A sliding shape sweeps a lane. If it has sunk into a floor, the rest of that floor reaches into the
//! lane by as much, and a plain cast would stop at the next seam. So whatever reaches into a side of
//! the lane no farther than something that is touched at the start is passed too.

use glam::Vec2;

use crate::pair::{shared_cast, signed_gap};
use crate::placed::{Convex, Part, PartHit};
use crate::precise::Precise;
use crate::shape::ROUNDING;
use crate::{Hit, Placed, Projection, greater, lesser};

/// A course that heads into a surface by less than this (as a sine) runs along it.
pub(super) const PARALLEL: f32 = 2e-6;
/// The most that anything may reach into the lane unnoticed, as a part of its width. The middle is
/// always solid, so that no wall across the lane is passed edge by edge.
const MAX_LEEWAY: f32 = 0.45;

/// A cast of more than this many times the size of the two things may have been meant as endless.
const LONG_CAST: f32 = 1000.0;

/// How far things may reach into the lane from its right, and from its left.
#[derive(Clone, Copy)]
pub(super) struct Leeway([f32; 2]);

#[derive(Clone, Copy)]
pub(super) struct Course<'a> {
    moving: Convex<'a>,
    travel: Vec2,
    /// The unit vector of the travel; zero if there is none.
    heading: Vec2,
    stops_approach: bool,
}

/// The rounding of the gap between a shape and a part, that of its position included.
#[inline]
pub(super) fn doubt(moving: Convex, part: Option<&Part>) -> f32 {
    let of_part = part.map_or(0.0, |part| {
        let apart = part.pose.position - moving.pose.position;
        part.shape.rounding + ROUNDING * apart.abs().element_sum()
    });
    moving.shape.rounding + of_part + 2.0 * f32::EPSILON * moving.pose.position.abs().element_sum()
}

/// The gap from a part to a shape, with a normal that never points into a solid.
#[inline]
pub(super) fn gap_from(part: &Part, moving: Convex) -> Option<Projection> {
    let mut gap = signed_gap(part.shape, part.pose, moving.shape, moving.pose)?;
    if let Some(outward) = part.outward
        && outward.dot(gap.normal) < -0.999
    {
        gap.normal = outward;
    }
    Some(gap)
}

impl<'a> Course<'a> {
    #[inline]
    pub fn new(moving: Convex<'a>, travel: Vec2, stops_approach: bool) -> Self {
        let heading = if travel == Vec2::ZERO {
            Vec2::ZERO
        } else {
            Precise::from(travel).right_normal().perp()
        };
        Self {
            moving,
            travel,
            heading,
            stops_approach,
        }
    }

    #[inline]
    pub fn leeway(self, obstacles: &[Placed]) -> Leeway {
        let mut leeway = [0.0; 2];
        for obstacle in obstacles {
            obstacle.parts_near(self.moving, 0.0, &mut |part, limit| {
                if may_touch(part, self.moving)
                    && let Some(gap) = gap_from(part, self.moving)
                {
                    let push = self.heading.perp_dot(gap.normal) * greater(0.0, -gap.distance);
                    leeway = [greater(leeway[0], push), greater(leeway[1], -push)];
                }
                limit
            });
        }
        Leeway(leeway)
    }

    /// The first hit on one obstacle, if it is no later than the fraction `limit`.
    #[inline]
    pub fn first_hit(self, target: Placed, leeway: Leeway, limit: f32) -> Option<PartHit> {
        if self.stops_approach
            && target.encloses(self.moving.center())
            && let Some(nearest) = target.project(self.moving.center())
            && let Some(hit) = self.hit_if_approaching(nearest)
        {
            return Some(PartHit { hit, edge: None });
        }
        target.first_part_hit(self.moving, self.travel, limit, &|part| {
            self.hit_on(part, leeway)
        })
    }

    #[inline]
    fn hit_on(self, part: &Part, leeway: Leeway) -> Option<Hit> {
        if part
            .outward
            .is_some_and(|outward| outward.dot(self.heading) >= 0.0)
        {
            return None;
        }
        let Convex { shape, pose } = self.moving;
        let hit = shared_cast(shape, pose, self.travel, part.shape, part.pose)?;
        let doubt = doubt(self.moving, Some(part));
        if self.grazes(part, leeway, doubt) {
            return None;
        }
        let gap = gap_from(part, self.moving)?;
        // A start that an earlier cast found has that cast's rounding in it. This one's length stands
        // in for that one's, unless it is out of all proportion.
        let size = shape.bounding_radius + part.shape.bounding_radius;
        let doubt = doubt + ROUNDING * lesser(self.travel.length(), LONG_CAST * size);
        if !(hit.started_inside || gap.distance <= doubt) {
            return Some(hit);
        }
        // A wall that runs through the very middle of the mover has no side to approach from.
        let is_astride = part.edge.is_some()
            && part.outward.is_none()
            && (gap.point - self.moving.center()).length() <= doubt;
        self.hit_if_approaching(gap)
            .filter(|_| self.stops_approach && !is_astride)
    }

    #[inline]
    fn hit_if_approaching(self, surface: Projection) -> Option<Hit> {
        (surface.normal.dot(self.heading) < -PARALLEL)
            .then(|| Hit::new(0.0, surface.point, surface.normal))
    }

    #[inline]
    fn grazes(self, part: &Part, Leeway(leeway): Leeway, doubt: f32) -> bool {
        // The least and the greatest distance to the left of the mover's origin.
        let span = |Convex { shape, pose }: Convex| {
            let left = self.heading.perp();
            let local = pose.rotation.inverse().apply(left);
            let origin = left.dot(pose.position - self.moving.pose.position);
            [-1.0, 1.0].map(|side| {
                origin
                    + local.dot(shape.points()[shape.support(local * side)])
                    + shape.radius() * side
            })
        };
        let (lane, own) = (span(self.moving), span(part.convex()));
        let most = MAX_LEEWAY * (lane[1] - lane[0]);
        let allowed = |side: usize| lesser(leeway[side] + doubt, most);
        own[1] - lane[0] < allowed(0) || lane[1] - own[0] < allowed(1)
    }
}

/// A quick test that is true of all that overlap.
#[inline]
pub(super) fn may_touch(part: &Part, moving: Convex) -> bool {
    let reach = part.shape.bounding_radius + moving.shape.bounding_radius;
    (part.convex().center() - moving.center()).length() <= reach + doubt(moving, Some(part))
}
