//! Where one thing first touches another as it moves.

use glam::Vec2;

use super::geometry::Placed;
use super::parts::{Convex, Part};
use crate::boundary::STOP;
use crate::pair::shared_cast;
use crate::{Hit, Motion, Pose, Shape, time_of_impact};

/// A hit, and the edge that it is on.
#[derive(Clone, Copy)]
pub(crate) struct PartHit {
    pub hit: Hit,
    pub edge: Option<usize>,
}

/// Casts a part of the mover, and gives its first hit if that is no later than a fraction.
type PartCast<'c> = &'c dyn Fn(&Part, f32) -> Option<PartHit>;

impl Placed<'_> {
    /// Slides this by `translation`, without turning it, and finds where it first touches `target`.
    /// To pass over what it touches at the start, see [`cast_among`](crate::cast_among).
    pub fn cast<'b>(self, translation: Vec2, target: impl Into<Placed<'b>>) -> Option<Hit> {
        Some(self.first_hit(translation, target.into(), 1.0)?.hit)
    }

    /// When a shape that slides and turns first touches this, as in
    /// [`time_of_impact`](crate::time_of_impact). The normal is this one's.
    #[inline]
    pub fn time_of_impact(self, shape: &Shape, motion: Motion) -> Option<Hit> {
        let center = motion.start.to_world(shape.center);
        if self.encloses(center) && motion.at(1.0).is_finite() {
            return Some(Hit::inside(center));
        }
        // However it turns, it stays in this circle about its pivot.
        let reach = (shape.center - motion.pivot).length() + shape.bounding_radius;
        let circle = Convex {
            shape: &Shape::from_core(&[Vec2::ZERO], reach),
            pose: Pose::from(motion.start.to_world(motion.pivot)),
        };
        let test = |part: &Part| time_of_impact(shape, motion, part.shape, Motion::new(part.pose));
        Some(
            self.first_part_hit(circle, motion.translation, 1.0, &test)?
                .hit,
        )
    }

    #[inline]
    pub(crate) fn first_hit(
        self,
        translation: Vec2,
        target: Placed,
        limit: f32,
    ) -> Option<PartHit> {
        if !translation.is_finite() {
            return None;
        }
        if let Some(point) = self.enclosed_point(target) {
            let hit = Hit::inside(point);
            return Some(PartHit { hit, edge: None });
        }
        let cast = |part: &Part, limit| target.first_touch(part.convex(), translation, limit);
        cast_parts(self, translation, target, limit, &cast)
    }

    fn first_touch(self, moving: Convex, travel: Vec2, limit: f32) -> Option<PartHit> {
        let test =
            |part: &Part| shared_cast(moving.shape, moving.pose, travel, part.shape, part.pose);
        self.first_part_hit(moving, travel, limit, &test)
    }

    /// The first hit that `test` finds on the parts that a sliding shape may meet.
    #[inline]
    pub(crate) fn first_part_hit(
        self,
        moving: Convex,
        travel: Vec2,
        limit: f32,
        test: &dyn Fn(&Part) -> Option<Hit>,
    ) -> Option<PartHit> {
        let mut first = None;
        self.parts_along(moving, travel, limit, &mut |part, limit| {
            let edge = part.index();
            improve(
                &mut first,
                test(part)
                    .filter(|hit| hit.fraction >= 0.0)
                    .map(|hit| PartHit { hit, edge }),
                limit,
            )
        });
        first
    }
}

/// The first hit on `target` that `cast` finds for any part of `moving`.
#[inline]
pub(crate) fn cast_parts(
    moving: Placed,
    travel: Vec2,
    target: Placed,
    limit: f32,
    cast: PartCast,
) -> Option<PartHit> {
    let cost = |group: Convex, limit| {
        let first = target.first_touch(group, travel, limit);
        first.map_or(f32::INFINITY, |it| it.hit.fraction)
    };
    let mut first = None;
    moving.parts_by(limit, &cost, &mut |part, limit| {
        improve(&mut first, cast(part, limit), limit)
    });
    first
}

/// Keeps the earlier hit, and returns the limit for the rest of the search.
fn improve(first: &mut Option<PartHit>, found: Option<PartHit>, limit: f32) -> f32 {
    let order = |it: PartHit| (it.hit.fraction, !it.hit.started_inside, it.edge);
    match found {
        Some(found)
            if found.hit.fraction <= limit && first.is_none_or(|it| order(found) < order(it)) =>
        {
            *first = Some(found);
            if found.hit.started_inside {
                STOP
            } else {
                found.hit.fraction
            }
        }
        _ => limit,
    }
}
